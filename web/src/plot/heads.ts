import { marks as style, type Vec } from "../protocol";
import type { PictureRun } from "../state/picture";
import { clipSegment, traceLine } from "./clip";
import { paintGlyphs, traceArrowhead } from "./glyph";
import type { Occupancy } from "./labels";
import { runLook } from "./look";
import { type Painter, setPen } from "./painter";
import { between, distance, grown, heading, inside, middle, moved, type Projection } from "./projection";
import { rowAt } from "./thin";
import type { Trail } from "./trail";

/** A run's last whole step on the screen, and where its head is: on the way to the next, if it has a line. */
export function positionOf(
  projection: Projection,
  { track, at, trail }: Pick<PictureRun, "track" | "at" | "trail">,
): { row: number; last: Vec; head: Vec } {
  const { row, share } = rowAt(track, at);
  const last = projection.point(track.x[row], track.y[row]);
  if (share === 0 || trail === "dots" || trail === "marks") return { row, last, head: last };
  return { row, last, head: between(last, projection.point(track.x[row + 1], track.y[row + 1]), share) };
}

/** The part of a run's line that changes from frame to frame. */
export function paintTail(painter: Painter, run: PictureRun, trail: Trail): void {
  const { context, projection } = painter;
  const { row, last, head } = positionOf(painter.projection, run);
  const look = runLook(painter.theme, run.place);
  const points = [last, head];
  const { k, x, y } = run.track;
  // It counts steps, since a draft has no rows for those that stay in place.
  for (let i = row; run.trail === "walk" && i > 0 && k[row] - k[i] < style.trail.tail; i--) {
    points.unshift(projection.point(x[i - 1], y[i - 1]));
  }
  if (head === last && points.length === 2) return;
  setPen(painter, look.colour, run.trail === "walk" ? style.trail.tailWidth : trail.width(painter.boldness), look.dash);
  for (let i = 1; i < points.length; i++) {
    // A walk often stays where it is.
    if (distance(points[i - 1], points[i]) === 0) continue;
    context.globalAlpha = i / (points.length - 1);
    context.beginPath();
    traceLine(context, projection.frame, points.slice(i - 1, i + 1));
    context.stroke();
  }
}

/** The run's present point, and arrows at the edge where its path has left the view. */
export function paintHead(painter: Painter, run: PictureRun, trail: Trail, occupancy: Occupancy): void {
  const { frame } = painter.projection;
  const { row, last, head } = positionOf(painter.projection, run);
  const look = runLook(painter.theme, run.place);
  const exits = run.trail === "" ? trail.line.exits.filter((exit) => exit.row <= row) : [];
  for (const exit of exits.slice(0, style.head.exits))
    paintExit(painter, exit.at, exit.angle, look.colour, style.head.exit);
  if (inside(frame, head)) {
    paintGlyphs(painter, [head], { ...look, radius: style.head.radius, width: 2 }, style.head.rim);
    occupancy.addSpot(head, 6 * painter.boldness);
    return;
  }
  const towardsHead = (from: Vec) => {
    const seen = clipSegment(frame, from, head);
    return seen && { at: seen[1], angle: heading(from, head) };
  };
  const exit = towardsHead(last) ?? exits.at(-1) ?? towardsHead(middle(frame));
  if (exit) paintExit(painter, exit.at, exit.angle, look.colour, style.head.outside);
}

function paintExit(painter: Painter, at: Vec, angle: number, colour: string, length: number): void {
  const { context } = painter;
  const drawnBack = moved(at, angle, -2);
  setPen(painter, painter.theme.paper, 2);
  context.fillStyle = colour;
  context.beginPath();
  const tip = inside(grown(painter.projection.frame, -1), drawnBack) ? drawnBack : at;
  traceArrowhead(context, tip, angle, length * painter.boldness);
  context.stroke();
  context.fill();
}
