// A lesson's questions, for a reader who is not in a class.

import type { App } from "../app/app";
import { t } from "../base/boot";
import { el, fill, setText } from "../base/dom";
import { singleClick } from "../controls/widgets";
import type { Judgement, Response } from "../protocol";
import { split } from "../state/link";
import { reducedMotion } from "../state/player";
import { isSettled } from "../state/state";
import { Store } from "../state/store";
import { answerForm, pointMarks, resultText, showResult } from "./answer-form";
import { fitFormulas } from "./formulas";
import { watchGoal } from "./goal";
import { progressOf, type StepProgress, setProgress } from "./progress";
import { questionOf, type StepQuestion, stepClicks, stepOnShow } from "./step-question";

/** Plays the experiment that a question is about, from where it was held. */
export function playQuestion({ store, experiment }: App, link: string, from: number): void {
  const playback = reducedMotion.matches
    ? { playing: false, playhead: Number.POSITIVE_INFINITY }
    : { playing: true, playhead: from };
  if (store.state.link === split(link).experiment && !store.state.waiting) store.set(playback);
  else experiment.open(link, playback);
}

export function showWhy({ why }: StepQuestion, shown: boolean): void {
  if (!why || why.hidden !== shown) return;
  why.hidden = !shown;
  fitFormulas(why);
}

/** Where the reader stands: before answering, watching the run, or told how it came out. */
interface Attempt {
  phase: "open" | "watching" | "told";
  response?: Response;
  judgement?: Judgement;
  problem?: string;
}

type Save = (progress: Omit<StepProgress, "question"> | undefined) => void;

function askQuestion(app: App, step: StepQuestion, earlier: Response | undefined, save: Save): () => void {
  const { store, requests } = app;
  const { question, host, heldAt } = step;
  const attempt = new Store<Attempt>({ phase: "open" });
  const isOpen = () => attempt.state.phase === "open";

  function commit(response: Response | undefined, fresh = true): void {
    attempt.set({ phase: "watching", response, judgement: undefined, problem: undefined });
    if (fresh && response) save({ response });
    if (fresh && heldAt !== undefined) playQuestion(app, question.link, heldAt);
    requests.ask("judge", { type: "judge", question, response }, ({ header }) => {
      if (header.type === "error") attempt.set({ problem: header.message });
      if (header.type !== "judgement") return;
      attempt.set({ judgement: header, problem: undefined });
      if (response) save({ response, right: header.right });
      tellAfterRun();
    });
  }

  function tellAfterRun(): void {
    const { phase, judgement } = attempt.state;
    const running = heldAt !== undefined && (store.state.playing || store.state.waiting);
    if (phase === "watching" && judgement && !running) attempt.set({ phase: "told" });
  }

  function startAgain(): void {
    attempt.set({ phase: "open", response: undefined, judgement: undefined });
    save(undefined);
    app.experiment.open(question.link);
  }

  const button = (label: string, name: string, kind: string, act: () => void) =>
    el("button", { class: kind, "data-action": name, onclick: singleClick(act) }, label);
  const form = answerForm(question.kind, step.choices, store.state.lesson, commit);
  const confirm = button(t("Answer"), "confirm-point", "primary", () => commit(attempt.state.response));
  const skip = button(t("Show the answer"), "skip-question", "link", () => commit(undefined));
  const again = button(t("Answer again"), "answer-again", "link", startAgain);
  const [result, problem] = [
    el("p", { class: "result", role: "status" }),
    el("p", { class: "problem", role: "alert" }),
  ];
  fill(host, form.element, result, problem, el("div", { class: "actions" }, confirm, skip, again));

  function show({ phase, response, judgement, problem: message = "" }: Attempt): void {
    const told = phase === "told" ? judgement : undefined;
    const view = { open: phase === "open", response, solution: told?.solution };
    form.show(view);
    confirm.hidden = !view.open || !response;
    skip.hidden = !view.open;
    again.hidden = !told;
    showResult(result, told?.right, told ? resultText(response, told.solution) : view.open ? "" : t("Watch the run…"));
    setText(problem, message);
    showWhy(step, Boolean(told));
    if (question.kind === "point") store.set({ overlay: pointMarks(view) });
    if (told && answeredHere) (step.why ?? result).scrollIntoView({ block: "nearest" });
    answeredHere ||= view.open;
  }

  const tap = (point: [number, number]) =>
    question.kind === "point" && isOpen() && attempt.set({ response: { point } });
  const click = (direction: 1 | -1) => {
    if (direction < 0 || attempt.state.phase === "told") return false;
    if (isOpen()) commit(attempt.state.response);
    // A second press does not wait for a long run.
    else if (store.state.playing && heldAt !== undefined) app.player.seek(Number.POSITIVE_INFINITY);
    else return false;
    return true;
  };
  /** Whether the reader has answered during this visit, so that the page may scroll to the result. */
  let answeredHere = false;
  if (earlier) commit(earlier, false);
  app.taps.add(tap);
  stepClicks.add(click);
  const stops = [
    attempt.watch((state) => [state], show),
    store.watch((state) => [state.playing, state.waiting], tellAfterRun),
  ];
  return () => {
    for (const stop of stops) stop();
    app.taps.delete(tap);
    stepClicks.delete(click);
    requests.cancel("judge");
    if (question.kind === "point") store.set({ overlay: [] });
  };
}

function setGoal(app: App, step: StepQuestion, earlier: Response | undefined, save: Save): () => void {
  const goal = watchGoal(app, step.question, (link) => {
    save({ response: { link }, right: true });
    showWhy(step, true);
    solved.hidden = true;
  });
  const onclick = () => app.experiment.edit(() => earlier?.link ?? "");
  const solved = el(
    "button",
    { class: "link", "data-action": "earlier-solution", hidden: !earlier, onclick },
    t("Show how you met it before"),
  );
  fill(step.host, goal.element, solved);
  return goal.stop;
}

/** Lets a clicker move the run through the presses that the step asks for, before the lesson turns. */
function advanceByClicker({ store, player }: App, presses: number): (direction: 1 | -1) => boolean {
  let made = 0;
  return (direction) => {
    if (made + direction < 0 || made + direction > presses) return false;
    const before = store.state;
    made += direction;
    if (!isSettled(before)) {
      // The press is meant for the run that is on its way, not for the one still on show.
      const stop = store.watch(
        (state) => [isSettled(state)],
        (state) => {
          if (!isSettled(state)) return;
          stop();
          if (state.lesson === before.lesson) player.step(direction);
        },
      );
      return true;
    }
    player.step(direction);
    return store.state.playhead !== before.playhead || store.state.screen.phase !== before.screen.phase;
  };
}

/**
 * Asks the question of the step on show, and marks the steps that are done. Returns what to offer a
 * clicker's press before the lesson turns; true takes it.
 */
export function mountQuestions(app: App, steps: HTMLElement[], pips: HTMLElement[]): (direction: 1 | -1) => boolean {
  const { store } = app;
  const signatureOf = (step: HTMLElement) => step.querySelector<HTMLElement>("[data-question]")?.dataset.question;
  let leave = () => {};
  let advance = (_: 1 | -1) => false;

  function progressAt(place: number): StepProgress | undefined {
    const progress = progressOf(store.state.lesson.replace(/\d+$/, String(place + 1)));
    // A lecturer who tried the question at home must not project its answer.
    return progress?.question === signatureOf(steps[place]) && !store.state.screen.present ? progress : undefined;
  }

  function markPips(): void {
    for (const [place, pip] of pips.entries()) pip.toggleAttribute("data-done", Boolean(progressAt(place)));
  }

  function arrive(): void {
    const { lesson, inClass } = store.state;
    const element = stepOnShow();
    leave();
    leave = () => {};
    if (!element || !lesson) return;
    const step = questionOf(element);
    advance = advanceByClicker(app, Number(element.dataset.advance ?? 0));
    if (!step) setProgress(lesson, {});
    markPips();
    if (!step || inClass) return;
    const save: Save = (progress) => {
      setProgress(lesson, progress && { ...progress, question: signatureOf(element) });
      markPips();
    };
    const ask = step.question.kind === "goal" ? setGoal : askQuestion;
    const stop = ask(app, step, progressAt(steps.indexOf(element))?.response, save);
    leave = () => {
      stop();
      fill(step.host);
      showWhy(step, false);
    };
  }

  store.watch((state) => [state.lesson, state.inClass, app.home], arrive);
  return (direction) => {
    store.flush(); // two presses may come within one frame
    return [...stepClicks].some((take) => take(direction)) || advance(direction);
  };
}
