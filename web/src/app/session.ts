// What a tab keeps through a reload, and no address can hold.

import { currentLink, currentPath } from "../base/address";
import { stored } from "../base/storage";
import type { Inputs } from "../state/inputs";
import { type Screen, split } from "../state/link";
import type { App } from "./app";

interface Unsaved {
  /** The page and the experiment that the address named. */
  page: string;
  addressed: string;
  /** When the page was left. */
  left: number;
  /** The experiment with all its edits, and whether one of them had no answer yet. */
  link: string;
  waiting: boolean;
  chosen: string;
  inputs: Inputs;
}

const placeNow = () => ({ page: location.pathname + currentPath(), addressed: split(currentLink()).experiment });

const arrivedBy = () => (performance.getEntriesByType("navigation") as PerformanceNavigationTiming[])[0]?.type;

/** Brings back the texts in the fields, and the edits that the address did not hold. */
export function keepUnsavedEdits({ store, experiment }: App): void {
  const kept = stored<Unsaved>("sessionStorage", "zigzag.unsaved");
  const [unsaved, { page, addressed }] = [kept.read(), placeNow()];
  kept.write(undefined);
  addEventListener("pagehide", () => {
    // Half a formula must not be what runs after a reload.
    experiment.finish();
    const { waiting, chosen, inputs, inputError, gesture } = store.state;
    // What is shown in place of a refused address is no edit of the user's.
    const link = inputError && gesture === 0 ? placeNow().addressed : store.state.link;
    kept.write({ ...placeNow(), left: Date.now(), link, waiting, chosen, inputs });
  });
  if (unsaved?.page !== page) return;
  // A reload opens the address at which it began, though the old page may write a newer one meanwhile.
  const reloaded = arrivedBy() === "reload" && unsaved.left >= performance.timeOrigin;
  if (addressed !== unsaved.addressed && !reloaded) return;
  const { link, waiting, chosen, inputs } = unsaved;
  const sent = Object.entries(inputs).flatMap(([name, input]) =>
    input?.status === "sent" ? [[name, input.text]] : [],
  );
  store.set({ inputs });
  if (waiting || ((addressed || unsaved.addressed) && addressed !== link))
    experiment.edit(() => link, { inputs: Object.fromEntries(sent), fill: true, chosen });
}

/** The theme and the type size are the reader's. Back may reach a page whose address has older ones. */
export function keepReaderChoices(app: App): void {
  const kept = stored<Screen>("sessionStorage", "zigzag.reader");
  const restore = () => {
    const choices = kept.read();
    if (choices) app.show({ theme: choices.theme, present: choices.present });
  };
  if (arrivedBy() === "back_forward") restore();
  addEventListener("pageshow", (event) => event.persisted && restore());
  app.store.watch(
    ({ screen }) => [screen.theme, screen.present],
    ({ screen: { theme, present } }) => (theme || present || kept.read()) && kept.write({ theme, present }),
  );
}
