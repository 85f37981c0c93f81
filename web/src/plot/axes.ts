import type { Vec } from "../protocol";
import { traceLine } from "./clip";
import { font, mix } from "./look";
import { type Painter, setPen } from "./painter";
import { heading, moved, type Rect } from "./projection";
import { ticks } from "./ticks";

export function tickSize(width: number, boldness: number): number {
  return (width < 480 ? 11 : 12.5) * boldness;
}

/** The frame of a main plot of this size: the rest is for its axes. */
export function frameOf(width: number, height: number, boldness: number): Rect {
  const size = tickSize(width, boldness);
  const left = Math.round(2.5 * size + 6);
  const bottom = Math.round(height - size - 11);
  return { left, top: 1, right: Math.max(width - 1, left + 1), bottom: Math.max(bottom, 2) };
}

export function paintFrame(painter: Painter): void {
  const { left, top, right, bottom } = painter.projection.frame;
  setPen(painter, mix(painter.theme.paper, painter.theme.ink, 0.28), 1 / painter.boldness);
  painter.context.strokeRect(left - 0.5, top - 0.5, right - left + 1, bottom - top + 1);
}

export interface AxisOptions {
  size: number;
  /** The pixels beside the frame that the numbers may take, and those at the far end that they must leave. */
  room: number;
  spare?: number;
  /** Carries each tick's line across the plot. */
  grid?: boolean;
}

/** Ticks stand where the edge has their value, and lean as the lines of that value do under a stretch. */
export function paintAxis(
  painter: Painter,
  edge: "bottom" | "left",
  { size, room, spare = 0, grid }: AxisOptions,
): void {
  const { context, projection, theme } = painter;
  const { frame, matrix } = projection;
  const flat = edge === "bottom";
  const length = flat ? frame.right - frame.left : frame.bottom - frame.top;
  context.font = font(size);
  const widthOf = (text: string) => context.measureText(text).width;
  const spaced = (gap: number) => {
    const found = ticks(...projection.span(edge), Math.max(2.5, length / gap));
    // One number alone gives no scale.
    return found.length > 1 ? found : ticks(...projection.span(edge), 5);
  };
  const first = spaced((flat ? 5 : 3.6) * size);
  const widest = Math.max(0, ...first.map((tick) => widthOf(tick.label)));
  // Long numbers on the left are turned on their side, so that the frame never has to move.
  const turned = !flat && widest > room - 6;
  const chosen = (flat || turned) && widest > 3.5 * size ? spaced(widest + 2 * size) : first;
  const inward = heading([0, 0], flat ? [matrix[2], matrix[3]] : [matrix[0], matrix[1]]);
  const along = projection.along(edge, 1);
  let last = { place: Number.NEGATIVE_INFINITY, half: 0 };
  for (const { value, label } of chosen) {
    const at = along.point(value, 0);
    setPen(painter, theme.colours.grey, 1 / painter.boldness);
    context.beginPath();
    context.moveTo(...at);
    context.lineTo(...moved(at, inward, -4));
    context.stroke();
    if (grid) paintGridLine(painter, at, inward);
    const half = flat || turned ? widthOf(label) / 2 : size / 2;
    if (flat ? at[0] + half > frame.right + 1 - spare : at[1] - half < frame.top - 1 + spare) continue;
    // A short axis may have more ticks than its numbers have room for.
    const place = at[flat ? 0 : 1];
    if (Math.abs(place - last.place) < half + last.half + 2) continue;
    last = { place, half };
    if (flat) write(painter, label, [at[0], at[1] + 7 + size / 2], "center");
    else write(painter, label, [at[0] - (turned ? 6 + size / 2 : 6), at[1]], turned ? "center" : "right", turned);
  }
}

function paintGridLine({ context, projection }: Painter, from: Vec, angle: number): void {
  context.globalAlpha = 0.45;
  context.beginPath();
  traceLine(context, projection.frame, [from, moved(from, angle, 1e5)]);
  context.stroke();
  context.globalAlpha = 1;
}

/** Writes in the context's font and colour; `turned` text reads upwards. Centred text narrows to stay on the canvas. */
export function write({ context }: Painter, text: string, at: Vec, align: CanvasTextAlign, turned = false): void {
  context.save();
  context.translate(...at);
  if (turned) context.rotate(-Math.PI / 2);
  context.textAlign = align;
  context.textBaseline = "middle";
  const [place, length] = turned ? [at[1], context.canvas.height] : [at[0], context.canvas.width];
  const room = 2 * Math.min(place, length / devicePixelRatio - place);
  if (align === "center") context.fillText(text, 0, 0, room);
  else context.fillText(text, 0, 0);
  context.restore();
}

/** The main plot's frame, ticks and axis names. */
export function paintAxes(painter: Painter, [x, y]: [string, string]): void {
  const { projection, boldness } = painter;
  const { left, top, right, bottom } = projection.frame;
  const size = tickSize(right + 1, boldness);
  const options = { size, room: left, spare: 1.7 * size, grid: projection.matrix[1] !== 0 };
  paintFrame(painter);
  paintAxis(painter, "bottom", options);
  paintAxis(painter, "left", options);
  writeAxisName(painter, x, [right - 2, bottom + 6 + size / 2], "right", size);
  writeAxisName(painter, y, [left - 7, top + size / 2], "right", size);
}

export function writeAxisName(painter: Painter, name: string, at: Vec, align: CanvasTextAlign, size: number): void {
  painter.context.font = `italic ${size * 1.3}px Georgia, "Times New Roman", serif`;
  painter.context.fillStyle = painter.theme.ink;
  write(painter, name, at, align);
}
