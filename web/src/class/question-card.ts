import type { App } from "../app/app";
import { t } from "../base/boot";
import { type Child, el } from "../base/dom";
import { answerForm, responseText, resultText, showResult } from "../lessons/answer-form";
import { watchGoal } from "../lessons/goal";
import { showWhy } from "../lessons/questions";
import type { StepQuestion } from "../lessons/step-question";
import type { ClassActivity, Question } from "../protocol";
import type { Attendance, Seat } from "./attendance";
import { bringIntoView } from "./out-of-view";
import { wordsOf } from "./question-words";

/** What a student sees of one round. */
export interface Card {
  content: Child[];
  /** What stays at the foot of the screen, after the experiment's controls. */
  foot?: Child[];
  show(seat: Seat): void;
  stop?(): void;
}

/** Says that the latest answer is on its way, missed its time, or is not safe yet. */
export function deliveryText({ unsent, phase, presence, receipt }: Seat): string {
  if (unsent) return phase === "open" ? t("Sending…") : t("Your latest answer did not arrive in time.");
  // If the server restarts before the lecturer's browser has the answer, this page has the only copy.
  return phase === "open" && receipt?.answer && presence !== "live"
    ? t("The lecturer may not have your answer yet. Keep this page open until they are back.")
    : "";
}

function receiptText(seat: Seat): string {
  const { phase, receipt, solution } = seat;
  const answer = receipt?.answer;
  const delivery = deliveryText(seat);
  if (seat.activity?.question?.kind === "goal")
    return (
      delivery || (answer ? t("The lecturer has your solution.") : phase === "open" ? "" : t("Entries are closed."))
    );
  if (phase === "revealed") return `${resultText(answer, solution)} ${delivery}`.trim();
  if (delivery || !answer) return delivery;
  if (answer.point) return t("Your guess is in. Tap again to move it.");
  return t("Your answer, {value}, is in. You can still change it.", { value: responseText(answer) });
}

function goalParts(app: App, attendance: Attendance, question: Question) {
  const { seat } = attendance;
  const onmet = (link: string) =>
    seat.state.phase === "open" && link !== seat.state.receipt?.answer?.link && attendance.answer({ link });
  // What the lecturer shows is not the student's own solution.
  return watchGoal(app, question, onmet, () => !attendance.follower.following);
}

/** `step` is the lesson step that the question is from, if it is on show. */
export function questionCard(
  app: App,
  attendance: Attendance,
  activity: ClassActivity,
  question: Question,
  step?: StepQuestion,
): Card {
  const { heading, choices, stop } = wordsOf(app, activity, step);
  const goal = question.kind === "goal" ? goalParts(app, attendance, question) : undefined;
  const form = goal
    ? undefined
    : answerForm(question.kind, choices, attendance.seat.state.roundId, (response) => attendance.answer(response));
  const hint =
    goal && el("p", { class: "note" }, t("Try it on your own screen. Your solution is sent when it meets the goal."));
  const receipt = el("p", { class: "result", role: "status", "data-receipt": true });
  const tap = (point: [number, number]) =>
    question.kind === "point" && attendance.seat.state.phase === "open" && attendance.answer({ point });
  app.taps.add(tap);
  let wasOpen = false;
  return {
    content: [heading, hint, goal?.element, form?.element, receipt],
    show(seat) {
      const { phase, solution, tally } = seat;
      form?.show({
        open: phase === "open",
        response: (phase === "open" && seat.unsent) || seat.receipt?.answer,
        solution,
        tally,
      });
      if (hint) hint.hidden = phase !== "open" || !seat.following;
      showResult(receipt, seat.receipt?.right, receiptText(seat));
      if (step) showWhy(step, phase === "revealed");
      if (wasOpen && phase === "revealed") bringIntoView(receipt);
      wasOpen = phase === "open";
    },
    stop() {
      app.taps.delete(tap);
      goal?.stop();
      stop();
    },
  };
}
