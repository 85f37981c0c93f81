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
  private painter: Painter | null = null;
  private readonly changed = changes();

  /** `fresh` blanks the canvas. */
  render(picture: Picture, projection: Projection, fresh: () => Painter): void {
    const known = [...this.runs, ...this.ghosts];
    this.runs = picture.runs.map((run) => Trail.of(run.track, run.trail, projection, known));
    this.ghosts = picture.ghosts.map((ghost) => Trail.of(ghost.track, "", projection, known));

    const rows = picture.runs.map((run) => (run.track.count > 0 ? rowAt(run.track, run.at).row : -1));
    const restyled = this.changed(
      projection,
      picture.dark,
      ...this.runs.flatMap((trail, i) => [trail, trail.density, trail.sparse, picture.runs[i].place]),
      ...this.ghosts.flatMap((trail, i) => [trail, trail.track.count, picture.ghosts[i].place]),
    );
    if (!restyled && rows.every((row, i) => row === this.painted[i])) return;
    const adds = !restyled && this.runs.some((trail) => trail.long) && rows.every((row, i) => row >= this.painted[i]);
    const painter = adds && this.painter ? this.painter : fresh();
    framed(painter, () => {
      if (!adds) this.paintGhosts(painter, picture);
      this.runs.forEach((trail, i) => {
        trail.paint(painter, runLook(painter.theme, picture.runs[i].place), adds ? this.painted[i] : -1, rows[i]);
      });
    });
    this.painter = painter;
    this.painted = rows;
  }

  private paintGhosts(painter: Painter, { ghosts }: Picture): void {
    this.ghosts.forEach((trail, i) => {
      const look = runLook(painter.theme, ghosts[i].place);
      const faint = { ...look, colour: mix(look.colour, painter.theme.high, ghosts[i].vivid ? 0 : style.ghostFade) };
      trail.paint({ ...painter, boldness: style.ghostScale * painter.boldness }, faint, -1, trail.track.count);
    });
  }
}
