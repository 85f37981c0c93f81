import { expect, test } from "vitest";
import { recoloured } from "./recolour";

test("a chart's colours change with the theme, and its words do not", () => {
  const [light, dark] = ["1", "2"].map((shade) => ({ runs: [`#a${shade}`], colours: { grey: `#b${shade}` } }));
  const chart = { name: "#a1", series: [{ lineStyle: { color: "#a1" } }], axis: { color: "#b1" } };
  expect(recoloured(chart, light, dark)).toEqual({
    name: "#a1",
    series: [{ lineStyle: { color: "#a2" } }],
    axis: { color: "#b2" },
  });
});
