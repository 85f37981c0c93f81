// The controls of a sweep: what is on each axis, over what range, and what is measured.

import type { App } from "../app";
import { t } from "../boot";
import { el } from "../dom";
import { withSettings } from "../model/link";
import type { Control } from "../wire";
import { settingOf, withAxis } from "./spec";
import type { MapPicture } from "./wire";

function menu(
  name: string,
  label: string,
  options: { id: string; label: string }[],
  chosen: string,
  choose: (id: string) => void,
) {
  const select = el(
    "select",
    { name, "aria-label": label, onchange: () => choose(select.value) },
    ...options.map(({ id, label }) => el("option", { value: id, selected: id === chosen }, label)),
  );
  return [el("span", {}, label), select];
}

export function sweepControls(app: App, knobs: Control[], picture: MapPicture | null): HTMLElement[] {
  const spec = () => app.store.state.screen.map ?? "";
  const change = (map: string) => {
    app.experiment.gesture();
    app.show({ map });
  };
  const set = (key: string, value: string) => change(withSettings(spec(), { [key]: value || null }));
  const named = knobs.map(({ key, symbol, label }) => ({ id: key, label: symbol ? `${symbol}  ${label}` : label }));

  function axisRow(axis: "x" | "y", label: string, options: typeof named): HTMLElement {
    const range = picture?.[axis];
    const chosen = settingOf(spec(), axis) ?? range?.key ?? "";
    const row = menu(axis, label, options, chosen, (key) => change(withAxis(spec(), axis, key)));
    if (!chosen || knobs.find(({ key }) => key === chosen)?.choices) return el("div", { class: "map-row" }, ...row);
    const end = (name: "min" | "max", label: string) => {
      const key = `${axis}.${name}`;
      const value = settingOf(spec(), key) ?? range?.[name];
      const input = el("input", { type: "number", step: "any", name: key, value, "aria-label": label });
      input.onchange = () => set(key, input.value && String(input.valueAsNumber));
      return input;
    };
    const scale = settingOf(spec(), `${axis}.scale`);
    const log = el("input", { type: "checkbox", name: `${axis}.scale`, checked: scale ? scale === "log" : range?.log });
    log.onchange = () => set(`${axis}.scale`, log.checked ? "log" : "linear");
    return el(
      "div",
      { class: "map-row" },
      ...row,
      end("min", t("From")),
      end("max", t("To")),
      el("label", {}, log, t("log")),
    );
  }

  const others = named.filter(({ id }) => id !== (settingOf(spec(), "x") ?? picture?.x?.key));
  const rows = [
    axisRow("x", t("Across"), named),
    axisRow("y", t("Up"), [{ id: "", label: t("nothing: a curve") }, ...others]),
  ];
  if (!picture?.measures) return rows;
  const measure = menu("show", t("Show"), picture.measures, picture.show ?? "", (id) => set("show", id));
  return [...rows, el("div", { class: "map-row" }, ...measure)];
}
