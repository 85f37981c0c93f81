import type { App } from "../app/app";
import { t } from "../base/boot";
import { el, fill, setText } from "../base/dom";
import { library } from "../base/libraries";
import { arrange } from "../controls/field-list";
import { checkbox } from "../controls/widgets";
import type { Charts } from "../protocol";
import { join } from "../state/link";
import { focusOf, isDark, isSettled, type State, timeNow } from "../state/state";
import { chartFigure } from "./chart";
import { noLibrariesNote, watchTab } from "./common";

/** The cost of every run, and the readings of the run in focus. The server makes the charts' options. */
export async function mountCharts(app: App, host: HTMLElement, tab = "chart"): Promise<void> {
  const bare = noLibrariesNote();
  if (bare) return fill(host, bare);
  const echarts = await library("echarts");
  const figures = new Map<string, ReturnType<typeof chartFigure>>();
  let shown: ReturnType<typeof chartFigure>[] = [];
  const list = el("div");
  const problem = el("p", { class: "problem" });
  const log = checkbox(t("log scale"), "scale", (on) => app.show({ scale: on ? undefined : "linear" }));
  log.element.classList.add("scale");
  host.classList.add("charts");
  fill(host, log.element, list, problem);

  function show({ charts }: Charts): void {
    shown = charts.map(({ id }) => {
      const made = figures.get(id) ?? chartFigure(echarts, id, (time) => app.player.seek(time));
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
    host.classList.remove("stale");
  }

  function question(state: State): string {
    const { by, scale } = state.screen;
    return join(state.drawn, { by, scale, focus: String(focusOf(state) + 1) });
  }

  watchTab(
    app,
    tab,
    (state) => [isSettled(state) && question(state), isDark(state), state.magnified],
    (state) => {
      log.input.checked = state.screen.scale !== "linear";
      if (!isSettled(state)) {
        host.classList.add("stale");
        return app.requests.cancel("charts");
      }
      const typeSize = Math.round(0.86 * Number.parseFloat(getComputedStyle(host).fontSize));
      app.requests.ask(
        "charts",
        { type: "charts", link: question(state), dark: isDark(state), typeSize },
        ({ header }) => {
          setText(problem, header.type === "error" ? header.message : "");
          if (header.type === "charts") show(header);
        },
      );
    },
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
