import { write, writeAxisName } from "../plot/axes";
import { traceLine } from "../plot/clip";
import { font, mix } from "../plot/look";
import { type Painter, setPen } from "../plot/painter";
import { distance, heading, moved } from "../plot/projection";
import { ticks } from "../plot/ticks";
import type { Vec } from "../protocol";
import { paintCostAxis } from "./cost-axis";
import type { Viewpoint } from "./renderer";
import type { Terrain } from "./terrain";

/** The floor under the surface, with ticks along its two nearer sides, and the cost axis. It goes on a canvas behind. */
export function paintFloor(painter: Painter, terrain: Terrain, viewpoint: Viewpoint, axes: string[]): void {
  const { eye, project } = viewpoint;
  const { context, theme, boldness } = painter;
  const { half, mesh } = terrain;
  const size = 12 * boldness;
  const foot = paintCostAxis(painter, terrain, viewpoint);
  for (const axis of [0, 1]) {
    const [from, to] = mesh.header.box.slice(2 * axis, 2 * axis + 2);
    const near = eye[1 - axis] < 0 ? -half[1 - axis] : half[1 - axis];
    const at = (along: number, across: number) => project(axis === 0 ? [along, across, 0] : [across, along, 0]);
    const outside = (along: number, pixels: number) =>
      moved(at(along, near), heading(at(along, 0), at(along, near)), pixels);
    const rule = (ends: Vec[], strength: number) => {
      setPen(painter, mix(theme.paper, theme.ink, strength), 1);
      context.beginPath();
      traceLine(context, painter.projection.frame, ends);
      context.stroke();
    };
    context.font = font(size);
    const room = distance(at(-half[axis], near), at(half[axis], near)) / (4.5 * size);
    for (const { value, label } of ticks(from, to, Math.max(2, Math.min(8, room)))) {
      const along = ((2 * (value - from)) / (to - from) - 1) * half[axis];
      rule([at(along, -near), outside(along, 4)], 0.1);
      if (foot && distance(foot, at(along, near)) < 1.5 * size) continue;
      context.fillStyle = theme.colours.grey;
      write(painter, label, outside(along, size + 0.25 * size * label.length), "center");
    }
    for (const side of [near, -near]) rule([at(-half[axis], side), at(half[axis], side)], side === near ? 0.4 : 0.15);
    writeAxisName(painter, axes[axis], outside(0, 3.6 * size), "center", size);
  }
}
