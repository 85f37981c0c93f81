import type { Vec } from "../protocol";
import { tracePolygon } from "./clip";
import { type Painter, setPen } from "./painter";
import { moved } from "./projection";

/** Corners round a centre, the first `turn` of a full turn clockwise from straight up, with radii taken in turn. */
function outline(count: number, turn: number, ...radii: number[]): Vec[] {
  return Array.from({ length: count }, (_, i) =>
    moved([0, 0], 2 * Math.PI * (i / count + turn - 0.25), radii[i % radii.length]),
  );
}

/** Sized to weigh about as much as a circle of radius 1. */
const outlines: Partial<Record<string, Vec[]>> = {
  square: outline(4, 1 / 8, 1.27),
  diamond: outline(4, 0, 1.3),
  triangle: outline(3, 0, 1.4),
  wedge: outline(3, 1 / 2, 1.4),
  star: outline(10, 0, 1.25, 0.52),
  cross: outline(4, 1 / 8, 1.2),
  plus: outline(4, 0, 1),
};

export function traceGlyph(path: CanvasPath, glyph: string, [x, y]: Vec, radius: number): void {
  const points = outlines[glyph]?.map(([dx, dy]): Vec => [x + dx * radius, y + dy * radius]);
  if (!points) {
    path.moveTo(x + radius, y);
    path.arc(x, y, radius, 0, 2 * Math.PI);
  } else if (glyph === "cross" || glyph === "plus") {
    for (const i of [0, 1]) {
      path.moveTo(...points[i]);
      path.lineTo(...points[i + 2]);
    }
  } else {
    tracePolygon(path, points);
  }
}

/** A canvas fills many small paths much faster than one large path that crosses itself. */
export function inBatches<Item>(items: Item[], paint: (batch: Item[]) => void): void {
  for (let i = 0; i < items.length; i += 16) paint(items.slice(i, i + 16));
}

/** Paints a glyph at each point. Solid ones get a rim of paper, `rim` wide, so that a cluster can be counted. */
export function paintGlyphs(
  painter: Painter,
  points: Vec[],
  look: { colour: string; glyph: string; radius: number; width: number },
  rim: number,
): void {
  const { context } = painter;
  const open = look.glyph === "ring" || look.glyph === "cross" || look.glyph === "plus";
  setPen(painter, look.colour, open ? look.width : 2 * rim);
  if (!open) context.strokeStyle = painter.theme.paper;
  inBatches(points, (batch) => {
    context.beginPath();
    for (const point of batch) traceGlyph(context, look.glyph, point, look.radius * painter.boldness);
    if (open || rim > 0) context.stroke();
    if (!open) context.fill();
  });
}

export function traceArrowhead(path: CanvasPath, tip: Vec, angle: number, length: number): void {
  const back = angle + Math.PI;
  tracePolygon(path, [
    tip,
    moved(tip, back - 0.4, length * 1.08),
    moved(tip, back, length * 0.8),
    moved(tip, back + 0.4, length * 1.08),
  ]);
}
