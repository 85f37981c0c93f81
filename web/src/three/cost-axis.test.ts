import { expect, test, vi } from "vitest";
import { costTicks } from "./cost-axis";

vi.mock("../base/boot", () => ({ boot: {} }));

test.each([
  ["linear", (height: number) => 200 * height - 40],
  ["logarithmic", (height: number) => 10 ** (6 * height - 3)],
  ["far from zero", (height: number) => 1e6 + height / 100],
])("a tick stands at the height of its cost on a scale that is %s", (_, costAt) => {
  const heights = Array.from({ length: 129 }, (_, i) => i / 128);
  const ticks = costTicks({ heights, costs: heights.map(costAt) }, 4);
  expect(new Set(ticks.map((tick) => tick.cost)).size).toBe(5);
  for (const [i, { cost, height }] of ticks.entries()) {
    expect(Math.abs(height - i / 4)).toBeLessThan(0.051);
    expect(cost).toBeGreaterThan(costAt(height - 0.001));
    expect(cost).toBeLessThan(costAt(height + 0.001));
  }
});
