import type { Box, Sym, Vec } from "../protocol";

/** In CSS pixels, with y downwards. */
export interface Rect {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** Pixels across and down for one unit of x, then for one unit of y. */
type Matrix = [xAcross: number, xDown: number, yAcross: number, yDown: number];

/** Points further off than this many pixels are pulled in along their ray, so that clipping cannot overflow. */
const farthest = 1e12;

/** Carries the plane to the screen. It works from a nearby origin, to stay exact at a deep zoom. */
export class Projection {
  private readonly reach: number;

  constructor(
    readonly frame: Rect,
    private readonly origin: Vec,
    private readonly anchor: Vec,
    readonly matrix: Matrix,
    /** False where x and y have unrelated scales, so that no angle on the screen means anything. */
    readonly keepsAngles = true,
  ) {
    this.reach = farthest / Math.min(Math.hypot(matrix[0], matrix[1]), Math.hypot(matrix[2], matrix[3]));
  }

  /** The result is finite unless a coordinate is NaN. */
  point(x: number, y: number): Vec {
    let dx = Math.max(-Number.MAX_VALUE, Math.min(Number.MAX_VALUE, x - this.origin[0]));
    let dy = Math.max(-Number.MAX_VALUE, Math.min(Number.MAX_VALUE, y - this.origin[1]));
    const distance = Math.max(Math.abs(dx), Math.abs(dy));
    if (distance > this.reach) {
      dx = (dx / distance) * this.reach;
      dy = (dy / distance) * this.reach;
    }
    const m = this.matrix;
    return [this.anchor[0] + m[0] * dx + m[2] * dy, this.anchor[1] + m[1] * dx + m[3] * dy];
  }

  invert(across: number, down: number): Vec {
    const [a, b, c, d] = this.matrix;
    const u = across - this.anchor[0];
    const v = down - this.anchor[1];
    const determinant = a * d - b * c;
    return [this.origin[0] + (d * u - c * v) / determinant, this.origin[1] + (a * v - b * u) / determinant];
  }

  /** The changes in x and in y that each move a point by one pixel. */
  get pixel(): Vec {
    const [a, b, c, d] = this.matrix;
    return [1 / Math.hypot(a, b), 1 / Math.hypot(c, d)];
  }

  /** The least box that holds all that is in sight. */
  get box(): Box {
    const seen = corners(this.frame).map(([across, down]) => this.invert(across, down));
    const xs = seen.map((w) => w[0]);
    const ys = seen.map((w) => w[1]);
    return [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
  }

  /** The canvas transform that lays a grid of `columns` by `rows`, counted from the least x and y, over a box. */
  over([x0, x1, y0, y1]: Box, columns: number, rows: number): [...Matrix, number, number] {
    const [a, b, c, d] = this.matrix;
    const width = (x1 - x0) / columns;
    const height = (y1 - y0) / rows;
    return [a * width, b * width, c * height, d * height, ...this.point(x0, y0)];
  }

  /** The values of x at the ends of the bottom edge, or of y at the ends of the left one. */
  span(edge: "bottom" | "left"): Vec {
    const { left, top, right, bottom } = this.frame;
    const corner = this.invert(left, bottom);
    return edge === "bottom" ? [corner[0], this.invert(right, bottom)[0]] : [corner[1], this.invert(left, top)[1]];
  }

  /** For marks pinned to an edge: x runs along it as its axis does, and y = 1 lies `depth` pixels inside. */
  along(edge: "bottom" | "left", depth: number): Projection {
    const { left, top, right, bottom } = this.frame;
    const [from, to] = this.span(edge);
    const matrix: Matrix =
      edge === "bottom" ? [(right - left) / (to - from), 0, 0, -depth] : [0, (top - bottom) / (to - from), depth, 0];
    return new Projection(this.frame, [from, 0], [left, bottom], matrix);
  }
}

/** Shows `view`, centred, at one scale on both axes. A stretch may carry its corners out of sight. */
export function fitted(frame: Rect, view: Box, stretch: Sym | null): Projection {
  const [xx, xy, yy] = stretch ?? [1, 0, 1];
  const width = view[1] - view[0];
  const height = view[3] - view[2];
  const scale = Math.min(
    (frame.right - frame.left) / Math.hypot(xx * width, xy * height),
    (frame.bottom - frame.top) / Math.hypot(xy * width, yy * height),
  );
  const centre: Vec = [view[0] + width / 2, view[2] + height / 2];
  return new Projection(frame, centre, middle(frame), [scale * xx, -scale * xy, scale * xy, -scale * yy]);
}

/** Fills the frame with `box`, each axis at its own scale. */
export function filled(frame: Rect, [x0, x1, y0, y1]: Box): Projection {
  const { left, top, right, bottom } = frame;
  return new Projection(
    frame,
    [x0, y0],
    [left, bottom],
    [(right - left) / (x1 - x0), 0, 0, (top - bottom) / (y1 - y0)],
    false,
  );
}

export function middle({ left, top, right, bottom }: Rect): Vec {
  return [(left + right) / 2, (top + bottom) / 2];
}

export function corners({ left, top, right, bottom }: Rect): Vec[] {
  return [
    [left, top],
    [right, top],
    [right, bottom],
    [left, bottom],
  ];
}

export function grown({ left, top, right, bottom }: Rect, margin: number): Rect {
  return { left: left - margin, top: top - margin, right: right + margin, bottom: bottom + margin };
}

export function inside(rect: Rect, point: Vec): boolean {
  return point[0] >= rect.left && point[0] <= rect.right && point[1] >= rect.top && point[1] <= rect.bottom;
}

export function distance(a: Vec, b: Vec): number {
  return Math.sqrt((b[0] - a[0]) ** 2 + (b[1] - a[1]) ** 2);
}

export function between(a: Vec, b: Vec, share: number): Vec {
  return [a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share];
}

export function heading(from: Vec, to: Vec): number {
  return Math.atan2(to[1] - from[1], to[0] - from[0]);
}

export function moved(from: Vec, angle: number, length: number): Vec {
  return [from[0] + Math.cos(angle) * length, from[1] + Math.sin(angle) * length];
}
