import { t } from "../base/boot";
import type { SceneRun, Verdict } from "../protocol";

/** A verdict in a few words. */
export function headline({ status }: Verdict): string {
  return {
    converged: t("Converged"),
    saddle: t("Not a minimum"),
    stalled: t("Stalled"),
    stopped: t("Stopped early"),
    diverged: t("Diverged"),
    undefined: t("No value"),
    budget: t("Budget spent"),
  }[status];
}

/** A reading's symbol, or its label where it has only its key to stand for one. */
export function nameOf({ key, symbol, label }: SceneRun["readings"][number]): string {
  return symbol && (symbol !== key || key.length === 1) ? symbol : label;
}
