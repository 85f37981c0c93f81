import { el, fill, setText } from "../dom";
import { brief, powerOfTen } from "../model/numbers";
import type { Charts } from "../wire";

export type ECharts = typeof import("../../libraries/echarts");

/** The parts of the server's options that the page reads. */
interface Option {
  legend?: { show?: boolean };
  xAxis: Axis[];
  yAxis: Axis[];
  series: { name: string; lineStyle: { color: string; type?: string } }[];
}

interface Axis {
  type: string;
  min?: number;
  max?: number;
  axisLabel?: object;
}

/** Gives an axis short labels, which takes a function and so cannot come as JSON. */
function labelled(axis: Axis, fontSize: number): object {
  const axisLabel = { ...axis.axisLabel, fontSize, formatter: (value: number) => brief(value) };
  if (axis.type !== "log") return { ...axis, axisLabel, nameTextStyle: { fontSize } };
  // ECharts marks every decade or every tenth. A larger base gives the strides between.
  const decades = Math.log10(axis.max ?? 1) - Math.log10(axis.min ?? 1);
  const stride = Math.max(1, Math.ceil(decades / 5));
  const formatter = (value: number) => (Math.round(Math.log10(value)) % stride === 0 ? powerOfTen(value) : "");
  return {
    ...axis,
    logBase: 10 ** stride,
    splitNumber: 5,
    axisLabel: { ...axisLabel, formatter },
    nameTextStyle: { fontSize },
  };
}

/** The legend is text under the chart, where it can wrap. */
function keyOf({ legend, series }: Option): HTMLElement[] {
  return (legend?.show ? series : []).map(({ name, lineStyle }) => {
    const stroke = el("span", { class: "stroke" });
    stroke.style.borderTop = `2px ${lineStyle.type ?? "solid"} ${lineStyle.color}`;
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
  let shown: Charts["charts"][number];
  let time = Number.NaN;

  function start() {
    const made = echarts.init(canvas);
    made.getZr().on("click", ({ offsetX, offsetY }) => {
      if (made.containPixel("grid", [offsetX, offsetY])) onclick(made.convertFromPixel({ xAxisIndex: 0 }, offsetX));
    });
    new ResizeObserver(() => {
      if (canvas.clientWidth === 0 || canvas.clientWidth === made.getWidth()) return;
      made.resize();
      show(shown);
    }).observe(canvas);
    return made;
  }

  /** The element must be in the page, so that it has a size. */
  function show(latest: Charts["charts"][number]): void {
    shown = latest;
    const option = latest.option as Option;
    setText(title, latest.title);
    setText(note, latest.note ?? "");
    fill(key, ...keyOf(option));
    canvas.ariaLabel = latest.title;
    const { fontSize, fontFamily } = getComputedStyle(note);
    const size = Math.round(0.92 * Number.parseFloat(fontSize));
    const [top, bottom] = [2.3 * size, 3.4 * size];
    chart ??= start();
    const fitted = {
      textStyle: { fontFamily },
      legend: { show: false },
      grid: { left: 4.2 * size, right: 1.5 * size, top, bottom },
      xAxis: option.xAxis.map((axis) => ({ ...labelled(axis, size), nameGap: 2 * size })),
      yAxis: option.yAxis.map((axis) => labelled(axis, size)),
    };
    chart.setOption({ ...option, ...fitted } as Parameters<typeof chart.setOption>[0], true);
    playhead.style.inset = `${top}px auto ${bottom}px 0`;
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
