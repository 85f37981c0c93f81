import { boot } from "../base/boot";
import type { ClassSubmission } from "../protocol";
import { encode, withKeys } from "../state/link";

/** Stands among a challenge's methods for any rule that a student types, and is that rule's name. */
export const typedRule = "mine";

export type Entry = Pick<ClassSubmission, "run" | "rule">;

/** A method as it is before any tuning. */
export const firstEntry = (method: string): Entry => ({
  run: method,
  rule: boot.rules.find(({ id }) => id === method)?.source,
});

/** A challenge's link with an entry in place of its runs, and of its own rules and paths. */
export function entryLink(link: string, { run, rule }: Entry): string {
  return withKeys(link, { def: rule ? `${typedRule}:${encode(rule)}` : null, path: null, run: run || null });
}
