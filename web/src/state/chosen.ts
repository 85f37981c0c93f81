// A canonical link spells out every value, so it cannot tell the user's values from the server's defaults.
// The page therefore keeps a second link, `chosen`, which gets the user's edits and nothing from replies.

import { idOf, settingsOf, split, valuesOf, withKeys, withSettings } from "./link";

/** "unknown" is a value from a canonical link: whoever made the link may have chosen it, or not. */
export type Origin = "user" | "unknown" | "default";

const rememberedRules = 16;
const nameOf = (rule: string) => rule.split(":")[0];

/** What is chosen in a link that has just been opened. An empty value stands for "unknown". */
export function chosenIn(link: string): string {
  const { experiment } = split(link);
  if (valuesOf(experiment, "v").length === 0) return withKeys(experiment, { let: null });
  const blank = (list: string) => list.replace(/:[^,]*/g, ":");
  return withKeys("", { domain: "", steps: "", run: valuesOf(experiment, "run").map(blank) });
}

/** Gives `chosen` a place for each run of the accepted link, and remembers its constants and its rules. */
export function chosenAfter(chosen: string, accepted: string): string {
  const run = valuesOf(accepted, "run").map((list, i) => valuesOf(chosen, "run")[i] ?? idOf(list));
  const known = valuesOf(chosen, "let")[0] ?? "";
  // A letter with no value gets 1, so that value need not be kept.
  const constants = Object.entries(settingsOf(valuesOf(accepted, "let")[0] ?? "")).map(([letter, value]) => [
    letter,
    value === "1" ? null : value,
  ]);
  const rules = valuesOf(accepted, "def");
  const earlier = valuesOf(chosen, "def").filter((rule) => !rules.some((other) => nameOf(other) === nameOf(rule)));
  const def = [...earlier, ...rules].slice(-rememberedRules);
  return withKeys(chosen, { run, def, let: withSettings(known, Object.fromEntries(constants)) || null });
}

/** A run with no steps of its own has the experiment's. */
export function originOf(chosen: string, run: number, key: string): Origin {
  const own = settingsOf((valuesOf(chosen, "run")[run] ?? "").toLowerCase())[key];
  const value = own ?? (key === "steps" ? valuesOf(chosen, key)[0] : undefined);
  return originOfValue(value);
}

export const originOfKey = (chosen: string, key: string) => originOfValue(valuesOf(chosen, key)[0]);

function originOfValue(value: string | undefined): Origin {
  if (value === undefined || value === "auto") return "default";
  return value === "" ? "unknown" : "user";
}
