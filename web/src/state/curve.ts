// A cost in one variable. Its picture has the cost for y, and its links give one number for the start.

import type { Backdrop, Frame, Scene, Vec } from "../protocol";

/** The coordinates that a link gives: only the first on a curve. */
export const coordinatesOf = <Value>(scene: Scene | null, values: Value[]): Value[] =>
  scene?.surface.curve ? values.slice(0, values.length / 2) : values;

/** The height of the drawn curve at x, or at its nearer end beyond it. It is undefined where the curve has a gap. */
function heightAt(backdrop: Frame<Backdrop> | null, x: number): number | undefined {
  const at = backdrop?.header.marks.find((mark) => mark.role === "curve")?.at ?? [];
  const value = (i: number) => (typeof at[i] === "number" ? at[i] : Number.NaN);
  for (let i = 0; i + 3 < at.length; i += 2) {
    const share = (x - value(i)) / (value(i + 2) - value(i));
    const beyond = (share < 0 && i === 0) || (share > 1 && i + 4 === at.length);
    if (beyond || (share >= 0 && share <= 1))
      return value(i + 1) + Math.min(Math.max(share, 0), 1) * (value(i + 3) - value(i + 1));
  }
  return undefined;
}

/** Where the start is drawn. On a curve it follows the line on screen, and so keeps up with a drag. */
export function drawnStart({ surface }: Scene, backdrop: Frame<Backdrop> | null, start: Vec | null): Vec | null {
  if (!start || !surface.curve) return start;
  return [start[0], heightAt(backdrop, start[0]) ?? (surface.domain[2] + surface.domain[3]) / 2];
}
