import { boot } from "../base/boot";
import { type Child, el } from "../base/dom";
import type { MapCurve, MapPicture } from "../protocol";

function swatch(colours: string[]): HTMLElement {
  const patch = el("span", { class: "map-swatch" });
  if (colours.length > 0) patch.style.background = `linear-gradient(to right, ${colours[0]}, ${colours.join()})`;
  return patch;
}

function lineSample({ colour, dashed }: MapCurve): HTMLElement {
  const line = el("span", { class: "map-line" });
  line.style.borderTop = dashed ? `2px dashed ${colour}` : `3px solid ${colour}`;
  return line;
}

const percent = new Intl.NumberFormat(boot.lang, { style: "percent", maximumFractionDigits: 1 });

/** A share that rounds to nothing is still on the map. */
const shareText = (rounded: number) => (rounded > 0 ? percent.format(rounded) : `< ${percent.format(0.001)}`);

/** What the colours mean, and how much of the map each takes. */
export function keyOf({ kind, key, legend, curves = [] }: MapPicture): Child[] {
  const entries = key.map(({ colours, label, share }) =>
    el("li", {}, swatch(colours), el("span", {}, label), el("span", { class: "map-share" }, shareText(share))),
  );
  entries.push(...curves.map((curve) => el("li", {}, lineSample(curve), el("span", {}, curve.label))));
  return [
    legend &&
      el("p", { class: "map-legend" }, el("span", {}, legend.label), legend.low, swatch(legend.colours), legend.high),
    (entries.length > 1 || !legend || kind !== "sweep") && el("ul", {}, ...entries),
  ];
}
