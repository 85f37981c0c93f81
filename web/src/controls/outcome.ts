import { t } from "../base/boot";
import { el, setText } from "../base/dom";
import { brief } from "../base/numbers";
import type { SceneRun } from "../protocol";
import { column, type Run } from "../state/runs";
import { nameOf } from "./words";

/** The cost and the point, then a line for each reading: as many show as the verdict has lines. */
function readout({ track, columns }: Run, { readings }: SceneRun, step: number, curve: boolean): string {
  const lines = readings.flatMap((reading, i) => {
    const value = columns[column.readings + i][step];
    return Number.isNaN(value) ? [] : [`${nameOf(reading)} = ${brief(value)}`];
  });
  const point = curve ? brief(track.x[step]) : `(${brief(track.x[step])}, ${brief(track.y[step])})`;
  return [`C = ${brief(track.cost[step])}`, `w = ${point}`, ...lines].join("\n");
}

/** Where a run has got to and, once the playhead reaches its end, its verdict. They share one place. */
export function outcome() {
  const [status, when, reason, count, numbers] = [el("strong"), el("span"), el("p"), el("strong"), el("span")];
  const best = el("span", { class: "best" });
  const verdict = el("details", { class: "verdict" }, el("summary", {}, status, " ", when, best), reason);
  const element = el("div", { class: "outcome" }, verdict, el("p", { class: "readout" }, count, " ", numbers));
  let unfolded: boolean | undefined;

  /** When `terse`, the reason for an ordinary ending waits behind its headline. */
  function show(run: Run, about: SceneRun, step: number, terse: boolean, curve: boolean): void {
    const ended = run.verdict !== null && step >= run.verdict.steps;
    element.classList.toggle("ended", ended);
    if (run.verdict) {
      if (verdict.dataset.verdict !== run.verdict.status) verdict.dataset.verdict = run.verdict.status;
      setText(status, run.verdict.headline);
      setText(when, t("at step {k}", { k: run.verdict.steps }));
      setText(best, t("lowest cost {cost}", { cost: brief(run.verdict.best.cost ?? Number.NaN) }));
      setText(reason, run.verdict.reason);
      const unfold = !terse || !["converged", "budget"].includes(run.verdict.status);
      if (unfold !== unfolded) verdict.open = unfolded = unfold;
    }
    if (ended) return;
    setText(count, t("Step {k}", { k: step }));
    setText(numbers, run.columns.length > 0 ? readout(run, about, step, curve) : "");
  }

  return { element, show };
}
