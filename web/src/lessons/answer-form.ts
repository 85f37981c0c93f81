// The controls for answering a question, which also show how it came out. Lessons and classes share them.

import { t } from "../base/boot";
import { type Child, el, fill, setText } from "../base/dom";
import { brief, isAmbiguous, readNumber } from "../base/numbers";
import { stored } from "../base/storage";
import type { ClassTally, Mark, QuestionKind, Response, Solution } from "../protocol";
import { typesetAll } from "./formulas";
import { type Bin, binsOf } from "./histogram";

export interface AnswerView {
  /** Whether an answer can be given now. */
  open: boolean;
  response?: Response;
  solution?: Solution;
  /** A class's answers. */
  tally?: ClassTally;
}

export interface AnswerForm {
  element: HTMLElement;
  show(view: AnswerView): void;
}

export const letterOf = (choice: number) => String.fromCharCode("A".charCodeAt(0) + choice);

const keptText = (name: string) => stored<[subject: string, text: string]>("sessionStorage", `zigzag.typed.${name}`);

export function forgetTexts(...names: string[]): void {
  for (const name of names) keptText(name).write(undefined);
}

/** Keeps a box's text through a reload. The tab remembers one text for each name, with what it was typed for. */
export function keepText<Box extends HTMLElement & { value: string }>(box: Box, name: string, subject: string) {
  const kept = keptText(name);
  const [keptSubject, text] = kept.read() ?? [];
  if (keptSubject === subject) box.value = text ?? "";
  box.addEventListener("input", () => kept.write([subject, box.value]));
  return box;
}

function showBar(row: HTMLElement, count: number | undefined, most: number): void {
  row.style.setProperty("--share", String(count ? count / most : 0));
  setText(row.lastElementChild as Element, count === undefined ? "" : String(count));
}

function choiceForm(choices: Child[], answer: (response: Response) => void): AnswerForm {
  const buttons = choices.map((label, choice) =>
    el(
      "button",
      {
        class: "option",
        "data-choice": choice,
        onclick: (event: MouseEvent) => event.detail < 2 && answer({ choice }),
      },
      el("b", {}, letterOf(choice)),
      el("span", {}, label instanceof Node ? label.cloneNode(true) : label),
      el("i", { role: "img" }),
      el("output"),
    ),
  );
  const element = el("div", { class: "options", role: "group", "aria-label": t("Choices") }, ...buttons);
  typesetAll(element);
  function show({ open, response, solution, tally }: AnswerView): void {
    for (const [choice, button] of buttons.entries()) {
      const [chosen, right] = [response?.choice === choice, solution?.choices?.includes(choice)];
      const mark = button.children[2] as HTMLElement;
      button.disabled = !open;
      button.ariaPressed = String(chosen);
      button.dataset.result = right ? "right" : chosen && right === false ? "wrong" : "";
      mark.hidden = !button.dataset.result;
      mark.ariaLabel = right ? t("right") : t("wrong");
      showBar(button, tally?.choices?.[choice], Math.max(...(tally?.choices ?? [])));
    }
  }
  return { element, show };
}

function binLabel({ from, to }: Bin): string {
  if (from === to) return brief(from);
  if (!Number.isFinite(from)) return `< ${brief(to)}`;
  return Number.isFinite(to) ? `${brief(from)} – ${brief(to)}` : `≥ ${brief(from)}`;
}

/** The histogram of a class's numbers, with the bar of the right answer marked. */
function histogram(numbers: number[], right?: number): HTMLElement {
  const bins = binsOf(numbers);
  const rows = bins.map((bin) => {
    const holds = right !== undefined && (right === bin.from || (right > bin.from && right < bin.to));
    const row = el(
      "li",
      { class: "option", "data-result": holds && "right" },
      el("span", {}, binLabel(bin)),
      el("output"),
    );
    showBar(row, bin.count, Math.max(...bins.map(({ count }) => count)));
    return row;
  });
  return el("ol", { class: "histogram", "aria-label": t("The class’s answers") }, ...rows);
}

/** A row of boxes for numbers, with its button. A text that is no number stays, with the reason. */
function numberRow(labels: string[], subject: string, answer: (values: number[]) => void) {
  const attributes = { class: "number", type: "text", autocomplete: "off", enterkeyhint: "send" };
  const boxes = labels.map((label, i) =>
    keepText(el("input", { ...attributes, "aria-label": label, "data-answer-box": i }), `answer${i}`, subject),
  );
  const problem = el("p", { class: "problem", role: "alert" });
  function onsubmit(event: Event): void {
    event.preventDefault();
    const values = boxes.flatMap(({ value }) => readNumber(value) ?? []);
    if (values.length < boxes.length) setText(problem, t("Type a number, such as 0.5 or 1e-3."));
    else if (boxes.some(({ value }) => isAmbiguous(value)))
      setText(problem, t("That comma has two readings. Write 1000, or 1.000 for decimals."));
    else answer(values);
  }
  const button = el("button", { class: "primary", "data-action": "answer" }, t("Answer"));
  const oninput = () => setText(problem, "");
  return el("form", { onsubmit, oninput }, el("div", { class: "actions" }, ...boxes, button), problem);
}

function numberForm(subject: string, answer: (response: Response) => void): AnswerForm {
  const form = numberRow([t("Your answer")], subject, ([number]) => answer({ number }));
  const bars = el("div");
  function show({ open, solution, tally }: AnswerView): void {
    form.hidden = !open;
    fill(bars, tally?.numbers && histogram(tally.numbers, solution?.number));
  }
  return { element: el("div", {}, form, bars), show };
}

/** The owner of the form listens for taps on the plot. */
function pointForm(subject: string, answer: (response: Response) => void): AnswerForm {
  const typed = numberRow(["x", "y"], subject, ([x, y]) => answer({ point: [x, y] }));
  const element = el(
    "div",
    {},
    el("p", {}, t("Tap the plot to mark your answer.")),
    el("details", {}, el("summary", {}, t("Type a point instead")), typed),
  );
  return {
    element,
    show({ open }) {
      element.hidden = !open;
    },
  };
}

/** `subject` names the question, so that a half-typed answer returns only to it. */
export function answerForm(
  kind: QuestionKind,
  choices: Child[],
  subject: string,
  answer: (response: Response) => void,
): AnswerForm {
  if (kind === "choice") return choiceForm(choices, answer);
  return (kind === "point" ? pointForm : numberForm)(subject, answer);
}

/** On a curve a solution has one tolerance, and only x counts. */
const pointText = ([x, y]: number[], within?: number[]) =>
  within?.length === 1 ? brief(x, 3) : `(${brief(x, 3)},\u00a0${brief(y, 3)})`;

/** The right number or point, in words. Choices show it on their buttons. */
export function solutionText({ number, point, within }: Solution = {}): string {
  const value = point ? pointText(point, within) : number !== undefined && brief(number);
  return value ? t("The answer is {value}.", { value }) : "";
}

export function responseText({ choice, number, point }: Response, solution?: Solution): string {
  if (point) return pointText(point, solution?.within);
  return choice === undefined ? brief(number ?? Number.NaN) : letterOf(choice);
}

/** Writes how a response came out, with its verdict in colour. */
export function showResult(element: HTMLElement, right: boolean | undefined, words: string): void {
  const headline = right === undefined ? "" : `${right ? t("Right.") : t("Not this time.")} `;
  element.dataset.result = right === undefined ? "" : right ? "right" : "wrong";
  if (element.textContent !== headline + words) fill(element, headline && el("strong", {}, headline), words);
}

/** A response beside the right answer. */
export function resultText(response: Response | undefined, solution?: Solution): string {
  const given = response && t("You answered {value}.", { value: responseText(response, solution) });
  return [given, solutionText(solution)].filter(Boolean).join(" ");
}

/** What a question about a point puts on the plot. */
export function pointMarks({ response, solution, tally }: Omit<AnswerView, "open">): Mark[] {
  const marks: (Mark | undefined)[] = [
    tally?.points && { shape: "points", role: "parent", at: tally.points, name: t("guesses") },
    solution?.point && { shape: "path", role: "theory", at: outline(solution), name: t("counts as right") },
    response?.point && { shape: "points", role: "best", at: response.point, label: t("your guess") },
  ];
  return marks.filter((mark) => mark !== undefined);
}

function outline({ point = [0, 0], within = [0, 0] }: Solution): number[] {
  // On a curve it is a band of any height.
  const [left, right, far] = [point[0] - within[0], point[0] + within[0], 1e6 * (1 + Math.abs(point[1]))];
  if (within.length === 1) return [left, -far, left, far, right, far, right, -far];
  const angles = Array.from({ length: 49 }, (_, i) => (i * Math.PI) / 24);
  return angles.flatMap((angle) => [point[0] + within[0] * Math.cos(angle), point[1] + within[1] * Math.sin(angle)]);
}
