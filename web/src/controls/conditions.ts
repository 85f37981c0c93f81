import type { App } from "../app";
import { t } from "../boot";
import { type Child, el } from "../dom";
import { spellValue, valuesOf, withKeys, withSettings } from "../model/link";
import type { Scene } from "../wire";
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
      (value) => change({ [key]: spellValue(value) }),
    );

  const parts = (key: string, labels: string[], read: (scene: Scene) => number[]) =>
    labels.map((label, i) =>
      box(
        label,
        `${key}.${i + 1}`,
        (scene) => read(scene)[i],
        (value, scene) => change({ [key]: read(scene).with(i, value).map(spellValue).join() }),
      ),
    );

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
      change({ steps: spellValue(value), run });
    },
  );
  const domain = parts(
    "domain",
    [t("Least x"), t("Greatest x"), t("Least y"), t("Greatest y")],
    (scene) => scene.surface.domain,
  );
  const element = el(
    "details",
    { class: "more conditions" },
    el("summary", { "data-more": "experiment" }, t("More: start, steps, seed, stopping")),
    row(t("Start"), ...parts("start", [t("Start, x"), t("Start, y")], (scene) => scene.start)),
    row(t("Domain in x"), ...domain.slice(0, 2)),
    row(t("Domain in y"), ...domain.slice(2)),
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
      for (const { box, read } of boxes) if (state.scene) box.show(read(state.scene));
    },
  );
  return element;
}
