import type { App } from "../app/app";
import { t } from "../base/boot";
import { el, fill } from "../base/dom";
import type { Judgement, Question } from "../protocol";
import { isSettled } from "../state/state";

export interface GoalWatch {
  element: HTMLElement;
  stop(): void;
}

/** Judges each experiment that comes to rest on screen, while `counts`, and shows how near the goal it is. */
export function watchGoal(
  { store, requests }: App,
  question: Question,
  onmet: (link: string) => void,
  counts = () => true,
): GoalWatch {
  const element = el("div", { class: "goal", role: "status" });

  function show({ right, checks = [] }: Judgement): void {
    element.dataset.result = right ? "right" : "";
    const items = checks.map(({ text, met }) =>
      el(
        "li",
        { "data-result": met ? "right" : "wrong" },
        el("i", { role: "img", "aria-label": met ? t("right") : t("wrong") }),
        text,
      ),
    );
    fill(element, el("strong", {}, right ? t("Goal met.") : t("Goal not met yet.")), el("ul", {}, ...items));
  }

  const stopWatching = store.watch(
    (state) => [counts() && isSettled(state) && state.drawn],
    (state) => {
      const link = state.drawn;
      element.ariaBusy = String(counts());
      if (!counts()) fill(element);
      if (!counts() || !isSettled(state)) return requests.cancel("judge");
      requests.ask("judge", { type: "judge", question, response: { link } }, ({ header }) => {
        element.ariaBusy = "false";
        if (header.type === "error") fill(element, el("p", { class: "problem" }, header.message));
        if (header.type !== "judgement") return;
        show(header);
        if (header.right) onmet(link);
      });
    },
  );
  return {
    element,
    stop() {
      stopWatching();
      requests.cancel("judge");
    },
  };
}
