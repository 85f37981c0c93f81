import { currentLink, unreadLink } from "../base/address";
import { boot } from "../base/boot";
import { asFragment, linkInFragment } from "../base/url";
import { chosenIn } from "../state/chosen";
import { join, type Screen, split, valuesOf, withKeys } from "../state/link";
import { readerChoices } from "../state/state";
import { chosenInHistory } from "./address";
import type { App } from "./app";
import { keepReaderChoices, keepUnsavedEdits } from "./session";

/** The reader's choices in a link that no server has read. */
function choicesIn(link: string): Screen {
  const { theme, present, lang } = split(link.toLowerCase()).screen;
  return {
    theme: theme === "dark" ? theme : undefined,
    present: present === "1" ? present : undefined,
    lang: lang && boot.lang,
  };
}

/** Opens what the page's address names. */
export function openFirstLink(app: App): void {
  const { store, experiment } = app;
  const unread = unreadLink();
  // A server cannot see a language after "#".
  if (boot.host === "server" && valuesOf(linkInFragment(location), "lang").length > 0)
    location.replace(asFragment(unread.replace(/(^|&)lang=/gi, "$1lang=")));
  const other = boot.mode !== "lesson" && withKeys(unread, { theme: null, present: null, lang: null }) !== "";
  const { at, ...screen } = split(boot.link).screen;
  const ownTab = boot.mode !== "embed";
  app.show({ ...(!other && screen), ...(unread && choicesIn(unread)) });
  if (ownTab) keepReaderChoices(app);
  const forReader = (link: string) =>
    join(split(link).experiment, { ...split(link).screen, ...readerChoices(store.state) });

  const query = currentLink();
  const asWritten = boot.mode === "lesson" || boot.mode === "class" || boot.inputError ? boot.link : query;
  const arrived = { inputError: boot.inputError ?? null, warnings: boot.warnings };
  experiment.open(forReader(boot.link), arrived, chosenInHistory() ?? chosenIn(asWritten));
  // If the link is refused, the page's own experiment shows, at its end.
  if (other) {
    store.set({ playhead: Number.POSITIVE_INFINITY });
    experiment.open(forReader(unread), {}, chosenInHistory() ?? chosenIn(unread));
  }
  // A lesson's address holds an experiment once the reader has changed the step's own.
  if (boot.mode === "lesson" && valuesOf(query, "v").length > 0) experiment.open(forReader(query));
  if (ownTab && boot.mode !== "class") keepUnsavedEdits(app);
}
