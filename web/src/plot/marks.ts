import { type Mark, type RoleStyle, marks as style, type Vec } from "../protocol";
import type { PictureRun } from "../state/picture";
import { paintCells } from "./cells";
import { clipSegment } from "./clip";
import type { Anchor, Label, Occupancy } from "./labels";
import { markLook, mix } from "./look";
import type { Painter } from "./painter";
import { between, distance, grown, heading, inside, type Projection } from "./projection";
import { type Item, isClosed, paintItems, screenItems } from "./shapes";

export interface MarkOptions {
  /** The place of the run that drew the marks. */
  place: number;
  lit?: string | null;
  opacity?: number;
  /** Is told where the marks lie, so that labels can keep off them. */
  occupancy?: Occupancy;
}

/** Only the run in focus has labels, and without them another's arrows would pass for part of its path. */
export function marksOf({ marks, focused }: PictureRun): Mark[] {
  return focused ? marks : marks.filter((mark) => !style.focusOnly.includes(mark.shape));
}

/** The projection that a mark's points go through. */
export function projectionOf(mark: Mark, projection: Projection): Projection {
  const { left, top, right, bottom } = projection.frame;
  return mark.edge ? projection.along(mark.edge, style.edgeDepth * Math.min(right - left, bottom - top)) : projection;
}

/** Paints marks in their order, rasters first, and returns their labels for the caller to place. */
export function paintMarks(
  outer: Painter,
  marks: Mark[],
  { place, lit, opacity = 1, occupancy }: MarkOptions,
): Label[] {
  const { context, theme } = outer;
  const labels: Label[] = [];
  const anyLit = marks.some((mark) => mark.term === lit && lit);
  const depth = (mark: Mark) => (mark.shape === "cells" ? 0 : anyLit && mark.term === lit ? 2 : 1);
  for (const mark of marks.toSorted((a, b) => depth(a) - depth(b))) {
    const painter = { ...outer, projection: projectionOf(mark, outer.projection) };
    const look = markLook(theme, mark, place);
    const isLit = anyLit && mark.term === lit;
    const strength = isLit ? 1 : look.opacity * opacity * (anyLit ? 0.3 : 1);
    const items = screenItems(mark, painter.projection, painter.boldness);
    if (mark.shape === "cells") {
      context.globalAlpha = strength;
      paintCells(painter, mark, look.colour);
    } else if (mark.shape !== "label") {
      if (isLit) paintGlow(painter, mark, items, look);
      else if (mark.role === "theory" && mark.shape === "ellipses") {
        // A halo, without which its dots are lost in a dense trail.
        context.globalAlpha = strength;
        paintItems(painter, mark.shape, items, {
          ...look,
          colour: theme.paper,
          dash: [],
          width: look.width + style.halo,
        });
      }
      for (const [fade, group] of byOpacity(items, mark.opacity)) {
        context.globalAlpha = strength * fade;
        paintItems(painter, mark.shape, group, look);
      }
      if (occupancy) occupy(occupancy, mark.shape, items, look.radius * painter.boldness);
    }
    if (mark.label && items.length > 0 && (isLit || !anyLit)) {
      // The groups' colours are too pale to read as type.
      const colour = mark.group ? mix(look.colour, theme.ink, style.label.groupInk) : look.colour;
      labels.push({ text: mark.label, colour, anchors: anchorsOf(painter, mark, items[0], look) });
    }
  }
  context.globalAlpha = 1;
  return labels;
}

function paintGlow(painter: Painter, mark: Mark, items: Item[], look: RoleStyle): void {
  const glow = { ...look, colour: painter.theme.colours.glow, dash: [], fill: 0, width: look.width + 8 };
  painter.context.globalAlpha = 0.75;
  const shape = mark.shape === "arrows" ? "segments" : mark.shape;
  paintItems(painter, shape, items, { ...glow, glyph: "circle", radius: look.radius + 5 });
}

/** Items of nearly one opacity are painted together. */
export function byOpacity(items: Item[], opacity: Mark["opacity"]): Map<number, Item[]> {
  if (!opacity) return new Map([[1, items]]);
  const groups = new Map<number, Item[]>();
  items.forEach((item, i) => {
    const fade = Math.ceil(Math.min(1, opacity[i] ?? 1) * 20) / 20;
    if (fade > 0 && !groups.get(fade)?.push(item)) groups.set(fade, [item]);
  });
  return groups;
}

export function occupy(occupancy: Occupancy, shape: Mark["shape"], items: Item[], radius: number): void {
  // Among very many items no place is clear, and looking costs time.
  for (const item of items.slice(0, 60)) {
    if (shape === "points") occupancy.addSpot(item[0], radius);
    for (let i = 1; i < Math.min(item.length, 300); i++) occupancy.addLine(item[i - 1], item[i]);
  }
}

const upRight = -Math.PI / 4;

function anchorsOf({ projection, boldness }: Painter, mark: Mark, item: Item, look: RoleStyle): Anchor[] {
  const gap = style.label.gap * boldness;
  if (mark.shape === "label") return [{ at: item[0], side: -Math.PI / 2, gap: gap / 2 }];
  if (mark.shape === "points") return [{ at: item[0], side: upRight, gap: look.radius * boldness + gap * 0.8 }];
  const bounds = grown(projection.frame, -1);
  if (item.length === 2) {
    const seen = clipSegment(bounds, item[0], item[1]);
    // A label would hide an arrow this short, and could not be told from its neighbours'.
    if (!seen || distance(...seen) < style.label.least) return [];
    const side = upperSide(...seen);
    const shares = mark.shape === "lines" ? [0.9, 0.1, 0.8, 0.2, 0.7] : [0.55, 0.75, 0.35, 1];
    return shares.map((share) => ({ at: between(seen[0], seen[1], share), side, gap }));
  }
  const seen = item.flatMap((at, i) => {
    const next = item[i + 1] ?? item[isClosed(mark.shape) ? 0 : i - 1] ?? at;
    return inside(bounds, at) ? [{ at, side: upperSide(at, next), gap }] : [];
  });
  if (isClosed(mark.shape)) seen.sort((a, b) => a.at[1] - b.at[1]);
  else seen.reverse();
  return seen.filter((_, i) => i % Math.ceil(seen.length / 6) === 0);
}

/** The direction at right angles to a line that points up the screen. */
export function upperSide(from: Vec, to: Vec): number {
  const along = heading(from, to);
  return Number.isNaN(along) ? upRight : along + (Math.cos(along) > 0 ? -1 : 1) * (Math.PI / 2);
}
