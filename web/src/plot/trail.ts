import { marks as style, type Vec } from "../protocol";
import type { PictureRun, Track } from "../state/picture";
import { inBatches, paintGlyphs, traceGlyph } from "./glyph";
import type { RunLook } from "./look";
import { type Painter, setPen } from "./painter";
import { distance, type Projection } from "./projection";
import { countUpTo, type Move, type Spot, ThinCloud, ThinLine } from "./thin";

const { longestWalk, opening: openingMoves, width: fullWidth, thinWidth, thinOpacity } = style.trail;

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

  /** From 0, for a path that can be followed by eye, upwards by one each time that its ink doubles. */
  get density(): number {
    const amount = this.cloud
      ? this.cloud.spots.length / style.trail.denseSpots
      : this.line.length / style.trail.denseLength;
    return amount < 1 ? 0 : 1 + Math.floor(Math.log2(amount));
  }

  /** Whether it is a walk that can be followed by eye. */
  get sparse(): boolean {
    const { moves, length } = this.line;
    return this.kind === "walk" && moves.length <= style.trail.sparseWalk && length < style.trail.sparseLength;
  }

  /** The width of its line in CSS pixels. A canvas strokes hairlines many times faster than anything wider. */
  width(boldness: number): number {
    if (this.sparse) return style.trail.sparseWidth;
    return this.kind === "walk" || this.density > 0
      ? thinWidth / (boldness * Math.min(devicePixelRatio, 1.5))
      : fullWidth;
  }

  /** Paints what comes after row `after`, up to row `last`. */
  paint(painter: Painter, look: RunLook, after: number, last: number): void {
    const { context, boldness } = painter;
    const { moves } = this.line;
    const upTo = (list: { row: number }[], row: number) => countUpTo(list.length, (i) => list[i].row, row);
    const [from, to] = [upTo(moves, after), upTo(moves, last)];
    // However dense a path becomes, its opening moves are drawn in full.
    const full = this.cloud ? 0 : this.density === 0 ? to : openingMoves;
    const [opening, rest] = [moves.slice(from, Math.min(to, full)), moves.slice(Math.max(from, full), to)];

    setPen(painter, look.colour, this.width(boldness));
    context.globalAlpha = this.cloud ? thinOpacity / (1 + this.density / 2) : this.density > 2 ? thinOpacity : 1;
    if (this.sparse) context.globalAlpha = 1;
    // A faint line that is just too wide for a hairline becomes one, with the same ink.
    const ink = context.globalAlpha * context.lineWidth * devicePixelRatio;
    if (ink <= 1) Object.assign(context, { globalAlpha: ink, lineWidth: 1 / devicePixelRatio });
    // A lone segment with flat ends is the quickest wide stroke, and a walk's dots cover its corners.
    if (this.sparse) context.lineCap = "butt";
    strokeMoves(context, rest, this.sparse ? 1 : undefined);
    context.globalAlpha = 1;
    if (this.cloud) {
      const { spots } = this.cloud;
      this.paintCloud(painter, look, spots, upTo(spots, after), upTo(spots, last));
      return;
    }
    paintIterates(painter, look, rest, style.trail.denseDot);
    setPen(painter, look.colour, fullWidth, look.dash);
    strokeMoves(context, opening);
    paintIterates(painter, look, opening, style.trail.dot);
  }

  private paintCloud(painter: Painter, look: RunLook, spots: Spot[], from: number, to: number): void {
    const { context } = painter;
    const walk = this.kind === "walk";
    // An even share of a long walk's visits shows the same density. Dots may form a lattice, so all are kept.
    const stride = walk ? 2 ** Math.max(0, this.density - 3) : 1;
    const points: Vec[] = [];
    for (let i = Math.ceil(from / stride) * stride; i < to; i += stride) points.push(spots[i].at);
    const grade = Math.min(2, Math.ceil(this.density / 2));
    const { radius, opacity } = (walk ? style.trail.walk : style.trail.dots)[grade];
    context.globalAlpha = opacity;
    if (grade === 0) paintGlyphs(painter, points, { ...look, radius, width: 1 }, 0);
    else for (const [x, y] of points) context.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
    context.globalAlpha = 1;
  }
}

/** A dot for each step. They shrink as they close up, and vanish into the line rather than thicken it. */
function paintIterates({ context, boldness }: Painter, look: RunLook, moves: Move[], largest: number): void {
  const spaced = moves.filter((move) => move.lands && distance(move.from, move.to) > style.trail.dotSpacing);
  inBatches(spaced, (batch) => {
    context.beginPath();
    for (const { from, to } of batch) {
      traceGlyph(
        context,
        look.glyph,
        to,
        Math.min(largest * boldness, boldness + style.trail.dotGrowth * distance(from, to)),
      );
    }
    context.fill();
  });
}

function strokeMoves(context: CanvasRenderingContext2D, moves: Move[], atOnce?: number): void {
  inBatches(
    moves,
    (batch) => {
      let pen: Vec | null = null;
      context.beginPath();
      for (const { from, to } of batch) {
        if (from !== pen) context.moveTo(...from);
        context.lineTo(...to);
        pen = to;
      }
      context.stroke();
    },
    atOnce,
  );
}
