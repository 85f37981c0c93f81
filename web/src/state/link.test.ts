import { describe, expect, test } from "vitest";
import type { Control, Scene } from "../protocol";
import { chosenIn } from "./chosen";
import {
  addRun,
  asFormula,
  type Edit,
  layerIsOn,
  nextSeed,
  removeRun,
  setMethod,
  setRunControl,
  setSurface,
  setSurfaceControl,
  switchLayer,
} from "./edits";
import { encode, formatValue, join, split, withKeys, withSettings } from "./link";

const link =
  "v=1&surface=quadratic,l1:1,l2:10&domain=-5,5,-5,5&start=-4,1&run=gd,eta:0.18&run=anneal,schedule:log,rate:0.9&seed=1";

const control = (key: string, more: Partial<Control> = {}): Control => ({
  key,
  label: key,
  help: "",
  value: 0,
  ...more,
});
const scene = {
  surface: { id: "quadratic", controls: [control("l1"), control("l2")], source: "a x^2+y^2", letters: "a:1" },
  runs: [
    { method: "gd", controls: [control("eta", { auto: true })] },
    { method: "anneal", controls: [control("schedule"), control("rate", { follows: "schedule" })] },
  ],
} as Scene;

describe("links", () => {
  test("a formula is encoded but for letters, digits, dots and hyphens", () => {
    expect(encode("(1-x)^2+0.5*y_1 θ!~'")).toBe("%281-x%29%5E2%2B0.5%2Ay%5F1%20%CE%B8%21%7E%27");
  });

  test("numbers have no plus sign", () => {
    expect([1e21, 1e-9, -0.5].map(formatValue)).toEqual(["1e21", "1e-9", "-0.5"]);
  });

  test("keys are replaced in place, and a plus stays a plus", () => {
    expect(withKeys("f=x+y&run=a&seed=1&run=b", { run: ["c"], seed: null, at: "2" })).toBe("f=x+y&run=c&at=2");
  });

  test("a setting is told from one whose name ends or starts alike", () => {
    expect(withSettings("m,beta1:1,local.eta:2,beta:3", { beta: 4, eta: 5 })).toBe(
      "m,beta1:1,local.eta:2,beta:4,eta:5",
    );
    expect(withSettings("gd,eta:1", { steps: null })).toBe("gd,eta:1");
  });

  test("splitting and joining lose nothing", () => {
    const whole = `${link}&at=0&view=0,1,0,1&pin=${encode(link)}`;
    const { experiment, screen } = split(whole);
    expect(experiment).toBe(link);
    expect(decodeURIComponent(screen.pin ?? "")).toBe(link);
    expect(join(experiment, screen)).toBe(whole);
  });
});

describe("edits", () => {
  const apply = (edit: Edit, to = link, chosen = "") => edit(to, chosen);

  test("a slider changes its own value alone", () => {
    expect(apply(setRunControl(0, scene.runs[0].controls, "eta", 0.2))).toBe(link.replace("eta:0.18", "eta:0.2"));
    expect(apply(setSurfaceControl(scene.surface, "l2", 3))).toBe(link.replace("l2:10", "l2:3"));
  });

  test("a formula's letters live in let, and may be Greek", () => {
    const typed = { ...scene.surface, id: "" };
    expect(apply(setSurfaceControl(typed, "α", 3), "f=x&let=%CE%B1:1,b:2")).toBe("f=x&let=%CE%B1:3,b:2");
  });

  test("a setting that follows another is dropped with its change", () => {
    expect(apply(setRunControl(1, scene.runs[1].controls, "schedule", "fast"))).toContain("run=anneal,schedule:fast&");
  });

  test("a default number of steps follows the settings, and the user's own stays", () => {
    const edit = setRunControl(0, [control("n"), control("steps", { auto: true })], "n", 43);
    const grid = "run=grid,n:10,steps:99";
    expect(apply(edit, grid, chosenIn(`v=1&${grid}`))).toBe("run=grid,n:43,steps:auto");
    expect(apply(edit, grid, chosenIn(grid))).toBe("run=grid,n:43,steps:99");
  });

  test("a new surface drops the defaults of the old one", () => {
    expect(apply(setSurface(scene, "beale"))).toBe(
      "v=1&surface=beale&run=gd,steps:auto&run=anneal,schedule:log,rate:0.9,steps:auto&seed=1",
    );
    expect(apply(setSurface(scene, "beale"), link, "steps=9&run=gd,eta:0.18")).toContain("&run=gd,eta:0.18&");
  });

  test("opening a surface as a formula keeps the rest", () => {
    expect(apply(asFormula(scene), "surface=quadratic&start=1,1")).toBe("start=1,1&f=a%20x%5E2%2By%5E2&let=a:1");
  });

  test("runs are added, switched and removed", () => {
    expect(apply(addRun("ga"), "run=gd&seed=1")).toBe("run=gd&run=ga,steps:auto&seed=1");
    expect(apply(setMethod(0, "ga"), "run=gd,eta:1&run=cg")).toBe("run=ga,steps:auto&run=cg");
    expect(apply(setMethod(0, "ga"), "steps=9&run=gd", "steps=9")).toBe("steps=9&run=ga");
    expect(apply(removeRun(0), "run=gd&run=gd,eta:1")).toBe("run=gd,eta:1");
  });

  test("the next seed stays exact, and wraps past the greatest", () => {
    expect(apply(nextSeed, "seed=9007199254740990")).toBe("seed=9007199254740991");
    expect(apply(nextSeed, "seed=9007199254740991")).toBe("seed=0");
  });

  test("only layers that differ from their default are named", () => {
    const [field, probes] = [
      { id: "field", label: "", off: true },
      { id: "probes", label: "" },
    ];
    const layers = switchLayer(switchLayer(undefined, field, true), probes, false);
    expect(layers).toBe("field,no-probes");
    expect([layerIsOn(layers, field), layerIsOn(layers, probes)]).toEqual([true, false]);
    expect(switchLayer(switchLayer(layers, field, false), probes, true)).toBe("");
  });
});
