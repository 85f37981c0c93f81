import { expect, test } from "vitest";
import type { Vec } from "../protocol";
import { drape, pointUnder } from "./drape";
import { eyeOf, type Point, tidy } from "./orbit";
import { relief, Terrain } from "./terrain";

/** Three by three heights over [0, 4] × [0, 4]. */
function terrainOf(...heights: number[]): Terrain {
  const payload = new Uint8Array(Float32Array.from(heights).buffer);
  const header = {
    type: "mesh" as const,
    box: [0, 4, 0, 4] as [0, 4, 0, 4],
    size: 3,
    costs: [],
    heights: [],
    contours: [],
  };
  return new Terrain({ id: 1, last: true, header, payload });
}

const ridge = terrainOf(0, 0, 0, 1, 1, 1, 0, 0, 0);

test("a point of the plane is lifted onto the surface, with rows rising in y", () => {
  const slope = terrainOf(0, 0, 0, 0.5, 0.5, 0.5, 1, 1, 1);
  expect(slope.lift(slope.sheet.point(1, 3))).toEqual([-0.5, 0.5, 0.75 * relief]);
  expect(slope.lift(slope.sheet.point(5, 3))[2]).toBeNaN();
});

test("a line over a ridge is seen on the near side and hidden on the far one", () => {
  const viewpoint = { eye: eyeOf([0, 10, 5], [0, 0, 0]), project: ([, y, z]: Point): Vec => [y, z] };
  const { seen, hidden } = drape(ridge, viewpoint, [[ridge.sheet.point(2, -9), ridge.sheet.point(2, 9)]]);
  expect([seen.length, hidden.length]).toEqual([1, 1]);
  expect([seen[0][0], hidden[0].at(-1)]).toEqual([
    [-1, 0],
    [1, 0],
  ]);
  expect(hidden[0][0][0]).toBeCloseTo(0, 1);
});

test("no triangle touches a corner that has no value", () => {
  expect(ridge.triangles().index).toHaveLength(24);
  const { index } = terrainOf(Number.NaN, 0, 0, 0, 0, 0, 0, 0, 0).triangles();
  expect(index).toHaveLength(18);
  expect([...index]).not.toContain(0);
});

test("an orbit stays above and outside the surface", () => {
  expect(tidy([725.04, 120, 0])).toEqual([5, 89, 2]);
});

test("a click finds the near side of a ridge, not the far side behind it", () => {
  // Seen from straight ahead, both sides of the ridge fall on the same pixels.
  const viewpoint = { eye: eyeOf([0, 10, 5], [0, 0, 0]), project: ([x, , z]: Point): Vec => [100 * x, 100 * z] };
  const [x, y] = ridge.sheet.invert(...pointUnder(ridge, viewpoint, [50, 50 * relief], 2));
  expect([x, y]).toEqual([expect.closeTo(3, 1), expect.closeTo(1, 1)]);
  expect(pointUnder(ridge, viewpoint, [0, 200], 2)).toBeNull();
});
