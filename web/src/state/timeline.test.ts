import { expect, test } from "vitest";
import type { Track } from "./picture";
import { endOf, neighbour, pace, stepAt, timeOf } from "./timeline";

function track(evals: number[], k = evals.map((_, row) => row)): Track {
  const zeros = new Float64Array(evals.length);
  return {
    count: evals.length,
    k: Float64Array.from(k),
    evals: Float64Array.from(evals),
    x: zeros,
    y: zeros,
    cost: zeros,
  };
}

const cheap = track([1, 2, 3, 4]);
const dear = track([1, 11, 31]);

test("a run waits at its end for the others", () => {
  expect(endOf([cheap, dear], "k")).toBe(3);
  expect([stepAt(dear, "k", 1.5), stepAt(dear, "k", 3), stepAt(dear, "k", Number.POSITIVE_INFINITY)]).toEqual([
    1.5, 2, 2,
  ]);
});

test("by evaluations, a step is reached when it is paid for", () => {
  expect([0, 1, 6, 11, 21].map((time) => stepAt(dear, "evals", time))).toEqual([0, 0, 0.5, 1, 1.5]);
  expect(timeOf(dear, "evals", 2)).toBe(31);
});

test("a thinned draft keeps its step numbers", () => {
  expect(stepAt(track([1, 51, 101], [0, 50, 100]), "k", 75)).toBe(75);
});

test("stepping visits every time at which a run moves, and stops at the ends", () => {
  const forward = [0, 1, 3, 4, 11, 31].map((time) => neighbour([cheap, dear], "evals", time, 1));
  const back = [31, 11, 2.5, 1, 0].map((time) => neighbour([cheap, dear], "evals", time, -1));
  expect(forward).toEqual([1, 2, 4, 11, 31, 31]);
  expect(back).toEqual([11, 4, 2, 0, 0]);
});

test("runs with no steps yet stand at 0", () => {
  expect([endOf([track([])], "k"), stepAt(track([]), "k", 5), neighbour([track([])], "k", 0, 1)]).toEqual([0, 0, 0]);
});

test.each([2, 100, 100_000])("%i steps open slowly and are over within twenty seconds", (steps) => {
  const tracks = [track(Array.from({ length: steps + 1 }, (_, k) => 3 * k + 1))];
  let seconds = 0;
  for (let time = 0; time < steps; seconds += 1 / 60) time += pace(tracks, "k", time) / 60;
  expect(pace(tracks, "k", 2)).toBeLessThan(4);
  expect(seconds).toBeLessThan(20);
});
