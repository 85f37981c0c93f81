import { el, fill, setText } from "../base/dom";
import { brief, powerOfTen } from "../base/numbers";
import type { Chart } from "../protocol";

export type ECharts = typeof import("../../libraries/echarts");

/** The parts of a chart's options that the page reads. The rest is for ECharts. */
type Option = { grid: { top: string; bottom: string }[]; yAxis: { logBase?: number } };

/** Short labels take a function, which cannot come as JSON. */
function formatters({ yAxis: { logBase } }: Option) {
  const plain = (value: number) => brief(value);
  const power = (value: number) =>
    Math.round(Math.log10(value)) % Math.round(Math.log10(logBase ?? 10)) === 0 ? powerOfTen(value) : "";
  return { xAxis: { axisLabel: { formatter: plain } }, yAxis: { axisLabel: { formatter: logBase ? power : plain } } };
}

function keyOf({ key = [] }: Chart): HTMLElement[] {
  return key.map(({ name, stroke: { width, type, color, opacity } }) => {
    const stroke = el("span", { class: "stroke" });
    Object.assign(stroke.style, { borderTop: `${Math.ceil(width)}px ${type} ${color}`, opacity });
    return el("li", {}, stroke, name);
  });
}

/** One of the server's charts. Its playhead is an element laid over it, so that playing costs no redraw. */
export function chartFigure(echarts: ECharts, id: string, onclick: (x: number) => void) {
  const [title, key, note] = [el("figcaption"), el("ul", { class: "key-list" }), el("p", { class: "note" })];
  const canvas = el("div", { role: "img" });
  const playhead = el("div", { class: "playhead", hidden: true });
  const element = el("figure", { "data-chart": id }, title, el("div", { class: "chart" }, canvas, playhead), key, note);
  let chart: ReturnType<ECharts["init"]> | undefined;
  let time = Number.NaN;

  function start() {
    const made = echarts.init(canvas);
    made.getZr().on("click", ({ offsetX, offsetY }) => {
      if (made.containPixel("grid", [offsetX, offsetY])) onclick(made.convertFromPixel({ xAxisIndex: 0 }, offsetX));
    });
    new ResizeObserver(() => {
      if (canvas.clientWidth === 0 || canvas.clientWidth === made.getWidth()) return;
      made.resize();
      follow(time);
    }).observe(canvas);
    return made;
  }

  /** The element must be in the page, so that it has a size. */
  function show(latest: Chart): void {
    const option = latest.option as Option;
    setText(title, latest.title);
    setText(note, latest.note ?? "");
    fill(key, ...keyOf(latest));
    canvas.ariaLabel = latest.title;
    chart ??= start();
    chart.setOption(option as Parameters<typeof chart.setOption>[0], { notMerge: true, lazyUpdate: true });
    chart.setOption({ textStyle: { fontFamily: getComputedStyle(note).fontFamily }, ...formatters(option) });
    playhead.style.inset = `${option.grid[0].top}px auto ${option.grid[0].bottom}px 0`;
    follow(time);
  }

  function follow(now: number): void {
    time = now;
    if (!chart) return;
    const x = chart.convertToPixel({ xAxisIndex: 0 }, time);
    playhead.hidden = !chart.containPixel("grid", [x, chart.getHeight() / 2]);
    playhead.style.transform = `translateX(${x}px)`;
  }

  return { element, show, follow };
}
