import { boot } from "../base/boot";
import { chosenIn } from "../state/chosen";
import { join, split, valuesOf } from "../state/link";
import { readerChoices } from "../state/state";
import { chosenInHistory } from "./address";
import type { App } from "./app";
import { keepReaderChoices, keepUnsavedEdits } from "./session";

/** Opens what the page's address names. */
export function openFirstLink(app: App): void {
  const { store, experiment } = app;
  const { at, ...screen } = split(boot.link).screen;
  const ownTab = boot.mode !== "embed";
  app.show(screen);
  if (ownTab) keepReaderChoices(app);
  const forReader = (link: string) =>
    join(split(link).experiment, { ...split(link).screen, ...readerChoices(store.state) });

  const query = location.search.slice(1);
  const asWritten = boot.mode === "lesson" || boot.mode === "class" || boot.refusal ? boot.link : query;
  const arrived = { refusal: boot.refusal ?? null, warnings: boot.warnings };
  experiment.open(forReader(boot.link), arrived, chosenInHistory() ?? chosenIn(asWritten));
  // A lesson's address holds an experiment once the reader has changed the step's own.
  if (boot.mode === "lesson" && valuesOf(query, "v").length > 0) experiment.open(forReader(query));
  if (ownTab && boot.mode !== "class") keepUnsavedEdits(app);
}
