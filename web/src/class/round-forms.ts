// The lecturer's forms for a new round.

import type { App } from "../app/app";
import { boot, t } from "../base/boot";
import { type Child, el, fill } from "../base/dom";
import { numberBox } from "../controls/number-box";
import { checkbox, options } from "../controls/widgets";
import { forgetTexts, keepText } from "../lessons/answer-form";
import type { ClassActivity, QuestionKind } from "../protocol";
import { switchLayer } from "../state/edits";
import { join, withKeys } from "../state/link";
import { endTime, focusOf } from "../state/state";
import { action, methodName, send } from "./common";
import { entryLink, firstEntry, typedRule } from "./entry-link";
import type { Hosting } from "./hosting";

export interface Form {
  content: Child[];
  stop?(): void;
}

const usualBudget = 500;
const usualChoices = ["", "", "", ""];

/** Opens a question about what is on screen. */
export function askQuestion(app: App, hosting: Hosting, activity: ClassActivity, onasked = () => {}): void {
  hosting.command({ command: "ask", activity }, () => {
    onasked();
    const { scene, screen } = app.store.state;
    // A tap means a point only in the plan.
    if (activity.question?.kind === "point")
      app.show({ camera: undefined, ...(activity.heldAt === undefined && { stage: undefined }) });
    if (activity.heldAt === undefined || activity.lesson) return;
    // Eigen-axes that are drawn at the nearest minimum would say where the run goes.
    const axes = scene?.surface.theory && scene.layers.find(({ id }) => id === "axes");
    if (axes) app.show({ layers: switchLayer(screen.layers, axes, false) || undefined, stretch: undefined });
  });
}

function linkOnScreen({ store: { state } }: App): string {
  const { view, focus, sliders, by } = state.screen;
  return join(state.link, { view, focus, sliders, by });
}

export function askWhereItEnds(app: App, hosting: Hosting): void {
  const focus = focusOf(app.store.state);
  const end = app.store.state.scene?.runs[focus]?.kind === "global" ? "best" : "end";
  askQuestion(app, hosting, {
    question: { kind: "point", link: linkOnScreen(app), answer: `${focus + 1}.${end}` },
    endOf: focus + 1,
    heldAt: 0,
  });
}

const buttons = (label: string, name: string, open: () => void, cancel: () => void) =>
  el("div", { class: "actions" }, action(label, name, open, "primary"), action(t("Cancel"), "cancel", cancel));

export function questionForm(app: App, hosting: Hosting, cancel: () => void): Form {
  const { code } = hosting.hosted.state.invitation;
  const prompt = keepText(el("textarea", { rows: 2, "data-prompt": true }), "prompt", code);
  const choices = keepText(el("textarea", { rows: 3, "data-choices": true }), "choices", code);
  const choicesRow = el(
    "label",
    { class: "stacked" },
    t("Choices, one on each line. Without any, they are A to D."),
    choices,
  );
  const kinds = [
    { id: "choice", label: t("a choice") },
    { id: "number", label: t("a number") },
    { id: "point", label: t("a point on the plot") },
  ];
  const onchange = () => {
    choicesRow.hidden = kind.value !== "choice";
  };
  const kind = keepText(el("select", { "data-question-kind": true, onchange }, ...options(kinds)), "kind", code);
  onchange();
  const hold = checkbox(t("Hide how the run ends until I play it"), "hold", () => {});
  hold.input.checked = true;

  function open(): void {
    const { state } = app.store;
    const typed = choices.value.split("\n").flatMap((line) => line.trim() || []);
    const paused = !state.playing && state.playhead < endTime(state);
    askQuestion(
      app,
      hosting,
      {
        question: { kind: kind.value as QuestionKind, link: linkOnScreen(app) },
        prompt: prompt.value.trim(),
        choices: kind.value !== "choice" ? undefined : typed.length > 0 ? typed : usualChoices,
        heldAt: hold.input.checked ? (paused ? state.playhead : 0) : undefined,
      },
      () => forgetTexts("prompt", "choices", "kind"),
    );
  }

  const content = [
    el("label", { class: "stacked" }, t("Your question, unless you ask it aloud"), prompt),
    el("label", { class: "row" }, el("span", {}, t("Students answer with")), kind),
    choicesRow,
    hold.element,
    buttons(t("Ask the class"), "open-question", open, cancel),
  ];
  return { content };
}

/** Offers the methods that the server admits on the surface on screen, and follows a change of it. */
function methodChoice(app: App) {
  const element = el("div", { class: "allowed", role: "group", "aria-label": t("Allowed methods") });
  const rules = { name: methodName(typedRule), methods: [{ id: typedRule, name: t("Any rule that a student types") }] };
  const all: { name: string; methods: { id: string; name: string }[] }[] = [rules, ...boot.families];
  /** What the lecturer has ticked or cleared. The other boxes are ticked for the methods on screen. */
  const clicked = new Map<string, boolean>();
  let [onScreen, admitted]: string[][] = [[], []];
  const isChosen = (id: string) => admitted.includes(id) && (clicked.get(id) ?? onScreen.includes(id));

  function show(): void {
    const shown = all.flatMap((family) => family.methods).filter(({ id }) => onScreen.includes(id));
    const others = all.map(({ name, methods }) => ({ name, methods: methods.filter((m) => !shown.includes(m)) }));
    const families = [{ name: t("On screen"), methods: shown }, ...others].map(({ name, methods }) => {
      const boxes = methods
        .filter(({ id }) => admitted.includes(id))
        .map(({ id, name }) => {
          const check = checkbox(name, `allow-${id}`, (on) => clicked.set(id, on));
          check.input.checked = isChosen(id);
          return check.element;
        });
      return boxes.length > 0 && el("fieldset", {}, el("legend", {}, name), ...boxes);
    });
    fill(element, ...families);
  }

  let asking = true;
  let next: (() => void) | undefined;
  const stop = app.store.watch(
    (state) => [state.scene],
    ({ scene, link }) => {
      const running = scene?.runs.flatMap((run) => (run.replays ? [] : run.typed ? typedRule : run.method)) ?? [];
      asking = true;
      send(app, "class-offer", { type: "class-offer", link }, ({ header }) => {
        if (header.type !== "class-offer") return;
        const changed = String([onScreen, "|", admitted]) !== String([running, "|", header.methods]);
        [onScreen, admitted, asking] = [running, header.methods, false];
        if (changed) show();
        next?.();
        next = undefined;
      });
    },
  );

  /** Gives the chosen methods, those on screen first, once the server has said which it admits. */
  function take(use: (methods: string[]) => void): void {
    next = () => use([...new Set([...onScreen, ...clicked.keys()])].filter(isChosen));
    if (asking) return;
    next();
    next = undefined;
  }
  return { element, take, stop };
}

export function challengeForm(app: App, hosting: Hosting, cancel: () => void): Form {
  const { store } = app;
  let budget = store.state.scene?.evals || usualBudget;
  const box = numberBox(store, t("Budget of evaluations"), "challenge-budget", (value) => {
    budget = Math.max(1, Math.round(value));
    box.show(budget);
  });
  box.show(budget);
  const choice = methodChoice(app);

  function open(methods: string[]): void {
    if (store.state.inputs["challenge-budget"]?.status === "refused") {
      box.input.focus();
      return;
    }
    const limits = { evals: String(budget), steps: null }; // the steps then follow the budget
    const link = entryLink(withKeys(store.state.link, limits), firstEntry(methods[0] ?? ""));
    hosting.command({ command: "ask", activity: { challenge: { link, methods } } }, () =>
      app.experiment.open(link, { playing: false, playhead: 0 }),
    );
  }

  const content = [
    el(
      "p",
      { class: "note" },
      t("The surface, start and seed on screen are fixed. Students tune a method and submit it."),
    ),
    el("label", { class: "row" }, el("span", {}, t("Budget of evaluations")), box.input),
    box.problem,
    choice.element,
    buttons(t("Open the challenge"), "open-challenge", () => choice.take(open), cancel),
  ];
  return { content, stop: choice.stop };
}
