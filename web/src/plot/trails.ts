import { marks as style } from "../protocol";
import type { Picture } from "../state/picture";
import { mix, runLook } from "./look";
import { changes, framed, type Painter } from "./painter";
import type { Projection } from "./projection";
import { rowAt } from "./thin";
import { Trail } from "./trail";

/** Keeps the canvas of trails up to date, adding to it where it can. */
export class Trails {
  runs: Trail[] = [];
  ghosts: Trail[] = [];
  private painted: number[] = [];
  painter: Painter | null = null;
  /** The canvas as it was at earlier rows. */
  private saved: { canvas: HTMLCanvasElement; rows: number[] } | null = null;
  private readonly changed = changes();

  /** `fresh` blanks the canvas. `overdrawn` says that it holds other ink, which must go. */
  render(picture: Picture, projection: Projection, fresh: () => Painter, overdrawn: boolean): void {
    const known = [...this.runs, ...this.ghosts];
    this.runs = picture.runs.map((run) => Trail.of(run.track, run.trail, projection, known));
    this.ghosts = picture.ghosts.map((ghost) => Trail.of(ghost.track, "", projection, known));

    const rows = picture.runs.map((run) => (run.track.count > 0 ? rowAt(run.track, run.at).row : -1));
    const changed = this.changed(
      projection,
      picture.dark,
      ...this.runs.flatMap((trail, i) => [trail, trail.density, trail.sparse, picture.runs[i].place]),
      ...this.ghosts.flatMap((trail, i) => [trail, trail.track.count, picture.ghosts[i].place]),
    );
    const restyled = changed || overdrawn;
    if (!restyled && rows.every((row, i) => row === this.painted[i])) return;
    if (restyled) this.saved = null;
    const long = !restyled && this.runs.some((trail) => trail.long);
    const goesOnFrom = (earlier: number[]) => long && rows.every((row, i) => row >= earlier[i]);
    if (this.painter && goesOnFrom(this.painted)) {
      this.paintUpTo(this.painter, picture, rows);
      return;
    }
    const painter = fresh();
    const { context } = painter;
    this.painter = painter;
    if (this.saved && goesOnFrom(this.saved.rows)) {
      const { width, height } = context.canvas;
      context.drawImage(this.saved.canvas, 0, 0, width / devicePixelRatio, height / devicePixelRatio);
      this.painted = this.saved.rows;
    } else {
      framed(painter, () => this.paintGhosts(painter, picture));
      this.painted = rows.map(() => -1);
      if (long) this.saveHalf(painter, picture, rows);
    }
    this.paintUpTo(painter, picture, rows);
  }

  private paintUpTo(painter: Painter, picture: Picture, rows: number[]): void {
    framed(painter, () => {
      this.runs.forEach((trail, i) => {
        trail.paint(painter, runLook(painter.theme, picture.runs[i].place), this.painted[i], rows[i]);
      });
    });
    this.painted = rows;
  }

  /** A playhead that goes back is likely to go further. Most of a long trail's ink is in its first half, which is kept. */
  private saveHalf(painter: Painter, picture: Picture, rows: number[]): void {
    const half = rows.map((row) => row >> 1);
    this.paintUpTo(painter, picture, half);
    const { width, height } = painter.context.canvas;
    const canvas = Object.assign(this.saved?.canvas ?? document.createElement("canvas"), { width, height });
    canvas.getContext("2d")?.drawImage(painter.context.canvas, 0, 0);
    this.saved = { canvas, rows: half };
  }

  private paintGhosts(painter: Painter, { ghosts }: Picture): void {
    this.ghosts.forEach((trail, i) => {
      const look = runLook(painter.theme, ghosts[i].place);
      const faint = { ...look, colour: mix(look.colour, painter.theme.high, ghosts[i].vivid ? 0 : style.ghostFade) };
      trail.paint({ ...painter, boldness: style.ghostScale * painter.boldness }, faint, -1, trail.track.count);
    });
  }
}
