import type { Theme } from "../protocol";

/** Gives a chart's colours in another theme, so that a change of theme needs no new chart. */
export function recoloured<Chart>(chart: Chart, from: Theme, to: Theme): Chart {
  const colours = new Map([
    ...from.runs.map((colour, i) => [colour, to.runs[i]] as const),
    ...Object.entries(from.colours).map(([name, colour]) => [colour, to.colours[name]] as const),
  ]);
  return JSON.parse(JSON.stringify(chart), (key, value) => (key === "color" && colours.get(value)) || value);
}
