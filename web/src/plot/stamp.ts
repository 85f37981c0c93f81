import type { Vec } from "../protocol";

/** A small drawing that is repeated. Its name stands for all that `paint` depends on. */
interface Motif {
  name: string;
  /** How far its ink lies from its point, in CSS pixels. */
  reach: number;
  paint(context: CanvasRenderingContext2D, points: Vec[]): void;
}

/** A sheet holds its motif at so many places within a pixel, along each axis. */
const phases = 4;
const mostSheets = 200;
const sheets = new Map<string, HTMLCanvasElement>();

/** Copies a motif's pixels to each point, which is several times as fast as stroking it. The context may only scale. */
export function stamp(context: CanvasRenderingContext2D, points: Vec[], { name, reach, paint }: Motif): void {
  const scale = context.getTransform().a;
  const { globalAlpha, lineJoin } = context;
  const half = Math.ceil(reach * scale) + 1;
  const side = 2 * half;
  const key = [name, scale, globalAlpha].join();
  let sheet = sheets.get(key);
  if (!sheet) {
    if (sheets.size >= mostSheets) sheets.clear();
    sheet = Object.assign(document.createElement("canvas"), { width: phases * side, height: phases * side });
    sheets.set(key, sheet);
    const own = Object.assign(sheet.getContext("2d") as CanvasRenderingContext2D, { globalAlpha, lineJoin });
    own.scale(scale, scale);
    const centres = Array.from({ length: phases }, (_, i) => (i * side + half + (i + 0.5) / phases) / scale);
    paint(
      own,
      centres.flatMap((x) => centres.map((y): Vec => [x, y])),
    );
  }
  context.save();
  context.resetTransform();
  context.globalAlpha = 1;
  for (const point of points) {
    const [x, y] = [point[0] * scale, point[1] * scale];
    const [left, top] = [Math.floor(x), Math.floor(y)];
    const [column, row] = [Math.floor((x - left) * phases), Math.floor((y - top) * phases)];
    context.drawImage(sheet, column * side, row * side, side, side, left - half, top - half, side, side);
  }
  context.restore();
}
