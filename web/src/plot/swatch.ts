import type { Mark } from "../protocol";
import { paintGlyphs } from "./glyph";
import { markLook, runLook, themeOf } from "./look";
import { paintMarks } from "./marks";
import { blank } from "./painter";
import { filled } from "./projection";
import { paintItems } from "./shapes";

const width = 26;
const height = 16;

/** A small example of each shape, in the swatch's own pixels with y upwards. */
const examples: Record<Exclude<Mark["shape"], "label">, number[]> = {
  points: [13, 8],
  path: [2, 8, 24, 8],
  segments: [2, 8, 24, 8],
  lines: [2, 8, 24, 8],
  arrows: [2, 8, 25, 8],
  area: [3, 2, 23, 4, 12, 14],
  boxes: [5, 3, 21, 13],
  ellipses: [13, 8, 11, 0, 0, 6],
  corners: [7, 40, 7, 2, 45, 2],
  cells: [3, 2, 23, 14],
};

const cells = {
  bits: { cells: btoa("\x01\x00\x03\x00\x01\x02"), columns: 3 },
  density: { cells: btoa("\x20\x90\xff\x90\x20"), columns: 5 },
};

/** The icon for a mark in a key; for null, the line and glyph of the run at `place`. */
export function swatch(mark: Mark | null, place: number, dark: boolean): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement("canvas"), { className: "plot-swatch" });
  canvas.setAttribute("aria-hidden", "true");
  const projection = filled({ left: 0, top: 0, right: width, bottom: height }, [0, width, 0, height]);
  // It grows with the page's type, so it is drawn at twice its usual size.
  const context = blank(canvas, 2 * width, 2 * height);
  context.scale(2, 2);
  Object.assign(canvas.style, { width: `${width / 16}rem`, height: `${height / 16}rem` });
  const painter = { context, projection, theme: themeOf(dark), boldness: 1 };
  if (mark) {
    const { role, group } = mark;
    const shape = mark.shape === "label" ? "points" : mark.shape;
    const raster = shape === "cells" && cells[role === "bits" ? role : "density"];
    paintMarks(painter, [{ shape, role, group, at: examples[shape], ...raster }], { place });
  } else {
    const look = { ...markLook(painter.theme, { role: "step" }, place), ...runLook(painter.theme, place), width: 2 };
    paintItems(painter, "path", [[projection.point(2, 8), projection.point(24, 8)]], look);
    paintGlyphs(painter, [projection.point(13, 8)], look, 0);
  }
  return canvas;
}
