import { expect, test } from "vitest";
import { settingsOf } from "../state/link";
import { withAxis, withRanges } from "./spec";

test("an axis that takes the other's setting swaps with it, range and all", () => {
  const swapped = withAxis("sweep,x:eta,x.min:1,y:let.%CE%B1,y.max:9", "x", "let.α");
  expect(settingsOf(swapped)).toEqual({ x: "let.α", "x.max": "9", y: "eta", "y.min": "1" });
});

test("a drawn sweep's ranges are spelled out, but a choice has none", () => {
  const picture = { x: { key: "eta", min: 0.1, max: 2, log: true }, y: { key: "rule", min: 0, max: 2 } };
  expect(withRanges("sweep", picture, (key) => key === "rule")).toBe(
    "sweep,x:eta,x.min:0.1,x.max:2,x.scale:log,y:rule",
  );
});
