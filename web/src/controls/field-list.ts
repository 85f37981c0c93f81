import { boot, t } from "../base/boot";
import { el } from "../base/dom";
import type { Control } from "../protocol";
import type { State } from "../state/state";
import { type Field, field } from "./field";

/** The only controls to show, as in an embedded plot or a lesson; null shows them all. */
export function chosenSliders({ screen }: State): string[] | null {
  const chooses = boot.mode === "embed" || boot.mode === "lesson" || (boot.mode === "class" && screen.sliders);
  return chooses ? (screen.sliders?.split(",") ?? []) : null;
}

/** Puts children in order, moving only those out of place: a slider that is moved loses the hand. */
export function arrange(parent: Element, children: Element[]): void {
  for (const child of [...parent.children]) if (!children.includes(child)) child.remove();
  children.forEach((child, i) => {
    if (parent.children[i] !== child) parent.insertBefore(child, parent.children[i] ?? null);
  });
}

/** The controls of a surface or a run: the main ones, and the rest behind "more". */
export function fieldList(prefix: string, set: (key: string, value: number | string, done: boolean) => void) {
  const main = el("div");
  const rest = el("div");
  const more = el("details", { class: "more" }, el("summary", { "data-more": prefix }, t("More")), rest);
  let fields = new Map<string, Field>();
  let owner = "";

  /** `of` names the surface or method, whose fields are kept for as long as it stays. */
  function show(of: string, controls: Control[], chosen: string[] | null): void {
    const kept = of === owner ? fields : new Map<string, Field>();
    owner = of;
    fields = new Map();
    const [first, second]: HTMLElement[][] = [[], []];
    for (const control of controls) {
      const { key } = control;
      if (control.idle || (chosen && !chosen.includes(key) && !chosen.includes(prefix + key))) continue;
      const made = kept.get(key) ?? field(control, prefix + key, (value, done) => set(key, value, done));
      made.show(control);
      fields.set(key, made);
      (control.main || chosen ? first : second).push(made.element);
    }
    arrange(main, first);
    arrange(rest, second);
    more.hidden = second.length === 0;
  }

  function moveTicks(ticks: Record<string, number[]>): void {
    for (const [key, values] of Object.entries(ticks)) fields.get(key)?.moveTicks?.(values);
  }

  return { element: el("div", { class: "fields" }, main, more), show, moveTicks };
}
