import { boot } from "../base/boot";
import { type Child, el } from "../base/dom";
import type { MapPicture } from "../protocol/maps";

function swatch(colours: string[]): HTMLElement {
  const patch = el("span", { class: "map-swatch" });
  if (colours.length > 0) patch.style.background = `linear-gradient(to right, ${colours[0]}, ${colours.join()})`;
  return patch;
}

const percent = new Intl.NumberFormat(boot.lang, { style: "percent", maximumSignificantDigits: 2 });

/** What the colours mean, and how much of the map each takes. */
export function keyOf({ kind, key, legend }: MapPicture): Child[] {
  const entries = key.map(({ colours, label, share }) =>
    el("li", {}, swatch(colours), el("span", {}, label), el("span", { class: "map-share" }, percent.format(share))),
  );
  return [
    legend &&
      el("p", { class: "map-legend" }, el("span", {}, legend.label), legend.low, swatch(legend.colours), legend.high),
    (entries.length > 1 || !legend || kind !== "sweep") && el("ul", {}, ...entries),
  ];
}
