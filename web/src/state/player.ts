import { clockOf, endTime, focusOf, phaseOf, type State, stepOf, timeNow, tracksOf } from "./state";
import type { Store } from "./store";
import { type Clock, neighbour, pace, timeOf } from "./timeline";

export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** Moves the playhead. */
export class Player {
  private frame = 0;

  constructor(private readonly store: Store<State>) {
    store.watch(
      (state) => [state.playing],
      (state) => {
        cancelAnimationFrame(this.frame);
        if (state.playing) this.frame = requestAnimationFrame((now) => this.advance(now, now));
      },
    );
  }

  /** Pauses at a time. At the end or past it, the playhead keeps to the end as the runs change. */
  seek(time: number): void {
    const past = time >= endTime(this.store.state);
    this.store.set({ playing: false, playhead: past ? Number.POSITIVE_INFINITY : Math.max(0, Math.round(time)) });
  }

  seekStep(run: number, step: number): void {
    const { state } = this.store;
    this.seek(timeOf(state.runs[run].track, clockOf(state), step));
  }

  toggle(): void {
    const { state } = this.store;
    if (state.playing) this.seek(Math.ceil(state.playhead));
    else {
      this.setPhase(0);
      this.store.set({ playing: true, playhead: state.playhead >= endTime(state) ? 0 : state.playhead });
    }
  }

  /** Goes to the next or the previous step or, while a phase is on show, phase. */
  step(direction: 1 | -1): void {
    const { state } = this.store;
    const phases = state.scene?.runs[focusOf(state)]?.phases.length ?? 0;
    const phase = phaseOf(state) + direction;
    const time = neighbour(tracksOf(state), clockOf(state), timeNow(state), direction);
    const phased = phases > 0 && phaseOf(state) > 0;
    // Step 0 is only a start: it has no phases to go through.
    if (phased && phase >= 1 && phase <= phases && stepOf(state, focusOf(state)) > 0) this.setPhase(phase);
    else if (time !== timeNow(state)) {
      if (phased) this.setPhase(direction > 0 ? 1 : phases);
      this.seek(time);
    }
  }

  setPhase(phase: number): void {
    this.store.set({ screen: { ...this.store.state.screen, phase: phase ? String(phase) : undefined } });
  }

  /** Lines the runs up by step or by evaluations, keeping the run in focus where it is. */
  setClock(clock: Clock): void {
    const { state } = this.store;
    const run = state.runs[focusOf(state)];
    const moves = run && Number.isFinite(state.playhead);
    this.store.set({
      screen: { ...state.screen, by: clock === "evals" ? clock : undefined, span: undefined },
      playhead: moves ? timeOf(run.track, clock, stepOf(state, focusOf(state))) : state.playhead,
    });
  }

  private advance(now: number, before: number): void {
    const { state } = this.store;
    if (state.playing) {
      // A stalled frame or a hidden tab must not make the playhead jump.
      const seconds = Math.min(now - before, 100) / 1000;
      const time = state.playhead + seconds * state.speed * pace(tracksOf(state), clockOf(state), state.playhead);
      const end = endTime(state);
      if (time >= end && state.runs.every((run) => run.verdict)) this.seek(end);
      else this.store.set({ playhead: Math.min(time, end) });
    }
    this.frame = requestAnimationFrame((next) => this.advance(next, now));
    this.store.flush();
  }
}
