import type { App } from "../app";
import { t } from "../boot";
import { arrange } from "../controls/field-list";
import { checkbox } from "../controls/widgets";
import { el, fill, setText } from "../dom";
import { library } from "../libraries";
import { join } from "../model/link";
import { focusOf, isDark, isSettled, type State, timeNow } from "../model/state";
import type { Charts } from "../wire";
import { bareNote, watchTab } from "./common";

type ECharts = typeof import("../../libraries/echarts");

/** One chart. Its playhead is an element laid over it, so that playing costs no redraw. */
function figure({ store, player }: App, echarts: ECharts, id: string) {
  const [title, note] = [el("figcaption"), el("p", { class: "note" })];
  const canvas = el("div", { role: "img" });
  const playhead = el("div", { class: "playhead" });
  const element = el("figure", { "data-chart": id }, title, el("div", { class: "chart" }, canvas, playhead), note);
  let chart: ReturnType<ECharts["init"]> | undefined;

  function start() {
    const made = echarts.init(canvas);
    made.getZr().on("click", ({ offsetX, offsetY }) => {
      if (made.containPixel("grid", [offsetX, offsetY])) player.seek(made.convertFromPixel({ xAxisIndex: 0 }, offsetX));
    });
    new ResizeObserver(() => {
      if (canvas.clientWidth === 0 || canvas.clientWidth === made.getWidth()) return;
      made.resize();
      follow(store.state);
    }).observe(canvas);
    return made;
  }

  function show(latest: Charts["charts"][number]): void {
    setText(title, latest.title);
    setText(note, latest.note ?? "");
    canvas.ariaLabel = latest.title;
    chart ??= start();
    chart.setOption(latest.option as Parameters<typeof chart.setOption>[0], true);
    const down = Array.from({ length: chart.getHeight() }, (_, y) => y);
    const inside = down.filter((y) => chart?.containPixel("grid", [chart.getWidth() / 2, y]));
    playhead.style.top = `${inside[0]}px`;
    playhead.style.height = `${inside.length}px`;
    follow(store.state);
  }

  function follow(state: State): void {
    if (!chart) return;
    const x = chart.convertToPixel({ xAxisIndex: 0 }, timeNow(state));
    playhead.hidden = !chart.containPixel("grid", [x, Number.parseFloat(playhead.style.top) + 1]);
    playhead.style.transform = `translateX(${x}px)`;
  }

  return { element, show, follow };
}

/** The cost of every run, and the readings of the run in focus. The server makes the charts' options. */
export async function mount(app: App, host: HTMLElement): Promise<void> {
  const bare = bareNote();
  if (bare) return fill(host, bare);
  const echarts = await library("echarts");
  const figures = new Map<string, ReturnType<typeof figure>>();
  let shown: ReturnType<typeof figure>[] = [];
  const list = el("div");
  const problem = el("p", { class: "problem" });
  const log = checkbox(t("log scale"), "scale", (on) => app.show({ scale: on ? undefined : "linear" }));
  log.element.classList.add("scale");
  fill(host, log.element, list, problem);

  function show({ charts }: Charts): void {
    shown = charts.map(({ id }) => {
      const made = figures.get(id) ?? figure(app, echarts, id);
      figures.set(id, made);
      return made;
    });
    arrange(
      list,
      shown.map((made) => made.element),
    );
    for (const [i, made] of shown.entries()) made.show(charts[i]);
    host.classList.remove("stale");
  }

  function question(state: State): string {
    const { by, scale } = state.screen;
    return join(state.drawn, { by, scale, focus: String(focusOf(state) + 1) });
  }

  watchTab(
    app,
    "chart",
    (state) => [isSettled(state) && question(state), isDark(state)],
    (state) => {
      log.input.checked = state.screen.scale !== "linear";
      if (!isSettled(state)) {
        host.classList.add("stale");
        return app.socket.cancel("charts");
      }
      app.socket.ask("charts", { type: "charts", link: question(state), dark: isDark(state) }, ({ header }) => {
        setText(problem, header.type === "error" ? header.message : "");
        if (header.type === "charts") show(header);
      });
    },
  );
  watchTab(
    app,
    "chart",
    (state) => [isSettled(state) && timeNow(state)],
    (state) => {
      if (isSettled(state)) for (const made of shown) made.follow(state);
    },
  );
}
