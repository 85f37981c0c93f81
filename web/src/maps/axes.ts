// The controls of a sweep: what is on each axis, over what range, and what is measured.

import type { App } from "../app/app";
import { t } from "../base/boot";
import { el, fill } from "../base/dom";
import { setInput } from "../controls/inputs";
import { intervalBoxes } from "../controls/number-box";
import { options } from "../controls/widgets";
import type { Control, MapPicture } from "../protocol";
import { withSettings } from "../state/link";
import { type AxisName, settingOf, withAxis } from "./spec";

type Option = { id: string; label: string };

function menu(name: string, label: string, choose: (id: string) => void) {
  const select: HTMLSelectElement = el("select", { name, "aria-label": label, onchange: () => choose(select.value) });
  let listed = "";
  return {
    parts: [el("span", {}, label), select],
    show(list: Option[], chosen: string) {
      if (listed !== JSON.stringify(list)) fill(select, ...options(list));
      listed = JSON.stringify(list);
      select.value = chosen;
    },
  };
}

export function sweepControls(app: App) {
  const spec = () => app.store.state.screen.map ?? "";
  const change = (map: string) => {
    app.experiment.gesture();
    app.show({ map });
  };

  function axisRow(axis: AxisName, label: string) {
    let shown = { key: "", ends: [0, 1] };
    // All of them go in the link together, since the default of each depends on the others.
    const setRange = ([min, max]: number[]) =>
      change(
        withSettings(spec(), {
          [axis]: shown.key,
          [`${axis}.min`]: log.checked && min === 0 ? null : min,
          [`${axis}.max`]: max,
          [`${axis}.scale`]: log.checked ? "log" : "linear",
        }),
      );
    const names = [`map.${axis}.min`, `map.${axis}.max`];
    const setting = menu(axis, label, (key) => {
      // What was typed for the old setting's range means nothing for the new one.
      for (const name of names) setInput(app.store, name, undefined);
      change(withAxis(spec(), axis, key));
    });
    const boxes = intervalBoxes(app.store, names, [t("From"), t("To")], setRange);
    const log = el("input", { type: "checkbox", name: `${axis}.scale`, onchange: () => setRange(shown.ends) });
    const range = [...boxes.inputs, el("label", {}, log, t("log"))];
    return {
      element: el("div", {}, el("div", { class: "map-row" }, ...setting.parts, ...range), boxes.problem),
      show(list: Option[], settings: Control[], picture: MapPicture | null) {
        const key = settingOf(spec(), axis) ?? (axis === "x" ? picture?.x?.key : "") ?? "";
        const control = settings.find((other) => other.key === key);
        const drawn = picture?.[axis]?.key === key ? picture[axis] : control;
        const end = (name: "min" | "max") => Number(settingOf(spec(), `${axis}.${name}`) ?? drawn?.[name] ?? 0);
        const scale = settingOf(spec(), `${axis}.scale`);
        shown = { key, ends: [end("min"), end("max")] };
        setting.show(list, key);
        boxes.show(shown.ends);
        log.checked = scale ? scale === "log" : Boolean(drawn?.log);
        for (const part of range) part.hidden = !control || Boolean(control.choices);
        return key;
      },
    };
  }

  const [across, up] = [axisRow("x", t("Across")), axisRow("y", t("Up"))];
  const measure = menu("show", t("Show"), (show) => change(withSettings(spec(), { show })));
  const measureRow = el("div", { class: "map-row" }, ...measure.parts);
  return {
    element: el("div", { class: "map-controls" }, across.element, up.element, measureRow),
    show(settings: Control[], picture: MapPicture | null): void {
      const named = settings.map(({ key, symbol, label }) => ({
        id: key,
        label: symbol ? `${symbol}  ${label}` : label,
      }));
      const x = across.show(named, settings, picture);
      up.show([{ id: "", label: t("nothing: a curve") }, ...named.filter(({ id }) => id !== x)], settings, picture);
      measureRow.hidden = !picture?.measures;
      measure.show(picture?.measures ?? [], settingOf(spec(), "show") ?? picture?.show ?? "");
    },
  };
}
