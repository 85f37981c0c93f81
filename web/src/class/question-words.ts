import type { App } from "../app/app";
import { t } from "../base/boot";
import { type Child, el, setText } from "../base/dom";
import type { StepQuestion } from "../lessons/step-question";
import type { ClassActivity } from "../protocol";

/** A question's heading and choices: those of its lesson step if that is at hand, and otherwise the lecturer's own. */
export function wordsOf({ store }: App, { prompt, choices = [], endOf }: ClassActivity, step?: StepQuestion) {
  const fromStep = step?.choices.length === choices.length ? step : undefined;
  const heading = el("h2", { hidden: Boolean(fromStep) }, prompt || t("Question"));
  const stop = store.watch(
    (state) => [state.scene],
    ({ scene }) => {
      if (!endOf) return;
      const name = scene && scene.runs.length > 1 && scene.runs[endOf - 1]?.label;
      setText(heading, name ? t("Where will “{name}” end?", { name }) : t("Where will it end?"));
    },
  );
  return { heading, choices: (fromStep?.choices ?? choices) as Child[], stop };
}
