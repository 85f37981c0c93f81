// What a tab keeps through a reload, and no address can hold.

import { currentLink, currentPath } from "../base/address";
import { stored } from "../base/storage";
import type { Inputs } from "../state/inputs";
import { type Screen, split } from "../state/link";
import type { App } from "./app";

interface Unsaved {
  /** The page and the experiment that the address named. */
  place: string;
  /** The experiment, if it had edits that the address did not hold yet. */
  link?: string;
  chosen: string;
  inputs: Inputs;
}

const placeNow = () => `${location.pathname}${currentPath()}?${split(currentLink()).experiment}`;

/** Brings back the texts in the fields, and the edits that the server had not answered. */
export function keepUnsavedEdits({ store, experiment }: App): void {
  const kept = stored<Unsaved>("sessionStorage", "zigzag.unsaved");
  const [unsaved, place] = [kept.read(), placeNow()];
  kept.write(undefined);
  addEventListener("pagehide", () => {
    // Half a formula must not be what runs after a reload.
    experiment.finish();
    const { link, chosen, inputs, waiting } = store.state;
    const addressed = split(currentLink()).experiment;
    kept.write({
      place: placeNow(),
      link: waiting || (addressed && addressed !== link) ? link : undefined,
      chosen,
      inputs,
    });
  });
  if (unsaved?.place !== place) return;
  const { link, chosen, inputs } = unsaved;
  const sent = Object.entries(inputs).flatMap(([name, input]) =>
    input?.status === "sent" ? [[name, input.text]] : [],
  );
  store.set({ inputs });
  if (link) experiment.edit(() => link, { inputs: Object.fromEntries(sent), fill: true, chosen });
}

/** The theme and the type size are the reader's. Back may reach a page whose address has older ones. */
export function keepReaderChoices(app: App): void {
  const kept = stored<Screen>("sessionStorage", "zigzag.reader");
  const restore = () => {
    const choices = kept.read();
    if (choices) app.show({ theme: choices.theme, present: choices.present });
  };
  const [visit] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  if (visit?.type === "back_forward") restore();
  addEventListener("pageshow", (event) => event.persisted && restore());
  app.store.watch(
    ({ screen }) => [screen.theme, screen.present],
    ({ screen: { theme, present } }) => (theme || present || kept.read()) && kept.write({ theme, present }),
  );
}
