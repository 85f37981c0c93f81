import type { App } from "../app/app";
import { addressOf } from "../base/address";
import { boot, t } from "../base/boot";
import { el, fill, setText, slot } from "../base/dom";
import { stored } from "../base/storage";
import { pointMarks } from "../lessons/answer-form";
import { followLesson } from "../lessons/following";
import { questionOf, stepOnShow } from "../lessons/step-question";
import { keepOffer } from "../panels/keep";
import type { Mark } from "../protocol";
import { Attendance, type Seat } from "./attendance";
import { challengeCard } from "./challenge-card";
import { action, placePanel } from "./common";
import { heldAtOf, spacedCode } from "./kept";
import { leaderboard } from "./leaderboard";
import { bringIntoView, outOfViewButton } from "./out-of-view";
import { type Card, questionCard } from "./question-card";

function statusText(seat: Seat, { code, kept }: Attendance): string {
  const gaps = { code: spacedCode(code) };
  if (seat.presence === "ended") return t("The class has ended. You can go on exploring.");
  if (seat.presence === "joining") return t("Joining class {code}…", gaps);
  if (seat.presence === "unknown")
    return kept.found
      ? t("Class {code} is not running now. This page rejoins if it resumes.", gaps)
      : t("No class has the code {code}.", gaps);
  if (seat.tuning) return t("In the challenge");
  if (!seat.following) return t("Exploring on your own");
  return seat.presence === "away" ? t("The lecturer is away for now") : t("Following the lecturer");
}

function overlay({ seat: { state }, follower: { pointer } }: Attendance): Mark[] {
  const response = (state.phase === "open" && state.unsent) || state.receipt?.answer;
  return [
    ...pointMarks({ ...state, response }),
    ...(pointer ? [{ shape: "points", role: "active", at: pointer } satisfies Mark] : []),
  ];
}

/** What a student's tab was doing, so that a reload returns to it unless the round has moved on. */
interface Doing {
  moment: string;
  tuning: boolean;
  /** What was on screen, unless it was the lecturer's. After the class it is the student's to keep. */
  link?: string;
}

/** Takes a student to what each new round or phase asks for. */
function followRounds(app: App, attendance: Attendance): void {
  const { seat, follower, code } = attendance;
  const kept = stored<Doing>("sessionStorage", "zigzag.doing");
  const momentOf = ({ roundId, phase }: Seat) => `${code} ${roundId} ${phase}`;
  let before = kept.read();
  const isKnown = ({ presence }: Seat) => presence === "live" || presence === "away";
  let moment = "";
  /** With no class to follow, the screen from before the reload has been opened. */
  let reopened = false;

  seat.watch(
    (state) => [momentOf(state), isKnown(state), state.presence === "ended", state.presence === "unknown"],
    (state) => {
      app.store.set({ heldAt: heldAtOf(state) });
      const isGone = state.presence === "ended" || state.presence === "unknown";
      if (isGone && !reopened && before?.link && before.moment.startsWith(`${code} `)) app.experiment.open(before.link);
      reopened ||= isGone;
      if (state.presence === "ended") {
        seat.set({ tuning: false });
        before = undefined;
      }
      if (!isKnown(state) || momentOf(state) === moment) return;
      const doing = before?.moment === momentOf(state) ? before : undefined;
      [moment, before] = [momentOf(state), undefined];
      const { challenge, question } = state.activity ?? {};
      if (challenge && (doing ? doing.tuning : state.phase === "open")) attendance.startTuning();
      else if (doing?.link) {
        follower.follow(false);
        app.experiment.open(doing.link);
      } else follower.follow(true);
      if (question?.kind === "point") app.show({ camera: undefined });
    },
  );
  addEventListener("pagehide", () => {
    const { following, tuning, presence } = seat.state;
    if (presence === "ended") kept.write({ moment: momentOf(seat.state), tuning: false, link: app.link() });
    else if (moment) kept.write({ moment, tuning, link: following ? undefined : app.link() });
  });
}

/** Makes the page a student's seat in a class. */
export function join(app: App, code: string): void {
  const { store } = app;
  const draw = () => store.set({ overlay: overlay(attendance) });
  const attendance = new Attendance(app, code, draw);
  const { seat, follower } = attendance;
  const status = el("span", { role: "status", "data-class-status": true });
  const back = action(t("Back to the lecturer"), "rejoin", () => follower.follow(true), "primary");
  const retype = el(
    "a",
    { class: "button", href: addressOf("/r", `lang=${boot.lang}`), "data-action": "retype-code" },
    t("Type another code"),
  );
  const [content, footContent, problem] = [el("div"), el("div"), el("p", { class: "problem", role: "alert" })];
  const panel = el("section", { class: "class-panel", "aria-label": t("Class"), "aria-live": "off" }, content);
  const foot = el("div", { class: "class-foot" }, footContent, problem);
  const board = leaderboard((name, member) => ({ name: member === seat.state.member ? el("mark", {}, name) : name }));
  slot("controls").after(foot, board.element);
  placePanel(panel);
  const outOfView = outOfViewButton(() => [
    { label: t("Submit"), element: seat.state.tuning && seat.state.phase === "open" ? foot : null },
    { label: t("Question"), element: seat.state.activity?.question ? panel : null },
    {
      label: t("Map"),
      element: seat.state.following && store.state.screen.map ? document.getElementById("panel-map") : null,
    },
  ]);
  slot("legend").before(el("div", { class: "class-bar" }, status, outOfView.element, back, retype));
  store.set({ inClass: true });
  let card: Card | undefined;
  /** The lesson step whose text has arrived. */
  let stepShown = "";

  function build(): void {
    const { activity } = seat.state;
    const step = activity?.lesson && activity.lesson === stepShown ? questionOf(stepOnShow()) : undefined;
    card?.stop?.();
    card = activity?.challenge && challengeCard(app, attendance, activity.challenge);
    if (activity?.question) card = questionCard(app, attendance, activity, activity.question, step);
    fill(content, ...(card?.content ?? []));
    fill(footContent, ...(card?.foot ?? []));
    placePanel(panel, step);
    show(seat.state);
    // A lesson's question is read from its top.
    if (card && !step) bringIntoView(panel);
  }

  function show(state: Seat): void {
    document.documentElement.toggleAttribute("data-competing", state.tuning);
    const kind = state.activity?.question?.kind;
    document.documentElement.toggleAttribute("data-answering", Boolean(kind) && kind !== "goal");
    panel.hidden = !card;
    panel.dataset.phase = state.phase;
    setText(status, statusText(state, attendance));
    back.hidden = state.following || !["live", "away"].includes(state.presence);
    retype.hidden = state.presence !== "unknown";
    card?.show(state);
    setText(problem, state.problem);
    foot.hidden = !card?.foot && !state.problem;
    board.show(state.leaders);
    outOfView.update();
    draw();
  }

  followRounds(app, attendance);
  followLesson(app, (lesson) => {
    stepShown = lesson;
    if (seat.state.activity?.lesson) build();
  });
  seat.watch((state) => [state.roundId], build);
  seat.watch((state) => [state], show);
  seat.watch(
    (state) => [state.presence === "ended"],
    (state) => state.presence === "ended" && slot("lesson").before(keepOffer(app)),
  );
  store.watch((state) => [state.screen.map, state.screen.panel, state.heldAt], outOfView.update);
}
