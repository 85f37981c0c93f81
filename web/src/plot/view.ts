import type { Box, Vec } from "../protocol";
import { roundTo } from "./ticks";

/** A view is at most this many times as wide as the domain, and at least this share of it. */
export const widest = 1e3;
export const narrowest = 1e-9;

/** The power of ten below one pixel: finer digits would only lengthen a link. */
function powerBelow(pixel: number): number {
  return Math.floor(Math.log10(pixel));
}

export function roundPoint([x, y]: Vec, pixel: number): Vec {
  return [roundTo(x, powerBelow(pixel)), roundTo(y, powerBelow(pixel))];
}

/** Rounds the corner and the size apart, so that a pan never changes the scale. */
export function roundView([x0, x1, y0, y1]: Box, pixel: number): Box {
  const round = (value: number) => roundTo(value, powerBelow(pixel));
  const side = (from: number, to: number): Vec => [round(from), round(round(from) + round(to - from))];
  const rounded: Box = [...side(x0, x1), ...side(y0, y1)];
  return rounded[0] < rounded[1] && rounded[2] < rounded[3] ? rounded : [x0, x1, y0, y1];
}

/** As much of a zoom as the limits allow. A view that is already past one may stay, or come back. */
export function allowedZoom(view: Box, domain: Box, factor: number): number {
  const size = ([x0, x1, y0, y1]: Box) => Math.max(x1 - x0, y1 - y0);
  // Far from the origin, floating point runs out of digits sooner.
  const least = Math.max(narrowest * size(domain), 1e-11 * Math.max(...view.map(Math.abs)));
  const most = widest * size(domain);
  return Math.max(Math.min(1, size(view) / most), Math.min(Math.max(1, size(view) / least), factor));
}

/** The view, `factor` times closer, in which `held` lies where `under` lay before. */
export function carried(view: Box, held: Vec, under: Vec, factor: number): Box {
  return view.map((edge, i) => held[i >> 1] + (edge - under[i >> 1]) / factor) as Box;
}
