import type { Box, Panel } from "../protocol";
import { paintAxis, paintFrame, write } from "./axes";
import { gridOf } from "./cells";
import { Occupancy, paintLabels } from "./labels";
import { font, themeOf } from "./look";
import { paintMarks } from "./marks";
import { blank, changes, framed, onResize, type Painter } from "./painter";
import { pickAt, pointOf, reachOf } from "./pick";
import { filled, fitted, type Projection, type Rect } from "./projection";

interface PanelOptions {
  place: number;
  dark: boolean;
  lit: string | null;
  boldness: number;
  /** It takes its host's height, in place of one that suits its width. */
  fills: boolean;
}

/** A box with no width or height, such as that of a flat profile, is opened out round its value. */
function opened([x0, x1, y0, y1]: Box): Box {
  const side = (from: number, to: number) => {
    const margin = to > from ? 0 : Math.abs(from) / 10 || 1;
    return [from - margin, to + margin] as const;
  };
  return [...side(x0, x1), ...side(y0, y1)];
}

/** `tallest`, if given, is the height that the frame must have. */
function frameFor(panel: Panel, width: number, size: number, tallest?: number): Rect {
  const left = panel.y ? Math.round(4.4 * size + 6) : 1;
  const across = width - 1 - left;
  const bits = panel.marks.find((mark) => mark.role === "bits");
  const rows = (bits && gridOf(bits)?.rows) ?? 0;
  const wanted = panel.square || panel.id === "data" ? 0.72 * across : Math.max(0.46 * across, 5 * rows);
  return { left, top: 1, right: width - 1, bottom: tallest ?? Math.round(Math.max(90, Math.min(wanted, 24 * size))) };
}

function paintPanelAxes(painter: Painter, panel: Panel, size: number): void {
  const { left, top, right, bottom } = painter.projection.frame;
  paintFrame(painter);
  if (panel.x) paintAxis(painter, "bottom", { size, room: size });
  if (panel.y) paintAxis(painter, "left", { size, room: left - 1.3 * size });
  painter.context.font = font(size * 1.05, 500);
  painter.context.fillStyle = painter.theme.ink;
  if (panel.x) write(painter, panel.x, [(left + right) / 2, bottom + 9 + 1.65 * size], "center");
  if (panel.y) write(painter, panel.y, [0.7 * size, (top + bottom) / 2], "center", true);
}

/** A small plot as wide as its host. A panel with no marks takes no room. */
export function createPanelView(
  host: HTMLElement,
  onPick: (item: number) => void,
  onDraw?: (projection: Projection, canvas: HTMLCanvasElement) => void,
): { render(panel: Panel, options: PanelOptions): void } {
  const root = Object.assign(document.createElement("div"), { className: "plot-panel" });
  const canvas = document.createElement("canvas");
  canvas.setAttribute("role", "img");
  const ruler = document.createElement("div");
  root.append(ruler, canvas);
  host.append(root);
  let shown: { panel: Panel; options: PanelOptions } | null = null;
  let projection: Projection | null = null;
  let width = 0;
  let hostHeight = 0;
  let picked = 0;
  const changed = changes();

  function draw(): void {
    if (!shown) return;
    const { panel, options } = shown;
    const { place, dark, lit, boldness, fills } = options;
    width ||= root.clientWidth;
    if (!changed(panel, place, dark, lit, boldness, width, fills && hostHeight, devicePixelRatio)) return;
    canvas.hidden = panel.marks.length === 0;
    if (canvas.hidden || width < 100) return;
    canvas.setAttribute("aria-label", panel.title);
    const size = 11 * boldness;
    const below = Math.ceil(panel.x ? 2.4 * size + 10 : size / 2);
    const frame = frameFor(panel, width, size, fills ? Math.max(20, hostHeight - below) : undefined);
    const height = frame.bottom + below;
    projection = panel.square ? fitted(frame, opened(panel.box), null) : filled(frame, opened(panel.box));
    const painter = { context: blank(canvas, width, height), projection, theme: themeOf(dark), boldness };
    paintPanelAxes(painter, panel, size);
    framed(painter, () => {
      const occupancy = new Occupancy(frame);
      paintLabels(painter, occupancy, paintMarks(painter, panel.marks, { place, lit, occupancy }));
    });
    onDraw?.(projection, canvas);
  }

  function pick(item: number): void {
    if (item === picked) return;
    picked = item;
    canvas.classList.toggle("plot-picking", item > 0);
    onPick(item);
  }

  for (const type of ["pointerdown", "pointermove"] as const) {
    canvas.addEventListener(type, (event) => {
      if (shown && projection) pick(pickAt(shown.panel.marks, projection, pointOf(event, canvas), reachOf(event)).item);
    });
  }
  canvas.addEventListener("pointerleave", (event) => event.pointerType !== "touch" && pick(0));
  // The ruler has the panel's width and no height, so drawing never sets the observer off again.
  onResize(ruler, () => {
    width = root.clientWidth;
    draw();
  });

  new ResizeObserver(() => {
    hostHeight = host.clientHeight;
    if (shown?.options.fills) draw();
  }).observe(host);

  return {
    render(panel, options) {
      shown = { panel, options };
      draw();
    },
  };
}
