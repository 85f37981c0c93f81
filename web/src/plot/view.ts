import type { Box, Vec } from "../protocol";
import type { Track } from "../state/picture";
import { roundTo } from "./ticks";

/** A view is at most this many times as wide as the domain, and at least this share of it. */
export const widest = 1e3;
export const narrowest = 1e-9;

/** The power of ten below one pixel: finer digits would only lengthen a link. */
function powerBelow(pixel: number): number {
  return Math.floor(Math.log10(pixel));
}

export function roundPoint([x, y]: Vec, pixel: Vec): Vec {
  return [roundTo(x, powerBelow(pixel[0])), roundTo(y, powerBelow(pixel[1]))];
}

/** Rounds the corner and the size apart, so that a pan never changes the scale. */
export function roundView([x0, x1, y0, y1]: Box, pixel: Vec): Box {
  const side = (from: number, to: number, length: number): Vec => {
    const round = (value: number) => roundTo(value, powerBelow(length));
    return [round(from), round(round(from) + round(to - from))];
  };
  const rounded: Box = [...side(x0, x1, pixel[0]), ...side(y0, y1, pixel[1])];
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

/**
 * A view of the paths with a margin, or null if they have no points. A run that diverged is followed
 * only as far as a view may reach, and paths that hardly moved get a close look at where they are.
 */
export function viewOfPaths(tracks: Track[], domain: Box): Box | null {
  const sides = [domain[1] - domain[0], domain[3] - domain[2]];
  const inReach = (value: number, axis: number) =>
    Math.abs(value - (domain[2 * axis] + sides[axis] / 2)) < (widest / 3) * sides[axis];
  const [low, high] = [1, -1].map((sign) => [sign * Number.POSITIVE_INFINITY, sign * Number.POSITIVE_INFINITY]);
  for (const { count, x, y } of tracks) {
    for (let row = 0; row < count; row++) {
      if (!inReach(x[row], 0) || !inReach(y[row], 1)) continue;
      [x[row], y[row]].forEach((value, axis) => {
        low[axis] = Math.min(low[axis], value);
        high[axis] = Math.max(high[axis], value);
      });
    }
  }
  if (low[0] > high[0]) return null;
  const shares = sides.map((side, axis) => (high[axis] - low[axis]) / side);
  const thinnest = Math.max(...shares) > 0 ? Math.max(...shares, 1e3 * narrowest) / 5 : 0.05;
  const halves = sides.map((side, axis) => 0.6 * side * Math.max(shares[axis], thinnest));
  const view = [0, 1].flatMap((axis) => [-1, 1].map((way) => (low[axis] + high[axis]) / 2 + way * halves[axis]));
  return roundView(view as Box, [halves[0] / 50, halves[1] / 50]);
}
