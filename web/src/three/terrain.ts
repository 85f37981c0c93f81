import { filled, type Projection } from "../plot/projection";
import type { Frame, Mesh, Vec } from "../protocol";
import type { Point } from "./orbit";

/** The height of the highest cost. */
export const relief = 0.85;
/** The side, in pixels, of the flat sheet on which paths and marks are laid out before they go onto the surface. */
export const sheetSize = 768;

/** A mesh, with the heights at which marks lie on it. */
export class Terrain {
  readonly size: number;
  /** From 0 to 1, or NaN. */
  readonly heights: Float32Array;
  /** Half its extent along x and y, which share one scale unless it is `skewed`. */
  readonly half: Vec;
  readonly sheet: Projection;

  constructor(
    readonly mesh: Frame<Mesh>,
    readonly skewed = false,
  ) {
    const { box, size } = mesh.header;
    const [width, depth] = [box[1] - box[0], box[3] - box[2]];
    this.size = size;
    this.heights = new Float32Array(mesh.payload.slice().buffer, 0, size * size);
    this.half = skewed ? [1, 1] : [width / Math.max(width, depth), depth / Math.max(width, depth)];
    this.sheet = filled({ left: 0, top: 0, right: sheetSize, bottom: sheetSize }, box);
  }

  /** The height over a point, or NaN where the cost has no value. */
  heightAt(x: number, y: number): number {
    const { size, heights, half } = this;
    if (!(Math.abs(x) <= half[0] && Math.abs(y) <= half[1])) return Number.NaN;
    const u = ((x / half[0] + 1) / 2) * (size - 1);
    const v = ((y / half[1] + 1) / 2) * (size - 1);
    const column = Math.min(Math.floor(u), size - 2);
    const row = Math.min(Math.floor(v), size - 2);
    const i = row * size + column;
    const near = heights[i] + (heights[i + 1] - heights[i]) * (u - column);
    const far = heights[i + size] + (heights[i + size + 1] - heights[i + size]) * (u - column);
    return relief * (near + (far - near) * (v - row));
  }

  /** The point of the surface under a point of the sheet. */
  lift([across, down]: Vec): Point {
    const x = ((2 * across) / sheetSize - 1) * this.half[0];
    const y = (1 - (2 * down) / sheetSize) * this.half[1];
    return [x, y, this.heightAt(x, y)];
  }

  /** Whether a higher part of the surface stands between a point and the eye. */
  hides([x, y, z]: Point, eye: Point): boolean {
    const [dx, dy, dz] = [eye[0] - x, eye[1] - y, eye[2] - z];
    const stride = 0.04 / Math.sqrt(dx * dx + dy * dy + dz * dz);
    for (let share = stride; share < 1 && z + dz * share < relief; share += stride) {
      if (this.heightAt(x + dx * share, y + dy * share) > z + dz * share + 0.012) return true;
    }
    return false;
  }

  /** The triangles to draw, which leave out every corner that has no value. */
  triangles(): { position: Float32Array; normal: Float32Array; uv: Float32Array; index: Uint32Array } {
    const { size, heights, half } = this;
    const [position, normal, uv] = [3, 3, 2].map((width) => new Float32Array(width * size * size));
    const index: number[] = [];
    heights.forEach((height, i) => {
      const [column, row] = [i % size, Math.floor(i / size)];
      const slope = (place: number, stride: number, extent: number) => {
        const [back, on] = [place > 0 ? 1 : 0, place < size - 1 ? 1 : 0];
        const rise = relief * (heights[i + on * stride] - heights[i - back * stride]);
        return (rise * (size - 1)) / (2 * extent * (back + on)) || 0;
      };
      const [u, v] = [column / (size - 1), row / (size - 1)];
      position.set([(2 * u - 1) * half[0], (2 * v - 1) * half[1], relief * height || 0], 3 * i);
      normal.set([-slope(column, 1, half[0]), -slope(row, size, half[1]), 1], 3 * i);
      uv.set([u, v], 2 * i);
      const [east, north, across] = [i + 1, i + size, i + size + 1];
      if (column === size - 1 || row === size - 1 || Number.isNaN(height + heights[across])) return;
      if (!Number.isNaN(heights[east])) index.push(i, east, across);
      if (!Number.isNaN(heights[north])) index.push(i, across, north);
    });
    return { position, normal, uv, index: Uint32Array.from(index) };
  }
}
