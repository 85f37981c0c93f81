import { t } from "../base/boot";
import { marks as style } from "../protocol";
import type { Picture } from "../state/picture";
import { paintAxes } from "./axes";
import { paintHead, paintTail } from "./heads";
import { type Label, Occupancy, occupancyWithTools, paintContourLabels, paintLabels } from "./labels";
import { mix, themeOf } from "./look";
import { marksOf, paintMarks } from "./marks";
import { addTrails, paintNames } from "./names";
import { blank, changes, framed, type Painter } from "./painter";
import type { Projection, Rect } from "./projection";
import { paintDomainEdge, paintSurface } from "./surface";
import { Trails } from "./trails";

/**
 * The plot's three canvases: backdrop, trails and front. Each is painted again only when what it shows has changed.
 * A canvas that changes is copied whole, so in mid-drag the front's marks join the trails. It keeps only the
 * contours' labels, which hold still.
 */
export class Layers {
  readonly canvases = [0, 1, 2].map(() => document.createElement("canvas"));
  private readonly trails = new Trails();
  private readonly surfaceChanged = changes();
  private readonly pathsChanged = changes();
  private readonly marksChanged = changes();
  private surfaceLabels: Label[] = [];
  private surface: Occupancy | undefined;
  private paths: Occupancy | undefined;
  /** In mid-drag, where the contours' labels stand. */
  private heldLabels: Rect[] | null = null;

  render(picture: Picture, projection: Projection, width: number, height: number): void {
    const { backdrop, raster, bounded, domain, dark, runs, drafting, boldness } = picture;
    const fresh = (layer: number): Painter => {
      return { context: blank(this.canvases[layer], width, height), projection, theme: themeOf(dark), boldness };
    };
    const surfaceChanged = this.surfaceChanged(
      projection,
      backdrop,
      raster,
      bounded && domain.join(),
      dark,
      picture.present,
    );
    if (surfaceChanged) this.paintBackdrop(fresh(0), picture);

    const marksChanged = this.marksChanged(
      drafting,
      picture.lit,
      picture.overlay,
      picture.start?.join(),
      picture.ownStarts.join(";"),
      ...runs.flatMap((run) => [run.at, run.marks, run.label, run.focused, run.place]),
      ...picture.ghosts.flatMap((ghost) => [ghost.label, ghost.place]),
    );
    const overdrawn = this.heldLabels !== null && (surfaceChanged || marksChanged);
    this.trails.render(picture, projection, () => fresh(1), overdrawn);
    const trails = [...this.trails.runs, ...this.trails.ghosts];
    const pathsChanged = this.pathsChanged(this.surface, ...trails.flatMap((trail) => [trail, trail.track.count]));
    if (pathsChanged) {
      this.paths = new Occupancy(projection.frame, this.surface);
      addTrails(this.paths, trails);
    }
    if (!surfaceChanged && !pathsChanged && !marksChanged) return;

    if (surfaceChanged || !drafting) this.heldLabels = null;
    const painter = (drafting && this.trails.painter) || fresh(2);
    const labelContours = (occupancy: Occupancy) => {
      const labels = backdrop?.header.labels ?? [];
      if (this.heldLabels) for (const rect of this.heldLabels) occupancy.add(rect);
      else if (drafting) this.heldLabels = paintContourLabels(fresh(2), occupancy, labels);
      else paintContourLabels(painter, occupancy, labels);
    };
    framed(painter, () => this.paintFront(painter, picture, labelContours));
  }

  private paintBackdrop(painter: Painter, { backdrop, raster, bounded, domain, axes, curve, present }: Picture): void {
    this.surface = occupancyWithTools(painter.projection.frame);
    framed(painter, () => {
      paintSurface(painter, backdrop, raster, present);
      const [, , low, high] = painter.projection.box;
      if (bounded) paintDomainEdge(painter, curve ? [domain[0], domain[1], 2 * low - high, 2 * high - low] : domain);
      const labels = paintMarks(painter, backdrop?.header.marks ?? [], {
        place: 0,
        opacity: style.surfaceOpacity,
        occupancy: this.surface,
      });
      this.surfaceLabels = labels.map((label) => ({ ...label, colour: mix(label.colour, painter.theme.contour, 0.4) }));
    });
    paintAxes(painter, axes);
  }

  private paintFront(painter: Painter, picture: Picture, labelContours: (occupancy: Occupancy) => void): void {
    const { projection, boldness } = painter;
    const begun = picture.runs.flatMap((run, i) => (run.track.count > 0 ? [{ run, trail: this.trails.runs[i] }] : []));
    begun.sort((a, b) => Number(a.run.focused) - Number(b.run.focused));
    for (const { run, trail } of begun) paintTail(painter, run, trail);

    const occupancy = new Occupancy(projection.frame, this.paths);
    const start = picture.start && projection.point(...picture.start);
    if (start) occupancy.addSpot(start, 11 * boldness);
    for (const own of picture.ownStarts) if (own) occupancy.addSpot(projection.point(...own), 11 * boldness);
    const marked = new Occupancy(projection.frame);

    const labels: Label[] = [];
    for (const { run } of begun) {
      const { place, focused } = run;
      const options = focused
        ? { place, lit: picture.lit, occupancy: marked }
        : { place, opacity: style.unfocusedOpacity };
      const own = paintMarks(painter, marksOf(run), options);
      if (focused) labels.push(...own);
    }
    labels.push(...paintMarks(painter, picture.overlay, { place: 0 }));
    for (const { run, trail } of begun) paintHead(painter, run, trail, marked);

    // In play, names keep clear of the paths alone, so that they hold still while the marks change.
    if (picture.runs.every((run) => Number.isInteger(run.at))) occupancy.under = marked;
    labelContours(occupancy);
    paintNames(painter, occupancy, picture, this.trails);
    if (start) {
      const anchors = [{ at: start, side: -Math.PI / 2, gap: 15 * boldness }];
      paintLabels(painter, occupancy, [{ text: t("start"), colour: painter.theme.ink, anchors }]);
    }
    occupancy.under = marked;
    paintLabels(painter, occupancy, [...labels, ...this.surfaceLabels]);
  }
}
