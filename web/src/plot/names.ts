import { marks as style, type Vec } from "../protocol";
import type { Picture, PictureRun } from "../state/picture";
import { clipSegment } from "./clip";
import { paintGlyphs } from "./glyph";
import { type Anchor, type Label, type Occupancy, paintLabels, setLabelFont, typeSize, writeWithHalo } from "./labels";
import { mix, runLook } from "./look";
import { upperSide } from "./marks";
import type { Painter } from "./painter";
import { between, distance, grown } from "./projection";
import { type Move, rowAt } from "./thin";
import type { Trail } from "./trail";

/** How far along a path, in pixels, its name may stand. Early places hold still while the rest plays. */
const stations = [130, 90, 180, 55, 240, 310, 400, 500, 650, 800];
const stationsInOrder = [...stations].sort((a, b) => a - b);

/** Adds the start of each whole path, shown yet or not, so that names need not move out of its way later. */
export function addTrails(occupancy: Occupancy, trails: Trail[]): void {
  for (const trail of trails) {
    for (const { from, to } of trail.line.moves.slice(0, 200)) {
      occupancy.addLine(from, to);
      occupancy.addSpot(to, 5);
    }
  }
}

/** Whether a path's first moves pass so near a point that a name there could be taken for its own. */
function passes({ line }: Trail, [x, y]: Vec): boolean {
  const around = grown({ left: x, top: y, right: x, bottom: y }, 24);
  return line.moves.slice(0, 200).some(({ from, to }) => clipSegment(around, from, to));
}

function anchorsAlong(trail: Trail, all: Trail[], lastRow: number, gap: number): Anchor[] {
  const anchors: (Anchor | undefined)[] = [];
  let last: Move | undefined;
  let [travelled, passed] = [0, 0];
  for (const move of trail.line.moves) {
    if (move.row > lastRow || passed === stations.length) break;
    const { from, to } = move;
    const length = distance(from, to);
    for (; stationsInOrder[passed] <= travelled + length; passed++) {
      const station = stationsInOrder[passed];
      const at = between(from, to, (station - travelled) / length);
      anchors[stations.indexOf(station)] = { at, side: upperSide(from, to), gap };
    }
    travelled += length;
    last = move;
  }
  const end = last && { at: last.to, side: upperSide(last.from, last.to), gap: 1.5 * gap };
  const found = [...anchors, end].filter((anchor) => anchor !== undefined);
  const own = found.filter(({ at }) => !all.some((other) => other !== trail && passes(other, at)));
  const chosen = own.length > 0 ? own : found;
  // On a small plot there may be no clear place close by.
  return [...chosen, ...chosen.map((anchor) => ({ ...anchor, gap: 2.2 * anchor.gap }))];
}

/** Writes each run's name beside its path. Runs with no path to follow, or no room beside it, are listed in the corner. */
export function paintNames(
  painter: Painter,
  occupancy: Occupancy,
  picture: Picture,
  trails: { runs: Trail[]; ghosts: Trail[] },
) {
  const { theme, boldness } = painter;
  const labels: Label[] = [];
  const runOf = new Map<Label, PictureRun>();
  let listed = 0;
  picture.runs.forEach((run, i) => {
    const look = runLook(theme, run.place);
    const anchors =
      run.trail === "" ? anchorsAlong(trails.runs[i], trails.runs, rowAt(run.track, run.at).row, 9 * boldness) : [];
    if (anchors.length > 0) {
      const label = { text: run.label, colour: look.colour, anchors, heading: true };
      labels.push(label);
      runOf.set(label, run);
    } else if (run.label) {
      listRun(painter, occupancy, run, listed++);
    }
  });
  picture.ghosts.forEach((ghost, i) => {
    const colour = mix(runLook(theme, ghost.place).colour, theme.colours.grey, ghost.vivid ? 0 : style.ghostFade);
    const anchors = anchorsAlong(trails.ghosts[i], trails.runs, ghost.track.count, 7 * boldness);
    if (ghost.label) labels.push({ text: ghost.label, colour, anchors });
  });
  for (const label of paintLabels(painter, occupancy, labels)) {
    const run = runOf.get(label);
    if (run) listRun(painter, occupancy, run, listed++);
  }
}

/** Writes a run's glyph and name on a line of the list in the corner. */
export function listRun(painter: Painter, occupancy: Occupancy, run: PictureRun, line: number): void {
  const { left, top, right } = painter.projection.frame;
  const look = runLook(painter.theme, run.place);
  const size = typeSize(painter, true);
  const x = left + 1.9 * size;
  // The corner on the right has the page's buttons.
  const [width] = setLabelFont(painter, run.label, true, right - x - 44);
  const lineAt = (row: number) => {
    const middle = top + size * (1.2 + 1.4 * row);
    return { left, top: middle - size / 2, right: x + width, bottom: middle + size / 2 };
  };
  const free = Array.from({ length: 12 }, (_, row) => lineAt(line + row)).find((rect) => !occupancy.hasText(rect));
  const rect = free ?? lineAt(line);
  const y = rect.top + size / 2;
  paintGlyphs(painter, [[left + 1.1 * size, y]], { ...look, radius: 4.5, width: 2 }, 1);
  writeWithHalo(painter, run.label, [x, y], look.colour);
  occupancy.add(rect);
}
