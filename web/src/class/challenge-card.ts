import type { App } from "../app/app";
import { t } from "../base/boot";
import { el, setText } from "../base/dom";
import { options } from "../controls/widgets";
import type { ClassChallenge } from "../protocol";
import { idOf, valuesOf } from "../state/link";
import type { Attendance, Seat } from "./attendance";
import { action, methodName, scoreText } from "./common";
import { firstEntry } from "./entry-link";
import { ownRun } from "./own-run";
import { type Card, deliveryText } from "./question-card";

const longestNickname = 24;

const controlReasons = () => ({
  moved: t(
    "A rule is also run on moved copies of the problem, so that knowing the answer is no help. Yours did worse on them all, so the median of those scores counts.",
  ),
  decay: t("Weight decay pulls towards the origin, so the run is also scored without it. The worse score counts."),
});

function receiptText(seat: Seat): string {
  const { standing, removed } = seat.receipt ?? {};
  if (removed) return t("The lecturer has removed your entry from this round.");
  const gaps = standing && { rank: standing.rank, n: seat.answers, score: scoreText(standing) };
  // The count comes a moment after the student's own place.
  const place = gaps
    ? t("Your entry is in place {rank} of {n}: {score}.", { ...gaps, n: Math.max(gaps.n, gaps.rank) })
    : "";
  return [place, standing?.control && controlReasons()[standing.control], deliveryText(seat)].filter(Boolean).join(" ");
}

export function challengeCard(app: App, attendance: Attendance, challenge: ClassChallenge): Card {
  const own = ownRun(app, attendance, challenge);
  const method = el(
    "select",
    { "aria-label": t("Method"), "data-challenge-method": true, onchange: () => own.choose(own.entryOf(method.value)) },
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

  function onsubmit(event: Event): void {
    event.preventDefault();
    if (Object.values(app.store.state.inputs).some((input) => input?.status === "refused")) {
      attendance.seat.set({ problem: t("Nothing was sent. Correct the marked box first.") });
      document.querySelector<HTMLElement>('#controls [aria-invalid="true"]')?.focus();
      return;
    }
    attendance.answer({ ...own.current(), nickname: nickname.value });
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
  const restart = action(t("Start again"), "start-again", () => own.choose(firstEntry(method.value)), "link");
  const form = el(
    "form",
    { class: "actions", onsubmit },
    nickname,
    el("button", { class: "primary", "data-action": "submit-entry" }, t("Submit")),
  );
  const receipt = el("p", { role: "status", "data-receipt": true });
  rules.append(" ", restart);
  const stopWatching = app.store.watch(
    (state) => [state.link],
    () => {
      method.value = idOf(own.entryOf().run ?? "");
    },
  );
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
    stop() {
      stopWatching();
      own.stop();
    },
  };
}
