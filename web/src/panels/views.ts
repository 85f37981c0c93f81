import type { App } from "../app/app";
import { t } from "../base/boot";
import { el, fill, setText } from "../base/dom";
import { arrange } from "../controls/field-list";
import { markKey } from "../controls/legend";
import { createPanelView } from "../plot/panel";
import type { Panel } from "../protocol";
import { stageOf } from "../state/stage";
import { boldness, focusOf, isDark, type State } from "../state/state";
import { mountCharts } from "./charts";
import { loadingNote, runHeading, watchTab } from "./common";
import { pointEditor } from "./points";
import { stageCaption } from "./stage";

/** Multiplies the type and the lines of a view on a large stage. */
const stageBoldness = 1.3;

function figure(app: App, id: string) {
  const { store } = app;
  const { element: caption, title } = stageCaption(app, `views:${id}`);
  const note = el("p", { class: "note" });
  const canvas = el("div", { class: "view" });
  const key = markKey();
  const points = id === "data" ? pointEditor(app) : undefined;
  const view = createPanelView(canvas, (pick) => store.set({ pick }), points?.drawn);
  return {
    element: el("figure", { "data-view": id }, caption, canvas, key.element, note, points?.element),
    show(panel: Panel, state: State, alone: boolean) {
      const [place, dark] = [focusOf(state), isDark(state)];
      setText(title, panel.title);
      setText(note, panel.note ?? "");
      key.show([state.scene?.runs[place].method, state.scene?.surface.id].join(), panel.marks ?? [], place, dark);
      const fills = stageOf(state) !== null;
      const larger = fills && alone && Math.min(innerWidth, innerHeight) > 600 ? stageBoldness : 1;
      canvas.hidden = panel.marks.length === 0;
      view.render(points?.steady(panel) ?? panel, {
        place,
        dark,
        lit: state.lit,
        boldness: larger * boldness(state),
        fills,
      });
    },
  };
}

/** The small plots that a method draws of its step, such as the data or the cost along a line, and then the charts. */
export function mountViews(app: App, host: HTMLElement): void {
  const figures = new Map<string, ReturnType<typeof figure>>();
  const [list, charts] = [el("div", { class: "figures" }), el("div")];
  const loading = loadingNote();
  const empty = el("p", { class: "note" }, t("This step has no views. Try stepping forward."));
  const item = el("input", {
    class: "number",
    type: "number",
    min: 1,
    "data-pick": true,
    oninput: () => app.store.set({ followed: item.validity.valid ? Number(item.value) : 0 }),
  });
  // Another run or method has other items.
  app.store.watch(
    (state) => [state.followed],
    ({ followed }) => {
      if (!followed && item.validity.valid) item.value = "";
    },
  );
  // The keyboard's way of pointing.
  const picker = el("label", { class: "row note" }, el("span", {}, t("Follow one by its number")), item);
  fill(
    host,
    runHeading(app, "views", (state) => state.detail?.k),
    loading,
    list,
    picker,
    empty,
    charts,
  );
  mountCharts(app, charts, "views");

  // In play the views keep the most room that they have needed, so that the charts under them hold still.
  new ResizeObserver(([{ contentRect }]) => {
    if (app.store.state.playing && !stageOf(app.store.state)) list.style.minHeight = `${contentRect.height}px`;
  }).observe(list);
  watchTab(
    app,
    "views",
    (state) => [state.playing, state.scene, state.screen],
    () => list.style.removeProperty("min-height"),
  );
  watchTab(
    app,
    "views",
    (state) => [state.detail, state.lit, state.screen, state.magnified],
    (state) => {
      const all = state.detail?.panels ?? [];
      const named = all.find(({ id }) => id === stageOf(state)?.id);
      const panels = named ? [named] : all;
      loading.hidden = state.detail !== null;
      const shown = panels.map(({ id }) => {
        const made = figures.get(id) ?? figure(app, id);
        figures.set(id, made);
        return made;
      });
      arrange(
        list,
        shown.map((made) => made.element),
      );
      picker.hidden = !state.detail?.marks.some((mark) => mark.pickable);
      empty.hidden = panels.length > 0 || !state.detail;
      for (const [i, made] of shown.entries()) made.show(panels[i], state, panels.length === 1);
    },
  );
}
