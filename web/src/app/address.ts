import { addressHere, currentLink } from "../base/address";
import { boot } from "../base/boot";
import { join, split } from "../state/link";
import { isSettled, linkOf, readerChoices } from "../state/state";
import type { App } from "./app";

/** A scrub or a zoom is written when it has paused for so many milliseconds. */
const pause = 80;

/** What an entry of the history holds besides its address. */
export const chosenInHistory = (): string | undefined => window.history.state?.chosen;

/** Keeps the address bar holding the experiment, with one entry of the history for each gesture. */
export function bindAddress({ store, experiment, history }: App): void {
  let written = { gesture: store.state.gesture, link: "" };
  let timer = 0;

  store.watch(
    (state) => [isSettled(state) && linkOf(state), state.chosen, state.inputError],
    (state) => {
      clearTimeout(timer);
      // A refused address stays, so that it can be put right.
      if (!isSettled(state) || (state.inputError && !written.link && state.gesture === written.gesture)) return;
      const link = linkOf(state);
      const push = state.gesture !== written.gesture && link !== written.link;
      const write = () => history.write(addressHere(link), push, { chosen: state.chosen });
      if (push) write();
      else timer = setTimeout(write, pause);
      written = { gesture: push ? state.gesture : written.gesture, link };
    },
  );

  addEventListener("popstate", () => {
    clearTimeout(timer);
    written = { gesture: store.state.gesture, link: "" };
    const { experiment: link, screen } = split(currentLink() || boot.link);
    const arrived = screen.at ? {} : { playing: false, playhead: Number.POSITIVE_INFINITY };
    experiment.open(join(link, { ...screen, ...readerChoices(store.state) }), arrived, chosenInHistory());
  });
}
