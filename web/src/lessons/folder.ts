import { el } from "../base/dom";
import { join, split } from "../state/link";

/** What the server says of the lecturer's folder, or of one lesson in it. */
interface Status {
  version: string;
  /** The links of the lesson's steps, as they are now. */
  links: string[];
  /** The problems as HTML, or "". */
  problems: string;
}

/** Milliseconds between two looks at the folder. */
const interval = 1000;

/**
 * Shows the mistakes in a lecturer's files, and loads the page again when a saved change is good.
 * The server leaves out the element that asks for this if it has no such folder.
 */
export function watchFolder(currentStep?: () => { place: number; link?: string }): void {
  const host = document.querySelector<HTMLElement>("[data-folder-status]");
  if (!host) return;
  let shown = "";

  function apply({ version, links, problems }: Status, into: HTMLElement): void {
    if (version !== into.dataset.version) {
      // The reader's experiment stays in the address, unless it would hide a change of the step's own.
      const step = currentStep?.();
      const { theme, present, lang } = split(location.search.slice(1)).screen;
      if (!step || links[step.place] === step.link) location.reload();
      else location.replace(`${Math.min(step.place + 1, links.length)}?${join("", { theme, present, lang })}`);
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
