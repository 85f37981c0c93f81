import type { App } from "../app/app";
import { boot, t } from "../base/boot";
import { el, fill, setText } from "../base/dom";
import { swatch } from "../plot/swatch";
import type { Scene } from "../protocol";
import { nextSeed, removeRun, setMethod, setRunControl } from "../state/edits";
import { focusOf, isCrowded, isDark, type State, stepOf } from "../state/state";
import { arrange, chosenSliders, fieldList } from "./field-list";
import { outcome } from "./outcome";
import { ownView } from "./surface";
import { icon, iconButton } from "./widgets";

const mostRuns = 8;

const focusKey = (run: number) => (run > 0 ? String(run + 1) : undefined);

/** Every method stays on offer: one that cannot run on this surface says why, and offers another. */
function methodMenu({ store, experiment }: App, label: string, place: () => number): HTMLSelectElement {
  const groups = boot.families.map(({ name, methods }) =>
    el(
      "optgroup",
      { label: name },
      ...methods.map(({ id, name, about }) => el("option", { value: id, title: about }, name)),
    ),
  );
  const onchange = () => {
    const screen = { ...ownView(store.state.screen), focus: focusKey(place()), phase: undefined, map: undefined };
    experiment.edit(setMethod(store.state.link, place(), select.value), { replay: true, screen });
  };
  const select = el("select", { "aria-label": label, onchange }, ...groups);
  return select;
}

function runCard(app: App, place: number) {
  const { store, experiment } = app;
  const number = place + 1;
  const focus = () => focusOf(store.state) !== place && app.show({ focus: focusKey(place), phase: undefined });
  const key = el("button", {
    class: "quiet key",
    title: t("Look closely at run {n}", { n: number }),
    "data-action": "focus",
    onclick: focus,
  });
  const method = methodMenu(app, t("Method of run {n}", { n: number }), () => place);
  method.className = "title";
  method.dataset.method = String(number);
  const name = el("span", { class: "title" });
  const remove = iconButton("close", t("Remove run {n}", { n: number }), "remove-run", () => {
    const focused = focusOf(store.state);
    const screen = { focus: focusKey(focused >= place ? focused - 1 : focused), phase: undefined, map: undefined };
    experiment.edit(removeRun(store.state.link, place), { screen });
  });
  const fields = fieldList(`${number}.`, (setting, value, done) => {
    const { link, scene } = store.state;
    if (scene) experiment.drag(setRunControl(link, scene, place, setting, value), done);
  });
  const reseed = el(
    "button",
    { class: "link reseed", "data-action": "reseed", onclick: () => experiment.edit(nextSeed(store.state.link)) },
    t("Try another seed"),
  );
  const result = outcome();
  const help = el("a", { class: "button quiet square aside", target: "_blank" }, icon("help"));
  const head = el("div", { class: "head" }, key, method, name, help, remove);
  const element = el(
    "div",
    { class: "run", role: "group", "data-run": number, onclick: focus },
    head,
    fields.element,
    reseed,
    result.element,
  );

  function show(state: State, scene: Scene): void {
    const run = scene.runs[place];
    const chosen = chosenSliders(state);
    const theme = isDark(state) ? boot.style.dark : boot.style.light;
    element.style.setProperty("--accent", theme.runs[place]);
    element.setAttribute("aria-label", run.label);
    element.classList.toggle("focused", place === focusOf(state) && scene.runs.length > 1);
    element.classList.toggle("folded", isCrowded(state) && place !== focusOf(state) && chosen === null);
    key.setAttribute("aria-pressed", String(place === focusOf(state)));
    fill(key, swatch(null, place, isDark(state)));
    method.value = run.method;
    method.title = run.about;
    method.hidden = chosen !== null;
    help.href = `${boot.base}/reference?lang=${boot.lang}${isDark(state) ? "&theme=dark" : ""}#${run.method}`;
    help.title = help.ariaLabel = t("About {method}", { method: run.name });
    help.hidden = chosen !== null;
    name.hidden = chosen === null;
    setText(name, run.label);
    remove.hidden = chosen !== null || scene.runs.length === 1;
    reseed.hidden = !run.random || (chosen !== null && !chosen.includes("seed"));
    fields.show(run.method, run.controls, chosen);
  }

  function follow(state: State, scene: Scene): void {
    const run = state.runs[place];
    const ownRules = scene.stop.cost > 0 || scene.stop.move > 0;
    const terse = (scene.runs.length > 1 && !ownRules) || Boolean(state.screen.present);
    result.show(run, scene.runs[place], stepOf(state, place), terse);
    if (run.draft?.ticks) fields.moveTicks(run.draft.ticks);
  }

  return { element, method, show, follow };
}

/** The runs of the race, each with its method, sliders and verdict. */
export function runsSection(app: App): HTMLElement {
  const { store } = app;
  const cards: ReturnType<typeof runCard>[] = [];
  const list = el("div", { class: "runs" });
  const add = methodMenu(app, t("Race another method"), () => cards.length);
  add.className = "add";
  add.dataset.addRun = "";
  add.prepend(el("option", { value: "", disabled: true }, `+ ${t("Race another method")}`));

  store.watch(
    (state) => [state.scene, state.screen.sliders, focusOf(state), isDark(state)],
    (state) => {
      const { scene } = state;
      if (!scene) return;
      const added = scene.runs.length > cards.length;
      cards.splice(scene.runs.length);
      while (cards.length < scene.runs.length) cards.push(runCard(app, cards.length));
      for (const card of cards) card.show(state, scene);
      arrange(
        list,
        cards.map((card) => card.element),
      );
      if (added && add === document.activeElement) cards.at(-1)?.method.focus();
      add.value = "";
      add.hidden = cards.length >= mostRuns || chosenSliders(state) !== null;
    },
  );
  store.watch(
    (state) => [state.runs, state.playhead, state.playing, state.screen.by, state.screen.present],
    (state) => {
      for (const card of cards) if (state.scene) card.follow(state, state.scene);
    },
  );

  return el("div", {}, list, add);
}
