import type { Vec } from "../wire";
import { inBatches, paintGlyphs, traceGlyph } from "./glyph";
import type { RunLook } from "./look";
import type { PictureRun, Track } from "./picture";
import { distance, type Projection } from "./projection";
import { type Stage, setPen } from "./stage";
import { countUpTo, type Move, ThinCloud, ThinLine } from "./thin";

/** A walk's line would soon be a solid blot, so after this many moves its visits go on as a cloud alone. */
const longestWalk = 600;

/** One run's steps so far, as one projection shows them. */
export class Trail {
  readonly line: ThinLine;
  readonly cloud: ThinCloud | null;

  private constructor(
    public track: Track,
    readonly kind: PictureRun["trail"],
    readonly projection: Projection,
  ) {
    this.line = new ThinLine(projection, { "": undefined, walk: longestWalk, dots: 0, marks: 0 }[kind]);
    this.cloud = kind === "walk" || kind === "dots" ? new ThinCloud(projection) : null;
  }

  /** The trail of a track, made by adding to one of `known` if the track has only grown since. */
  static of(track: Track, kind: PictureRun["trail"], projection: Projection, known: Trail[]): Trail {
    const trail =
      known.find((old) => old.track.x === track.x && old.kind === kind && old.projection === projection) ??
      new Trail(track, kind, projection);
    trail.track = track;
    trail.line.extend(track);
    trail.cloud?.extend(track);
    return trail;
  }

  /** Whether it is so long that adding to the picture is worth more than a perfect overlap. */
  get long(): boolean {
    return this.line.moves.length + (this.cloud?.spots.length ?? 0) > 300;
  }

  /** From 0, for a path that can be followed by eye, to 2, for one that covers the plot. */
  get density(): number {
    const amount = this.cloud ? this.cloud.spots.length / 1500 : this.line.length / 12000;
    return amount < 1 ? 0 : amount < 4 ? 1 : 2;
  }

  /** The width of its line in CSS pixels. A canvas strokes hairlines many times faster than anything wider. */
  width(boldness: number): number {
    return this.kind === "walk" || this.density > 0 ? 1 / (boldness * Math.min(devicePixelRatio, 1.5)) : 2;
  }

  /** Paints what comes after row `after`, up to row `last`. */
  paint(stage: Stage, look: RunLook, after: number, last: number): void {
    const { context } = stage;
    const part = <Entry extends { row: number }>(list: Entry[]) => {
      const upTo = (row: number) => countUpTo(list.length, (i) => list[i].row, row);
      return list.slice(upTo(after), upTo(last));
    };
    const moves = part(this.line.moves);
    setPen(stage, look.colour, this.width(stage.boldness), this.kind === "" && this.density === 0 ? look.dash : []);
    context.globalAlpha = this.kind === "walk" ? 0.45 : this.density === 2 ? 0.6 : 1;
    strokeMoves(context, moves);
    context.globalAlpha = 1;
    if (!this.cloud) {
      this.paintIterates(stage, look, moves);
      return;
    }
    const points = part(this.cloud.spots).map((spot) => spot.at);
    const radius = (this.kind === "dots" ? [2.4, 1.5, 1] : [1.6, 1.2, 0.9])[this.density];
    context.globalAlpha = (this.kind === "dots" ? [0.8, 0.7, 0.6] : [0.55, 0.35, 0.22])[this.density];
    if (this.density === 0) {
      paintGlyphs(stage, points, { ...look, radius, width: 1 }, 0);
    } else {
      for (const [x, y] of points) context.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
    }
    context.globalAlpha = 1;
  }

  /** A dot for each step. They shrink as they close up, and vanish into the line rather than thicken it. */
  private paintIterates({ context, boldness }: Stage, look: RunLook, moves: Move[]): void {
    const largest = [3.4, 1.8, 1.2][this.density] * boldness;
    const spaced = moves.filter((move) => move.lands && distance(move.from, move.to) > 3);
    inBatches(spaced, (batch) => {
      context.beginPath();
      for (const { from, to } of batch) {
        traceGlyph(context, look.glyph, to, Math.min(largest, boldness + 0.18 * distance(from, to)));
      }
      context.fill();
    });
  }
}

function strokeMoves(context: CanvasRenderingContext2D, moves: Move[]): void {
  inBatches(moves, (batch) => {
    let pen: Vec | null = null;
    context.beginPath();
    for (const { from, to } of batch) {
      if (from !== pen) context.moveTo(...from);
      context.lineTo(...to);
      pen = to;
    }
    context.stroke();
  });
}
