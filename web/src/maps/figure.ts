// The picture of a sweep or of many seeds, with its chart.

import type { App } from "../app/app";
import { boot, t } from "../base/boot";
import { el, fill } from "../base/dom";
import { library } from "../base/libraries";
import { brief } from "../base/numbers";
import { symbol } from "../controls/widgets";
import type { Control, MapAxis, Scene } from "../protocol";
import { inTurn, setKeys } from "../state/edits";
import { focusOf } from "../state/state";
import { type CellSource, Cells } from "./cells";
import type { Drawn } from "./feed";
import { sweepSettings } from "./settings";
import { setSwept } from "./spec";

/** Short labels take a function, which cannot come as JSON. */
const labels = {
  nameMoveOverlap: false,
  axisLabel: { formatter: (value: number | string) => (typeof value === "number" ? brief(value) : value) },
};

/** How far along an axis a setting's present value lies. */
function shareOf({ edges: [low, high], log, values }: MapAxis, setting: Control | undefined): number {
  if (setting?.choices) return (values.indexOf(String(setting.value)) + 0.5) / values.length;
  const value = Number(setting?.value);
  return log ? Math.log(value / low) / Math.log(high / low) : (value - low) / (high - low);
}

export class Figure {
  private readonly cells = new Cells();
  private readonly ticks = el("div", { class: "map-ticks" });
  private readonly chartHost = el("div", { class: "map-chart", "aria-hidden": "true", hidden: !boot.libraries });
  private readonly frame = el(
    "div",
    { class: "map-frame" },
    this.cells.element,
    el("div", { class: "map-axes" }, this.chartHost),
  );
  readonly element = el("div", { class: "map-figure" }, this.frame, this.cells.readout);
  private readonly chart = boot.libraries ? this.loadChart() : null;

  constructor(private readonly app: App) {
    this.cells.element.append(this.ticks);
  }

  private async loadChart() {
    const chart = (await library("echarts")).init(this.chartHost, null, {
      width: 320,
      height: 240,
      // The style sheet enlarges it on the stage.
      devicePixelRatio: 2 * devicePixelRatio,
    });
    new ResizeObserver(() => {
      const { clientWidth: width, clientHeight: height } = this.chartHost;
      if (width > 0) chart.resize({ width, height });
    }).observe(this.chartHost);
    return chart;
  }

  show(drawn: Drawn): void {
    this.frame.dataset.kind = drawn.kind;
    this.frame.style.setProperty(
      "--margins",
      drawn.margins.map((margin) => `calc(${margin}px * var(--map-scale))`).join(" "),
    );
    this.cells.show(drawn.kind === "seeds" ? this.seeds(drawn) : this.sweep(drawn));
    const ticks = (drawn.ticks ?? []).map(({ share, label }, i, all) => {
      const tick = el("div", {}, el("span", { class: "map-tick" }, ...symbol(label)));
      tick.classList.toggle("crowded", share - (all[i - 1]?.share ?? 0) < 0.08);
      tick.style.left = `${100 * share}%`;
      return tick;
    });
    fill(this.ticks, ...ticks);
    const { fontFamily } = getComputedStyle(this.frame);
    this.chart?.then((chart) => {
      chart.setOption({ ...drawn.chart }, true);
      // Labels must not push the axes inwards, off the picture under them.
      chart.setOption({ textStyle: { fontFamily }, grid: { outerBoundsMode: "none" }, xAxis: labels, yAxis: labels });
    });
  }

  /** Rings the run that is on the plot. */
  mark({ x, y, image }: Drawn, scene: Scene, run: number): void {
    const settings = sweepSettings(scene, run);
    const along = (axis: MapAxis) =>
      shareOf(
        axis,
        settings.find(({ key }) => key === axis.key),
      );
    const [column, row] = [(scene.seed - 1) % image.width, Math.floor((scene.seed - 1) / image.width)];
    this.cells.mark(x ? [along(x), y ? 1 - along(y) : 1] : [(column + 0.5) / image.width, (row + 0.5) / image.height]);
  }

  private seeds({ image, made }: Drawn): CellSource {
    const seedAt = (column: number, row: number) => row * image.width + column + 1;
    const { experiment } = this.app;
    return {
      image,
      name: (column, row) => (seedAt(column, row) <= made ? t("seed {seed}", { seed: seedAt(column, row) }) : ""),
      open: (column, row) => experiment.edit(setKeys({ seed: String(seedAt(column, row)) }), { showPath: true }),
    };
  }

  private sweep({ image, x, y, spec }: Drawn): CellSource {
    const { store, experiment } = this.app;
    const valuesAt = (column: number, row: number) => [
      ...(x ? [{ key: x.key, value: x.values[column] }] : []),
      ...(y ? [{ key: y.key, value: y.values[image.height - 1 - row] }] : []),
    ];
    const nameOf = (key: string) => {
      const { scene } = store.state;
      return (
        (scene && sweepSettings(scene, focusOf(store.state)).find((setting) => setting.key === key)?.symbol) || key
      );
    };
    return {
      image,
      name: (column, row) =>
        valuesAt(column, row)
          .map(({ key, value }) => `${nameOf(key)} = ${value}`)
          .join(", "),
      open(column, row) {
        const { scene } = store.state;
        if (!scene) return;
        const edits = valuesAt(column, row).map(({ key, value }) => setSwept(scene, focusOf(store.state), key, value));
        experiment.edit(inTurn(...edits), { showPath: true, screen: { map: spec } });
      },
    };
  }
}
