import type { SceneRun } from "../protocol";

/** A reading's symbol, or its label where it has only its key to stand for one. */
export function nameOf({ key, symbol, label }: SceneRun["readings"][number]): string {
  return symbol && (symbol !== key || key.length === 1) ? symbol : label;
}
