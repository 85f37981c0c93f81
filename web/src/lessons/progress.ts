// What the browser remembers of a reader's way through the lessons.

import { el } from "../base/dom";
import { stored } from "../base/storage";
import type { Response } from "../protocol";

/** A step is listed once it has been seen or, if it has a question, answered. */
export interface StepProgress {
  /** The question as it was, so that an answer is forgotten when its question changes. */
  question?: string;
  response?: Response;
  right?: boolean;
}

const kept = stored<Record<string, StepProgress>>("localStorage", "zigzag.progress");

/** A step is named as "slug/3". */
export const progressOf = (step: string): StepProgress | undefined => kept.read()?.[step];

export function setProgress(step: string, progress: StepProgress | undefined): void {
  kept.write({ ...kept.read(), [step]: progress as StepProgress });
}

/** Says on each card of the gallery how many of its steps are done, and offers to forget that. */
export function showProgress(): void {
  // A page without a plot has no table of sentences, so the button brings this one.
  const forget = document.querySelector<HTMLElement>("[data-progress]");
  if (!forget) return;
  for (const old of document.querySelectorAll(".progress")) old.remove();
  for (const card of document.querySelectorAll<HTMLElement>(".gallery > [data-lesson]")) {
    const steps = Array.from({ length: Number(card.dataset.steps) }, (_, i) => `${card.dataset.lesson}/${i + 1}`);
    const done = steps.filter(progressOf).length;
    const text = forget.dataset.progress?.replace("{n}", String(done)).replace("{m}", String(steps.length));
    if (done > 0) card.append(el("p", { class: "progress", "data-result": done === steps.length && "right" }, text));
  }
  forget.hidden = !document.querySelector(".progress");
  forget.onclick = () => {
    kept.write(undefined);
    showProgress();
  };
}
