import type { Detail, Mark, Request } from "../protocol";
import { join } from "../state/link";
import { focusOf, phaseOf, type State, stepOf, tabOf, tracksOf } from "../state/state";
import { endOf, pace } from "../state/timeline";
import type { Context } from "./context";
import { DetailCache } from "./detail-cache";

type Question = Omit<Extract<Request, { type: "details" }>, "windows">;

const noMarks: Mark[] = [];
const lastStep = (state: State, run: number) => endOf([state.runs[run].track], "k");
const stepsPerSecond = (state: State, run: number) => state.speed * pace(tracksOf(state), "k", stepOf(state, run));

/** Fetches the details of some runs around the playhead, with one request in flight. */
class Lane {
  private question = "";
  private caches: DetailCache[] = [];
  private flying = false;
  private refused = false;

  constructor(
    private readonly app: Context,
    private readonly name: string,
  ) {}

  /** Forgets what it holds if that answers another question. */
  turnTo(question: Question, state: State): void {
    const text = JSON.stringify(question);
    if (text === this.question && this.caches.length === state.runs.length) return;
    this.question = text;
    this.caches = state.runs.map(() => new DetailCache());
    this.flying = this.refused = false;
  }

  fetch(question: Question, state: State, runs: number[], arrived: (details: Detail[]) => void): void {
    if (this.flying || this.refused) return;
    const { caches } = this;
    const windows = runs.flatMap((run) => {
      const [step, last] = [stepOf(state, run), lastStep(state, run)];
      const window = state.playing
        ? caches[run].missingAhead(step, last, stepsPerSecond(state, run))
        : caches[run].missingAround(step, last);
      return window && state.runs[run].track.count > 0 ? [{ run, ...window }] : [];
    });
    if (windows.length === 0) return;
    this.flying = true;
    let fetched = 0;
    this.app.requests.offer(this.name, { ...question, windows }, ({ header, last }) => {
      if (header.type === "error" && header.retry) return;
      const details = header.type === "details" ? header.details : [];
      const run = header.type === "details" ? header.run : 0;
      caches[run].add(details);
      fetched += details.length;
      if (last && caches === this.caches) [this.flying, this.refused] = [false, fetched === 0];
      arrived(details);
    });
  }

  find(state: State, run: number): Detail | undefined {
    return this.caches[run].near(stepOf(state, run), state.playing ? stepsPerSecond(state, run) : 0);
  }
}

/** Keeps the marks, panels and explanation on show in step with the playhead. */
export function feedDetails(app: Context): void {
  const { store } = app;
  const others = new Lane(app, "marks");
  const focused = new Lane(app, "focus");
  const withViews = new Set<string>();
  let cast = "";
  let subject = "";

  function focusArrived(about: string, details: Detail[]): void {
    const { state } = store;
    if (details.some((detail) => detail.panels?.length)) withViews.add(about);
    const run = focusOf(state);
    // A hand may outrun the replies. The latest to arrive is then the nearest thing to show.
    if (about === subject && details.length === 1 && !state.playing && !focused.find(state, run)) {
      store.set({ detail: details[0], marks: state.drafting ? state.marks : state.marks.with(run, details[0].marks) });
    }
    update();
  }

  /** Old marks bridge the wait for new ones, unless they are of another method or surface. */
  function dropStale(state: State): void {
    const methods = state.scene?.runs.map((run) => run.method) ?? [];
    const newCast = [state.scene?.surface.id, ...methods].join();
    const newSubject = [newCast, focusOf(state)].join();
    if (newCast !== cast) store.set({ marks: methods.map(() => noMarks) });
    if (newSubject !== subject) store.set({ detail: null, pick: 0 });
    [cast, subject] = [newCast, newSubject];
    const hasViews = withViews.has(subject) || Boolean(state.scene?.surface.sampled);
    if (hasViews !== state.hasViews) store.set({ hasViews });
  }

  function update(): void {
    if (store.state.runs.length === 0) return;
    dropStale(store.state);
    const { state } = store;
    const focus = focusOf(state);
    const tab = tabOf(state);
    const plain: Question = { type: "details", link: join(state.drawn, { layers: state.screen.layers }) };
    const panels = tab === "views" || !state.hasViews;
    const full = { ...plain, panels, why: tab === "why", phase: phaseOf(state), pick: state.pick };
    const rest = state.runs.flatMap((_, run) => (run === focus ? [] : [run]));
    others.turnTo(plain, state);
    focused.turnTo(full, state);
    if (!state.drafting) others.fetch(plain, state, rest, update);
    if (!state.drafting || tab === "views") focused.fetch(full, state, [focus], focusArrived.bind(null, subject));

    const detail = focused.find(state, focus);
    const marks = state.runs.map(({ draft }, run) => {
      if (draft) return draft.detail?.marks ?? noMarks;
      const found = run === focus ? detail : others.find(state, run);
      return (found ? found.marks : state.marks[run]) ?? noMarks;
    });
    if (detail && detail !== state.detail) store.set({ detail });
    if (marks.some((list, run) => list !== state.marks[run])) store.set({ marks });
  }

  store.watch((state) => [state.runs, state.screen, state.playhead, state.playing, state.pick], update);
}
