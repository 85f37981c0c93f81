import type { App } from "../app/app";
import { boot, t } from "../base/boot";
import { el, setText } from "../base/dom";
import { shrinkToFit, typesetter } from "../base/tex";
import type { Scene, SceneRun } from "../protocol";
import type { Edit } from "../state/edits";
import { valuesOf } from "../state/link";
import { named, type Rule, rulesOf, runRule, setRule } from "../state/rules";
import type { State } from "../state/state";
import { textEditor } from "./text-editor";

/** The menu's entries for rules to start from begin with this. No method's id does. */
const examplePrefix = "+rule:";

/** The rules of the link, and those that were typed earlier and have left it. */
const knownRules = ({ link, chosen }: State) => {
  const present = rulesOf(link);
  return [...present, ...rulesOf(chosen).filter((rule) => !present.some(({ name }) => name === rule.name))];
};

export const exampleOptions = () => boot.rules.map(({ id, name }) => el("option", { value: examplePrefix + id }, name));

/** The names of the rules that a menu offers: those that run, and those that the user has changed. */
export function offeredRules(state: State): string[] {
  const present = rulesOf(state.link).map(({ name }) => name);
  const isExample = ({ source }: Rule) => boot.rules.some((example) => example.source === source);
  return knownRules(state).flatMap((rule) => (present.includes(rule.name) || !isExample(rule) ? [rule.name] : []));
}

/** The edit for a menu's entry, if that is a rule. */
export function chooseRule(state: State, run: number, id: string): Edit | undefined {
  const known = knownRules(state);
  const example = boot.rules.find((example) => examplePrefix + example.id === id);
  if (example) {
    const rule = named({ name: example.id, source: example.source }, known, state.link);
    return runRule(run, rule, example.settings ? `,${example.settings}` : "");
  }
  const rule = known.find(({ name }) => name === id);
  return rule && runRule(run, rule);
}

/** The box in which a run's rule is typed, and the link that opens a built-in method in it. */
export function ruleEditor(app: App, place: number, inLink: () => number) {
  const { store, experiment } = app;
  const methodOf = (scene: Scene) => scene.runs[place]?.method;
  const name = `${place + 1}.rule`;
  const read = (scene: Scene) => rulesOf(scene.link).find((rule) => rule.name === methodOf(scene))?.source ?? "";
  const write = (source: string, scene: Scene) => setRule(scene, { name: methodOf(scene), source });
  const editor = textEditor(app, {
    name,
    multiline: true,
    attributes: {
      rows: 2,
      "aria-label": t("The rule of run {n}", { n: place + 1 }),
      "data-rule": place + 1,
    },
    read,
    write,
    options: { fill: true },
  });
  const reading = el("div", { class: "reading", role: "group", "aria-label": t("The rule as it was read") });
  const hint = el(
    "p",
    { class: "note" },
    t(
      "w is the point and g its gradient. A name that you assign is kept between steps, from 0. Any other gets a slider.",
    ),
  );
  const element = el("div", { class: "rule-editor", hidden: true }, editor.element, hint, reading);
  let aboutToType = false;

  // A rule is long, so a slip at its end must not undo the lines that worked when the user leaves the box.
  function keepLastGood(): void {
    const { scene, inputs } = store.state;
    const slip = inputs[name];
    if (!scene || slip?.status !== "refused" || !slip.text.trim()) return;
    const edit = (source: string, ongoing: boolean) =>
      experiment.edit(write(source, scene), { fill: true, inputs: { [name]: source }, ongoing });
    edit(read(scene), false);
    edit(slip.text, true);
  }
  element.addEventListener("blur", keepLastGood, { capture: true });

  function open(): void {
    const { state } = store;
    const run = state.scene?.runs[place];
    if (!state.scene || !run?.asRule || state.waiting) return;
    const source = run.asRuleNote ? `# ${run.asRuleNote}\n${run.asRule}` : run.asRule;
    const rule = named({ name: `my-${run.method}`, source }, knownRules(state), state.link);
    const settings = valuesOf(state.scene.link, "run")[place].replace(/^[^,]*/, run.asRuleSettings ?? "");
    aboutToType = true;
    experiment.edit(runRule(inLink(), rule, settings), { fill: true, screen: { map: undefined } });
  }
  const leftOut = el("span");
  const button = el("button", { class: "link", "data-action": "edit-rule", onclick: open }, t("Edit as rule"));
  const opener = el("p", { class: "note" }, button, " ", leftOut);

  store.watch(
    (state) => [
      state.scene?.runs[place]?.typed && state.scene.runs[place].rule,
      state.screen.sliders,
      state.screen.focus,
    ],
    async ({ scene }) => {
      const run = scene?.runs[place];
      if (!run?.typed) return;
      (await typesetter())(reading, run.rule);
      shrinkToFit([reading]);
    },
  );

  return {
    element,
    opener,
    show(run: SceneRun, editable: boolean): void {
      element.hidden = !run.typed || !editable;
      opener.hidden = !run.asRule || !editable;
      hint.hidden = Boolean(store.state.scene && read(store.state.scene).split("\n").length > 3);
      setText(leftOut, run.asRuleNote ?? "");
      // On a touch screen the focus would raise the keyboard over the plot.
      if (aboutToType && !element.hidden && matchMedia("(pointer: fine)").matches) editor.input.focus();
      aboutToType = false;
    },
  };
}
