import type { App } from "../app/app";
import { boot, t } from "../base/boot";
import { el } from "../base/dom";
import type { Control } from "../protocol";
import type { Edit, Value } from "../state/edits";
import type { State } from "../state/state";
import { type Field, field, type Setter } from "./field";

/** The only controls to show, as in an embedded plot or a lesson; null shows them all. */
export function chosenSliders({ screen }: State): string[] | null {
  const chooses = boot.mode === "embed" || boot.mode === "lesson" || (boot.mode === "class" && screen.sliders);
  return chooses ? (screen.sliders?.split(",") ?? []) : null;
}

/** Puts children in order, moving only those out of place: moving a slider ends its drag. */
export function arrange(parent: Element, children: Element[]): void {
  for (const child of [...parent.children]) if (!children.includes(child)) child.remove();
  children.forEach((child, i) => {
    if (parent.children[i] !== child) parent.insertBefore(child, parent.children[i] ?? null);
  });
}

/**
 * The controls of a surface or a run: the main ones, and the rest behind "more", with `last` after them.
 * A run's prefix is such as "1.".
 */
export function fieldList(
  { store, experiment }: App,
  prefix: string,
  editOf: (key: string, value: Value) => Edit,
  last?: HTMLElement,
) {
  const setter =
    (key: string): Setter =>
    (value, inputs, drag) => {
      if (drag) experiment.drag(editOf(key, value), drag === "released", { inputs });
      // A formula's constant has a default only when it is filled in.
      else experiment.edit(editOf(key, value), { inputs, fill: value === null });
    };
  const main = el("div");
  const rest = el("div");
  const more = el("details", { class: "more" }, el("summary", { "data-more": prefix }, t("More")), rest, last);
  let fields = new Map<string, Field>();
  let owner = "";

  /** `of` names the surface or method, whose fields are kept for as long as it stays. */
  function show(of: string, controls: Control[], chosen: string[] | null): void {
    const kept = of === owner ? fields : new Map<string, Field>();
    const before = fields;
    owner = of;
    fields = new Map();
    const [first, second]: HTMLElement[][] = [[], []];
    for (const control of controls) {
      const { key } = control;
      if (control.idle || (chosen && !chosen.includes(key) && !chosen.includes(prefix + key))) continue;
      const made =
        kept.get(key) ?? field(store, control, { name: (prefix || "surface.") + key, hook: prefix + key }, setter(key));
      made.show(control);
      fields.set(key, made);
      (control.main || chosen ? first : second).push(made.element);
    }
    for (const [key, old] of before) if (fields.get(key) !== old) old.stop();
    arrange(main, first);
    arrange(rest, second);
    more.hidden = second.length === 0 && (!last || Boolean(last.hidden));
  }

  function moveTicks(ticks: Record<string, (number | null)[]>): void {
    for (const [key, values] of Object.entries(ticks)) fields.get(key)?.moveTicks?.(values);
  }

  return { element: el("div", { class: "fields" }, main, more), show, moveTicks };
}
