import { t } from "../base/boot";
import type { Child } from "../base/dom";
import type { StepQuestion } from "../lessons/step-question";
import type { ClassActivity } from "../protocol";

/** A question's heading and choices: those of its lesson step if that is at hand, and otherwise the lecturer's own. */
export function wordsOf({ question, prompt, choices = [] }: ClassActivity, step?: StepQuestion) {
  const fromStep = step?.choices.length === choices.length ? step : undefined;
  const untitled = question?.kind === "point" ? t("Where will it end?") : t("Question");
  return { heading: fromStep ? "" : prompt || untitled, choices: (fromStep?.choices ?? choices) as Child[] };
}
