import { boot } from "../base/boot";
import type { InputError, Scene } from "../protocol";
import { join, type Screen, split } from "../state/link";
import { reducedMotion } from "../state/player";
import { draftRuns, type Run } from "../state/runs";
import { type State, stepOf } from "../state/state";
import type { Store } from "../state/store";
import type { Requests } from "../transport/requests";
import { gather } from "./stream";

/** A hand that has not moved for so many milliseconds is at rest. */
const rest = 120;
/** A reply that takes longer is shown as it arrives. */
const patience = 250;

interface Change {
  /** More of the same gesture follows, such as further typing. */
  ongoing?: boolean;
  /** Give a formula's unknown letters a value. */
  fill?: boolean;
  /** Play the new runs from their start. */
  replay?: boolean;
  /** What changes on screen, if the link is accepted. */
  screen?: Screen;
  /** What to offer, in place of the server's suggestion, if it is refused. */
  offer?: InputError["offer"];
}

const isLong = (link: string) => [...link.matchAll(/steps[=:]([\de]+)/g)].some(([, steps]) => Number(steps) > 10_000);

const atEnd = { playing: false, playhead: Number.POSITIVE_INFINITY };

function playback(at: string | undefined): Pick<State, "playing" | "playhead"> {
  if (at) return { playing: false, playhead: Number(at) };
  return reducedMotion.matches ? atEnd : { playing: true, playhead: 0 };
}

/** Turns links into runs: thinned drafts while a hand moves, and every step when it rests. */
export class Experiment {
  inGesture = false;
  private resting = 0;
  private lastGood: { scene: Scene; runs: Run[] } | null = null;

  constructor(
    private readonly store: Store<State>,
    private readonly requests: Requests,
  ) {}

  /**
   * Opens a whole link, with what it says is on screen, but keeps the reader's theme, type size and language
   * unless it names them. `arrived` is applied with its first picture.
   */
  open(link: string, arrived: Partial<State> = {}): void {
    this.letGo();
    this.store.set({ link: split(link).experiment });
    this.run(link, (scene) => {
      const { at, ...screen } = split(scene.link).screen;
      const { theme, present, lang } = this.store.state.screen;
      return { screen: { theme, present, lang, ...screen }, ...playback(at), ...arrived };
    });
  }

  /** Changes the experiment, and keeps what is on screen. */
  edit(link: string, { ongoing, fill, replay, screen, offer }: Change = {}): void {
    this.gesture(!ongoing);
    this.store.set({ link });
    const arrive = () => ({
      screen: { ...this.store.state.screen, ...screen },
      ...(replay ? playback(undefined) : this.store.state.playing && atEnd),
    });
    this.run(link, arrive, { fill, offer });
  }

  /** Follows a moving hand; `done` when it lets go. */
  drag(link: string, done: boolean): void {
    if (link !== this.store.state.link) this.draft(link);
    if (done) this.edit(link);
  }

  /** Counts a move as part of a gesture, which `done` ends. */
  gesture(done = true): void {
    if (!this.inGesture) this.store.set({ gesture: this.store.state.gesture + 1 });
    this.inGesture = !done;
  }

  letGo(): void {
    this.inGesture = false;
  }

  private draft(link: string): void {
    this.gesture(false);
    this.requests.cancel("run");
    clearTimeout(this.resting);
    this.resting = setTimeout(() => this.edit(link, { ongoing: true }), rest);
    this.store.set({ link, ...(this.store.state.playing && atEnd) });
    const { state } = this.store;
    if (!state.viewport) return;
    const { box, pixel } = state.viewport;
    this.requests.offer(
      "draft",
      {
        type: "draft",
        link: join(link, { layers: state.screen.layers, phase: state.screen.phase }),
        centre: [(box[0] + box[1]) / 2, (box[2] + box[3]) / 2],
        quantum: pixel / 2,
        at: state.runs.map((_, run) => this.draftStep(run)),
      },
      (frame) => {
        if (frame.header.type !== "draft" || frame.header.runs.length !== this.store.state.runs.length) return;
        this.store.set({ runs: draftRuns({ ...frame, header: frame.header }), drawn: link, drafting: true });
        this.store.flush();
      },
    );
  }

  private draftStep(run: number): number {
    const { state } = this.store;
    if (!Number.isFinite(state.playhead)) return -1;
    return state.screen.by ? stepOf(state, run) : state.playhead;
  }

  private run(link: string, arrive: (scene: Scene) => Partial<State>, { fill, offer }: Change = {}): void {
    clearTimeout(this.resting);
    const { drafting, drawn } = this.store.state;
    // A draft of this very link is worth waiting for: it comes first, and it is not superseded.
    if (!this.inGesture) this.requests.cancel("draft");
    const asked = performance.now();
    let shown = false;
    const progress = (scene: Scene, runs: Run[], last: boolean) => {
      // With no picture to keep, the scene is shown at once, so that its contours do not queue behind every step.
      const slow = !this.lastGood || (performance.now() - asked > patience && !(drafting && drawn === link));
      if (!last && !slow && !shown) return;
      if (!shown) this.accept(scene, arrive(scene));
      shown = true;
      this.lastGood = { scene, runs };
      this.store.set({ runs });
    };
    const request = { type: "run", link, fill } as const;
    const receive = gather(progress, (refusal) => this.refuse({ ...refusal, offer: offer ?? refusal.offer }));
    // A class keeps to one connection each, since a hall may be all that the server can hold.
    if (isLong(link) && !boot.class) this.requests.askAside("run", request, receive);
    else this.requests.ask("run", request, receive);
  }

  private accept(scene: Scene, change: Partial<State>): void {
    this.requests.cancel("draft");
    const link = split(scene.link).experiment;
    const { start, warnings } = scene;
    this.store.set({ scene, link, drawn: link, drafting: false, start, warnings, refusal: null, ...change });
  }

  private refuse(refusal: InputError): void {
    // A busy server is asked again, so the experiment still stands. A copy of the scene resets the controls.
    if (this.lastGood && !refusal.retry) this.accept({ ...this.lastGood.scene }, { runs: this.lastGood.runs });
    this.store.set({ refusal });
  }
}
