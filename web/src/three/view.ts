import { boot, t } from "../base/boot";
import { el } from "../base/dom";
import { library } from "../base/libraries";
import { arrowOf, watchGestures } from "../plot/gestures";
import { themeOf } from "../plot/look";
import { paintMarks } from "../plot/marks";
import { blank, changes, onResize, type Painter } from "../plot/painter";
import { filled } from "../plot/projection";
import { paintRaster } from "../plot/surface";
import { roundPoint } from "../plot/view";
import type { Frame, Mesh, Vec } from "../protocol";
import type { Picture } from "../state/picture";
import { pointUnder } from "./drape";
import { paintFloor } from "./floor";
import { firstOrbit, type Orbit, turned } from "./orbit";
import { SurfaceRenderer, type Viewpoint } from "./renderer";
import { RunsPainter } from "./runs-painter";
import { sheetSize, Terrain } from "./terrain";

export interface ThreeView {
  element: HTMLElement;
  render(picture: Picture, mesh: Frame<Mesh>, orbit: Orbit): void;
}

export interface ThreeEvents {
  /** `done` ends a gesture. */
  turn(orbit: Orbit, done: boolean): void;
  /** A click or a tap on the surface. */
  tap(w: Vec): void;
  /** The browser has taken its graphics back, as a phone may when short of memory. The view is of no more use. */
  lost(): void;
}

/** The 3-D view, or null in a browser without WebGL 2. */
export async function createThreeView({ turn, tap, lost }: ThreeEvents): Promise<ThreeView | null> {
  const [floor, surface, front, texture] = [0, 1, 2, 3].map(() => el("canvas"));
  // The picture is kept, so that Share can copy it.
  if (!surface.getContext("webgl2", { antialias: true, preserveDrawingBuffer: true })) return null;
  surface.addEventListener("webglcontextlost", lost);
  const renderer = new SurfaceRenderer(await library("ogl"), surface);
  const label = t("The surface in 3-D. Arrow keys turn it; + and − move closer and further.");
  const element = el("div", {
    class: "plot-sheet plot-three",
    tabindex: "0",
    role: "application",
    "aria-label": label,
  });
  element.append(floor, surface, front);

  let shown: { picture: Picture; terrain: Terrain; orbit: Orbit } | null = null;
  let viewpoint: Viewpoint | null = null;
  let size: Vec = [0, 0];
  const [textureChanged, surfaceChanged] = [changes(), changes()];

  function draw(): void {
    if (!shown || size.includes(0)) return;
    const { picture, terrain, orbit } = shown;
    const { raster, dark, boldness } = picture;
    const theme = themeOf(dark);
    const projection = filled({ left: 0, top: 0, right: size[0], bottom: size[1] }, [0, 1, 0, 1]);
    const fresh = (canvas: HTMLCanvasElement): Painter => ({
      context: blank(canvas, ...size),
      projection,
      theme,
      boldness,
    });

    const cells = picture.runs.flatMap((run) => run.marks.filter((mark) => mark.shape === "cells" && !mark.edge));
    const shading = picture.backdrop?.header.marks.find((mark) => mark.role === "infeasible");
    const retextured = textureChanged(terrain, raster, dark, shading, ...cells.map((mark) => mark.cells));
    if (retextured) {
      const painter = { context: blank(texture, sheetSize, sheetSize), projection: terrain.sheet, theme, boldness };
      if (raster) paintRaster(painter, raster);
      paintMarks(painter, cells, { place: 0 });
      if (shading) paintMarks(painter, [shading], { place: 0 });
      renderer.cover(texture);
    }
    if (surfaceChanged(...orbit, ...size, devicePixelRatio, boldness) || retextured || !viewpoint) {
      viewpoint = renderer.render(terrain, orbit, size, theme, dark);
      paintFloor(fresh(floor), terrain, viewpoint, picture.axes);
    }
    new RunsPainter(fresh(front), terrain, viewpoint).paint(picture);
  }

  function move(by: Vec, factor: number): void {
    if (!shown) return;
    shown.orbit = turned(shown.orbit, by, factor);
    turn(shown.orbit, false);
  }
  const settle = () => shown && turn(shown.orbit, true);
  const zoomOf = (event: KeyboardEvent) =>
    event.ctrlKey || event.metaKey ? undefined : { "+": 1.1, "=": 1.1, "-": 1 / 1.1 }[event.key];

  watchGestures(element, boot.mode === "embed", {
    move: (from, to, factor) => move([to[0] - from[0], to[1] - from[1]], factor),
    settle,
    reset: () => turn(firstOrbit, true),
    tap(at, reach) {
      const flat = shown && viewpoint && pointUnder(shown.terrain, viewpoint, at, reach);
      if (shown && flat) tap(roundPoint(shown.terrain.sheet.invert(...flat), shown.terrain.sheet.pixel));
    },
  });
  element.addEventListener("keydown", (event) => {
    const [arrow, zoom] = [arrowOf(event), zoomOf(event)];
    if (!arrow && !zoom) return;
    event.preventDefault();
    event.stopPropagation();
    move(arrow ? [12.5 * arrow[0], 10 * arrow[1]] : [0, 0], zoom ?? 1);
  });
  element.addEventListener("keyup", (event) => (arrowOf(event) || zoomOf(event)) && settle());
  onResize(element, () => {
    size = [element.clientWidth, element.clientHeight];
    draw();
  });

  return {
    element,
    render(picture, mesh, orbit) {
      const kept = shown?.terrain.mesh === mesh && shown.terrain.skewed === picture.skewed ? shown.terrain : null;
      shown = { picture, orbit, terrain: kept ?? new Terrain(mesh, picture.skewed) };
      draw();
    },
  };
}
