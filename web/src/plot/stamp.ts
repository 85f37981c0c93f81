import type { Vec } from "../protocol";
import type { Pen } from "./painter";

/** A small drawing that is repeated. Its name stands for all that `paint` depends on. */
interface Motif {
  name: string;
  /** How far its ink lies from its point, in CSS pixels. */
  reach: number;
  paint(context: Pen, points: Vec[]): void;
}

/** A sheet holds its motif at so many places within a pixel, along each axis. */
const phases = 4;
const mostSheets = 200;
const sheets = new Map<string, ImageBitmap>();

function sheetOf({ paint }: Motif, half: number, scale: number): ImageBitmap {
  const canvas = new OffscreenCanvas(2 * half * phases, 2 * half * phases);
  const context = canvas.getContext("2d") as OffscreenCanvasRenderingContext2D;
  context.lineJoin = "round";
  context.scale(scale, scale);
  const centres = Array.from({ length: phases }, (_, i) => ((2 * i + 1) * half + (i + 0.5) / phases) / scale);
  paint(
    context,
    centres.flatMap((x) => centres.map((y): Vec => [x, y])),
  );
  return canvas.transferToImageBitmap();
}

/** Copies a motif's pixels to each point, which is several times as fast as stroking it. The context may only scale. */
export function stamp(context: CanvasRenderingContext2D, points: Vec[], motif: Motif): void {
  const scale = context.getTransform().a;
  const half = Math.ceil(motif.reach * scale) + 1;
  const [side, size] = [2 * half, (2 * half) / scale];
  const key = `${motif.name},${scale}`;
  if (sheets.size > mostSheets) sheets.clear();
  const sheet = sheets.get(key) ?? sheetOf(motif, half, scale);
  sheets.set(key, sheet);
  context.imageSmoothingEnabled = false;
  for (const point of points) {
    const [x, y] = [point[0] * scale, point[1] * scale];
    const [left, top] = [Math.floor(x), Math.floor(y)];
    const [column, row] = [Math.floor((x - left) * phases), Math.floor((y - top) * phases)];
    context.drawImage(
      sheet,
      column * side,
      row * side,
      side,
      side,
      (left - half) / scale,
      (top - half) / scale,
      size,
      size,
    );
  }
  context.imageSmoothingEnabled = true;
}
