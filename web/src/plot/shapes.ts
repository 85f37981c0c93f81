import { type Mark, type RoleStyle, marks as style, type Vec } from "../protocol";
import { clipPolygon, clipSegment, traceLine, tracePolygon } from "./clip";
import { inBatches, paintGlyphs, traceArrowhead } from "./glyph";
import { type Painter, setPen } from "./painter";
import { between, distance, grown, heading, inside, moved, type Projection } from "./projection";

/** An item is what one point, pair or triple of a mark comes to on the screen: a point, a line or an outline. */
export type Item = Vec[];

const arity: Partial<Record<Mark["shape"], number>> = {
  points: 1,
  label: 1,
  segments: 2,
  lines: 2,
  arrows: 2,
  boxes: 2,
  cells: 2,
  ellipses: 3,
  corners: 3,
};

/** A mark's points in the plane, item by item. A path or an area is one item. */
export function planeItems(mark: Mark): Vec[][] {
  const count = mark.at.length >> 1;
  const size = arity[mark.shape] ?? Math.max(count, 1);
  const point = (i: number): Vec => [mark.at[2 * i] ?? Number.NaN, mark.at[2 * i + 1] ?? Number.NaN];
  const items: Vec[][] = [];
  for (let first = 0; first + size <= count; first += size) {
    const item: Vec[] = [];
    for (let i = first; i < first + size; i++) item.push(point(i));
    items.push(item);
  }
  return items;
}

export function boxOutline([[x0, y0], [x1, y1]]: Vec[]): Vec[] {
  return [
    [x0, y0],
    [x1, y0],
    [x1, y1],
    [x0, y1],
  ];
}

export function ellipseOutline([centre, u, v]: Vec[], sides: number): Vec[] {
  return Array.from({ length: sides }, (_, i) => {
    const [cos, sin] = moved([0, 0], (2 * Math.PI * i) / sides, 1);
    return [centre[0] + u[0] * cos + v[0] * sin, centre[1] + u[1] * cos + v[1] * sin];
  });
}

export function screenItems(mark: Mark, projection: Projection, boldness: number): Item[] {
  const project = (points: Vec[]) => points.map(([x, y]) => projection.point(x, y));
  return planeItems(mark).map((item) => {
    switch (mark.shape) {
      case "boxes":
      case "cells":
        return project(boxOutline(item));
      case "ellipses": {
        const [across, up] = projection.pixel;
        const radius = Math.hypot(item[1][0] / across, item[1][1] / up, item[2][0] / across, item[2][1] / up);
        return project(ellipseOutline(item, Math.min(2000, 12 + Math.ceil(6 * Math.sqrt(radius)))));
      }
      case "lines":
        return endless(project(item));
      case "corners":
        return projection.keepsAngles ? cornerSign(project(item), style.corner.side * boldness) : [];
      default:
        return project(item);
    }
  });
}

function endless([a, b]: Item): Item {
  const length = distance(a, b);
  if (!(length > 0)) return [];
  const reach = 1 + (1e5 + Math.hypot(...a)) / length;
  return [between(a, b, -reach), between(a, b, reach)];
}

/** Its sides follow the two arms, so it looks square only where the angle on the screen is right. */
function cornerSign([a, b, c]: Item, largest: number): Item {
  const side = Math.min(largest, style.corner.share * distance(a, b), style.corner.share * distance(b, c));
  if (!(side >= style.corner.least)) return [];
  const first = moved(b, heading(b, a), side);
  return [first, moved(first, heading(b, c), side), moved(b, heading(b, c), side)];
}

export function isClosed(shape: Mark["shape"]): boolean {
  return shape === "area" || shape === "boxes" || shape === "ellipses";
}

/** Paints items at the context's opacity. */
export function paintItems(painter: Painter, shape: Mark["shape"], items: Item[], look: RoleStyle): void {
  const { context } = painter;
  const bounds = grown(painter.projection.frame, 16);
  if (shape === "points") {
    const points = items.map((item) => item[0]).filter((point) => inside(bounds, point));
    const { many, manyScale, rim } = style.points;
    const crowded = points.length > many;
    paintGlyphs(painter, points, crowded ? { ...look, radius: look.radius * manyScale } : look, crowded ? 0 : rim);
    return;
  }
  // A corner sign is too small to carry a dash.
  setPen(painter, look.colour, look.width, shape === "corners" ? [] : look.dash);
  inBatches(items, (batch) => {
    if (shape === "arrows")
      return paintArrows(painter, batch, (style.arrow.head + style.arrow.headPerWidth * look.width) * painter.boldness);
    const closed = isClosed(shape);
    if (closed && look.fill > 0) {
      const opacity = context.globalAlpha;
      context.globalAlpha = (opacity * look.fill) / look.opacity;
      context.beginPath();
      for (const item of batch) tracePolygon(context, clipPolygon(bounds, item));
      context.fill();
      context.globalAlpha = opacity;
    }
    if (look.width === 0) return;
    context.beginPath();
    for (const item of batch) traceLine(context, bounds, closed ? [...item, ...item.slice(0, 1)] : item);
    context.stroke();
  });
}

function paintArrows({ context, projection }: Painter, arrows: Item[], headLength: number): void {
  const heads = new Path2D();
  context.beginPath();
  for (const [tail, tip] of arrows) {
    const seen = clipSegment(grown(projection.frame, 2 * headLength), tail, tip);
    const length = distance(tail, tip);
    if (!seen || length < style.arrow.least) continue;
    const angle = heading(tail, tip);
    const head = Math.min(headLength, style.arrow.share * length);
    context.moveTo(...seen[0]);
    context.lineTo(...moved(seen[1], angle, -style.arrow.shaft * head));
    traceArrowhead(heads, seen[1], angle, head);
  }
  context.stroke();
  context.fill(heads);
}
