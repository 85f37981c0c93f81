import type { App } from "../app/app";
import { boot, t } from "../base/boot";
import { type Child, el, fill, setText, slot } from "../base/dom";
import { numberBox } from "../controls/number-box";
import { checkbox, iconButton } from "../controls/widgets";
import { withKeys } from "../state/link";
import { action, leaderboard, tell } from "./common";
import type { Hall, Hosting } from "./hosting";
import type { Standing } from "./messages";

const usualBudget = 500;
const mostSteps = 100_000;
const atStart = { playing: false, playhead: 0 };

function challengeForm(app: App, hosting: Hosting, cancel: () => void): Child[] {
  const { scene } = app.store.state;
  let budget = scene?.evals || usualBudget;
  const chosen = new Set(scene?.runs.map((run) => run.method));
  const box = numberBox(app.store, t("Budget of evaluations"), "challenge-budget", (value) => {
    budget = value;
    box.show(value);
  });
  box.show(budget);
  const all = boot.families.flatMap((family) => family.methods);
  const onScreen = { name: t("On screen"), methods: all.filter(({ id }) => chosen.has(id)) };
  const others = boot.families.map(({ name, methods }) => ({
    name,
    methods: methods.filter(({ id }) => !chosen.has(id)),
  }));
  const families = [onScreen, ...others].map(({ name, methods }) => {
    const boxes = methods
      .filter(({ only }) => !only || only.includes(scene?.surface.id ?? ""))
      .map(({ id, name }) => {
        const check = checkbox(name, `allow-${id}`, (on) => (on ? chosen.add(id) : chosen.delete(id)));
        check.input.checked = chosen.has(id);
        return check.element;
      });
    return boxes.length > 0 && el("fieldset", {}, el("legend", {}, name), ...boxes);
  });
  const open = () => {
    const methods = [...chosen];
    const limits = { evals: String(budget), steps: String(Math.min(budget, mostSteps)) };
    const link = withKeys(app.store.state.link, { ...limits, run: methods[0] ?? null });
    hosting.ask({ kind: "challenge", open: true, link, methods }, () => app.experiment.open(link, atStart));
  };
  return [
    el(
      "p",
      { class: "note" },
      t("The surface, start and seed on screen are fixed. Students tune a method and submit it."),
    ),
    el("label", { class: "row" }, el("span", {}, t("Budget of evaluations")), box.input),
    box.problem,
    el("div", { class: "allowed", role: "group", "aria-label": t("Allowed methods") }, ...families),
    el(
      "div",
      { class: "actions" },
      action(t("Open the challenge"), "open-challenge", open, "primary"),
      action(t("Cancel"), "cancel", cancel),
    ),
  ];
}

function download(app: App): void {
  tell(app, "class-results", { type: "class-results" }, ({ header, payload }) => {
    if (header.type !== "class-results") return;
    const href = URL.createObjectURL(new Blob([payload.slice()], { type: "text/csv" }));
    el("a", { href, download: "zigzag-challenge.csv" }).click();
    setTimeout(() => URL.revokeObjectURL(href), 10_000);
  });
}

function entries(app: App, hosting: Hosting, { answers, ranks, hidden }: Hall): HTMLElement {
  const standings = Object.values(answers)
    .filter(({ member, method }) => method && member in ranks)
    .map((answer) => {
      const nickname = hidden.includes(answer.member) ? "" : answer.nickname;
      return { ...answer, nickname, rank: ranks[answer.member] } as Standing;
    })
    .sort((a, b) => a.rank - b.rank);
  const opener = (name: HTMLElement, { member }: Standing) =>
    el(
      "button",
      { class: "link", "data-action": "open-entry", onclick: () => app.experiment.open(answers[member].link ?? "") },
      name,
    );
  return leaderboard(standings, opener, ({ member, nickname }) => [
    nickname &&
      action(
        t("Hide name"),
        "hide-name",
        () => hosting.change({ hidden: [...hosting.hall.state.hidden, member] }),
        "link",
      ),
    iconButton("close", t("Remove this entry"), "remove-entry", () => hosting.remove(member)),
  ]);
}

/** The lecturer's controls for the class, above those of the experiment. */
export function mountDesk(app: App, hosting: Hosting): HTMLElement {
  const { hall } = hosting;
  const [controls, board, tally] = [el("div"), el("div"), el("p", { class: "note", "data-tally": true })];
  const problem = el("p", { class: "problem", role: "alert" });
  const desk = el("section", { class: "classroom", "aria-label": t("Class") }, controls, tally, problem, board);
  const row = (...buttons: Child[]) => el("div", { class: "actions" }, ...buttons);
  const setOpen = (open: boolean) => hosting.change({ activity: { ...hall.state.activity, open } });
  const finish = () => hosting.ask({ kind: "", open: false }, () => {});

  function reveal(): void {
    setOpen(false);
    app.player.seek(0);
    app.player.toggle();
  }

  function idle(): Child[] {
    const predict = () => hosting.ask({ kind: "predict", open: true }, () => app.player.seek(0));
    const end = () => confirm(t("End the class? Its answers are deleted.")) && hosting.end();
    return [
      row(
        action(t("Ask: where will it end?"), "predict", predict),
        action(t("Set a challenge"), "challenge", () => fill(controls, ...challengeForm(app, hosting, showControls))),
        action(t("End class"), "end-class", end, "link"),
      ),
    ];
  }

  function showControls(): void {
    const { kind, open } = hall.state.activity;
    const done = action(t("Done"), "finish", finish);
    const hadFocus = desk.contains(document.activeElement);
    if (kind === "predict") {
      fill(
        controls,
        el("h2", {}, t("Where will it end?")),
        row(open && action(t("Play the run"), "reveal", reveal, "primary"), done),
      );
    } else if (kind === "challenge") {
      const toggle = action(open ? t("Close entries") : t("Reopen entries"), "toggle-entries", () => setOpen(!open));
      const leave = () => confirm(t("Finish the challenge? Its entries are deleted.")) && finish();
      const buttons = row(
        toggle,
        action(t("Results (CSV)"), "results", () => download(app)),
        action(t("Done"), "finish", leave),
      );
      fill(controls, el("h2", {}, t("Challenge")), buttons);
    } else fill(controls, ...idle());
    if (hadFocus) controls.querySelector("button")?.focus();
  }

  hall.watch((state) => [state.activity], showControls);
  hall.watch(
    (state) => [state.problem],
    (state) => setText(problem, state.problem),
  );
  hall.watch(
    (state) => [state.activity.kind, state.answers, state.hidden, JSON.stringify(state.ranks)],
    (state) => {
      const { kind } = state.activity;
      setText(tally, kind ? t("Answers: {n}", { n: Object.keys(state.answers).length }) : "");
      fill(board, kind === "challenge" && entries(app, hosting, state));
    },
  );
  slot("lesson").before(desk);
  return desk;
}
