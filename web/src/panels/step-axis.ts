import type { App } from "../app/app";
import { t } from "../base/boot";
import { el, setText } from "../base/dom";
import { intervalBoxes } from "../controls/number-box";
import { checkbox } from "../controls/widgets";
import { stageOf } from "../state/stage";
import { clockOf, endTime, type State } from "../state/state";
import { watchTab } from "./common";

/** The largest end that a link's `span` takes. */
const latest = 1e12;

/** Shows the steps between two values, widened to whole numbers. With none, it shows them all. */
export function zoomSteps(app: App, ends?: number[]): void {
  const within = (value: number) => Math.max(0, Math.min(value, latest - 1));
  const from = ends && within(Math.floor(Math.min(...ends)));
  const span = ends && `${from},${Math.max(Number(from) + 1, within(Math.ceil(Math.max(...ends))))}`;
  app.experiment.gesture();
  app.show({ span });
}

/** The range and the scale of the charts' horizontal axis. Beside the plot they show only once they are in use. */
export function stepAxisControls(app: App, tab: string): HTMLElement {
  const names = [`${tab}.span.from`, `${tab}.span.to`];
  const span = intervalBoxes(app.store, names, [t("First on the axis"), t("Last on the axis")], (ends) =>
    zoomSteps(app, ends),
  );
  const unit = el("span");
  const all = el(
    "button",
    { class: "link", "data-action": "whole-span", onclick: () => zoomSteps(app) },
    t("Show all"),
  );
  const hint = el("span", { class: "drag-hint" }, t("Drag across the chart to zoom."));
  const log = checkbox(t("log axis"), "xscale", (on) => {
    app.experiment.gesture();
    app.show({ xscale: on ? "log" : undefined });
  });
  const [from, to] = span.inputs;
  const element = el("div", { class: "step-axis" }, unit, from, "–", to, log.element, all, hint, span.problem);

  function show(state: State): void {
    const { screen } = state;
    log.input.checked = screen.xscale === "log";
    element.hidden = !(stageOf(state) || screen.span || log.input.checked);
    all.hidden = !screen.span;
    hint.hidden = !all.hidden;
    setText(unit, clockOf(state) === "evals" ? t("evaluations") : t("steps"));
    span.show(screen.span?.split(",").map(Number) ?? [Number(log.input.checked), Math.max(1, endTime(state))]);
  }
  watchTab(app, tab, (state) => [state.screen, endTime(state)], show);
  return element;
}
