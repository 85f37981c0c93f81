import type { App } from "../app/app";
import { t } from "../base/boot";
import { type Child, el, fill, setText } from "../base/dom";
import { saveFile } from "../controls/download";
import { iconButton, singleClick } from "../controls/widgets";
import { answerForm, solutionText } from "../lessons/answer-form";
import { questionOf, type StepQuestion, stepOnShow } from "../lessons/step-question";
import type { ClassActivity, ClassChallenge } from "../protocol";
import { action, placePanel, send } from "./common";
import { entryLink } from "./entry-link";
import type { Hosted, Hosting } from "./hosting";
import { leaderboard } from "./leaderboard";
import { playRound, reveal } from "./lesson-questions";
import { wordsOf } from "./question-words";
import { askWhereItEnds, challengeForm, type Form, questionForm } from "./round-forms";

/** The panel's content for one round. It is made once, so that no button moves or is replaced under the pointer. */
interface RoundView {
  content: Child[];
  show(state: Hosted): void;
  stop?(): void;
}

const row = (...buttons: Child[]) => el("div", { class: "actions" }, ...buttons);
const tallyLine = () => el("p", { class: "note", role: "status", "data-tally": true });

function idleView(app: App, hosting: Hosting): RoundView {
  const host = el("div");
  let shown: Form | undefined;
  const show = (form: Form) => {
    const hadFocus = host.contains(document.activeElement);
    shown?.stop?.();
    shown = form;
    fill(host, ...form.content);
    if (hadFocus) host.querySelector<HTMLElement>("button, textarea, input")?.focus();
  };
  const end = () => confirm(t("End the class? Its answers are deleted.")) && hosting.end();
  const showMenu = () => show({ content: [menu] });
  function cancel(): void {
    hosting.hosted.set({ problem: "" });
    showMenu();
  }
  const menu = row(
    action(t("Ask: where will it end?"), "predict", () => askWhereItEnds(app, hosting)),
    action(t("Ask a question"), "question", () => show(questionForm(app, hosting, cancel))),
    action(t("Set a challenge"), "challenge", () => show(challengeForm(app, hosting, cancel))),
    action(t("End class"), "end-class", end, "link"),
  );
  showMenu();
  return { content: [host], show() {}, stop: () => shown?.stop?.() };
}

function questionView(app: App, hosting: Hosting, activity: ClassActivity, step?: StepQuestion): RoundView {
  const { heading, choices, stop } = wordsOf(app, activity, step);
  const isGoal = activity.question?.kind === "goal";
  const form = answerForm(isGoal ? "number" : (activity.question?.kind ?? "choice"), choices, "", () => {});
  const isOpen = () => hosting.hosted.state.round.phase === "open";
  const plays = activity.heldAt !== undefined;
  const main = action("", "reveal", () => (isOpen() ? reveal(app, hosting) : playRound(app, hosting)), "primary");
  const finish = () => {
    const unseen = isOpen() && hosting.hasAnswers;
    if (!unseen || confirm(t("Finish without showing the answers? They are deleted.")))
      hosting.command({ command: "finish" });
  };
  const tally = tallyLine();
  return {
    content: [heading, row(main, action(t("Done"), "finish", finish)), tally, form.element],
    stop,
    show(state) {
      const [n, right] = [Object.keys(state.answers).length, state.tally?.right];
      setText(main, plays ? t("Play the run") : t("Show the answers"));
      main.disabled = !plays && !isOpen();
      const count = isGoal
        ? t("Have met the goal: {n}", { n })
        : right === undefined
          ? t("Answers: {n}", { n })
          : t("Right: {right} of {n}.", { right, n });
      setText(tally, [solutionText(state.solution), count].join(" ").trim());
      // The values that meet a goal are its answer.
      form.show({ open: false, solution: state.solution, tally: isGoal && isOpen() ? undefined : state.tally });
    },
  };
}

/** Saves the leaderboard. A server that has just come back is asked again once it has all the entries. */
function resultsFile(app: App, { hosted }: Hosting) {
  let wanted = false;
  function ask(): void {
    const { seated, restoring } = hosted.state;
    if (!wanted || restoring) return;
    send(app, "class-results", { type: "class-results" }, ({ header, payload }) => {
      if (header.type !== "class-results" || hosted.state.seated !== seated) return;
      wanted = false;
      saveFile(new Blob([payload.slice()], { type: "text/csv" }), "zigzag-challenge.csv");
    });
  }
  return {
    save(): void {
      wanted = true;
      ask();
    },
    stop: hosted.watch((state) => [state.seated, state.restoring], ask),
  };
}

function entryList(app: App, hosting: Hosting, { link }: ClassChallenge) {
  const { hosted } = hosting;
  return leaderboard((name, member) => {
    const open = () => app.experiment.open(entryLink(link, hosted.state.answers[member] ?? {}));
    const isHidden = () => Boolean(hosted.state.round.hidden?.includes(member));
    const toggle = singleClick(() => hosting.command({ command: isHidden() ? "show-name" : "hide-name", member }));
    const hide = iconButton("eye", "", "hide-name", toggle);
    const remove = singleClick(() => hosting.command({ command: "remove-entry", member }));
    return {
      name: el("button", { class: "link", "data-action": "open-entry", onclick: open }, name),
      more: [hide, iconButton("close", t("Remove this entry"), "remove-entry", remove)],
      update() {
        hide.title = hide.ariaLabel = isHidden() ? t("Show name") : t("Hide name");
        hide.toggleAttribute("data-hidden", isHidden());
        hide.hidden = !hosted.state.answers[member]?.nickname;
      },
    };
  });
}

function challengeView(app: App, hosting: Hosting, challenge: ClassChallenge): RoundView {
  const round = () => hosting.hosted.state.round;
  const toggle = action("", "toggle-entries", () =>
    hosting.command({ command: round().phase === "open" ? "close" : "reopen" }),
  );
  const file = resultsFile(app, hosting);
  const results = action(t("Results (CSV)"), "results", file.save);
  const finish = () =>
    confirm(t("Finish the challenge? Its entries are deleted.")) && hosting.command({ command: "finish" });
  const undo = action(
    "",
    "undo-removal",
    () => hosting.command({ command: "return-entry", member: round().removed?.at(-1) }),
    "link",
  );
  const [tally, board] = [tallyLine(), entryList(app, hosting, challenge)];
  return {
    content: [
      el("h2", {}, t("Challenge")),
      row(toggle, results, action(t("Done"), "finish", finish)),
      el("div", { class: "tally" }, tally, undo),
      board.element,
    ],
    stop: file.stop,
    show({ round: { phase, removed = [] }, standings = [], restoring }) {
      setText(toggle, phase === "open" ? t("Close entries") : t("Reopen entries"));
      results.disabled = restoring;
      setText(tally, t("Answers: {n}", { n: standings.length }));
      setText(undo, t("Undo removal ({n})", { n: removed.length }));
      undo.hidden = removed.length === 0;
      board.show(standings);
    },
  };
}

/** The lecturer's controls for the class, above those of the experiment. Returns how to remove them. */
export function mountLecturerPanel(app: App, hosting: Hosting): () => void {
  const { hosted } = hosting;
  const [content, problem] = [el("div"), el("p", { class: "problem", role: "alert" })];
  const panel = el("section", { class: "class-panel", "aria-label": t("Class"), "aria-live": "off" }, content, problem);
  const ownStep = () =>
    Boolean(app.store.state.lesson) && hosted.state.round.activity?.lesson === app.store.state.lesson;
  let view: RoundView;

  function build(): void {
    const { activity } = hosted.state.round;
    const step = ownStep() ? questionOf(stepOnShow()) : undefined;
    const hadFocus = panel.contains(document.activeElement);
    view?.stop?.();
    if (activity?.challenge) view = challengeView(app, hosting, activity.challenge);
    else view = activity ? questionView(app, hosting, activity, step) : idleView(app, hosting);
    fill(content, ...view.content);
    view.show(hosted.state);
    placePanel(panel, step);
    if (hadFocus) content.querySelector("button")?.focus();
    if (activity && !step) panel.scrollIntoView({ block: "nearest" });
  }

  function show(state: Hosted): void {
    panel.dataset.phase = state.round.phase;
    panel.dataset.version = String(state.round.version);
    panel.ariaBusy = String(state.busy || state.restoring);
    setText(problem, state.problem);
    view.show(state);
  }

  const stops = [
    hosted.watch((state) => [state.round.id], build),
    hosted.watch((state) => [state], show),
    app.store.watch(() => [ownStep()], build),
  ];
  return () => {
    for (const stop of stops) stop();
    view.stop?.();
    panel.remove();
  };
}
