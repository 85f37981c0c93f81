import type { Question } from "../protocol";
import { split } from "../state/link";

/** The question of a lesson's step, as its HTML gives it. */
export interface StepQuestion {
  question: Question;
  /** Where the answer is given. */
  host: HTMLElement;
  heading: string;
  choices: Element[];
  /** The explanation, which is hidden until there is an answer. */
  why: HTMLElement | null;
  /** Where the run waits for a prediction. */
  heldAt?: number;
}

export const stepOnShow = () => document.querySelector<HTMLElement>("#lesson .step:not([hidden])");

export function questionOf(step: HTMLElement | null): StepQuestion | undefined {
  const element = step?.querySelector<HTMLElement>("[data-question]");
  const host = element?.querySelector<HTMLElement>(".answer");
  if (!step || !element || !host) return undefined;
  const question: Question = JSON.parse(element.dataset.question ?? "");
  return {
    question,
    host,
    heading: step.dataset.heading ?? "",
    choices: [...element.querySelectorAll(":scope > [hidden] > .choice-text")], // not their copies on the buttons
    why: element.querySelector(".why-text"),
    heldAt: step.hasAttribute("data-predict") ? Number(split(question.link).screen.at) : undefined,
  };
}

/** Offered a clicker's press before the lesson turns to another step; true takes it. */
export const stepClicks = new Set<(direction: 1 | -1) => boolean>();
