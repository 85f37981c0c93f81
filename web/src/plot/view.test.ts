import { describe, expect, test } from "vitest";
import type { Box, Mark } from "../protocol";
import type { Track } from "../state/picture";
import { filled, fitted } from "./projection";
import { screenItems } from "./shapes";
import { viewOfPaths } from "./view";

function track(...points: number[][]): Track {
  const [x, y] = [0, 1].map((axis) => Float64Array.from(points, (point) => point[axis]));
  return { count: points.length, k: x, x, y, cost: x, evals: x };
}

describe("a view of the paths", () => {
  const domain: Box = [-5, 5, -5, 5];

  test("holds them all, with a margin", () => {
    expect(viewOfPaths([track([0, 0], [10, 5]), track([5, 20])], domain)).toEqual([-1, 11, -2, 22]);
  });

  test("leaves out what blew up or has no place", () => {
    const paths = [track([0, 0], [10, 20], [1e9, 0], [Number.NaN, 1], [1, Number.POSITIVE_INFINITY])];
    expect(viewOfPaths(paths, domain)).toEqual([-1, 11, -2, 22]);
    expect(viewOfPaths([track([1e9, 0])], domain)).toBeNull();
  });

  test("has an area round a point or a straight line, in each axis's own units", () => {
    expect(viewOfPaths([track([1, 1])], domain)).toEqual([0.7, 1.3, 0.7, 1.3]);
    expect(viewOfPaths([track([0, 0.5], [1000, 0.5])], [0, 1000, 0, 1])).toEqual([-100, 1100, 0.38, 0.62]);
  });
});

test("a right angle is marked only where x and y share a scale", () => {
  const frame = { left: 0, top: 0, right: 400, bottom: 400 };
  const corner: Mark = { shape: "corners", role: "guide", at: [1, 0, 0, 0, 0, 1] };
  expect(screenItems(corner, fitted(frame, [0, 9, 0, 1], null), 1)[0]).toHaveLength(3);
  expect(screenItems(corner, filled(frame, [0, 9, 0, 1]), 1)[0]).toHaveLength(0);
});
