import { boot, t } from "../base/boot";
import type { Box, Sym, Vec } from "../protocol";
import type { Picture, Plot, PlotEvents, Viewport } from "../state/picture";
import { frameOf } from "./axes";
import { watchGestures } from "./gestures";
import { createHandle } from "./handle";
import { Layers } from "./layers";
import { runLook, themeOf } from "./look";
import { changes, onResize } from "./painter";
import { pickAt } from "./pick";
import { filled, fitted, inside, middle, type Projection } from "./projection";
import { allowedZoom, carried, roundPoint, roundView } from "./view";

/** Under a strong stretch the box round what is in sight is huge; its backdrop is then drawn less finely. */
const largestBackdrop = 2048;

function viewportOf(projection: Projection): Viewport {
  const { box, pixel, frame } = projection;
  const [a, b, c, d] = projection.over(box, 1, 1);
  const [width, height] = [Math.hypot(a, b), Math.hypot(c, d)];
  const shrink = Math.min(1, Math.max(largestBackdrop, frame.right, frame.bottom) / Math.max(width, height));
  const whole = (length: number) => Math.max(1, Math.round(length * shrink));
  return { box, width: whole(width), height: whole(height), pixel };
}

/** The plan view. It fills its host, and only reports gestures: what it shows is always the last picture given. */
export function createPlot(host: HTMLElement, events: PlotEvents): Plot {
  const layers = new Layers();
  const root = Object.assign(document.createElement("div"), { className: "plot-root" });
  const sheet = Object.assign(document.createElement("div"), { className: "plot-sheet" });
  sheet.setAttribute("role", "img");
  sheet.append(...layers.canvases);
  root.append(sheet);
  host.classList.add("plot-host");
  host.append(root);
  const showHandle = createHandle(root, events.start, events.tap);
  const ownHandles: (typeof showHandle)[] = [];

  let picture: Picture | null = null;
  let size: Vec = [root.clientWidth, root.clientHeight];
  const project = (view: Box, stretch: Sym | null) => {
    const frame = frameOf(...size, picture?.boldness ?? 1);
    return picture?.skewed && !stretch ? filled(frame, view) : fitted(frame, view, stretch);
  };
  let projection = project([-1, 1, -1, 1], null);
  /** The unrounded view of the gesture in progress, which may run ahead of the picture. */
  let moving: Box | null = null;
  let picked = { run: 0, item: 0 };
  const [projectionChanged, handleChanged, lookChanged, kindChanged] = [changes(), changes(), changes(), changes()];

  function draw(): void {
    if (!picture) return;
    const { view, stretch, boldness, start, ownStarts, dark, skewed } = picture;
    const reprojected = projectionChanged(...size, devicePixelRatio, boldness, skewed, ...view, ...(stretch ?? []));
    if (reprojected) projection = project(view, stretch);
    if (size.includes(0)) return;
    if (lookChanged(dark, boldness)) {
      root.style.setProperty("--plot-ink", themeOf(dark).ink);
      root.style.setProperty("--plot-paper", themeOf(dark).paper);
      root.style.setProperty("--plot-boldness", String(boldness));
    }
    if (kindChanged(picture.curve))
      sheet.ariaLabel = picture.curve
        ? t("The curve of the cost, with the steps of each run")
        : t("Contours of the cost, with the path of each run");
    layers.render(picture, projection, ...size);
    if (handleChanged(projection, start?.join(), ownStarts.join(";"), dark)) {
      showHandle(start, projection);
      // Only the runs that have had a start of their own have a handle.
      for (const [run, own] of ownStarts.entries())
        if (own) ownHandles[run] ??= createHandle(root, (w, done) => events.start(w, done, run), events.tap, run);
      ownHandles.forEach((show, run) => {
        show(ownStarts[run] ?? null, projection, runLook(themeOf(dark), run).colour);
      });
    }
    if (reprojected) events.viewport(viewportOf(projection));
  }

  function move(from: Vec, to: Vec, wanted: number): void {
    if (!picture) return;
    const view = moving ?? picture.view;
    const before = project(view, picture.stretch);
    moving = carried(view, before.invert(...from), before.invert(...to), allowedZoom(view, picture.domain, wanted));
    report(false);
  }

  function report(done: boolean): void {
    if (!picture || !moving) return;
    const view = roundView(moving, project(moving, picture.stretch).pixel);
    if (done) moving = null;
    events.view(view, done);
  }

  function pick(at: Vec | null, reach: number): void {
    let best = { run: picked.run, item: 0, away: reach };
    picture?.runs.forEach(({ marks }, run) => {
      const found = at && pickAt(marks, projection, at, best.away);
      if (found?.item) best = { run, ...found };
    });
    if (best.run === picked.run && best.item === picked.item) return;
    picked = best;
    sheet.classList.toggle("plot-picking", best.item > 0);
    events.pick(best.run, best.item);
  }

  const planeAt = (at: Vec | null) =>
    at && inside(projection.frame, at) ? roundPoint(projection.invert(...at), projection.pixel) : null;

  watchGestures(sheet, boot.mode === "embed", {
    move,
    settle: () => report(true),
    reset() {
      moving = null;
      if (picture) events.view(picture.domain, true);
    },
    tap(at, reach) {
      pick(at, reach);
      const w = planeAt(at);
      if (w) events.tap(w);
    },
    hover(at, reach) {
      pick(at, reach);
      events.pointer(planeAt(at));
    },
  });

  onResize(root, () => {
    size = [root.clientWidth, root.clientHeight];
    draw();
  });

  return {
    render(next) {
      picture = next;
      draw();
    },
    viewport: () => viewportOf(projection),
    zoom(factor) {
      move(middle(projection.frame), middle(projection.frame), factor);
      report(true);
    },
  };
}
