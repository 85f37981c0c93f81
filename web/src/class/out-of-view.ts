import { el, setText } from "../base/dom";

/** Something that a student must not miss, and whether it matters now. */
export interface Sight {
  label: string;
  element: HTMLElement | null;
}

/** So many pixels of a thing must show for it to be in view. */
const enough = 60;
/** In milliseconds. */
const lookEvery = 500;

/** A button that names the first thing that lies above or below the screen, and scrolls to it. */
export function outOfViewButton(sights: () => Sight[]) {
  let target: HTMLElement | undefined;
  const element = el("button", {
    "data-action": "scroll-to",
    hidden: true,
    onclick: () => target && bringIntoView(target),
  });

  function update(): void {
    const top = coveredHeight();
    const missed = sights().flatMap(({ label, element }) => {
      const box = element?.getBoundingClientRect();
      if (!element || !box?.height) return [];
      const needed = Math.min(enough, box.height / 2);
      const arrow = box.top > innerHeight - needed ? "↓" : box.bottom < top + needed ? "↑" : "";
      return arrow ? [{ text: `${label} ${arrow}`, element }] : [];
    });
    target = missed[0]?.element;
    element.hidden = !target;
    setText(element, missed[0]?.text ?? "");
  }

  addEventListener("scroll", update, { capture: true, passive: true });
  setInterval(update, lookEvery); // text and maps arrive late, and move what is under them
  return { element, update };
}

/** On a phone, the plot lies over the top of what scrolls. */
function coveredHeight(): number {
  const figure = document.querySelector(".figure");
  return figure && getComputedStyle(figure).position === "sticky" ? figure.getBoundingClientRect().bottom : 0;
}

export function bringIntoView(element: HTMLElement): void {
  element.scrollIntoView({ block: "nearest" });
}
