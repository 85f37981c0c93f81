import type { Theme } from "../protocol";
import type { Projection } from "./projection";

export type Pen = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

/** Where and how a painter draws. The context counts in CSS pixels. */
export interface Painter {
  context: CanvasRenderingContext2D;
  projection: Projection;
  theme: Theme;
  boldness: number;
}

/** Blanks a canvas and gives it a size in CSS pixels, at the screen's density. */
export function blank(canvas: HTMLCanvasElement, width: number, height: number): CanvasRenderingContext2D {
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  const [columns, rows] = [width, height].map((length) => Math.max(1, Math.round(length * devicePixelRatio)));
  if (canvas.width !== columns || canvas.height !== rows) {
    Object.assign(canvas, { width: columns, height: rows });
    canvas.style.width = `${columns / devicePixelRatio}px`;
    canvas.style.height = `${rows / devicePixelRatio}px`;
  }
  context.resetTransform();
  context.clearRect(0, 0, columns, rows);
  // With a graphics card, Chromium may drop a whole clear that nothing follows.
  context.clearRect(0, 0, 1, 1);
  context.scale(devicePixelRatio, devicePixelRatio);
  context.lineJoin = "round";
  context.lineCap = "round";
  return context;
}

/** Runs `paint` with the ink kept inside the frame, and leaves the context as it found it. */
export function framed({ context, projection }: Painter, paint: () => void): void {
  const { left, top, right, bottom } = projection.frame;
  context.save();
  context.beginPath();
  context.rect(left, top, right - left, bottom - top);
  context.clip();
  paint();
  context.restore();
}

export function setPen(
  { context, boldness }: { context: Pen; boldness: number },
  colour: string,
  width: number,
  dash: number[] = [],
): void {
  context.strokeStyle = colour;
  context.fillStyle = colour;
  context.lineWidth = width * boldness;
  context.lineCap = dash.length > 0 ? "butt" : "round";
  context.setLineDash(dash.map((length) => length * boldness));
}

/** Returns a test of whether its arguments differ, by identity, from those of its last call. */
export function changes(): (...inputs: unknown[]) => boolean {
  let last: unknown[] | null = null;
  return (...inputs) => {
    const changed = last?.length !== inputs.length || last.some((input, i) => !Object.is(input, inputs[i]));
    last = inputs;
    return changed;
  };
}

/** Calls back when an element's size or the screen's density changes. */
export function onResize(element: HTMLElement, resized: () => void): void {
  new ResizeObserver(resized).observe(element);
  const watchDensity = () =>
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener(
      "change",
      () => {
        watchDensity();
        resized();
      },
      { once: true },
    );
  watchDensity();
}
