import type { App } from "../app/app";
import { addressOf, currentLink } from "../base/address";
import { boot, t } from "../base/boot";
import { el } from "../base/dom";
import { stored } from "../base/storage";
import { join, withKeys } from "../state/link";
import { readerChoices } from "../state/state";

/** One line for a first visit to the opening picture. It goes for good at the first touch or key. */
export function mountWelcome({ store }: App, host: HTMLElement): void {
  const seen = stored<boolean>("localStorage", "zigzag.welcomed");
  const isOpening = boot.mode === "page" && !withKeys(currentLink(), { lang: null, theme: null });
  // A course may have its own first lesson, so the link leads to the list.
  const lesson = addressOf("/lessons", join("", readerChoices(store.state)));
  if (!isOpening || !lesson || seen.read()) return;
  const link = el("a", { href: lesson }, t("begin with lesson 1"));
  const [before, after] = t("Drag the start, move η, or {lesson}.", { lesson: "\n" }).split("\n");
  const line = el("p", { class: "plot-note welcome", "data-welcome": true }, before, link, after);
  host.append(line);
  function leave(event: Event): void {
    if (event.target === link || (event as KeyboardEvent).key === "Tab") return;
    seen.write(true);
    line.remove();
  }
  link.addEventListener("click", () => seen.write(true));
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, leave, { capture: true });
}
