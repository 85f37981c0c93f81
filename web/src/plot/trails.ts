import { mix, runLook } from "./look";
import type { Picture } from "./picture";
import type { Projection } from "./projection";
import { changes, framed, type Stage } from "./stage";
import { rowAt } from "./thin";
import { Trail } from "./trail";

/** Keeps the canvas of trails up to date, adding to it where it can. */
export class Trails {
  runs: Trail[] = [];
  ghosts: Trail[] = [];
  private painted: number[] = [];
  private stage: Stage | null = null;
  private readonly changed = changes();

  /** `fresh` blanks the canvas. */
  render(picture: Picture, projection: Projection, fresh: () => Stage): void {
    const known = [...this.runs, ...this.ghosts];
    this.runs = picture.runs.map((run) => Trail.of(run.track, run.trail, projection, known));
    this.ghosts = picture.ghosts.map((ghost) => Trail.of(ghost.track, "", projection, known));

    const rows = picture.runs.map((run) => (run.track.count > 0 ? rowAt(run.track, run.at).row : -1));
    const restyled = this.changed(
      projection,
      picture.dark,
      ...this.runs.flatMap((trail, i) => [trail, trail.density, picture.runs[i].place]),
      ...this.ghosts.flatMap((trail, i) => [trail, trail.track.count, picture.ghosts[i].place]),
    );
    if (!restyled && rows.every((row, i) => row === this.painted[i])) return;
    const adds = !restyled && this.runs.some((trail) => trail.long) && rows.every((row, i) => row >= this.painted[i]);
    const stage = adds && this.stage ? this.stage : fresh();
    framed(stage, () => {
      if (!adds) this.paintGhosts(stage, picture);
      this.runs.forEach((trail, i) => {
        trail.paint(stage, runLook(stage.theme, picture.runs[i].place), adds ? this.painted[i] : -1, rows[i]);
      });
    });
    this.stage = stage;
    this.painted = rows;
  }

  private paintGhosts(stage: Stage, { ghosts }: Picture): void {
    this.ghosts.forEach((trail, i) => {
      const look = runLook(stage.theme, ghosts[i].place);
      const faint = { ...look, colour: mix(look.colour, stage.theme.high, ghosts[i].vivid ? 0 : 0.55) };
      trail.paint({ ...stage, boldness: 0.7 * stage.boldness }, faint, -1, trail.track.count);
    });
  }
}
