import { join } from "../state/link";
import { draftGrid } from "../state/picture";
import { draftRuns } from "../state/runs";
import { openTab } from "../state/stage";
import { focusOf, type State, stepOf } from "../state/state";
import type { Store } from "../state/store";
import { Pipeline, slowLink } from "../transport/pipeline";
import type { Requests } from "../transport/requests";

/** The step on show for a run, where −1 is its last. */
function stepOnShow(state: State, run: number): number {
  if (!Number.isFinite(state.playhead)) return -1;
  return state.screen.by ? stepOf(state, run) : state.playhead;
}

/** Fetches paths that are thinned to the screen's resolution, and draws each in the task in which it arrives. */
export class Drafts {
  private readonly pipeline: Pipeline;
  /** A draft has been drawn, and the screen has yet to show it. */
  private unseen = false;
  private waiting: (() => void)[] = [];

  constructor(
    private readonly store: Store<State>,
    private readonly requests: Requests,
  ) {
    this.pipeline = new Pipeline(requests, "draft");
  }

  ask(link: string): void {
    const { state } = this.store;
    if (!state.viewport) return;
    // On a slow link the views' bytes would leave room for fewer drafts in flight, so they come as details.
    const withViews =
      openTab(state) === "views" && !state.pick && !state.followed && this.requests.roundTrip < slowLink;
    this.pipeline.offer(
      {
        type: "draft",
        link: join(link, { layers: state.screen.layers, phase: state.screen.phase }),
        ...draftGrid(state.viewport),
        at: state.runs.map((_, run) => stepOnShow(state, run)),
        panelsOf: withViews ? focusOf(state) + 1 : undefined,
      },
      (frame) =>
        this.oncePerFrame(() => {
          if (frame.header.type !== "draft" || frame.header.runs.length !== this.store.state.runs.length) return;
          this.store.set({
            runs: draftRuns({ ...frame, header: frame.header }),
            drawn: link,
            drawnAs: link,
            drafting: true,
          });
          this.store.flush();
        }),
    );
  }

  cancel(): void {
    this.pipeline.cancel();
    this.waiting = [];
  }

  /** Replies come in bunches. To draw two in one frame would waste the first, so one may wait for the next frame. */
  private oncePerFrame(draw: () => void): void {
    this.waiting.push(draw);
    this.drawNext();
    this.waiting = this.waiting.slice(-1);
  }

  private drawNext(): void {
    const draw = !this.unseen && this.waiting.shift();
    if (!draw) return;
    this.unseen = true;
    requestAnimationFrame(() => {
      this.unseen = false;
      if (this.waiting.length > 0) setTimeout(() => this.drawNext());
    });
    draw();
  }
}
