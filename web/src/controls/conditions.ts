import type { App } from "../app/app";
import { t } from "../base/boot";
import { el, setText } from "../base/dom";
import type { Scene } from "../protocol";
import { coordinatesOf } from "../state/curve";
import { type Edit, setKeys, setNumbers, setSettings, setSteps } from "../state/edits";
import { formatValue } from "../state/link";
import { addConstraintsButton } from "./constraints";
import { chosenSliders } from "./field-list";
import { intervalBoxes, numberBox, problemsOf } from "./number-box";

interface Row {
  element: HTMLElement;
  show(scene: Scene): void;
}

function rowOf(caption: HTMLElement, inputs: HTMLElement[], problem: HTMLElement): HTMLElement {
  return el("div", {}, el("div", { class: "row" }, caption, ...inputs), problem);
}

function numberRow(
  { store, experiment }: App,
  label: string,
  name: string,
  read: (scene: Scene) => number,
  write: (value: number) => Edit,
): Row {
  const box = numberBox(store, label, name, (value, inputs) => experiment.edit(write(value), { inputs }));
  return { element: rowOf(el("span", {}, label), [box.input], box.problem), show: (scene) => box.show(read(scene)) };
}

function startRow({ store, experiment }: App): Row {
  const caption = el("span");
  const boxes = [0, 1].map((i) =>
    numberBox(store, "", `start.${i + 1}`, (value, inputs) =>
      experiment.edit(
        setNumbers("start", { [i]: value }, coordinatesOf(store.state.scene, store.state.scene?.start ?? [])),
        { inputs },
      ),
    ),
  );
  const inputs = boxes.map((box) => box.input);
  return {
    element: rowOf(caption, inputs, problemsOf(boxes)),
    show({ start, surface: { axes, curve } }) {
      const [x, y] = axes;
      setText(caption, curve ? t("Start, {axis}", { axis: x }) : t("Start ({x}, {y})", { x, y }));
      inputs[1].hidden = Boolean(curve);
      for (const [i, box] of boxes.entries()) {
        box.show(start[i]);
        box.input.ariaLabel = t("Start, {axis}", { axis: axes[i] });
      }
    },
  };
}

function domainRow({ store, experiment }: App, coordinate: number): Row {
  const caption = el("span");
  const first = 2 * coordinate;
  const boxes = intervalBoxes(
    store,
    [`domain.${first + 1}`, `domain.${first + 2}`],
    [],
    ([least, greatest], inputs) => {
      const edit = setNumbers(
        "domain",
        { [first]: least, [first + 1]: greatest },
        coordinatesOf(store.state.scene, store.state.scene?.surface.domain ?? []),
      );
      experiment.edit(edit, { inputs, screen: { view: undefined } });
    },
  );
  const element = rowOf(caption, boxes.inputs, boxes.problem);
  return {
    element,
    show({ surface }) {
      element.hidden = Boolean(surface.curve) && coordinate === 1;
      const axis = surface.axes[coordinate];
      setText(caption, t("Domain in {axis}", { axis }));
      boxes.show(surface.domain.slice(first, first + 2));
      boxes.inputs[0].ariaLabel = t("Least {axis}", { axis });
      boxes.inputs[1].ariaLabel = t("Greatest {axis}", { axis });
    },
  };
}

/** Turns the lasso on. Its slider, among the surface's, then takes over, and takes the focus. */
function lassoRow(app: App): Row {
  const write = (value: number) => setKeys({ lasso: value === 0 ? null : formatValue(value) });
  const { element, show } = numberRow(app, t("Lasso λ (0: none)"), "add-lasso", () => 0, write);
  function handOver(): void {
    const box = document.querySelector<HTMLElement>("[data-number=lasso]");
    // A phone keeps the surface's settings folded.
    box?.closest("details")?.toggleAttribute("open", true);
    box?.focus();
  }
  return {
    element,
    show(scene) {
      const hasSlider = scene.surface.controls.some(({ key }) => key === "lasso");
      if (hasSlider && element.contains(document.activeElement)) requestAnimationFrame(handOver);
      element.hidden = hasSlider;
      show(scene);
    },
  };
}

/** What all the runs share: the start, the domain, the budgets, the seed and the rules for stopping. */
export function conditionsSection(app: App): HTMLElement {
  const count = (label: string, key: "evals" | "seed") =>
    numberRow(
      app,
      label,
      key,
      (scene) => scene[key],
      (value) => setKeys({ [key]: formatValue(value) }),
    );
  const rule = (label: string, key: keyof Scene["stop"]) =>
    numberRow(
      app,
      label,
      `stop.${key}`,
      (scene) => scene.stop[key],
      (value) => setSettings("stop", { [key]: value }),
    );
  const problem = [
    startRow(app),
    domainRow(app, 0),
    domainRow(app, 1),
    numberRow(app, t("Most steps"), "steps", (scene) => Math.max(...scene.runs.map((run) => run.steps)), setSteps),
    count(t("Most evaluations (0: no limit)"), "evals"),
    count(t("Seed"), "seed"),
    lassoRow(app),
  ];
  const rules = [
    rule(t("Size of the gradient"), "grad"),
    rule(t("Change in cost"), "cost"),
    rule(t("Length of the move"), "move"),
  ];
  const element = el(
    "details",
    { class: "more conditions" },
    el("summary", { "data-more": "experiment" }, t("More: start, steps, seed, stopping")),
    ...problem.map((row) => row.element),
    addConstraintsButton(app),
    el("p", { class: "note" }, t("A local method stops when one of these falls below its value. 0 turns a rule off.")),
    ...rules.map((row) => row.element),
  );

  app.store.watch(
    (state) => [state.scene, state.screen.sliders],
    (state) => {
      element.hidden = chosenSliders(state) !== null;
      if (state.scene) for (const row of [...problem, ...rules]) row.show(state.scene);
    },
  );
  return element;
}
