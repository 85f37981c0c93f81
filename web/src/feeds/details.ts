import type { Detail, Frame, Mark } from "../protocol";
import { join } from "../state/link";
import { openTab } from "../state/stage";
import { focusOf, phaseOf, type State, stepOf, tracksOf } from "../state/state";
import { endOf, pace } from "../state/timeline";
import { surfaceLink } from "./backdrops";
import type { Context } from "./context";
import { DetailCache } from "./detail-cache";

const noMarks: Mark[] = [];
const lastStep = (state: State, run: number) => endOf([state.runs[run].track], "k");
const stepsPerSecond = (state: State, run: number) => state.speed * pace(tracksOf(state), "k", stepOf(state, run));

/** What is asked of a run's steps besides their marks. Only the run in focus has more. */
function extrasOf(state: State, run: number) {
  if (run !== focusOf(state)) return {};
  const tab = openTab(state);
  return {
    panels: tab === "views" || !state.hasViews,
    why: tab === "why",
    phase: phaseOf(state),
    pick: state.followed || state.pick,
    follow: state.followed > 0,
  };
}

/** The details of one run that answer one question. */
interface Held {
  question: string;
  cache: DetailCache;
  /** The server had nothing for it, so it is not asked again. */
  exhausted: boolean;
}

/** Keeps the marks, panels and explanation on show in step with the playhead, with one request in flight. */
export function feedDetails({ store, requests }: Context): void {
  /** For each run in focus that has shown views, the experiment in which it last did. */
  const withViews = new Map<string, string>();
  let held: Held[] = [];
  /** The request in flight, by the runs that it asks about. */
  let inFlight: Held[] | null = null;
  let methodsShown = "";
  let focusShown = "";
  /** What was on show at the last draft. Its marks serve until any of that changes. */
  let drafted: unknown[] = [];
  /** The surface of the last whole runs, and whether the drafts since then had another. */
  const surface = { link: "", dragged: false };

  const linkOf = (state: State) => join(state.drawn, { layers: state.screen.layers });
  const partsOf = (state: State) => {
    const { view, layers, by, phase, focus, panel } = state.screen;
    return [state.drawnAs, state.playhead, state.pick, state.followed, view, layers, by, phase, focus, panel];
  };
  const sameAsDraft = (state: State) => partsOf(state).every((part, i) => part === drafted[i]);

  /** The draft's own detail, if it has brought the views that are on show. */
  function viewsInDraft(state: State, run: number): Detail | undefined {
    const detail = state.runs[run].draft?.detail;
    return detail?.panels?.length && sameAsDraft(state) ? detail : undefined;
  }

  function windowOf(state: State, run: number) {
    const { cache, exhausted } = held[run];
    if (exhausted || state.runs[run].track.count === 0 || viewsInDraft(state, run)) return undefined;
    const [step, last] = [stepOf(state, run), lastStep(state, run)];
    if (state.playing) return cache.missingAhead(step, last, stepsPerSecond(state, run));
    if (!sameAsDraft(state)) return cache.missingAround(step, last);
    // Around a drag, only the step on show is fetched. Views follow the drag; the rest waits for a pause.
    const [tab, focused] = [openTab(state), run === focusOf(state)];
    // A drag that has fetched contours or views too keeps the draft's marks, which are true to a part of a pixel.
    const exact = !surface.dragged && tab !== "views";
    const wanted = (focused && tab === "views") || (!state.drafting && (exact || (focused && tab === "why")));
    return wanted && !cache.near(step, 0) ? { from: step, stride: 1, count: 1 } : undefined;
  }

  function fetchMissing(state: State): void {
    // The first contours go first: the first picture waits for them, and not for marks.
    if (!state.backdrop || inFlight?.every((asked) => held.includes(asked))) return;
    const windows = state.runs.flatMap((_, run) => {
      const window = windowOf(state, run);
      return window ? [{ run, ...window, ...extrasOf(state, run) }] : [];
    });
    if (windows.length === 0) return;
    // The run in focus is answered first.
    windows.sort((a, b) => Number(b.run === focusOf(state)) - Number(a.run === focusOf(state)));
    const [byRun, about, asked] = [held, focusShown, windows.map(({ run }) => held[run])];
    inFlight = asked;
    requests.offer("details", { type: "details", link: linkOf(state), windows }, ({ header, last }: Frame) => {
      if (header.type === "error" && header.retry) return;
      if (header.type === "details") {
        byRun[header.run].cache.add(header.details);
        byRun[header.run].exhausted = header.details.length === 0;
        if (windows.find(({ run }) => run === header.run)?.panels) noteViews(about, state.drawnAs, header.details);
        if (about === focusShown) showNearest(header.run, header.details);
      } else for (const one of asked) one.exhausted = true;
      if (last && inFlight === asked) inFlight = null;
      update();
    });
  }

  /** A setting may take a method's views away. Step 0 proves nothing, since few methods have views there. */
  function noteViews(about: string, link: string, details: Detail[]): void {
    if (details.some((detail) => detail.panels?.length)) withViews.set(about, link);
    else if (withViews.get(about) !== link && details.some(({ k }) => k > 0)) withViews.delete(about);
  }

  /** The user may outrun the replies. The latest to arrive is then the nearest thing to show. */
  function showNearest(run: number, details: Detail[]): void {
    const { state } = store;
    if (run !== focusOf(state) || details.length !== 1 || state.playing || find(state, run)) return;
    if (viewsInDraft(state, run)) return;
    store.set({ detail: details[0], marks: state.drafting ? state.marks : state.marks.with(run, details[0].marks) });
  }

  function find(state: State, run: number): Detail | undefined {
    return held[run]?.cache.near(stepOf(state, run), state.playing ? stepsPerSecond(state, run) : 0);
  }

  /** Old marks bridge the wait for new ones, unless they are of another method or surface. */
  function dropStale(state: State): void {
    const ids = state.scene?.runs.map((run) => run.method) ?? [];
    const methods = [state.scene?.surface.id, ...ids].join();
    const focus = [methods, focusOf(state)].join();
    if (methods !== methodsShown) store.set({ marks: ids.map(() => noMarks) });
    if (focus !== focusShown) store.set({ detail: null, pick: 0, followed: 0 });
    [methodsShown, focusShown] = [methods, focus];
    const hasViews = withViews.has(focus) || Boolean(state.scene?.surface.sampled);
    if (hasViews !== state.hasViews) store.set({ hasViews });
  }

  function update(): void {
    if (store.state.runs.length === 0) return;
    dropStale(store.state);
    const { state } = store;
    if (state.drafting) drafted = partsOf(state);
    if (state.drafting) surface.dragged = surfaceLink(state) !== surface.link;
    else surface.link = surfaceLink(state);
    held = state.runs.map((_, run) => {
      const question = JSON.stringify([state.drawnAs, state.screen.layers, extrasOf(state, run)]);
      return held[run]?.question === question ? held[run] : { question, cache: new DetailCache(), exhausted: false };
    });
    fetchMissing(state);

    const marks = state.runs.map(({ draft }, run) => {
      if (draft) return draft.detail?.marks ?? noMarks;
      return find(state, run)?.marks ?? state.marks[run] ?? noMarks;
    });
    const detail = viewsInDraft(state, focusOf(state)) ?? find(state, focusOf(state));
    if (detail && detail !== state.detail) store.set({ detail });
    if (marks.some((list, run) => list !== state.marks[run])) store.set({ marks });
  }

  store.watch((state) => [state.runs, state.playing, !state.backdrop, openTab(state), ...partsOf(state)], update);
}
