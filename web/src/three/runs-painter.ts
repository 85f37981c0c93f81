import { t } from "../base/boot";
import { paintGlyphs } from "../plot/glyph";
import { positionOf } from "../plot/heads";
import { type Anchor, type Label, type Occupancy, occupancyWithTools, paintLabels } from "../plot/labels";
import { markLook, mix, runLook } from "../plot/look";
import { byOpacity, marksOf, occupy } from "../plot/marks";
import { listRun } from "../plot/names";
import type { Painter } from "../plot/painter";
import { distance, heading, moved } from "../plot/projection";
import { type Item, isClosed, paintItems, screenItems } from "../plot/shapes";
import { Trail } from "../plot/trail";
import type { Mark, RoleStyle, Vec } from "../protocol";
import type { Picture, PictureRun, Track } from "../state/picture";
import { drape } from "./drape";
import type { Viewpoint } from "./renderer";
import type { Terrain } from "./terrain";

/** What lies behind a higher part of the surface still shows, this faintly. */
const hiddenOpacity = 0.35;
const mostSpots = 3000;

const trails = new WeakMap<Track["x"], Trail[]>();

/** Paints all that stands on the surface, in the plan's own style, onto a canvas over it. */
export class RunsPainter {
  private readonly occupancy: Occupancy;
  private readonly labels: Label[] = [];

  constructor(
    private readonly painter: Painter,
    private readonly terrain: Terrain,
    private readonly viewpoint: Viewpoint,
  ) {
    this.occupancy = occupancyWithTools(painter.projection.frame);
  }

  paint(picture: Picture): void {
    const { painter, terrain } = this;
    for (const mark of picture.backdrop?.header.marks ?? []) this.paintMark(mark, 0, true, null);
    for (const { track, place } of picture.ghosts) {
      const colour = mix(runLook(painter.theme, place).colour, painter.theme.high, 0.55);
      this.paintTrail({ track, place, trail: "", at: Number.POSITIVE_INFINITY }, colour);
    }
    const runs = picture.runs.filter((run) => run.track.count > 0);
    for (const run of runs) this.paintTrail(run, runLook(painter.theme, run.place).colour);
    for (const run of runs) for (const mark of marksOf(run)) this.paintMark(mark, run.place, run.focused, picture.lit);
    for (const mark of picture.overlay) this.paintMark(mark, 0, true, null);
    for (const start of [picture.start, ...picture.ownStarts]) {
      if (!start) continue;
      const look = { ...markLook(painter.theme, { role: "probe" }, 0), radius: 7, width: 2 };
      const [at] = this.lay("points", [[terrain.sheet.point(...start)]], look);
      if (at) this.labels.unshift({ text: t("start"), colour: look.colour, anchors: [this.above(at[0], 12)] });
    }
    runs.forEach((run, line) => {
      const look = { ...runLook(painter.theme, run.place), radius: 5.25, width: 2 };
      const { seen, hidden } = drape(terrain, this.viewpoint, [[positionOf(terrain.sheet, run).head]]);
      paintGlyphs(painter, seen.flat(), look, 1.5);
      paintGlyphs(painter, hidden.flat(), { ...look, glyph: "ring" }, 0);
      listRun(painter, this.occupancy, run, line);
    });
    paintLabels(painter, this.occupancy, this.labels);
  }

  /** Drapes and paints items of the sheet, and returns where they fell on the screen. */
  private lay(shape: "points" | "path" | "arrows", items: Item[], look: RoleStyle): Item[] {
    const { painter } = this;
    const draped = drape(this.terrain, this.viewpoint, items);
    for (const side of ["hidden", "seen"] as const) {
      painter.context.globalAlpha = look.opacity * (side === "hidden" ? hiddenOpacity : 1);
      paintItems(painter, shape === "points" ? shape : "path", draped[side], look);
    }
    occupy(this.occupancy, shape, draped.seen, look.radius * painter.boldness);
    if (shape === "arrows") paintItems(painter, shape, this.tipsOf(items), { ...look, dash: [] });
    painter.context.globalAlpha = 1;
    return [...draped.seen, ...draped.hidden];
  }

  /** The last few pixels of each arrow whose head is in sight. */
  private tipsOf(arrows: Item[]): Item[] {
    return arrows.flatMap(([tail, head]) => {
      const from = moved(head, heading(head, tail), Math.min(24, distance(head, tail)));
      const { seen } = drape(this.terrain, this.viewpoint, [[from], [head]]);
      return seen.length === 2 ? [seen.flat()] : [];
    });
  }

  private paintTrail(run: Pick<PictureRun, "track" | "place" | "trail" | "at">, colour: string): void {
    const { sheet } = this.terrain;
    const trail = Trail.of(run.track, run.trail, sheet, trails.get(run.track.x) ?? []);
    trails.set(run.track.x, [trail]);

    const { row, last, head } = positionOf(sheet, run);
    const moves = trail.line.moves.filter((move) => move.row <= row);
    const lines: Item[] = [];
    for (const { from, to } of [...moves, ...(head === last ? [] : [{ from: last, to: head }])]) {
      const line = lines.at(-1);
      if (line?.at(-1) === from && line.length < 16) line.push(to);
      else lines.push([from, to]);
    }
    const own = {
      ...runLook(this.painter.theme, run.place),
      colour,
      fill: 0,
      width: trail.width(this.painter.boldness),
    };
    const look = { ...own, radius: trail.density > 0 ? 1.6 : 2.8, opacity: run.trail === "" ? 1 : 0.55 };
    this.lay("path", lines, look);
    const all = trail.cloud?.spots ?? [];
    const stride = Math.ceil(all.length / mostSpots);
    const spots = all.filter((spot, i) => i % stride === 0 && spot.row <= row).map((spot) => [spot.at]);
    const iterates = moves.filter((move) => move.lands && distance(move.from, move.to) > 8).map((move) => [move.to]);
    this.lay("points", trail.cloud ? spots : iterates, look);
  }

  private paintMark(mark: Mark, place: number, focused: boolean, lit: string | null): void {
    // Rasters and shading are in the surface's own texture; the rest of these mean something only in the plan.
    if (mark.edge || mark.shape === "cells" || mark.shape === "corners" || mark.role === "infeasible") return;
    const look = markLook(this.painter.theme, mark, place);
    const flat = screenItems(mark, this.terrain.sheet, 1);
    const items = isClosed(mark.shape) ? flat.map((item) => [...item, item[0]]) : flat;
    const shape = mark.shape === "points" || mark.shape === "arrows" ? mark.shape : "path";
    const width = look.width * (lit && mark.term === lit ? 2 : 1);
    for (const [fade, group] of byOpacity(items, mark.opacity)) {
      this.lay(shape, group, { ...look, width, opacity: look.opacity * fade * (focused ? 1 : 0.7) });
    }
    const [first] = mark.label && focused ? drape(this.terrain, this.viewpoint, items.slice(0, 1)).seen : [];
    if (!mark.label || !first) return;
    this.labels.push({ text: mark.label, colour: look.colour, anchors: [this.above(first[first.length >> 1], 8)] });
  }

  private above(at: Vec, gap: number): Anchor {
    return { at, side: -Math.PI / 2, gap: gap * this.painter.boldness };
  }
}
