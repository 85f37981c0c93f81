import { t } from "../boot";
import { el, setText } from "../dom";
import { brief } from "../model/numbers";
import { column, type Run } from "../model/runs";
import type { SceneRun } from "../wire";
import { headline } from "../words";

/** How many numbers fit in a readout, the cost included. */
const readingsShown = 4;

function readout(run: Run, { readings }: SceneRun, step: number): string {
  const values = readings.map(({ symbol }, i) => ({ symbol, value: run.columns[column.readings + i]?.[step] }));
  return [{ symbol: "C", value: run.track.cost[step] }, ...values]
    .filter(({ symbol, value }) => symbol && value !== undefined && !Number.isNaN(value))
    .slice(0, readingsShown)
    .map(({ symbol, value }) => `${symbol}\u00a0=\u00a0${brief(value)}`)
    .join("\u2003");
}

/** Where a run has got to and, once the playhead reaches its end, its verdict. They share one place. */
export function outcome() {
  const [status, reason, count, numbers] = [el("strong"), el("span"), el("strong"), el("span")];
  const verdict = el("p", { class: "verdict" }, status, " ", reason);
  const element = el("div", { class: "outcome" }, verdict, el("p", { class: "readout" }, count, " ", numbers));

  function show(run: Run, about: SceneRun, step: number): void {
    const ended = run.verdict !== null && step >= run.verdict.steps;
    element.classList.toggle("ended", ended);
    if (run.verdict) {
      verdict.dataset.verdict = run.verdict.status;
      setText(status, headline(run.verdict));
      setText(reason, run.verdict.reason);
    }
    if (ended) return;
    setText(count, t("Step {k}", { k: step }));
    setText(numbers, readout(run, about, step));
  }

  return { element, show };
}
