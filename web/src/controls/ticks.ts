import { el, fill, svg } from "../base/dom";
import { brief } from "../base/numbers";
import type { Tick } from "../protocol";
import type { Scale } from "../state/scale";
import { symbol } from "./widgets";

type Placed = Tick & { value: number };

/** The leader lines are drawn about as wide as they are shown. Chromium blurs a drawing that is stretched far. */
const span = 300;

/** Places the buttons, as shares of the row, each as near its value as its neighbours allow. */
function spread(ticks: Placed[], scale: Scale): { left: number; width: number }[] {
  const lengths = ticks.map((tick) => 3 + tick.label.replace(/max|min/g, "..").length);
  const room = Math.max(
    38,
    lengths.reduce((sum, length) => sum + length, 0),
  );
  let edge = 0;
  const places = ticks.map((tick, i) => {
    const width = lengths[i] / room;
    const left = Math.max(edge, scale.share(tick.value) - width / 2);
    edge = left + width;
    return { left, width };
  });
  edge = 1;
  for (const place of places.toReversed()) edge = place.left = Math.min(place.left, edge - place.width);
  return places;
}

/** The values from theory under a slider. They often lie close together, so a leader line ties each to its place. */
export function tickRow(onpick: (value: number) => void) {
  const leaders = svg("svg", { viewBox: `0 0 ${span} 10`, preserveAspectRatio: "none", "aria-hidden": "true" });
  const row = el("div");
  const element = el("div", { class: "ticks", hidden: true }, leaders, row);
  let ticks: Placed[] = [];
  let buttons: HTMLButtonElement[] = [];

  function show(latest: Tick[], scale: Scale, value: number): void {
    ticks = latest.filter((tick): tick is Placed => tick.value !== null).sort((a, b) => a.value - b.value);
    element.hidden = ticks.length === 0;
    if (ticks.map((tick) => tick.label).join() !== buttons.map((button) => button.textContent).join()) {
      buttons = ticks.map(({ label }, i) =>
        el("button", { "data-tick": label, onclick: () => onpick(ticks[i].value) }, ...symbol(label)),
      );
      fill(row, ...buttons);
      fill(leaders, ...ticks.map(() => svg("path", {})));
    }
    const places = spread(ticks, scale);
    ticks.forEach((tick, i) => {
      const share = scale.share(tick.value);
      const { left, width } = places[i];
      const middle = left + width / 2;
      leaders.children[i].setAttribute("d", share >= 0 && share <= 1 ? `M${span * share} 0V4L${span * middle} 10` : "");
      Object.assign(buttons[i].style, { left: `${100 * left}%`, width: `${100 * width}%` });
      buttons[i].title = `${tick.label} = ${brief(tick.value)}\n${tick.help}`;
      buttons[i].setAttribute("aria-pressed", String(tick.value === value));
    });
  }

  return { element, show };
}
