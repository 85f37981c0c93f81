// Edits of typed rules. A link holds each as `def=NAME:RULE`, for as long as a run uses it.

import type { Scene } from "../protocol";
import { type Edit, inTurn, refit } from "./edits";
import { decode, encode, idOf, valuesOf, withKeys, withSettings } from "./link";
import { ownSettings } from "./own";

export interface Rule {
  name: string;
  source: string;
}

export function rulesOf(link: string): Rule[] {
  return valuesOf(link, "def").map((value) => {
    const [name, ...rest] = decode(value).split(":");
    return { name, source: rest.join(":") };
  });
}

function withRule(link: string, rule: Rule): string {
  const rules = [...rulesOf(link).filter(({ name }) => name !== rule.name), rule];
  return withKeys(link, { def: rules.map(({ name, source }) => `${encode(name)}:${encode(source)}`) });
}

/** Gives a rule a name of its own, unless it is one of those that are known. */
export function named(rule: Rule, known: Rule[], link: string): Rule {
  const running = valuesOf(link, "run").map((list) => decode(idOf(list)));
  const taken = (name: string) =>
    running.includes(name) || known.some((other) => other.name === name && other.source !== rule.source);
  let { name } = rule;
  for (let n = 2; taken(name); n++) name = `${rule.name}${n}`;
  return { ...rule, name };
}

/** Makes a run use a rule, with settings such as ",eta:0.1". A run past the last is added. */
export function runRule(run: number, rule: Rule, settings = ""): Edit {
  return (link) => {
    const runs = valuesOf(link, "run");
    runs[Math.min(run, runs.length)] = withSettings(encode(rule.name) + settings, ownSettings(runs[run] ?? ""));
    return withKeys(withRule(link, rule), { run: runs });
  };
}

/** What suits a rule as its step size depends on its text, so a default is asked for again. */
export function setRule(scene: Scene, rule: Rule): Edit {
  return inTurn((link) => withRule(link, rule), refit(scene, "default"));
}
