import { t } from "../base/boot";
import type { Picture } from "../state/picture";
import { paintAxes } from "./axes";
import { paintHead, paintTail } from "./heads";
import { Crowd, crowdUnderTools, type Label, paintLabels } from "./labels";
import { mix, themeOf } from "./look";
import { marksOf, paintMarks } from "./marks";
import { addTrails, paintNames } from "./names";
import { blank, changes, framed, type Painter } from "./painter";
import type { Projection } from "./projection";
import { paintFence, paintSurface } from "./surface";
import { Trails } from "./trails";

/** The plot's three canvases. Each is painted again only when what it shows has changed. */
export class Layers {
  readonly canvases = [0, 1, 2].map(() => document.createElement("canvas"));
  private readonly trails = new Trails();
  private readonly surfaceChanged = changes();
  private readonly pathsChanged = changes();
  private readonly marksChanged = changes();
  private surfaceLabels: Label[] = [];
  private ground: Crowd | undefined;
  private paths: Crowd | undefined;

  render(picture: Picture, projection: Projection, width: number, height: number): void {
    const { backdrop, raster, fenced, domain, dark, runs, boldness } = picture;
    const fresh = (layer: number): Painter => {
      return { context: blank(this.canvases[layer], width, height), projection, theme: themeOf(dark), boldness };
    };
    const surfaceChanged = this.surfaceChanged(projection, backdrop, raster, fenced && domain.join(), dark);
    if (surfaceChanged) this.paintGround(fresh(0), picture);

    this.trails.render(picture, projection, () => fresh(1));
    const trails = [...this.trails.runs, ...this.trails.ghosts];
    const pathsChanged = this.pathsChanged(this.ground, ...trails.flatMap((trail) => [trail, trail.track.count]));
    if (pathsChanged) {
      this.paths = new Crowd(projection.frame, this.ground);
      addTrails(this.paths, trails);
    }

    const marksChanged = this.marksChanged(
      picture.lit,
      picture.overlay,
      picture.start?.join(),
      ...runs.flatMap((run) => [run.at, run.marks, run.label, run.focused, run.place]),
      ...picture.ghosts.map((ghost) => ghost.label),
    );
    if (surfaceChanged || pathsChanged || marksChanged) {
      const painter = fresh(2);
      framed(painter, () => this.paintFront(painter, picture));
    }
  }

  private paintGround(painter: Painter, { backdrop, raster, fenced, domain, axes }: Picture): void {
    this.ground = crowdUnderTools(painter.projection.frame);
    framed(painter, () => {
      paintSurface(painter, backdrop, raster);
      if (fenced) paintFence(painter, domain);
      const labels = paintMarks(painter, backdrop?.header.marks ?? [], { place: 0, opacity: 0.8, crowd: this.ground });
      this.surfaceLabels = labels.map((label) => ({ ...label, colour: mix(label.colour, painter.theme.contour, 0.4) }));
    });
    paintAxes(painter, axes);
  }

  private paintFront(painter: Painter, picture: Picture): void {
    const { projection, boldness } = painter;
    const begun = picture.runs.flatMap((run, i) => (run.track.count > 0 ? [{ run, trail: this.trails.runs[i] }] : []));
    begun.sort((a, b) => Number(a.run.focused) - Number(b.run.focused));
    for (const { run, trail } of begun) paintTail(painter, run, trail);

    const crowd = new Crowd(projection.frame, this.paths);
    const start = picture.start && projection.point(...picture.start);
    if (start) crowd.addSpot(start, 11 * boldness);
    const marked = new Crowd(projection.frame);

    const labels: Label[] = [];
    for (const { run } of begun) {
      const { place, focused } = run;
      const options = focused ? { place, lit: picture.lit, crowd: marked } : { place, opacity: 0.7 };
      const own = paintMarks(painter, marksOf(run), options);
      if (focused) labels.push(...own);
    }
    labels.push(...paintMarks(painter, picture.overlay, { place: 0 }));
    for (const { run, trail } of begun) paintHead(painter, run, trail, marked);

    // In play, names keep clear of the paths alone, so that they hold still while the marks change.
    if (picture.runs.every((run) => Number.isInteger(run.at))) crowd.merge(marked);
    paintNames(painter, crowd, picture, this.trails);
    if (start) {
      const anchors = [{ at: start, side: -Math.PI / 2, gap: 15 * boldness }];
      paintLabels(painter, crowd, [{ text: t("start"), colour: painter.theme.ink, anchors }]);
    }
    crowd.merge(marked);
    paintLabels(painter, crowd, [...labels, ...this.surfaceLabels]);
  }
}
