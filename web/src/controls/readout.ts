import type { App } from "../app/app";
import { el, fill, setHidden } from "../base/dom";
import { driftStep } from "../feeds/backdrops";
import type { Vec } from "../protocol";

/** Shows the place, the cost and the gradient under the pointer, or under a long press. */
export function mountReadout({ store, requests, pointers }: App, host: HTMLElement): void {
  const element = el("p", { class: "plot-note plot-readout", "data-point": true, hidden: true });
  host.append(element);
  let pointed: Vec | null = null;

  function ask(): void {
    const { state } = store;
    if (!pointed || state.drafting || state.connection !== "open") {
      setHidden(element, true);
      requests.cancel("point");
      return;
    }
    requests.offer("point", { type: "point", link: state.drawn, w: pointed, step: driftStep(state) }, ({ header }) => {
      element.hidden = header.type !== "point";
      if (header.type === "point") fill(element, ...header.readings.map((reading) => el("span", {}, reading)));
    });
  }

  pointers.add((w) => {
    pointed = w;
    ask();
  });
  store.watch((state) => [state.drawn, state.drafting, state.connection, driftStep(state)], ask);
}
