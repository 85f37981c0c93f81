import { t } from "./boot";
import type { Verdict } from "./wire";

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
