// Makes a lesson's questions the class's, as the lecturer turns its steps.

import type { App } from "../app/app";
import { t } from "../base/boot";
import { el, fill } from "../base/dom";
import { playQuestion, showWhy } from "../lessons/questions";
import { questionOf, type StepQuestion, stepClicks, stepOnShow } from "../lessons/step-question";
import { isHeld } from "../state/state";
import { action } from "./common";
import type { Hosting } from "./hosting";
import { askQuestion } from "./round-forms";

/** The server limits a question's plain words. Students read the step itself, whole. */
const longestText = 200;

/** Plays the run of the round's question, if it was held. */
export function playRound(app: App, { hosted }: Hosting): void {
  const { question, heldAt } = hosted.state.round.activity ?? {};
  if (question && heldAt !== undefined) playQuestion(app, question.link, heldAt);
}

/** Closes the question, shows everyone the answers, and plays the run. */
export function reveal(app: App, hosting: Hosting): void {
  const { lesson } = app.store.state;
  hosting.command({ command: "reveal" }, () => lesson === app.store.state.lesson && playRound(app, hosting));
}

/**
 * `arrived` says that the lecturer has just started the class, or come by a link from the lesson before.
 * A tab that is only reloaded or resumed changes nothing. Returns how to stop.
 */
export function askLessonQuestions(app: App, hosting: Hosting, arrived: boolean): () => void {
  const { store } = app;
  const { hosted } = hosting;
  let step: StepQuestion | undefined;
  let shown = "";
  /** Whether this visit to the step has asked its question. */
  let asked = false;
  /** How things stood at a turn that the round has not followed yet. */
  let lastTurn: { wasOpen: boolean; wasHeld: boolean } | undefined;
  const isAsked = () => hosted.state.round.activity?.lesson === store.state.lesson;

  function ask(onasked?: () => void): void {
    if (!step) return;
    asked = true;
    const { question, heading, choices, heldAt } = step;
    const plain = choices.map((choice) => (choice.getAttribute("data-plain") ?? "").slice(0, longestText));
    askQuestion(
      app,
      hosting,
      {
        question,
        prompt: heading.slice(0, longestText),
        choices: plain,
        heldAt,
        lesson: store.state.lesson,
      },
      onasked,
    );
  }

  function leaveStep(): void {
    if (!step) return;
    fill(step.host);
    showWhy(step, false);
  }

  function turn(): void {
    const turned = arrived || shown !== "";
    leaveStep();
    [step, shown, asked] = [questionOf(stepOnShow()), store.state.lesson, false];
    showStep();
    if (!shown || !turned) return;
    lastTurn = { wasOpen: hosted.state.round.phase === "open", wasHeld: isHeld(store.state) };
    followTurn();
  }

  /** Brings the round to the step, once no command is on its way. No turn deletes answers that the class has not been shown. */
  function followTurn(): void {
    const { round, busy } = hosted.state;
    if (!lastTurn || busy) return;
    const { wasOpen, wasHeld } = lastTurn;
    lastTurn = undefined;
    if (isAsked()) return;
    const earlier = round.activity?.lesson;
    // A step that was opened while the playhead was held has not played.
    const stuck = wasHeld || isHeld(store.state);
    const reopen = () => stuck && app.experiment.open(app.home.link);
    if (earlier && round.phase === "open" && hosting.hasAnswers) hosting.command({ command: "reveal" }, reopen);
    else if (earlier && wasOpen && hosting.hasAnswers) reopen();
    else if (step && (earlier || round.phase === "idle")) ask(reopen);
    else if (earlier) hosting.command({ command: "finish" }, reopen);
    else if (round.phase === "idle") reopen();
  }

  function showStep(): void {
    if (!step) return;
    const { phase, activity } = hosted.state.round;
    const offered = !isAsked() && !activity?.challenge;
    fill(
      step.host,
      offered &&
        el(
          "div",
          { class: "actions" },
          action(t("Ask the class"), "ask-class", () => ask(), "primary"),
        ),
    );
    showWhy(step, isAsked() && phase === "revealed");
  }

  /** A clicker asks the step's question, then reveals it, and then turns the step. */
  function click(direction: 1 | -1): boolean {
    const { round, busy } = hosted.state;
    if (direction < 0 || !step || round.activity?.challenge || (isAsked() && round.phase === "revealed")) return false;
    if (busy) return true;
    if (isAsked()) reveal(app, hosting);
    else if (asked) return false;
    else ask();
    return true;
  }

  stepClicks.add(click);
  const stops = [
    store.watch((state) => [state.lesson], turn),
    hosted.watch((state) => [state.round], showStep),
    hosted.watch((state) => [state.busy], followTurn),
  ];
  return () => {
    for (const stop of stops) stop();
    stepClicks.delete(click);
    leaveStep();
  };
}
