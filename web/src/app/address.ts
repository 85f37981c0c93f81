import { boot } from "../base/boot";
import { isSettled, linkOf } from "../state/state";
import type { App } from "./app";

/** Browsers ration writes to the history, so a scrub or a zoom is written when it has paused this long. */
const pause = 80;

/** Keeps the address bar holding the experiment, with one entry of the history for each gesture. */
export function bindAddress({ store, experiment, history }: App): void {
  let written = store.state.gesture;
  let waiting = 0;

  store.watch(
    (state) => [isSettled(state) && linkOf(state), state.refusal],
    (state) => {
      clearTimeout(waiting);
      const search = `?${linkOf(state)}`;
      // A refused address stays, so that it can be put right.
      if (!isSettled(state) || state.refusal === boot.refusal) return;
      if (state.gesture === written) waiting = setTimeout(() => history.write(search, false), pause);
      else history.write(search, true);
      written = state.gesture;
    },
  );

  addEventListener("popstate", () => {
    clearTimeout(waiting);
    written = store.state.gesture;
    const link = location.search.slice(1);
    experiment.open(link, /(^|&)at=/.test(link) ? {} : { playing: false, playhead: Number.POSITIVE_INFINITY });
  });
}
