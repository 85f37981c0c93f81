import { marks as style, type Vec } from "../protocol";
import type { Track } from "../state/picture";
import { clipSegment } from "./clip";
import { distance, heading, inside, type Projection } from "./projection";

/** The part in sight of the move that ends at a row of the track. */
export interface Move {
  row: number;
  from: Vec;
  to: Vec;
  /** Whether `to` is the row's own point. If not, the path leaves the view there. */
  lands: boolean;
}

export interface Spot {
  row: number;
  at: Vec;
}

/** How many of a list's entries, in rising order of row, lie at or before a row. */
export function countUpTo(length: number, rowAt: (index: number) => number, row: number): number {
  let [low, high] = [0, length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (rowAt(middle) <= row) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The last row at or before step `at`, and how far the move to the next row has gone. */
export function rowAt(track: Track, at: number): { row: number; share: number } {
  const row = Math.max(0, countUpTo(track.count, (i) => track.k[i], at) - 1);
  const share = row + 1 < track.count ? (at - track.k[row]) / (track.k[row + 1] - track.k[row]) : 0;
  return { row, share: Math.max(0, share) };
}

/**
 * A track's line, reduced to what the screen can tell: moves that are out of sight, shorter than a
 * pixel or on top of an earlier one are left out. What is kept of the first rows never depends on later ones.
 */
export class ThinLine {
  readonly moves: Move[] = [];
  readonly exits: (Spot & { angle: number })[] = [];
  /** The length of all the moves, in pixels. */
  length = 0;
  private rows = 0;
  private pen: Vec = [Number.NaN, Number.NaN];
  private readonly drawn = new Set<number>();

  constructor(
    private readonly projection: Projection,
    private readonly most = Number.POSITIVE_INFINITY,
  ) {}

  /** Takes in the rows that have come since the last call. */
  extend(track: Track): void {
    for (; this.rows < track.count && this.moves.length < this.most; this.rows++) {
      const point = this.projection.point(track.x[this.rows], track.y[this.rows]);
      if (distance(this.pen, point) < 1) continue;
      const seen = clipSegment(this.projection.frame, this.pen, point);
      if (seen && this.isNew(seen[0], seen[1])) {
        const [from, to] = seen;
        this.moves.push({ row: this.rows, from, to, lands: to === point });
        this.length += distance(from, to);
        if (to !== point) this.exits.push({ row: this.rows, at: to, angle: heading(this.pen, point) });
      }
      this.pen = point;
    }
  }

  private isNew(from: Vec, to: Vec): boolean {
    // Short moves keep a fine grid, or a slow crawl would be lost.
    const grid = 1 << Math.min(this.moves.length / style.trail.movesPerGrid, Math.log2(1 + distance(from, to)));
    const cell = (point: Vec) => Math.floor(point[0] / grid) * 4099 + Math.floor(point[1] / grid);
    const key = (Math.imul(cell(from), 0x9e3779b1) ^ Math.imul(cell(to) + grid, 0x85ebca6b)) >> 1;
    return this.drawn.size < this.drawn.add(key).size;
  }
}

/** A track's points in sight. Of those on one spot only the 1st, 2nd, 4th, … are kept, so density still shows. */
export class ThinCloud {
  readonly spots: Spot[] = [];
  private rows = 0;
  private readonly columns: number;
  private readonly visits: Uint8Array;

  constructor(private readonly projection: Projection) {
    this.columns = (projection.frame.right >> 1) + 1;
    this.visits = new Uint8Array(this.columns * ((projection.frame.bottom >> 1) + 1));
  }

  extend(track: Track): void {
    for (; this.rows < track.count; this.rows++) {
      const at = this.projection.point(track.x[this.rows], track.y[this.rows]);
      const cell = (at[1] >> 1) * this.columns + (at[0] >> 1);
      if (!inside(this.projection.frame, at) || this.visits[cell] === 128) continue;
      const visit = ++this.visits[cell];
      if ((visit & (visit - 1)) === 0) this.spots.push({ row: this.rows, at });
    }
  }
}
