import type { App } from "../app/app";
import { boot, t } from "../base/boot";
import { el, fill, setText } from "../base/dom";
import { library } from "../base/libraries";
import { arrange } from "../controls/field-list";
import { checkbox } from "../controls/widgets";
import type { Charts } from "../protocol";
import { join } from "../state/link";
import { stageOf } from "../state/stage";
import { focusOf, isDark, isSettled, type State, timeNow } from "../state/state";
import { chartFigure } from "./chart";
import { loadingNote, noLibrariesNote, watchTab } from "./common";
import { recoloured } from "./recolour";
import { putOnStage } from "./stage";
import { stepAxisControls } from "./step-axis";

/** The cost of every run, and the readings of the run in focus. The server makes the charts' options. */
export async function mountCharts(app: App, host: HTMLElement, tab = "chart"): Promise<void> {
  const bare = noLibrariesNote();
  if (bare) return fill(host, bare);
  const echarts = await library("echarts");
  const figures = new Map<string, ReturnType<typeof chartFigure>>();
  let shown: ReturnType<typeof chartFigure>[] = [];
  const list = el("div", { class: "figures" });
  const loading = loadingNote();
  const others = el("div", { class: "other-figures" });
  const problem = el("p", { class: "problem" });
  const log = checkbox(t("log scale"), "scale", (on) => app.show({ scale: on ? undefined : "linear" }));
  log.element.classList.add("scale");
  host.classList.add("charts");
  fill(host, log.element, loading, list, stepAxisControls(app, tab), others, problem);

  function show(reply: Charts): void {
    const { light, dark } = boot.style;
    const { charts: all } = isDark(app.store.state) ? recoloured(reply, light, dark) : reply;
    const stage = stageOf(app.store.state);
    const charts = stage ? [all.find(({ id }) => id === stage.id) ?? all[0]] : all;
    fill(
      others,
      ...all.map(
        (chart) =>
          !charts.includes(chart) &&
          el("button", { class: "link", onclick: () => putOnStage(app, `chart:${chart.id}`) }, chart.title),
      ),
    );
    shown = charts.map(({ id }) => {
      const made = figures.get(id) ?? chartFigure(app, echarts, id);
      figures.set(id, made);
      return made;
    });
    arrange(
      list,
      shown.map((made) => made.element),
    );
    for (const [i, made] of shown.entries()) {
      made.show(charts[i]);
      made.follow(timeNow(app.store.state));
    }
    host.classList.toggle("stale", !answer);
  }

  function question(state: State): string {
    const { by, scale, span, xscale } = state.screen;
    return join(state.drawn, { by, scale, span, xscale, focus: String(focusOf(state) + 1) });
  }

  let typeSize = 0;
  let asked = "";
  let answer: Charts | null = null;
  /** What is on show, which may be stale. */
  let latest: Charts | null = null;

  let backdropAtEdit: State["backdrop"] = null;
  /** A site's engine has one thread, and the charts' search for the least cost would double the wait for new contours. */
  const contoursGoFirst = (state: State) =>
    boot.host !== "server" && state.backdrop === backdropAtEdit && app.requests.awaits("backdrop");

  function update(state: State): void {
    if (!isSettled(state)) backdropAtEdit = state.backdrop;
    // On the stage, the views are shown without the charts.
    if (tab !== "chart" && stageOf(state)) return;
    log.input.checked = state.screen.scale !== "linear";
    // Measuring costs a layout, which a drag cannot afford.
    if (isSettled(state)) typeSize = Math.round(0.86 * Number.parseFloat(getComputedStyle(host).fontSize));
    const request = { type: "charts", link: question(state), typeSize } as const;
    const current = asked === JSON.stringify(request);
    host.classList.toggle("stale", !isSettled(state) || !current || !answer);
    if (current) return;
    [asked, answer] = ["", null];
    if (!isSettled(state) || contoursGoFirst(state)) {
      app.requests.cancel(`charts-${tab}`);
      return;
    }
    asked = JSON.stringify(request);
    app.requests.ask(`charts-${tab}`, request, ({ header }) => {
      loading.remove();
      setText(problem, header.type === "error" ? header.message : "");
      if (header.type !== "charts") return;
      answer = latest = header;
      show(header);
    });
  }

  watchTab(
    app,
    tab,
    (state) => [isSettled(state), question(state), state.magnified, stageOf(state) === null, contoursGoFirst(state)],
    update,
  );
  watchTab(
    app,
    tab,
    (state) => [isDark(state), state.screen.stage],
    (state) => latest && (tab === "chart" || !stageOf(state)) && show(latest),
  );
  watchTab(
    app,
    tab,
    (state) => [isSettled(state) && timeNow(state)],
    (state) => {
      if (isSettled(state)) for (const made of shown) made.follow(timeNow(state));
    },
  );
}
