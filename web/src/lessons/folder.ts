import { el } from "../base/dom";
import { join, split } from "../state/link";

/** What the server says of the lecturer's folder, or of one lesson in it. */
interface Status {
  version: string;
  /** How many steps the lesson has now. */
  steps: number;
  /** The problems as HTML, or "". */
  problems: string;
}

/** Milliseconds between two looks at the folder. */
const interval = 1000;

/**
 * Shows the mistakes in a lecturer's files, and loads the page again when a saved change is good.
 * The server leaves out the element that asks for this if it has no such folder.
 */
export function watchFolder(currentStep?: () => number): void {
  const host = document.querySelector<HTMLElement>("[data-folder-status]");
  if (!host) return;
  let shown = "";

  function apply({ version, steps, problems }: Status, into: HTMLElement): void {
    if (version !== into.dataset.version) {
      // An experiment in the address would hide a change of the step's own.
      const { theme, present, lang } = split(location.search.slice(1)).screen;
      if (currentStep) location.replace(`${Math.min(currentStep(), steps)}?${join("", { theme, present, lang })}`);
      else location.reload();
    } else if (problems !== shown) {
      const list = el("div");
      list.innerHTML = shown = problems; // the server has escaped the lecturer's text
      into.replaceChildren(list);
    }
  }

  const look = async () => {
    // A server that is away, or a file that is being replaced, leaves the page as it is.
    const reply = document.hidden ? null : await fetch(host.dataset.folderStatus ?? "").catch(() => null);
    const status: Status | null = reply?.ok ? await reply.json().catch(() => null) : null;
    if (status) apply(status, host);
    setTimeout(look, interval);
  };
  look();
}
