// The controls of a sweep: what is on each axis, over what range, and what is measured.

import type { App } from "../app/app";
import { t } from "../base/boot";
import { el } from "../base/dom";
import type { Control } from "../protocol";
import type { MapPicture } from "../protocol/maps";
import { withSettings } from "../state/link";
import { settingOf, withAxis } from "./spec";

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

export function sweepControls(app: App, settings: Control[], picture: MapPicture | null): HTMLElement[] {
  const spec = () => app.store.state.screen.map ?? "";
  const change = (map: string) => {
    app.experiment.gesture();
    app.show({ map });
  };
  const named = settings.map(({ key, symbol, label }) => ({ id: key, label: symbol ? `${symbol}  ${label}` : label }));

  function axisRow(axis: "x" | "y", label: string, options: typeof named): HTMLElement {
    const range = picture?.[axis];
    const chosen = settingOf(spec(), axis) ?? range?.key ?? "";
    const row = menu(axis, label, options, chosen, (key) => change(withAxis(spec(), axis, key)));
    if (!chosen || settings.find(({ key }) => key === chosen)?.choices) return el("div", { class: "map-row" }, ...row);
    const shown = (name: "min" | "max") => settingOf(spec(), `${axis}.${name}`) ?? range?.[name];
    const end = (name: "min" | "max", label: string) =>
      el("input", { type: "number", step: "any", name: `${axis}.${name}`, value: shown(name), "aria-label": label });
    const [min, max] = [end("min", t("From")), end("max", t("To"))];
    const scale = settingOf(spec(), `${axis}.scale`);
    const log = el("input", { type: "checkbox", name: `${axis}.scale`, checked: scale ? scale === "log" : range?.log });
    // All three go in the link together, since the default of each depends on the others.
    const setRange = () => {
      const fromZero = log.checked && min.valueAsNumber === 0;
      const settings = {
        [min.name]: fromZero || !min.value ? null : min.valueAsNumber,
        [max.name]: max.value ? max.valueAsNumber : null,
        [log.name]: log.checked ? "log" : "linear",
      };
      change(withSettings(spec(), settings));
    };
    for (const input of [min, max, log]) input.onchange = setRange;
    return el("div", { class: "map-row" }, ...row, min, max, el("label", {}, log, t("log")));
  }

  const others = named.filter(({ id }) => id !== (settingOf(spec(), "x") ?? picture?.x?.key));
  const rows = [
    axisRow("x", t("Across"), named),
    axisRow("y", t("Up"), [{ id: "", label: t("nothing: a curve") }, ...others]),
  ];
  if (!picture?.measures) return rows;
  const measure = menu("show", t("Show"), picture.measures, picture.show ?? "", (show) =>
    change(withSettings(spec(), { show })),
  );
  return [...rows, el("div", { class: "map-row" }, ...measure)];
}
