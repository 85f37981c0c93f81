import { el, fill, svg } from "../dom";
import { brief } from "../model/numbers";
import type { Scale } from "../model/scale";
import type { Tick } from "../wire";
import { symbol } from "./widgets";

/**
 * The values from theory under a slider. They often lie close together, so their buttons share
 * the width and a leader line ties each to its place.
 */
export function tickRow(onpick: (value: number) => void) {
  const leaders = svg("svg", { viewBox: "0 0 1 10", preserveAspectRatio: "none", "aria-hidden": "true" });
  const row = el("div");
  const element = el("div", { class: "ticks", hidden: true }, leaders, row);
  let ticks: Tick[] = [];
  let buttons: HTMLButtonElement[] = [];

  function show(latest: Tick[], scale: Scale, value: number): void {
    ticks = latest.toSorted((a, b) => a.value - b.value);
    element.hidden = ticks.length === 0;
    if (ticks.map((tick) => tick.label).join() !== buttons.map((button) => button.textContent).join()) {
      buttons = ticks.map(({ label }, i) =>
        el("button", { "data-tick": label, onclick: () => onpick(ticks[i].value) }, ...symbol(label)),
      );
      fill(row, ...buttons);
      fill(leaders, ...ticks.map(() => svg("path", {})));
    }
    const weights = ticks.map((tick) => 3 + tick.label.replace(/max|min/g, "..").length);
    const total = weights.reduce((sum, weight) => sum + weight, 0);
    let before = 0;
    ticks.forEach((tick, i) => {
      const share = scale.share(tick.value);
      const middle = (before + weights[i] / 2) / total;
      before += weights[i];
      leaders.children[i].setAttribute("d", share >= 0 && share <= 1 ? `M${share} 0V4L${middle} 10` : "");
      buttons[i].style.flexGrow = String(weights[i]);
      buttons[i].title = `${tick.label} = ${brief(tick.value)}\n${tick.help}`;
      buttons[i].setAttribute("aria-pressed", String(tick.value === value));
    });
  }

  return { element, show };
}
