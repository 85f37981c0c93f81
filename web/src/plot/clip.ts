import type { Vec } from "../protocol";
import { between, inside, type Rect } from "./projection";

/** Each side of a rectangle: the coordinate that it bounds, where, and the sign of what lies beyond. */
function sides({ left, top, right, bottom }: Rect): [axis: number, limit: number, outward: number][] {
  return [
    [0, left, -1],
    [0, right, 1],
    [1, top, -1],
    [1, bottom, 1],
  ];
}

function crossing(a: Vec, b: Vec, axis: number, limit: number): Vec {
  const point = between(a, b, (limit - a[axis]) / (b[axis] - a[axis]));
  point[axis] = limit;
  return point;
}

/** The part of a segment within a rectangle. An end that lies inside is returned itself, not a copy. */
export function clipSegment(rect: Rect, from: Vec, to: Vec): [Vec, Vec] | null {
  if (inside(rect, from) && inside(rect, to)) return [from, to];
  if (Number.isNaN(from[0] + from[1] + to[0] + to[1])) return null;
  let [a, b] = [from, to];
  for (const [axis, limit, outward] of sides(rect)) {
    const aBeyond = (a[axis] - limit) * outward > 0;
    const bBeyond = (b[axis] - limit) * outward > 0;
    if (aBeyond && bBeyond) return null;
    if (aBeyond) a = crossing(b, a, axis, limit);
    if (bBeyond) b = crossing(a, b, axis, limit);
  }
  return [a, b];
}

/** The part of a polygon within a rectangle (Sutherland and Hodgman). */
export function clipPolygon(rect: Rect, polygon: Vec[]): Vec[] {
  let kept = polygon.filter(([x, y]) => !Number.isNaN(x + y));
  for (const [axis, limit, outward] of sides(rect)) {
    const within = (point: Vec) => (point[axis] - limit) * outward <= 0;
    const next: Vec[] = [];
    kept.forEach((point, i, all) => {
      const before = all[(i || all.length) - 1];
      if (within(point) !== within(before)) next.push(crossing(before, point, axis, limit));
      if (within(point)) next.push(point);
    });
    kept = next;
  }
  return kept;
}

/** Adds to a path the parts of a polyline that lie within a rectangle. A NaN point lifts the pen. */
export function traceLine(path: Pick<CanvasPath, "moveTo" | "lineTo">, rect: Rect, points: Vec[]): void {
  let pen: Vec | null = null;
  for (let i = 1; i < points.length; i++) {
    const part = clipSegment(rect, points[i - 1], points[i]);
    if (!part) continue;
    if (part[0] !== pen) path.moveTo(...part[0]);
    pen = part[1];
    path.lineTo(...pen);
  }
}

export function tracePolygon(path: CanvasPath, points: Vec[]): void {
  if (points.length === 0) return;
  path.moveTo(...points[points.length - 1]);
  for (const point of points) path.lineTo(...point);
  path.closePath();
}
