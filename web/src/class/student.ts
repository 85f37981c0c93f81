import type { App } from "../app/app";
import { t } from "../base/boot";
import { type Child, el, fill, setText, slot } from "../base/dom";
import { options } from "../controls/widgets";
import type { Mark } from "../protocol";
import { valuesOf, withKeys } from "../state/link";
import { focusOf } from "../state/state";
import { Attendance, type Seat } from "./attendance";
import { action, cloud, leaderboard, methodName, scoreText, setSuspense, spacedCode } from "./common";
import type { Activity } from "./messages";

const longestNickname = 24;

const guessing = ({ activity }: Seat) => activity.kind === "predict" && activity.open;
const competing = ({ activity, following }: Seat) => activity.kind === "challenge" && activity.open && !following;
const ownAnswer = ({ answer, activity }: Seat) => (answer?.round === activity.round ? answer : undefined);

function standingOf(seat: Seat, code: string): string {
  if (seat.ended) return t("The class has ended. You can go on exploring.");
  if (!seat.live) return t("Waiting for the lecturer of class {code}…", { code: spacedCode(code) });
  if (seat.following) return t("Following the lecturer");
  return competing(seat) ? t("In the challenge") : t("Exploring on your own");
}

function feedback(seat: Seat): string {
  if (!ownAnswer(seat)) return "";
  if (!seat.received) return seat.activity.open ? t("Sending…") : "";
  const standing = seat.leaders?.find(({ member }) => member === seat.member);
  if (standing)
    return t("Your entry is in place {rank}: {score}.", { rank: standing.rank, score: scoreText(standing) });
  if (seat.standing) return t("Your entry: {score}.", { score: scoreText(seat.standing) });
  return seat.activity.open ? t("Your guess is in. Tap again to move it.") : "";
}

function predictCard(_app: App, attendance: Attendance, { open }: Activity): Child[] {
  const boxes = ["x", "y"].map((name) =>
    el("input", { class: "number", type: "number", step: "any", required: true, "aria-label": name }),
  );
  const onsubmit = (event: Event) => {
    event.preventDefault();
    attendance.answer({ guess: [boxes[0].valueAsNumber, boxes[1].valueAsNumber] });
  };
  const typed = el("form", { class: "actions", onsubmit }, ...boxes, el("button", {}, t("Guess")));
  return [
    el("h2", {}, t("Where will it end?")),
    open && el("p", {}, t("Tap the plot where you think the run will end.")),
    open && el("details", {}, el("summary", {}, t("Type a point instead")), typed),
  ];
}

function challengeCard(app: App, attendance: Attendance, { link = "", methods = [], open }: Activity): Child[] {
  const tune = (run: string) => {
    attendance.follower.follow(false);
    const { theme } = app.store.state.screen;
    app.experiment.open(withKeys(link, { run, theme: theme ?? null }));
  };
  const earlier = valuesOf(ownAnswer(attendance.seat.state)?.link ?? "", "run")[0] ?? methods[0];
  const method = el(
    "select",
    { "data-challenge-method": true, onchange: () => tune(method.value) },
    ...options(methods.map((id) => ({ id, label: methodName(id) }))),
  );
  method.value = earlier.split(",")[0];
  const nickname = el("input", {
    class: "nickname",
    maxlength: longestNickname,
    autocomplete: "off",
    "data-nickname": true,
  });
  nickname.value = attendance.seat.state.nickname;
  const onsubmit = (event: Event) => {
    event.preventDefault();
    const { state } = app.store;
    attendance.answer({
      nickname: nickname.value,
      link: withKeys(state.link, { run: valuesOf(state.link, "run")[focusOf(state)] }),
    });
  };
  if (!open) return [el("h2", {}, t("Challenge")), el("p", {}, t("Entries are closed."))];
  tune(earlier);
  return [
    el("h2", {}, t("Challenge")),
    el(
      "p",
      {},
      t("Reach the minimum in the fewest evaluations, out of {n}. Tune the sliders; your latest entry counts.", {
        n: valuesOf(link, "evals")[0],
      }),
    ),
    el(
      "form",
      { onsubmit },
      el("label", { class: "row" }, el("span", {}, t("Method")), method),
      el("label", { class: "row" }, el("span", {}, t("Nickname (optional)")), nickname),
      el(
        "div",
        { class: "actions" },
        el("button", { class: "primary", "data-action": "submit-entry" }, t("Submit")),
        el("button", { type: "button", class: "link", onclick: () => tune(method.value) }, t("Start again")),
      ),
    ),
  ];
}

function overlay(attendance: Attendance): Mark[] {
  const seat = attendance.seat.state;
  const guess = ownAnswer(seat)?.guess;
  const { pointer } = attendance.follower;
  const marks: (Mark | undefined)[] = [
    seat.guesses && cloud(seat.guesses),
    guess && { shape: "points", role: "best", at: guess, label: t("your guess") },
    pointer && { shape: "points", role: "active", at: pointer },
  ];
  return marks.filter((mark) => mark !== undefined);
}

/** Makes the page a seat in a class. */
export function join(app: App, code: string): void {
  const attendance = new Attendance(app, code, () => draw());
  const { seat, follower } = attendance;
  const draw = () => app.store.set({ overlay: overlay(attendance) });
  const status = el("span", { role: "status", "data-class-status": true });
  const back = action(t("Back to the lecturer"), "rejoin", () => follower.follow(true), "primary");
  const [card, board] = [el("div"), el("div")];
  const [receipt, problem] = [
    el("p", { role: "status", "data-receipt": true }),
    el("p", { class: "problem", role: "alert" }),
  ];
  slot("legend").before(el("div", { class: "class-bar" }, status, back));
  slot("lesson").before(el("section", { class: "classroom", "aria-label": t("Class") }, card, receipt, problem));
  slot("controls").after(board);
  app.taps.add((guess) => guessing(seat.state) && attendance.answer({ guess }));

  seat.watch(
    ({ activity }) => [activity.round, activity.kind, activity.open],
    ({ activity }) => {
      setSuspense(guessing(seat.state));
      if (activity.kind === "predict" || !activity.open) follower.follow(true);
      const make = { predict: predictCard, challenge: challengeCard, "": () => [] }[activity.kind];
      fill(card, ...make(app, attendance, activity));
    },
  );
  seat.watch(
    (state) => [state],
    (state) => {
      document.documentElement.toggleAttribute("data-competing", competing(state));
      setText(status, standingOf(state, code));
      back.hidden = state.following || !state.live;
      setText(receipt, feedback(state));
      setText(problem, state.problem);
      draw();
    },
  );
  seat.watch(
    (state) => [state.leaders, state.member],
    ({ leaders = [], member }) => {
      const mark = (name: HTMLElement, standing: { member: string }) =>
        standing.member === member ? el("mark", {}, name) : name;
      fill(board, leaders.length > 0 && leaderboard(leaders, mark));
    },
  );
}
