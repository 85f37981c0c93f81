import { type Box, type Mark, marks as style } from "../protocol";
import { channels, mix } from "./look";
import type { Painter } from "./painter";
import { planeItems } from "./shapes";

const bitSet = 1;
const bitCrossed = 2;
const bitFlipped = 4;

export interface Grid {
  box: Box;
  bytes: Uint8Array;
  columns: number;
  rows: number;
}

const grids = new WeakMap<Mark, Grid>();

/** A mark's raster, or null if it has none. */
export function gridOf(mark: Mark): Grid | null {
  const known = grids.get(mark);
  if (known) return known;
  const [pair] = planeItems(mark);
  if (!mark.cells || !mark.columns || !pair) return null;
  const text = atob(mark.cells);
  const bytes = new Uint8Array(text.length).map((_, i) => text.charCodeAt(i));
  const [[x0, y0], [x1, y1]] = pair;
  const box: Box = [Math.min(x0, x1), Math.max(x0, x1), Math.min(y0, y1), Math.max(y0, y1)];
  const grid = { box, bytes, columns: mark.columns, rows: Math.ceil(bytes.length / mark.columns) };
  grids.set(mark, grid);
  return grid;
}

/** One pixel a cell, coloured by looking its byte up. */
function imageOf({ bytes, columns, rows }: Grid, colourOf: (byte: number) => number[]): HTMLCanvasElement {
  const palette = new Uint32Array(
    new Uint8Array(Array.from({ length: 256 }, (_, byte) => colourOf(byte)).flat()).buffer,
  );
  const image = new ImageData(columns, rows);
  new Uint32Array(image.data.buffer).set(Uint32Array.from(bytes, (byte) => palette[byte]));
  const canvas = Object.assign(document.createElement("canvas"), { width: columns, height: rows });
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas;
}

export function paintCells(painter: Painter, mark: Mark, colour: string): void {
  const grid = gridOf(mark);
  if (!grid) return;
  if (mark.role === "bits") {
    paintBits(painter, grid, colour);
    return;
  }
  const rgb = channels(colour);
  const image = imageOf(grid, (byte) => [...rgb, byte]);
  paintImage(painter, image, grid.box, true);
}

/** Lays an image over a box, with its first row at the least y. */
export function paintImage(
  { context, projection }: Painter,
  image: CanvasImageSource,
  box: Box,
  smooth: boolean,
): void {
  context.save();
  context.transform(...projection.over(box, 1, 1));
  context.imageSmoothingEnabled = smooth;
  context.drawImage(image, 0, 0, 1, 1);
  context.restore();
}

/** Ones are dark and zeros pale. Where there is room, a crossed bit is also slashed and a flipped one dotted. */
function paintBits(painter: Painter, grid: Grid, colour: string): void {
  const { context, theme } = painter;
  const shades = Array.from({ length: 8 }, (_, flags) => {
    const hue = flags & bitFlipped ? theme.colours.red : flags & bitCrossed ? theme.colours.violet : colour;
    return mix(
      theme.paper,
      hue,
      flags & bitSet ? style.bits.one : hue === colour ? style.bits.zero : style.bits.changedZero,
    );
  });
  const [width, , , height, left, bottom] = painter.projection.over(grid.box, grid.columns, grid.rows);
  const size = Math.min(width, -height);
  const image = imageOf(grid, (flags) => [...channels(shades[flags & 7]), 255]);
  paintImage(painter, image, grid.box, size * devicePixelRatio < 1);
  if (size < 3) return;

  const [gaps, slashes, dots] = [new Path2D(), new Path2D(), new Path2D()];
  for (let row = 1; row < grid.rows; row++) gaps.rect(left, bottom + row * height - 0.3, grid.columns * width, 0.6);
  for (let column = 1; column < grid.columns; column++) {
    gaps.rect(left + column * width - 0.3, bottom + grid.rows * height, 0.6, -grid.rows * height);
  }
  grid.bytes.forEach((flags, i) => {
    const x = left + ((i % grid.columns) + 0.5) * width;
    const y = bottom + (Math.floor(i / grid.columns) + 0.5) * height;
    const reach = Math.min(0.42 * size, 4);
    if (flags & bitFlipped) {
      dots.moveTo(x + reach, y);
      dots.arc(x, y, reach, 0, 2 * Math.PI);
    } else if (flags & bitCrossed) {
      slashes.moveTo(x - reach, y + reach);
      slashes.lineTo(x + reach, y - reach);
    }
  });
  context.setLineDash([]);
  context.lineWidth = 0.8;
  context.fillStyle = theme.paper;
  context.strokeStyle = theme.paper;
  context.fill(gaps);
  context.stroke(slashes);
  context.fill(dots);
  context.lineWidth = 1.25;
  context.strokeStyle = theme.colours.red;
  context.stroke(dots);
}
