import { marks as style, type Vec } from "../protocol";
import { tracePolygon } from "./clip";
import { type Painter, type Pen, setPen } from "./painter";
import { moved } from "./projection";
import { stamp } from "./stamp";

/** The corners of each glyph that is not a circle, for a radius of 1. */
const outlines: Partial<Record<string, Vec[]>> = {};
for (const [name, { corners, turn, radii }] of Object.entries(style.glyphs)) {
  const corner = (i: number) => moved([0, 0], 2 * Math.PI * (i / corners + turn - 0.25), radii[i % radii.length]);
  if (corners > 0) outlines[name] = Array.from({ length: corners }, (_, i) => corner(i));
}

export function traceGlyph(path: CanvasPath, glyph: string, [x, y]: Vec, radius: number): void {
  const points = outlines[glyph]?.map(([dx, dy]): Vec => [x + dx * radius, y + dy * radius]);
  if (!points) {
    path.moveTo(x + radius, y);
    path.arc(x, y, radius, 0, 2 * Math.PI);
  } else if (style.glyphs[glyph].open) {
    for (const i of [0, 1]) {
      path.moveTo(...points[i]);
      path.lineTo(...points[i + 2]);
    }
  } else {
    tracePolygon(path, points);
  }
}

/** A canvas fills many small paths much faster than one large path that crosses itself. */
export function inBatches<Item>(items: Item[], paint: (batch: Item[]) => void, size = 16): void {
  for (let i = 0; i < items.length; i += size) paint(items.slice(i, i + size));
}

/** Paints a glyph at each point. Solid ones get a rim of paper, `rim` wide, so that a cluster can be counted. */
export function paintGlyphs(
  painter: Painter,
  points: Vec[],
  { colour, glyph, radius, width }: { colour: string; glyph: string; radius: number; width: number },
  rim: number,
): void {
  const { boldness, theme } = painter;
  const { open } = style.glyphs[glyph];
  const paint = (context: Pen, places: Vec[]) => {
    setPen({ context, boldness }, colour, open ? width : 2 * rim);
    if (!open) context.strokeStyle = theme.paper;
    inBatches(places, (batch) => {
      context.beginPath();
      for (const point of batch) traceGlyph(context, glyph, point, radius * boldness);
      if (open || rim > 0) context.stroke();
      if (!open) context.fill();
    });
  };
  // Only a stroke is slow enough to be worth a stamp. The corners of a glyph may lie beyond its radius.
  const reach = (1.5 * radius + rim + width) * boldness;
  const name = [colour, glyph, radius, width, rim, theme.paper, boldness].join();
  if (open || (rim > 0 && points.length > 16)) stamp(painter.context, points, { name, reach, paint });
  else paint(painter.context, points);
}

export function traceArrowhead(path: CanvasPath, tip: Vec, angle: number, length: number): void {
  const { spread, barb, notch } = style.arrow;
  const back = angle + Math.PI;
  tracePolygon(path, [
    tip,
    moved(tip, back - spread, length * barb),
    moved(tip, back, length * notch),
    moved(tip, back + spread, length * barb),
  ]);
}
