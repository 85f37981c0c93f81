import type { App } from "../app/app";
import { addressOf, pointTo } from "../base/address";
import { boot, t } from "../base/boot";
import { el, fill, setText } from "../base/dom";
import type { EditOptions } from "../feeds/edit-queue";
import { swatch } from "../plot/swatch";
import type { Control, Scene, SceneRun } from "../protocol";
import { addRun, nextSeed, removeRun, setMethod, setRunControl } from "../state/edits";
import { afterRemoving, runOfField } from "../state/inputs";
import { valuesOf } from "../state/link";
import { focusOf, isCrowded, isDark, type State, stepOf } from "../state/state";
import { unknownValue } from "./field";
import { arrange, chosenSliders, fieldList } from "./field-list";
import { bindMenu } from "./inputs";
import { outcome } from "./outcome";
import { ownFields } from "./own-fields";
import { chooseRule, exampleOptions, offeredRules, ruleEditor } from "./rule-editor";
import { ownView } from "./surface";
import { icon, iconButton, singleClick } from "./widgets";

const mostRuns = 8;
/** No method has this id. */
const iteratesEntry = "+iterates";

/** Opens the dialog that takes iterates for the run at a place. */
type PasteIterates = (place: number) => void;

const focusKey = (run: number) => (run > 0 ? String(run + 1) : undefined);

/** Every method stays on offer: one that cannot run on this surface says why, and offers another. */
function methodMenu(label: string, choose: (method: string) => void, pasteIterates: () => void): HTMLSelectElement {
  const groups = boot.families.map(({ name, methods }) =>
    el(
      "optgroup",
      { label: name },
      ...methods.map(({ id, name, about }) => el("option", { value: id, title: about }, name)),
    ),
  );
  const own = el(
    "optgroup",
    { label: t("Your own") },
    ...exampleOptions(),
    el("option", { value: iteratesEntry }, t("Your own iterates…")),
  );
  const select: HTMLSelectElement = el(
    "select",
    { "aria-label": label, onchange: () => (select.value === iteratesEntry ? pasteIterates() : choose(select.value)) },
    ...groups,
    own,
  );
  return select;
}

/** Gives a menu entries for the methods that only the user has defined. */
function offerOwn(select: HTMLSelectElement, state: State, run?: SceneRun): void {
  for (const option of select.querySelectorAll("[data-own]")) option.remove();
  const names = [...(run?.replays ? [run.method] : []), ...offeredRules(state)];
  select.lastElementChild?.prepend(...names.map((name) => el("option", { value: name, "data-own": true }, name)));
}

/** A new method takes the focus and plays from its start. */
function newMethod({ screen }: State, run: number): EditOptions {
  return { replay: true, screen: { ...ownView(screen), focus: focusKey(run), phase: undefined, map: undefined } };
}

/** Removes runs. Until the server answers, the later cards stay, though their runs have moved up in the link. */
function remover({ store, experiment }: App) {
  let removed: number[] = [];
  store.watch(
    (state) => [state.waiting, state.scene],
    (state) => {
      if (!state.waiting) removed = [];
    },
  );
  const inLink = (place: number) => place - removed.filter((other) => other < place).length;
  return {
    inLink,
    has: (place: number) => removed.includes(place),
    remove(place: number): void {
      if (removed.length + 1 >= store.state.runs.length) return;
      const [run, focused] = [inLink(place), inLink(focusOf(store.state))];
      const screen = { focus: focusKey(focused >= run ? focused - 1 : focused), phase: undefined, map: undefined };
      experiment.edit(removeRun(run), { screen, rename: afterRemoving(run) });
      removed.push(place);
    },
  };
}

/** The method that was chosen for a run while the server is away. */
function awaitedMethod({ inputs, connection }: State, place: number): string | undefined {
  const input = inputs[`${place + 1}.method`];
  return connection !== "open" && input?.status === "sent" ? input.text : undefined;
}

/** The old method's numbers that an awaited method has too. Only the server knows their new values. */
function sharedControls(run: SceneRun, id: string): Control[] {
  const keys = boot.families.flatMap((family) => family.methods).find((method) => method.id === id)?.numbers ?? [];
  const shared = run.controls.filter((control) => control.main && !control.choices && keys.includes(control.key));
  return shared.map((control) => ({ ...control, value: unknownValue, ticks: [], note: "" }));
}

function runCard(app: App, place: number, removals: ReturnType<typeof remover>, pasteIterates: PasteIterates) {
  const { store, experiment } = app;
  const number = place + 1;
  const focus = () => focusOf(store.state) !== place && app.show({ focus: focusKey(place), phase: undefined });
  const focusUnlessRemoved = (event: MouseEvent) => event.composedPath().includes(remove) || focus();
  const key = el("button", {
    class: "quiet key",
    title: t("Look closely at run {n}", { n: number }),
    "data-action": "focus",
    onclick: focus,
  });
  const method = methodMenu(
    t("Method of run {n}", { n: number }),
    (id) => {
      const run = removals.inLink(place);
      const rename = (name: string) => (runOfField(name) === run ? null : name);
      experiment.edit(chooseRule(store.state, run, id) ?? setMethod(run, id), {
        ...newMethod(store.state, run),
        inputs: { [`${number}.method`]: id },
        rename,
      });
    },
    () => {
      menu.refresh();
      pasteIterates(removals.inLink(place));
    },
  );
  const menu = bindMenu(store, `${number}.method`, method);
  method.className = "title";
  method.dataset.method = String(number);
  const name = el("span", { class: "title" });
  const remove = iconButton(
    "close",
    t("Remove run {n}", { n: number }),
    "remove-run",
    singleClick(() => removals.remove(place)),
  );
  const rule = ruleEditor(app, place, () => removals.inLink(place));
  const own = ownFields(app, place, () => removals.inLink(place));
  const extras = el("div", {}, own.element, rule.opener);
  const label = el("p", { class: "own-label" });
  const fields = fieldList(
    app,
    `${number}.`,
    (setting, value) =>
      setRunControl(removals.inLink(place), store.state.scene?.runs[place]?.controls ?? [], setting, value),
    extras,
  );
  const reseed = el(
    "button",
    { class: "link reseed", "data-action": "reseed", onclick: () => experiment.edit(nextSeed) },
    t("Try another seed"),
  );
  const result = outcome();
  const awaiting = el("p", { class: "note", "data-awaiting": true }, t("It runs as soon as the server is back."));
  const help = el("a", { class: "button quiet square aside", target: "_blank" }, icon("help"));
  // The link moves under the pointer when the last × goes, and the rest of a double click must not open it.
  help.addEventListener("click", (event) => event.detail > 1 && event.preventDefault());
  const head = el("div", { class: "head" }, key, method, name, help, remove);
  const element = el(
    "div",
    { class: "run", role: "group", "data-run": number, onclick: singleClick(focusUnlessRemoved) },
    head,
    label,
    rule.element,
    fields.element,
    reseed,
    awaiting,
    result.element,
  );

  function show(state: State, scene: Scene): void {
    const run = scene.runs[place];
    const chosen = chosenSliders(state);
    const awaited = awaitedMethod(state, place);
    awaiting.hidden = !awaited;
    result.element.hidden = Boolean(awaited);
    const theme = isDark(state) ? boot.style.dark : boot.style.light;
    element.hidden = removals.has(place);
    element.style.setProperty("--accent", theme.runs[place]);
    element.setAttribute("aria-label", run.label);
    element.classList.toggle("focused", place === focusOf(state) && scene.runs.length > 1);
    element.classList.toggle("folded", isCrowded(state) && place !== focusOf(state) && chosen === null);
    key.setAttribute("aria-pressed", String(place === focusOf(state)));
    fill(key, swatch(null, place, isDark(state)));
    offerOwn(method, state, run);
    // With "def" among the chosen sliders, a typed rule can be edited, and shows every setting that it comes to have.
    const editsRule = Boolean(run.typed && chosen?.includes("def"));
    rule.show(run, !awaited && (chosen === null || editsRule));
    menu.show(run.method);
    method.title = run.about;
    method.hidden = chosen !== null;
    const reference = addressOf("/reference", `lang=${boot.lang}${isDark(state) ? "&theme=dark" : ""}`);
    pointTo(help, reference && `${reference}#${run.typed ? "your-own-rule" : run.method}`);
    help.title = help.ariaLabel = t("About {method}", { method: run.name });
    help.hidden = chosen !== null || Boolean(run.replays || awaited);
    name.hidden = chosen === null;
    setText(name, run.label);
    remove.hidden = chosen !== null || scene.runs.length === 1;
    reseed.hidden = !run.random || Boolean(awaited) || (chosen !== null && !chosen.includes("seed"));
    own.show(scene);
    extras.hidden = chosen !== null;
    label.hidden = chosen !== null || !own.hasLabel();
    setText(label, run.label);
    const controls = awaited ? sharedControls(run, awaited) : run.controls;
    fields.show(run.method, controls, editsRule ? run.controls.filter((c) => c.main).map((c) => c.key) : chosen);
  }

  function follow(state: State, scene: Scene): void {
    const run = state.runs[place];
    const ownRules = scene.stop.cost > 0 || scene.stop.move > 0;
    const terse = ((scene.runs.length > 1 && !ownRules) || Boolean(state.screen.present)) && !scene.runs[place].replays;
    result.show(run, scene.runs[place], stepOf(state, place), terse, Boolean(scene.surface.curve));
    if (run.draft?.ticks) fields.moveTicks(run.draft.ticks);
  }

  return { element, method, show, follow };
}

/** The runs of the race, each with its method, sliders and verdict. */
export function runsSection(app: App, pasteIterates: PasteIterates): HTMLElement {
  const { store } = app;
  const cards: ReturnType<typeof runCard>[] = [];
  const list = el("div", { class: "runs" });
  const removals = remover(app);
  const add = methodMenu(
    t("Race another method"),
    (id) => {
      const run = valuesOf(store.state.link, "run").length;
      app.experiment.edit(chooseRule(store.state, run, id) ?? addRun(id), {
        ...newMethod(store.state, run),
        inputs: { "added-method": id },
      });
    },
    () => {
      add.value = "";
      pasteIterates(valuesOf(store.state.link, "run").length);
    },
  );
  add.className = "add";
  add.dataset.addRun = "";
  add.prepend(el("option", { value: "", disabled: true }, `+ ${t("Race another method")}`));
  bindMenu(store, "added-method", add).show("");
  // A card that is no longer needed is kept for later, since it watches the store.
  let shown: typeof cards = [];

  store.watch(
    (state) => [
      state.scene,
      state.screen.sliders,
      focusOf(state),
      isDark(state),
      ...cards.map((_, place) => removals.has(place)),
      ...cards.map((_, place) => awaitedMethod(state, place)),
    ],
    (state) => {
      const { scene } = state;
      if (!scene) return;
      const added = scene.runs.length > shown.length;
      while (cards.length < scene.runs.length) cards.push(runCard(app, cards.length, removals, pasteIterates));
      shown = cards.slice(0, scene.runs.length);
      for (const card of shown) card.show(state, scene);
      arrange(
        list,
        shown.map((card) => card.element),
      );
      if (added && add === document.activeElement) shown.at(-1)?.method.focus();
      offerOwn(add, state);
      add.hidden = shown.length >= mostRuns || chosenSliders(state) !== null;
    },
  );
  store.watch(
    (state) => [state.runs, state.playhead, state.playing, state.screen.by, state.screen.present],
    (state) => {
      for (const card of shown) if (state.scene) card.follow(state, state.scene);
    },
  );

  return el("div", {}, list, add);
}
