import type { App } from "../app/app";
import type { ClassReply, ClassRequest, Vec } from "../protocol";
import { join } from "../state/link";
import { draftGrid } from "../state/picture";
import { stepOf } from "../state/state";
import type { Hosting } from "./hosting";

/** At most 30 updates a second. Students play the runs themselves, so playing needs fewer. */
const [quickest, whilePlaying] = [33, 250];

/** Sends the lecturer's screen to the class whenever it changes. Returns how to stop. */
export function steer(app: App, { hosted }: Hosting): () => void {
  const { store, requests } = app;
  let pointer: Vec | undefined;
  let sent = 0;
  let lesson = "";
  let waiting = 0;
  /** When the lecturer last used this tab. Of several tabs, the latest steers. */
  let used = Date.now();

  function send(): void {
    const { state } = store;
    [sent, waiting] = [performance.now(), 0];
    if (!state.viewport || hosted.state.ended) return;
    // A step's words wait for its experiment.
    if (!state.waiting) lesson = state.lesson;
    const atEnd = !Number.isFinite(state.playhead);
    const request: ClassRequest = {
      type: "class-steer",
      link: join(state.drawn, { ...state.screen, present: undefined, theme: undefined }),
      lesson,
      moving: state.drafting,
      playhead: atEnd ? undefined : state.playhead,
      speed: state.playing ? state.speed : undefined,
      pointer,
      used,
      ...draftGrid(state.viewport),
      at: state.runs.map((_, run) => (atEnd ? -1 : stepOf(state, run))),
    };
    requests.offer<ClassRequest, ClassReply>("class-steer", request, () => {});
  }

  function soon(): void {
    const wait = sent + quickest - performance.now();
    if (waiting) return;
    if (wait > 0) waiting = setTimeout(send, wait);
    else send();
  }

  const stop = store.watch(
    (state) => [
      state.drawn,
      state.drafting,
      state.screen,
      state.waiting || state.lesson,
      state.playing,
      state.speed,
      state.viewport,
      state.playing ? Math.floor(performance.now() / whilePlaying) : state.playhead,
    ],
    soon,
  );
  hosted.watch((state) => [state.seated], soon);
  const point = (w: Vec | null) => {
    pointer = w ?? undefined;
    soon();
  };
  app.pointers.add(point);
  const listening = new AbortController();
  const use = () => {
    used = Date.now();
    soon();
  };
  for (const type of ["focus", "pageshow", "popstate", "pointerdown", "keydown", "input", "change", "wheel"])
    addEventListener(type, use, { capture: true, passive: true, signal: listening.signal });
  return () => {
    stop();
    listening.abort();
    app.pointers.delete(point);
  };
}
