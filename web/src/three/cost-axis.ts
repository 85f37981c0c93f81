import { brief } from "../base/numbers";
import { write, writeAxisName } from "../plot/axes";
import { traceLine } from "../plot/clip";
import { font, mix } from "../plot/look";
import { type Painter, setPen } from "../plot/painter";
import { distance } from "../plot/projection";
import { roundTo } from "../plot/ticks";
import type { Mesh, Vec } from "../protocol";
import type { Viewpoint } from "./renderer";
import { relief, type Terrain } from "./terrain";

/** Linear interpolation in a table whose `from` column rises. */
function lookUp(from: number[], to: number[], value: number): number {
  const after = from.findIndex((entry) => entry >= value);
  const i = after < 0 ? from.length - 1 : Math.max(1, after);
  return to[i - 1] + ((to[i] - to[i - 1]) * (value - from[i - 1])) / (from[i] - from[i - 1] || 1);
}

/** The number with the fewest digits between two. */
function roundest(low: number, high: number): number {
  if (low <= 0 && high >= 0) return 0;
  const widest = Math.floor(Math.log10(Math.max(Math.abs(low), Math.abs(high))));
  const rounded = Array.from({ length: 16 }, (_, finer) => roundTo((low + high) / 2, widest - finer));
  return rounded.find((value) => value >= low && value <= high) ?? low;
}

/** Round costs at about evenly spaced heights, from 0 to 1. Heights need not be proportional to costs. */
export function costTicks({ costs, heights }: Pick<Mesh, "costs" | "heights">, count: number) {
  if (costs.length < 2) return [];
  const [lowest, highest] = [heights[0], heights[heights.length - 1]];
  const costAt = (place: number) =>
    lookUp(heights, costs, lowest + (highest - lowest) * Math.max(0, Math.min(1, place / count)));
  return Array.from({ length: count + 1 }, (_, i) => {
    const cost = roundest(costAt(i - 0.2), costAt(i + 0.2));
    return { cost, height: lookUp(costs, heights, cost) };
  });
}

/** An upright axis of the cost, at the corner of the floor that stands furthest to the left. Returns its foot, if it is drawn. */
export function paintCostAxis(painter: Painter, { half, mesh }: Terrain, { project }: Viewpoint): Vec | null {
  const { context, theme, boldness } = painter;
  const size = 12 * boldness;
  const corners = [-1, 1].flatMap((x) => [-1, 1].map((y): Vec => [x * half[0], y * half[1]]));
  const [corner] = corners.sort((a, b) => project([...a, 0])[0] - project([...b, 0])[0]);
  const at = (height: number) => project([...corner, relief * height]);
  // Seen from above, the axis is too short to read.
  const count = Math.min(5, Math.floor(distance(at(0), at(1)) / (2.4 * size)));
  if (count < 1) return null;
  setPen(painter, mix(theme.paper, theme.ink, 0.55), 1);
  context.font = font(size);
  context.beginPath();
  traceLine(context, painter.projection.frame, [at(0), at(1)]);
  context.fillStyle = theme.colours.grey;
  for (const { cost, height } of costTicks(mesh.header, count)) {
    const [[x, y], label] = [at(height), brief(cost, 12)];
    context.moveTo(x, y);
    context.lineTo(x - 4, y);
    write(painter, label, [Math.max(x - 7, context.measureText(label).width + 1), y], "right");
  }
  context.stroke();
  writeAxisName(painter, "C", [Math.max(at(1)[0], size), at(1)[1] - 1.4 * size], "center", size);
  return at(0);
}
