import type { App } from "../app/app";
import { boot, t } from "../base/boot";
import { el, fill, setText } from "../base/dom";
import { noLibrariesNote, runHeading } from "../panels/common";
import type { MapKind, Scene } from "../protocol";
import { focusOf, type State } from "../state/state";
import type { Store } from "../state/store";
import { sweepControls } from "./axes";
import type { MapState } from "./feed";
import { Figure } from "./figure";
import { keyOf } from "./key";
import { firstSweep, sweepSettings } from "./settings";
import { kindOf } from "./spec";

const kinds: { id: MapKind; label: string; about: string }[] = [
  {
    id: "basins",
    label: t("Basins"),
    about: t("Where does each start lead? Click the plot to open a run, and zoom in on a border."),
  },
  { id: "sweep", label: t("Sweep"), about: t("Which settings work? One run for each value of one or two of them.") },
  { id: "seeds", label: t("Many seeds"), about: t("Was that just luck? The same run with other random numbers.") },
];

function chooser(app: App): HTMLElement {
  const buttons = kinds.map(({ id, label }) => {
    const toggle = () => {
      const { state } = app.store;
      const spec = id === "sweep" && state.scene ? firstSweep(state.scene, focusOf(state)) : id;
      app.experiment.gesture();
      app.show({ map: kindOf(state.screen.map) === id ? undefined : spec, panel: "map" });
    };
    return el("button", { type: "button", "data-map": id, onclick: toggle }, label);
  });
  app.store.watch(
    (state) => [kindOf(state.screen.map)],
    (state) => {
      for (const button of buttons) button.ariaPressed = String(button.dataset.map === kindOf(state.screen.map));
    },
  );
  return el("div", { class: "map-kinds", role: "group", "aria-label": t("Kind of map") }, ...buttons);
}

export function mountPanel(app: App, maps: Store<MapState>, host: HTMLElement): void {
  const figure = new Figure(app);
  const guide = el(
    "dl",
    { class: "map-guide" },
    ...kinds.flatMap(({ label, about }) => [el("dt", {}, label), el("dd", {}, about)]),
  );
  const bar = el("progress", { "aria-label": t("Runs made") });
  const note = el("p", { class: "note" });
  const count = el("p", { class: "note", role: "status" });
  const controls = sweepControls(app);
  const key = el("div", { class: "map-key" });
  const panel = el(
    "div",
    { class: "map" },
    chooser(app),
    bar,
    guide,
    figure.element,
    note,
    key,
    controls.element,
    count,
    noLibrariesNote(),
  );
  fill(
    host,
    runHeading(app, "map", () => undefined),
    panel,
  );

  maps.watch(
    ({ drawn }) => [drawn],
    ({ drawn }) => {
      figure.element.hidden = !drawn || drawn.kind === "basins";
      if (drawn && !figure.element.hidden) figure.show(drawn);
      fill(key, ...(drawn ? keyOf(drawn) : []));
      setText(note, drawn?.kind === "basins" ? kinds[0].about : (drawn?.note ?? ""));
    },
  );

  function showProgress(): void {
    const { drawn, progress, inputError } = maps.state;
    bar.value = progress ?? 0;
    panel.dataset.state = inputError ? "refused" : progress === null ? "done" : "working";
    const made = drawn && progress === null ? t("Runs made: {n}", { n: drawn.made.toLocaleString(boot.lang) }) : "";
    count.classList.toggle("problem", Boolean(inputError));
    setText(count, inputError || made);
  }
  maps.watch(({ drawn, progress, inputError }) => [drawn, progress, inputError], showProgress);

  function showSettings(state: State, scene: Scene): void {
    const { drawn } = maps.state;
    guide.hidden = Boolean(state.screen.map);
    if (drawn) figure.mark(drawn, scene, focusOf(state));
    controls.element.hidden = kindOf(state.screen.map) !== "sweep";
    if (!controls.element.hidden) controls.show(sweepSettings(scene, focusOf(state)), drawn);
  }
  const update = () => app.store.state.scene && showSettings(app.store.state, app.store.state.scene);
  maps.watch(({ drawn }) => [drawn], update);
  app.store.watch((state) => [state.scene, state.screen.map, focusOf(state)], update);
}
