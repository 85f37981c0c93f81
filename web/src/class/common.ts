import type { App } from "../app/app";
import { boot, t } from "../base/boot";
import { type Child, el } from "../base/dom";
import { brief } from "../base/numbers";
import type { Frame, Mark } from "../protocol";
import type { ClassReply, ClassRequest, Score, Standing } from "./messages";

/** `crypto.randomUUID` is missing over plain http, as in a classroom. */
export const newSecret = () => btoa(String.fromCharCode(...crypto.getRandomValues(new Uint8Array(24))));

export const spacedCode = (code: string) => `${code.slice(0, 4)}-${code.slice(4)}`;

export const methodName = (id: string) =>
  boot.families.flatMap((family) => family.methods).find((method) => method.id === id)?.name ?? id;

export function tell(
  app: App,
  lane: string,
  request: ClassRequest,
  receive: (frame: Frame<ClassReply>) => void = () => {},
) {
  app.requests.ask<ClassRequest, ClassReply>(lane, request, receive);
}

export const cloud = (at: number[]): Mark => ({ shape: "points", role: "parent", at, name: t("guesses") });

/** While guesses are open, whatever would give the answer away is hidden. */
export function setSuspense(on: boolean): void {
  document.documentElement.toggleAttribute("data-suspense", on);
}

export function scoreText({ reached, evals, cost }: Score): string {
  return reached ? t("minimum at evaluation {n}", { n: evals }) : t("cost {cost}", { cost: brief(cost ?? Number.NaN) });
}

/** `who` gives a row's first cell, and `more` what follows its score. */
export function leaderboard(
  standings: Standing[],
  who: (name: HTMLElement, standing: Standing) => Child,
  more: (standing: Standing) => Child[] = () => [],
): HTMLElement {
  const row = (standing: Standing) =>
    el(
      "li",
      { "data-entry": standing.member },
      el("span", { class: "rank" }, String(standing.rank)),
      el("div", {}, who(el("bdi", {}, standing.nickname || t("Anonymous")), standing)),
      ...more(standing),
      el("p", { class: "note" }, `${methodName(standing.method)} · ${scoreText(standing)}`),
    );
  return el("ol", { class: "board", "aria-label": t("Leaderboard") }, ...standings.map(row));
}

export const action = (label: string, name: string, onclick: () => void, kind = "") =>
  el("button", { class: kind, "data-action": name, onclick }, label);
