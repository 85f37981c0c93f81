import { clipSegment } from "../plot/clip";
import { between, distance } from "../plot/projection";
import type { Vec } from "../protocol";
import type { Viewpoint } from "./renderer";
import { sheetSize, type Terrain } from "./terrain";

/** Lines or points on the screen: those in plain sight, and those behind a higher part of the surface. */
export interface Draped {
  seen: Vec[][];
  hidden: Vec[][];
}

/** Lines are cut into about this many pieces at most, however long they are. */
const mostPieces = 4000;

/** Lays lines and points of the flat sheet on the surface. What is off the surface is left out. */
export function drape(terrain: Terrain, viewpoint: Viewpoint, items: Vec[][]): Draped {
  const draped: Draped = { seen: [], hidden: [] };
  const parts = items.map((item) => item.slice(1).map((point, i) => clipSegment(terrain.sheet.frame, item[i], point)));
  const length = parts.flat().reduce((sum, part) => sum + (part ? distance(...part) : 0), 0);
  const piece = Math.max(4, length / mostPieces);
  let pen: { line: Vec[]; hidden: boolean } | null = null;

  function drawTo(flat: Vec): void {
    const point = terrain.lift(flat);
    if (Number.isNaN(point[2])) {
      pen = null;
      return;
    }
    const [at, hidden] = [viewpoint.project(point), terrain.hides(point, viewpoint.eye)];
    pen?.line.push(at);
    if (pen?.hidden === hidden) return;
    pen = { line: [at], hidden };
    draped[hidden ? "hidden" : "seen"].push(pen.line);
  }

  items.forEach((item, i) => {
    pen = null;
    if (item.length === 1) drawTo(item[0]);
    let end: Vec | null = null;
    for (const part of parts[i]) {
      if (!part) continue;
      if (part[0] !== end) {
        pen = null;
        drawTo(part[0]);
      }
      const count = Math.ceil(distance(...part) / piece);
      for (let n = 1; n <= count; n++) drawTo(n === count ? part[1] : between(...part, n / count));
      end = part[1];
    }
  });
  return draped;
}

/** The point of the sheet that is seen at a point of the screen, or null if the surface is not there. */
export function pointUnder(terrain: Terrain, viewpoint: Viewpoint, at: Vec, reach: number): Vec | null {
  let best = { flat: [sheetSize / 2, sheetSize / 2] as Vec, away: Number.POSITIVE_INFINITY };
  // Search the whole sheet on a grid, and then a finer grid round the nearest point.
  for (const [half, stride] of [
    [sheetSize / 2, 6],
    [6, 0.5],
  ]) {
    const [x, y] = best.flat;
    for (let across = x - half; across <= x + half; across += stride) {
      for (let down = y - half; down <= y + half; down += stride) {
        const point = terrain.lift([across, down]);
        const away = distance(viewpoint.project(point), at);
        if (away < best.away && !terrain.hides(point, viewpoint.eye)) best = { flat: [across, down], away };
      }
    }
  }
  return best.away <= reach ? best.flat : null;
}
