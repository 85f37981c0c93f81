import type { App } from "../app/app";
import { t } from "../base/boot";
import { type Child, el, setText } from "../base/dom";
import type { Scene } from "../protocol";
import { formatValue, valuesOf, withKeys, withSettings } from "../state/link";
import { chosenSliders } from "./field-list";
import { type NumberBox, numberBox } from "./number-box";

/** What all the runs share: the start, the domain, the budgets, the seed and the rules for stopping. */
export function conditionsSection({ store, experiment }: App): HTMLElement {
  const boxes: { box: NumberBox; read(scene: Scene): number }[] = [];
  const change = (keys: Record<string, string | string[]>) =>
    experiment.edit(withKeys(store.state.link, keys), { screen: "domain" in keys ? { view: undefined } : {} });

  function box(
    label: string,
    name: string,
    read: (scene: Scene) => number,
    write: (value: number, scene: Scene) => void,
  ) {
    const made = numberBox(label, name, (value) => store.state.scene && write(value, store.state.scene));
    boxes.push({ box: made, read });
    return made.input;
  }

  const row = (label: string, ...inputs: Child[]) => el("div", { class: "row" }, el("span", {}, label), ...inputs);

  const single = (label: string, key: "evals" | "seed") =>
    box(
      label,
      key,
      (scene) => scene[key],
      (value) => change({ [key]: formatValue(value) }),
    );

  /** Words that name a coordinate are set again when the surface calls it something else. */
  const naming: ((axes: string[]) => void)[] = [];

  const parts = (key: string, labels: ((axes: string[]) => string)[], read: (scene: Scene) => number[]) =>
    labels.map((label, i) => {
      const input = box(
        "",
        `${key}.${i + 1}`,
        (scene) => read(scene)[i],
        (value, scene) => change({ [key]: read(scene).with(i, value).map(formatValue).join() }),
      );
      naming.push((axes) => input.setAttribute("aria-label", label(axes)));
      return input;
    });

  function namedRow(label: (axes: string[]) => string, inputs: Child[]): HTMLElement {
    const element = row("", ...inputs);
    naming.push((axes) => setText(element.children[0], label(axes)));
    return element;
  }

  const rule = (label: string, key: keyof Scene["stop"]) =>
    row(
      label,
      box(
        label,
        `stop.${key}`,
        (scene) => scene.stop[key],
        (value, scene) => change({ stop: withSettings("", { ...scene.stop, [key]: value }) }),
      ),
    );

  // A run's own number of steps would hide the one typed here, so it goes.
  const steps = box(
    t("Most steps"),
    "steps",
    (scene) => Math.max(...scene.runs.map((run) => run.steps)),
    (value) => {
      const run = valuesOf(store.state.link, "run").map((list) => withSettings(list, { steps: null }));
      change({ steps: formatValue(value), run });
    },
  );
  const start = parts(
    "start",
    [0, 1].map((i) => (axes) => t("Start, {axis}", { axis: axes[i] })),
    (scene) => scene.start,
  );
  const domain = parts(
    "domain",
    [0, 1].flatMap((i) => [
      (axes) => t("Least {axis}", { axis: axes[i] }),
      (axes) => t("Greatest {axis}", { axis: axes[i] }),
    ]),
    (scene) => scene.surface.domain,
  );
  const element = el(
    "details",
    { class: "more conditions" },
    el("summary", { "data-more": "experiment" }, t("More: start, steps, seed, stopping")),
    namedRow(([x, y]) => t("Start ({x}, {y})", { x, y }), start),
    ...[0, 1].map((i) => namedRow((axes) => t("Domain in {axis}", { axis: axes[i] }), domain.slice(2 * i, 2 * i + 2))),
    row(t("Most steps"), steps),
    row(t("Most evaluations (0: no limit)"), single(t("Most evaluations (0: no limit)"), "evals")),
    row(t("Seed"), single(t("Seed"), "seed")),
    el("p", { class: "note" }, t("A local method stops when one of these falls below its value. 0 turns a rule off.")),
    rule(t("Size of the gradient"), "grad"),
    rule(t("Change in cost"), "cost"),
    rule(t("Length of the move"), "move"),
  );

  store.watch(
    (state) => [state.scene, state.screen.sliders],
    (state) => {
      element.hidden = chosenSliders(state) !== null;
      if (!state.scene) return;
      for (const { box, read } of boxes) box.show(read(state.scene));
      for (const name of naming) name(state.scene.surface.axes);
    },
  );
  return element;
}
