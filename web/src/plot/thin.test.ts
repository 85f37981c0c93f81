import { expect, test } from "vitest";
import type { Vec } from "../protocol";
import type { Track } from "../state/picture";
import { distance, fitted } from "./projection";
import { rowAt, ThinCloud, ThinLine } from "./thin";

const projection = fitted({ left: 0, top: 0, right: 600, bottom: 600 }, [-1, 1, -1, 1], null);

function trackOf(count: number, point: (k: number) => Vec): Track {
  const k = Float64Array.from({ length: count }, (_, i) => i);
  return { count, k, x: k.map((i) => point(i)[0]), y: k.map((i) => point(i)[1]), cost: k, evals: k };
}

function lineOf(track: Track): ThinLine {
  const line = new ThinLine(projection);
  line.extend(track);
  return line;
}

const zigzag = trackOf(100_000, (k) => [0.9 - k * 1e-5, (-0.99998) ** k]);
const scatter = trackOf(100_000, (k) => [Math.sin(k * k), Math.sin(k * k * 1.7)]);

test("a slow crawl is kept whole, a pixel at a time", () => {
  const { moves } = lineOf(trackOf(100_000, (k) => [-0.5 + k * 1e-5, 0]));
  expect(moves.length).toBeLessThanOrEqual(300);
  expect(moves.every((move, i) => i === 0 || move.from === moves[i - 1].to)).toBe(true);
  expect(distance(moves[moves.length - 1].to, [450, 300])).toBeLessThan(1.01);
});

test("long paths come down to a few thousand moves", () => {
  expect(lineOf(zigzag).moves.length).toBeLessThan(3000);
  expect(lineOf(scatter).moves.length).toBeLessThan(12_000);
});

test("a streamed path is thinned as the whole one is", () => {
  const line = new ThinLine(projection);
  for (const count of [1, 700, 701, zigzag.count]) line.extend({ ...zigzag, count });
  expect(line.moves).toEqual(lineOf(zigzag).moves);
});

test("a path that diverges leaves at the edge, and nothing drawn is out of bounds", () => {
  const { moves, exits } = lineOf(trackOf(1100, (k) => [0.3 * (-2) ** k, 0]));
  expect(exits[0]).toEqual({ row: 2, at: [600, 300], angle: 0 });
  expect(moves.flatMap((move) => [...move.from, ...move.to]).every((value) => value >= 0 && value <= 600)).toBe(true);
});

test("a cloud keeps more dots where there are more visits, but few", () => {
  const cloud = new ThinCloud(projection);
  cloud.extend(trackOf(100_000, (k) => [k === 0 ? 0.5 : 0, 0]));
  expect(cloud.spots.map((spot) => spot.row)).toEqual([0, 1, 2, 4, 8, 16, 32, 64, 128]);
});

test("a step is found between the rows of a draft", () => {
  const draft = { ...trackOf(3, () => [0, 0]), k: Float64Array.of(0, 10, 50) };
  expect([0, 20, 99].map((at) => rowAt(draft, at))).toEqual([
    { row: 0, share: 0 },
    { row: 1, share: 0.25 },
    { row: 2, share: 0 },
  ]);
});
