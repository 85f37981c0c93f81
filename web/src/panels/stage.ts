import type { App } from "../app/app";
import { t } from "../base/boot";
import { el, slot } from "../base/dom";
import { icon, iconButton, singleClick } from "../controls/widgets";
import { stageOf } from "../state/stage";

/** Puts a picture on the stage, by its value of the link's `stage`. With none, the plot returns. */
export function putOnStage(app: App, stage?: string): void {
  const { state } = app.store;
  // The tab that leaves the stage stays open, unless that would hide the controls.
  const panel = stage || state.narrow ? state.screen.panel : (state.screen.panel ?? stageOf(state)?.tab);
  const wouldReturn = stageOf({ ...state, screen: { ...state.screen, panel, stage: undefined } });
  app.experiment.gesture();
  app.show({ panel, stage: stage ?? (wouldReturn ? "plot" : undefined) });
}

/** A figure's title, as a button that puts the figure on the stage. */
export function stageCaption(app: App, stage: string): { element: HTMLElement; title: HTMLElement } {
  const title = el("span");
  const onclick = singleClick(() => putOnStage(app, stage));
  const attributes = { class: "quiet", title: t("Swap with the plot"), "data-enlarge": stage, onclick };
  return { element: el("figcaption", {}, el("button", attributes, title, icon("enlarge"))), title };
}

/** Swaps the panel and the plot while the link puts another picture on the stage. */
export function mountStage(app: App, panels: HTMLElement): void {
  const plotParts = ["plot", "plot-tools"].map(slot);
  const [legend, area] = [slot("legend"), slot("plot").parentElement as HTMLElement];
  const back = iconButton(
    "enlarge",
    t("Make the plot large again"),
    "stage-plot",
    singleClick(() => putOnStage(app)),
  );
  const smallArea = el("div", { class: "plot-area" }, back);
  const aside = el("section", { class: "side-plot", "aria-label": t("Plot"), hidden: true }, smallArea);
  panels.after(aside);

  app.store.watch(
    (state) => [stageOf(state)?.tab],
    (state) => {
      const tab = stageOf(state)?.tab;
      if (tab) document.documentElement.dataset.stage = tab;
      else delete document.documentElement.dataset.stage;
      if (aside.hidden === !tab) return;
      // An element that is moved loses the focus.
      const focused = document.activeElement as HTMLElement | null;
      aside.hidden = !tab;
      (tab ? smallArea : area).prepend(...plotParts);
      if (tab) {
        area.prepend(panels);
        aside.append(legend);
      } else {
        aside.before(panels);
        area.after(legend);
      }
      focused?.focus({ preventScroll: true });
    },
  );
}
