import type { App } from "../app/app";
import { t } from "../base/boot";
import { el, setText } from "../base/dom";
import { options } from "../controls/widgets";
import type { ClassChallenge } from "../protocol";
import { idOf, valuesOf, withKeys } from "../state/link";
import { isSettled } from "../state/state";
import type { Attendance, Seat } from "./attendance";
import { action, methodName, scoreText } from "./common";
import { type Card, unsentText } from "./question-card";

const longestNickname = 24;

function receiptText(seat: Seat): string {
  const { standing, removed } = seat.receipt ?? {};
  if (removed) return t("The lecturer has removed your entry from this round.");
  const gaps = standing && { rank: standing.rank, n: seat.answers, score: scoreText(standing) };
  // The count comes a moment after the student's own place.
  const place = gaps
    ? t("Your entry is in place {rank} of {n}: {score}.", { ...gaps, n: Math.max(gaps.n, gaps.rank) })
    : "";
  return `${place} ${unsentText(seat)}`.trim();
}

/** The student's own run for a challenge. It is kept apart from the screen, which may show the lecturer's. */
export function ownEntry(app: App, attendance: Attendance, { link, methods }: ClassChallenge) {
  const { roundId } = attendance.seat.state;
  const tuning = () => {
    const kept = attendance.kept.tuning;
    return kept?.roundId === roundId ? kept : { roundId, method: methods[0], runs: {} };
  };
  const keep = (run: string) =>
    attendance.keep({ tuning: { roundId, method: idOf(run), runs: { ...tuning().runs, [idOf(run)]: run } } });
  const runOf = (method = tuning().method): string => tuning().runs[method] ?? method;

  function open(run = runOf()): void {
    keep(run);
    attendance.follower.follow(false);
    attendance.seat.set({ tuning: true });
    app.experiment.open(withKeys(link, { run }));
  }

  return { keep, runOf, open };
}

export function challengeCard(app: App, attendance: Attendance, challenge: ClassChallenge): Card {
  const { store } = app;
  const { seat } = attendance;
  const own = ownEntry(app, attendance, challenge);
  const method = el(
    "select",
    { "aria-label": t("Method"), "data-challenge-method": true, onchange: () => own.open(own.runOf(method.value)) },
    ...options(challenge.methods.map((id) => ({ id, label: methodName(id) }))),
  );
  const nickname = el("input", {
    class: "nickname",
    type: "text",
    maxlength: longestNickname,
    autocomplete: "off",
    placeholder: t("Nickname (optional)"),
    "aria-label": t("Nickname (optional)"),
    "data-nickname": true,
    oninput: () => attendance.keep({ nickname: nickname.value }),
  });
  nickname.value = attendance.kept.nickname ?? "";
  const runOnScreen = () => valuesOf(store.state.link, "run")[0];

  function onsubmit(event: Event): void {
    event.preventDefault();
    if (!seat.state.tuning) own.open();
    attendance.answer({ run: runOnScreen(), nickname: nickname.value });
  }

  function keepOwnRun(): void {
    if (!seat.state.tuning) return;
    const { link } = store.state;
    own.keep(runOnScreen());
    method.value = idOf(runOnScreen());
    if (!isSettled(store.state) || valuesOf(link, "start").join() === valuesOf(challenge.link, "start").join()) return;
    own.open();
    seat.set({ problem: t("An entry must keep the challenge’s start.") });
  }

  const budget = valuesOf(challenge.link, "evals")[0];
  const rules = el(
    "p",
    { class: "note" },
    t("Reach the minimum in the fewest evaluations, out of {n}. Tune the sliders; your latest entry counts.", {
      n: budget,
    }),
  );
  const closed = el("p", {}, t("Entries are closed."));
  const resume = action(t("Back to my run"), "own-run", () => own.open());
  const restart = action(t("Start again"), "start-again", () => own.open(method.value), "link");
  const form = el(
    "form",
    { class: "actions", onsubmit },
    nickname,
    el("button", { class: "primary", "data-action": "submit-entry" }, t("Submit")),
  );
  const receipt = el("p", { role: "status", "data-receipt": true });
  rules.append(" ", restart);
  method.value = idOf(own.runOf());
  return {
    content: [el("div", { class: "row" }, el("h2", {}, t("Challenge")), method), rules, closed, resume],
    foot: [form, receipt],
    show(state) {
      const open = state.phase === "open";
      method.hidden = rules.hidden = form.hidden = !open;
      closed.hidden = open;
      resume.hidden = state.tuning;
      restart.hidden = !state.tuning;
      setText(receipt, receiptText(state));
    },
    stop: store.watch((state) => [state.link, isSettled(state)], keepOwnRun),
  };
}
