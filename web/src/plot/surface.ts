import { type Backdrop, type Box, type Frame, marks as style } from "../protocol";
import type { Raster } from "../state/picture";
import { paintImage } from "./cells";
import { clipPolygon, traceLine, tracePolygon } from "./clip";
import { type Contour, decodeContours, traceContour } from "./contours";
import { markLook, mix } from "./look";
import { type Painter, setPen } from "./painter";
import { corners, grown } from "./projection";
import { boxOutline } from "./shapes";

/** A backdrop's paths, in its own units: they are made once, and projected afresh for each view. */
interface Contours {
  bands: Path2D[];
  lines: Path2D[];
  holes: Path2D | null;
  validation: Path2D[];
}

const decoded = new WeakMap<Frame<Backdrop>, Contours>();

function contoursOf(backdrop: Frame<Backdrop>): Contours {
  const known = decoded.get(backdrop);
  if (known) return known;
  const levels = backdrop.header.levels.length;
  const groups = decodeContours(backdrop.payload, levels + 1 + backdrop.header.validation);
  const pathOf = (contours: Contour[], seams: boolean) => {
    const path = new Path2D();
    for (const contour of contours) traceContour(path, contour, seams);
    return path;
  };
  const contours = {
    bands: groups.slice(0, levels).map((contours) => pathOf(contours, true)),
    lines: groups.slice(0, levels).map((contours) => pathOf(contours, false)),
    holes: groups[levels].length > 0 ? pathOf(groups[levels], true) : null,
    validation: groups.slice(levels + 1).map((contours) => pathOf(contours, false)),
  };
  decoded.set(backdrop, contours);
  return contours;
}

/** The bands, or a raster in their place, with the contour lines over them and hatching where there is no value. `strong` lines are for a lit hall. */
export function paintSurface(
  painter: Painter,
  backdrop: Frame<Backdrop> | null,
  raster: Raster | null,
  strong: boolean,
): void {
  const { context, projection, theme } = painter;
  const { right, bottom } = projection.frame;
  context.fillStyle = theme.high;
  context.fillRect(0, 0, right, bottom);
  if (!backdrop) {
    if (raster) paintRaster(painter, raster);
    return;
  }
  const { box, scale, shades } = backdrop.header;
  const { bands, lines, holes, validation } = contoursOf(backdrop);
  const transform = new DOMMatrix(projection.over(box, scale, scale));
  const projected = (path: Path2D) => {
    const result = new Path2D();
    result.addPath(path, transform);
    return result;
  };

  const wholeBox = new Path2D();
  wholeBox.rect(0, 0, scale, scale);
  [wholeBox, ...bands].forEach((band, i) => {
    context.fillStyle = mix(theme.low, theme.high, shades[i]);
    context.fill(projected(band), "evenodd");
  });
  if (raster) paintRaster(painter, raster);
  if (holes) paintHatching(painter, projected(holes));

  const { width, opacity, overMap, presenterInk } = style.contour;
  setPen(painter, raster ? theme.ink : mix(theme.contour, theme.ink, strong ? presenterInk : 0), width);
  context.globalAlpha = raster ? overMap : strong ? 1 : opacity;
  for (const line of lines) context.stroke(projected(line));

  const look = markLook(theme, { role: "validation" }, 0);
  setPen(painter, look.colour, 1, look.dash);
  context.globalAlpha = style.contour.opacity;
  for (const line of validation) context.stroke(projected(line));
  context.globalAlpha = 1;
}

/** A raster is an ordinary image: its first row is at the greatest y. */
export function paintRaster(painter: Painter, { image, box: [x0, x1, y0, y1] }: Raster): void {
  paintImage(painter, image, [x0, x1, y1, y0], false);
}

function paintHatching(painter: Painter, holes: Path2D): void {
  const { context, theme } = painter;
  const { right, bottom } = painter.projection.frame;
  context.save();
  context.clip(holes, "evenodd");
  context.fillStyle = theme.paper;
  context.fillRect(0, 0, right, bottom);
  setPen(painter, mix(theme.paper, theme.colours.grey, 0.45), 1);
  context.beginPath();
  for (let across = 0; across < right + bottom; across += style.contour.hatch * painter.boldness) {
    context.moveTo(across, 0);
    context.lineTo(across - bottom, bottom);
  }
  context.stroke();
  context.restore();
}

/** The domain's edge, with a translucent shade over what lies beyond it. */
export function paintDomainEdge(painter: Painter, [x0, x1, y0, y1]: Box): void {
  const { context, projection, theme } = painter;
  const bounds = grown(projection.frame, 4);
  const outline = boxOutline([
    [x0, y0],
    [x1, y1],
  ]).map(([x, y]) => projection.point(x, y));
  context.beginPath();
  tracePolygon(context, corners(bounds));
  tracePolygon(context, clipPolygon(bounds, outline));
  context.fillStyle = theme.paper;
  context.globalAlpha = style.contour.veil;
  context.fill("evenodd");
  setPen(painter, theme.colours.grey, 1);
  context.beginPath();
  traceLine(context, bounds, [...outline, outline[0]]);
  context.stroke();
  context.globalAlpha = 1;
}
