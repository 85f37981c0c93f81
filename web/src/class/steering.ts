import type { App } from "../app/app";
import type { Vec } from "../protocol";
import { join } from "../state/link";
import { draftGrid } from "../state/picture";
import { stepOf } from "../state/state";
import type { Hosting } from "./hosting";
import type { ClassReply, ClassRequest } from "./messages";

/** At most 30 updates a second. Students play the runs themselves, so playing needs fewer. */
const [quickest, whilePlaying] = [33, 250];

/** Sends the lecturer's screen to the class whenever it changes. */
export function steer(app: App, { hall }: Hosting): void {
  const { store, requests } = app;
  let pointer: Vec | undefined;
  let sent = 0;
  let waiting = 0;

  function send(): void {
    const { state } = store;
    [sent, waiting] = [performance.now(), 0];
    if (!state.viewport || hall.state.ended) return;
    const atEnd = !Number.isFinite(state.playhead);
    const request: ClassRequest = {
      type: "class-steer",
      link: join(state.drawn, { ...state.screen, present: undefined, theme: undefined }),
      lesson: state.lesson,
      moving: state.drafting,
      playhead: atEnd ? undefined : state.playhead,
      speed: state.playing ? state.speed : undefined,
      pointer,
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

  store.watch(
    (state) => [
      state.drawn,
      state.drafting,
      state.screen,
      state.lesson,
      state.playing,
      state.speed,
      state.viewport,
      state.playing ? Math.floor(performance.now() / whilePlaying) : state.playhead,
    ],
    soon,
  );
  hall.watch((state) => [state.seated], soon);
  app.pointers.add((w) => {
    pointer = w ?? undefined;
    soon();
  });
}
