import { t } from "../boot";
import { el, setText } from "../dom";
import { brief } from "../model/numbers";
import { column, type Run } from "../model/runs";
import type { SceneRun } from "../wire";
import { headline, nameOf } from "../words";

/** The cost and the point, then a line for each reading: as many show as the verdict has lines. */
function readout({ track, columns }: Run, { readings }: SceneRun, step: number): string {
  const lines = readings.flatMap((reading, i) => {
    const value = columns[column.readings + i][step];
    return Number.isNaN(value) ? [] : [`${nameOf(reading)} = ${brief(value)}`];
  });
  return [`C = ${brief(track.cost[step])}`, `w = (${brief(track.x[step])}, ${brief(track.y[step])})`, ...lines].join(
    "\n",
  );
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
    setText(numbers, run.columns.length > 0 ? readout(run, about, step) : "");
  }

  return { element, show };
}
