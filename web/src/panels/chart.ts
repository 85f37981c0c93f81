import type { App } from "../app/app";
import { el, fill, setText } from "../base/dom";
import { brief, powerOfTen } from "../base/numbers";
import { slack } from "../plot/gestures";
import type { Chart } from "../protocol";
import { stageCaption } from "./stage";
import { zoomSteps } from "./step-axis";

export type ECharts = typeof import("../../libraries/echarts");

/** The parts of a chart's options that the page reads. The rest is for ECharts. */
type Option = { grid: { top: string; bottom: string }[]; xAxis: { max: number }; yAxis: { logBase?: number } };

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
export function chartFigure(app: App, echarts: ECharts, id: string) {
  const { element: caption, title } = stageCaption(app, `chart:${id}`);
  const [key, note] = [el("ul", { class: "key-list" }), el("p", { class: "note" })];
  const canvas = el("div", { role: "img" });
  const playhead = el("div", { class: "playhead", hidden: true });
  const selection = el("div", { class: "selection", hidden: true });
  const frame = el("div", { class: "chart" }, canvas, playhead, selection);
  const element = el("figure", { "data-chart": id }, caption, frame, key, note);
  let chart: ReturnType<ECharts["init"]> | undefined;
  let time = Number.NaN;
  let lastStep = 0;

  function start() {
    const made = echarts.init(canvas);
    watchPointer(made);
    new ResizeObserver(() => {
      if (
        canvas.clientWidth === 0 ||
        (canvas.clientWidth === made.getWidth() && canvas.clientHeight === made.getHeight())
      )
        return;
      made.resize();
      follow(time);
    }).observe(canvas);
    return made;
  }

  /** A click moves the playhead, a drag zooms to the steps that it crosses, and a double click shows them all. */
  function watchPointer(made: NonNullable<typeof chart>): void {
    let pressed: number | null = null;
    const across = (event: PointerEvent) => event.clientX - frame.getBoundingClientRect().left;
    const stepAt = (x: number) => made.convertFromPixel({ xAxisIndex: 0 }, x);
    frame.addEventListener("pointerdown", (event) => {
      if (event.button !== 0 || !made.containPixel("grid", [across(event), made.getHeight() / 2])) return;
      pressed = across(event);
      frame.setPointerCapture(event.pointerId);
    });
    frame.addEventListener("pointermove", (event) => {
      if (pressed === null) return;
      const [left, width] = [Math.min(pressed, across(event)), Math.abs(across(event) - pressed)];
      selection.hidden = width < 2 * slack;
      Object.assign(selection.style, { left: `${left}px`, width: `${width}px` });
    });
    frame.addEventListener("pointerup", (event) => {
      if (pressed === null) return;
      if (selection.hidden) app.player.seek(stepAt(pressed));
      else zoomSteps(app, [stepAt(pressed), Math.min(stepAt(across(event)), lastStep)]);
    });
    frame.addEventListener("lostpointercapture", () => {
      pressed = null;
      selection.hidden = true;
    });
    frame.addEventListener("dblclick", () => app.store.state.screen.span && zoomSteps(app));
  }

  /** The element must be in the page, so that it has a size. */
  function show(latest: Chart): void {
    const option = latest.option as Option;
    lastStep = option.xAxis.max;
    setText(title, latest.title);
    setText(note, latest.note ?? "");
    fill(key, ...keyOf(latest));
    canvas.ariaLabel = latest.title;
    chart ??= start();
    chart.setOption(option as Parameters<typeof chart.setOption>[0], { notMerge: true, lazyUpdate: true });
    chart.setOption({ textStyle: { fontFamily: getComputedStyle(note).fontFamily }, ...formatters(option) });
    playhead.style.inset = `${option.grid[0].top}px auto ${option.grid[0].bottom}px 0`;
    selection.style.insetBlock = `${option.grid[0].top}px ${option.grid[0].bottom}px`;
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
