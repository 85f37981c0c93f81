import { expect, test } from "vitest";
import { DetailCache } from "./detail-cache";

function holding(...steps: number[]): DetailCache {
  const cache = new DetailCache();
  cache.add(steps.map((k) => ({ k, marks: [] })));
  return cache;
}

test("at rest the step comes first, then its neighbours", () => {
  const wanted = [holding(), holding(5), holding(5, 6), holding(4, 5, 6)].map(
    (cache) => cache.missingAround(5, 9)?.from,
  );
  expect(wanted).toEqual([5, 6, 4, undefined]);
  expect(holding(0).missingAround(0, 0)).toBeUndefined();
});

test("fast play skips steps, and still fetches the last", () => {
  expect(holding().missingAhead(1000, 100_000, 2000)).toMatchObject({ from: 1024, stride: 128 });
  expect(holding(1024).missingAhead(1000, 1100, 2000)).toMatchObject({ from: 1100, count: 1 });
  expect(holding(1024, 1100).missingAhead(1000, 1100, 2000)).toBeUndefined();
});

test("a later step never stands in for an earlier one", () => {
  const cache = holding(8, 16, 24);
  expect([cache.near(23, 20)?.k, cache.near(23, 0), cache.near(7, 20)]).toEqual([16, undefined, undefined]);
});

test("the oldest details are forgotten", () => {
  const cache = holding(...Array.from({ length: 1000 }, (_, k) => k));
  expect([cache.near(0, 0), cache.near(999, 0)?.k]).toEqual([undefined, 999]);
});
