import { expect, test } from "vitest";
import { chosenAfter } from "./chosen";
import { named, rulesOf, runRule } from "./rules";

const mine = { name: "mine", source: "w = k > 1 ? w : w - g" };

test("a rule replaces a run, or is added after the last", () => {
  const replaced = runRule(0, mine, ",eta:1")("run=gd&run=cg", "");
  expect(replaced).toMatch(/^run=mine,eta:1&run=cg&def=mine:[\w%.-]+$/);
  expect(rulesOf(replaced)).toEqual([mine]);
  expect(runRule(5, mine)("run=gd", "")).toMatch(/^run=gd&run=mine&/);
});

test("a new rule never takes the name of one that runs or was typed", () => {
  const fresh = { name: "mine", source: "w -= g" };
  expect(named(fresh, [mine], "run=gd").name).toBe("mine2");
  expect(named(fresh, [fresh], "run=mine").name).toBe("mine2");
  expect(named(fresh, [fresh], "run=gd").name).toBe("mine");
});

test("a rule is remembered after its run has gone", () => {
  const remembered = chosenAfter("", runRule(0, mine)("", ""));
  expect(rulesOf(chosenAfter(remembered, "run=gd"))).toEqual([mine]);
});
