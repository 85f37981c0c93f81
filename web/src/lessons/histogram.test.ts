import assert from "node:assert/strict";
import { test } from "vitest";
import { binsOf } from "./histogram";

const counts = (numbers: number[]) => binsOf(numbers).map(({ from, count }) => [from, count]);

test("a few different values get a bar each", () => {
  assert.deepEqual(counts([]), []);
  assert.deepEqual(counts([1, 4, 4]), [
    [1, 1],
    [4, 2],
  ]);
});

test("a wild answer does not squeeze the others into one bar", () => {
  const bins = binsOf([...Array.from({ length: 40 }, (_, i) => i / 100), 1e300]);
  assert.deepEqual(bins[0], { from: 0, to: 0.1, count: 10 });
  assert.deepEqual(bins.at(-1), { from: 0.4, to: Number.POSITIVE_INFINITY, count: 1 });
});

test("every answer is in one bar", () => {
  const lists = [
    [-9, -8, -7, -6, ...Array(90).fill(3), 5, 6, 7, 8, 9],
    Array.from({ length: 30 }, (_, i) => (i - 15) * 1e307),
    Array.from({ length: 30 }, (_, i) => 1 + i * 1e-15),
    Array.from({ length: 200 }, (_, i) => 1.1 ** i),
  ];
  for (const numbers of lists) {
    const bins = binsOf(numbers);
    assert.ok(bins.length <= 9 && bins.every((bin) => bin.count >= 0));
    assert.equal(
      bins.reduce((sum, bin) => sum + bin.count, 0),
      numbers.length,
    );
  }
});
