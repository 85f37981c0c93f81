import { type ContourLabel, marks as style, type Vec } from "../protocol";
import { clipSegment } from "./clip";
import { font, mix } from "./look";
import { type Painter, setPen } from "./painter";
import { corners, distance, grown, inside, type Rect } from "./projection";

/** A place that a label may stand beside: `gap` pixels away, best in the direction `side`. */
export interface Anchor {
  at: Vec;
  side: number;
  gap: number;
}

export interface Label {
  text: string;
  colour: string;
  /** The best first. */
  anchors: Anchor[];
  /** A run's name: larger, and written even where it is crowded. */
  heading?: boolean;
}

const cell = 4;
const textWeight = 40;
/** Eighths of a turn from an anchor's best side, in the order that they are tried. */
const turns = [0, 4, 1, -1, 3, -3, 2, -2];

/** A coarse map of where there is ink, to find labels a clear place. */
export class Occupancy {
  private readonly columns: number;
  private readonly ink: Uint8Array;
  /** Its ink counts too, wherever this one has none. */
  under?: Occupancy;

  constructor(
    private readonly frame: Rect,
    from?: Occupancy,
  ) {
    this.columns = Math.ceil(frame.right / cell) + 1;
    this.ink = from?.ink.slice() ?? new Uint8Array(this.columns * (Math.ceil(frame.bottom / cell) + 1));
  }

  addLine(from: Vec, to: Vec): void {
    const seen = clipSegment(this.frame, from, to);
    if (!seen) return;
    const count = Math.ceil(distance(...seen) / cell) + 1;
    const [[x0, y0], [x1, y1]] = seen;
    for (let i = 0; i <= count; i++) {
      const x = x0 + (x1 - x0) * (i / count);
      const y = y0 + (y1 - y0) * (i / count);
      this.ink[Math.floor(y / cell) * this.columns + Math.floor(x / cell)] ||= 1;
    }
  }

  addSpot([x, y]: Vec, radius: number): void {
    this.add({ left: x - radius, top: y - radius, right: x + radius, bottom: y + radius }, 2);
  }

  add(rect: Rect, weight = textWeight): void {
    this.visit(rect, (i) => {
      this.ink[i] = Math.max(this.ink[i], weight);
    });
  }

  /** How much ink a rectangle would cover. */
  cost(rect: Rect): number {
    let sum = 0;
    this.visit(rect, (i) => {
      sum += this.ink[i] || (this.under?.ink[i] ?? 0);
    });
    return sum;
  }

  /** Whether a rectangle would cover any words. */
  hasText(rect: Rect): boolean {
    let found = false;
    this.visit(grown(rect, -cell / 2), (i) => {
      found ||= this.ink[i] === textWeight;
    });
    return found;
  }

  private visit(rect: Rect, each: (index: number) => void): void {
    const first = Math.floor(Math.max(rect.left, 0) / cell);
    const last = Math.min(rect.right, this.frame.right) / cell;
    const lastRow = Math.min(rect.bottom, this.frame.bottom) / cell;
    for (let row = Math.floor(Math.max(rect.top, 0) / cell); row <= lastRow; row++) {
      for (let column = first; column <= last; column++) each(row * this.columns + column);
    }
  }
}

/** An occupancy that keeps labels from under the page's buttons in the top right corner. A small plot has only one. */
export function occupancyWithTools(frame: Rect): Occupancy {
  const occupancy = new Occupancy(frame);
  occupancy.add({ ...frame, left: frame.right - 42, bottom: frame.top + (frame.right < 420 ? 42 : 205) });
  return occupancy;
}

/** The clearest place for a label of this size, or null if all are out of sight or on other words. */
function place(occupancy: Occupancy, frame: Rect, anchors: Anchor[], width: number, height: number) {
  let best: { rect: Rect; cost: number; at: Vec } | null = null;
  for (const [rank, { at, side, gap }] of anchors.entries()) {
    if (!inside(frame, at)) continue;
    for (const [order, turn] of turns.entries()) {
      const reluctance = 0.3 * order + 0.5 * rank;
      if (best && reluctance >= best.cost) break;
      const [cos, sin] = [Math.cos(side + (turn * Math.PI) / 4), Math.sin(side + (turn * Math.PI) / 4)];
      const lean = (share: number) => Math.max(-1, Math.min(1, 2.5 * share)) / 2 - 0.5;
      const wanted: Vec = [at[0] + gap * cos + lean(cos) * width, at[1] + gap * sin + lean(sin) * height];
      const left = Math.max(frame.left + 3, Math.min(frame.right - 3 - width, wanted[0]));
      const top = Math.max(frame.top + 2, Math.min(frame.bottom - 2 - height, wanted[1]));
      const rect = { left, top, right: left + width, bottom: top + height };
      const cost = occupancy.cost(rect) + reluctance + 0.2 * distance(wanted, [left, top]);
      if ((!best || cost < best.cost) && !occupancy.hasText(rect)) best = { rect, cost, at };
    }
  }
  return best;
}

/** Sets the font for a label, smaller if it would be wider than `room`. Returns its width and its size. */
export function setLabelFont(painter: Painter, text: string, heading: boolean, room: number): Vec {
  const { context } = painter;
  const [size, weight] = [typeSize(painter, heading), heading ? 650 : 500];
  context.font = font(size, weight);
  const { width } = context.measureText(text);
  if (width <= room) return [width, size];
  context.font = font((size * room) / width, weight);
  return [room, (size * room) / width];
}

/**
 * Writes each label in the clearest place that is left. It leaves out one that would cover another, and one
 * whose point is too near another's to tell them apart. Returns those that it left out.
 */
export function paintLabels(painter: Painter, occupancy: Occupancy, labels: Label[]): Label[] {
  const { frame } = painter.projection;
  const named: Vec[] = [];
  const isApart = ({ at }: Anchor) =>
    named.every((other) => distance(at, other) >= style.label.apart * painter.boldness);
  return labels.filter(({ text, colour, anchors, heading = false }) => {
    const [width, size] = setLabelFont(painter, text, heading, frame.right - frame.left - 8);
    const spot = place(occupancy, frame, anchors.filter(isApart), width, size * 1.1);
    if (!spot || (spot.cost > 3 * textWeight && !heading)) return true;
    named.push(spot.at);
    occupancy.add(spot.rect);
    writeWithHalo(painter, text, [spot.rect.left, spot.rect.top + size * 0.6], colour);
    return false;
  });
}

/** Writes each contour's cost across its line, at the first of its places that has no ink. Returns where. */
export function paintContourLabels(painter: Painter, occupancy: Occupancy, labels: ContourLabel[]): Rect[] {
  const { context, projection, theme } = painter;
  const size = style.contour.labelSize * painter.boldness;
  const colour = mix(theme.contour, theme.ink, style.contour.labelInk);
  context.font = font(size);
  return labels.flatMap(({ text, places }) => {
    const half = context.measureText(text).width / 2;
    const rect = Array.from({ length: places.length / 2 }, (_, i) =>
      projection.point(Number(places[2 * i]), Number(places[2 * i + 1])),
    )
      .map(([x, y]) => ({ left: x - half, right: x + half, top: y - size / 2, bottom: y + size / 2 }))
      .find((box) => corners(box).every((at) => inside(projection.frame, at)) && occupancy.cost(grown(box, 2)) === 0);
    if (!rect) return [];
    occupancy.add(rect);
    writeWithHalo(painter, text, [rect.left, rect.top + size / 2], colour);
    return [rect];
  });
}

export function typeSize({ projection: { frame }, boldness }: Painter, heading = false): number {
  return ((frame.right - frame.left < 420 ? 12 : style.label.size) + (heading ? 1 : 0)) * boldness;
}

/** Writes from a point at the middle of the text's left end, in the context's font. */
export function writeWithHalo(painter: Painter, text: string, at: Vec, colour: string): void {
  const { context } = painter;
  context.textAlign = "left";
  context.textBaseline = "middle";
  setPen(painter, painter.theme.paper, 3);
  context.globalAlpha = 0.7;
  context.strokeText(text, ...at);
  context.globalAlpha = 1;
  context.fillStyle = colour;
  context.fillText(text, ...at);
}
