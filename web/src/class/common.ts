import type { App } from "../app/app";
import { boot, t } from "../base/boot";
import { el, slot } from "../base/dom";
import { brief } from "../base/numbers";
import { singleClick } from "../controls/widgets";
import type { StepQuestion } from "../lessons/step-question";
import type { ClassLookup, ClassPresence, ClassReply, ClassRequest, ClassStanding, Frame } from "../protocol";
import { typedRule } from "./entry-link";

/** `crypto.randomUUID` is missing over plain http, as in a classroom. */
export const newSecret = () => btoa(String.fromCharCode(...crypto.getRandomValues(new Uint8Array(24))));

export const methodName = (id: string) =>
  id === typedRule
    ? t("Typed rule")
    : (boot.families.flatMap((family) => family.methods).find((method) => method.id === id)?.name ?? id);

export function send(
  app: App,
  lane: string,
  request: ClassRequest,
  receive: (frame: Frame<ClassReply>) => void = () => {},
) {
  app.requests.ask<ClassRequest, ClassReply>(lane, request, receive);
}

/** Asks the server that the code leads to now. Behind a proxy, it may not be the one that the socket reached. */
export async function lookUp(code: string): Promise<ClassPresence | undefined> {
  const response = await fetch(`${boot.base}/api/class?class=${code}`).catch(() => null);
  const found: ClassLookup | null = response?.ok ? await response.json().catch(() => null) : null;
  return found?.presence;
}

export function scoreText({ reached, evals, cost }: ClassStanding): string {
  return reached ? t("minimum at evaluation {n}", { n: evals }) : t("cost {cost}", { cost: brief(cost ?? Number.NaN) });
}

/** Marks a score that is not that of the entry's own run. */
export const controlText = ({ control }: ClassStanding) =>
  control && (control === "moved" ? t("on a moved copy") : t("without weight decay"));

/** A button that ignores a double click's second click, which may land on one that the first has put there. */
export const action = (label: string, name: string, onclick: () => void, kind = "") =>
  el("button", { type: "button", class: kind, "data-action": name, onclick: singleClick(onclick) }, label);

/** Puts the class's panel in a lesson's step if it answers that step's question, and otherwise above the lesson. */
export function placePanel(panel: HTMLElement, step?: StepQuestion): void {
  if (step) step.host.after(panel);
  else slot("lesson").before(panel);
}
