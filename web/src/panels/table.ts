import type { App } from "../app/app";
import { t } from "../base/boot";
import { el, fill, setText } from "../base/dom";
import { brief } from "../base/numbers";
import { pointDownload } from "../controls/download";
import { nameOf } from "../controls/words";
import type { Scene, SceneRun } from "../protocol";
import { coordinatesOf } from "../state/curve";
import { column } from "../state/runs";
import { focusOf, type State, stepOf, tabOf } from "../state/state";
import { runHeading, watchTab } from "./common";

/** In CSS pixels, as the style sheet has it. */
const rowHeight = 26;

function columnsOf(run: SceneRun, scene: Scene): { head: string; help: string; index: number }[] {
  const [x, y] = scene.surface.axes;
  const point = [
    { head: x, help: "", index: column.x },
    { head: y, help: "", index: column.y },
  ];
  const gradient = [
    { head: scene.surface.curve ? "C′" : `∂C/∂${x}`, help: t("Gradient"), index: column.gx },
    { head: `∂C/∂${y}`, help: t("Gradient"), index: column.gy },
  ];
  return [
    ...coordinatesOf(scene, point),
    { head: "C", help: t("Cost"), index: column.cost },
    ...(run.gradient ? coordinatesOf(scene, gradient) : []),
    ...run.readings.map((reading, i) => ({ head: nameOf(reading), help: reading.label, index: column.readings + i })),
    { head: t("evaluations"), help: "", index: column.evals },
  ];
}

/** The iterates of the run in focus. Only the rows in sight exist, so that 100,000 scroll as lightly as ten. */
export function mountTable(app: App, host: HTMLElement): void {
  const { store, player } = app;
  const [head, body] = [el("tr"), el("tbody")];
  const table = el("table", {}, el("thead", {}, head), body);
  const extent = el("div", {}, table);
  const scroller = el(
    "div",
    {
      class: "iterates",
      tabindex: 0,
      role: "group",
      "aria-label": t("Table of iterates"),
      onscroll: redraw,
    },
    extent,
  );
  const download = el("a", { download: "zigzag.csv" }, t("Download every digit as CSV"));
  fill(
    host,
    runHeading(app, "table", () => undefined),
    scroller,
    el("p", { class: "note" }, t("Click a row to go to its step. More columns lie to the right."), " ", download),
  );
  let columns: ReturnType<typeof columnsOf> = [];

  function newRow(): HTMLElement {
    const onclick = () => player.seekStep(focusOf(store.state), Number(row.dataset.step));
    const row = el("tr", { onclick }, el("th", { scope: "row" }), ...columns.map(() => el("td")));
    return row;
  }

  function redraw(): void {
    // The headings must have caught up with the runs, which they do only while the tab is open.
    store.flush();
    if (tabOf(store.state) === "table" && !store.state.drafting) draw(store.state);
  }

  function draw(state: State): void {
    const run = state.runs[focusOf(state)];
    const room = Math.min(run.track.count, Math.ceil(scroller.clientHeight / rowHeight) + 1);
    const first = Math.max(0, Math.min(Math.floor(scroller.scrollTop / rowHeight), run.track.count - room));
    while (body.rows.length > room) body.deleteRow(-1);
    while (body.rows.length < room) body.append(newRow());
    extent.style.paddingTop = `${first * rowHeight}px`;
    for (const [i, row] of [...body.rows].entries()) {
      const k = first + i;
      row.dataset.step = String(k);
      row.ariaRowIndex = String(k + 2);
      row.ariaCurrent = k === stepOf(state, focusOf(state)) ? "step" : null;
      setText(row.cells[0], String(k));
      for (const [c, { index }] of columns.entries()) setText(row.cells[c + 1], brief(run.columns[index][k], 6));
    }
  }

  watchTab(
    app,
    "table",
    (state) => [state.scene, focusOf(state)],
    (state) => {
      if (!state.scene) return;
      columns = columnsOf(state.scene.runs[focusOf(state)], state.scene);
      fill(
        head,
        el("th", { scope: "col" }, "k"),
        ...columns.map(({ head, help }) =>
          el("th", { scope: "col", title: help }, head.length > 11 ? el("div", {}, head) : head),
        ),
      );
      fill(body);
      pointDownload(app, download, "run.csv", state.drawn);
    },
  );
  watchTab(
    app,
    "table",
    (state) => [state.scene, state.runs, focusOf(state), stepOf(state, focusOf(state))],
    (state) => {
      host.classList.toggle("stale", state.drafting);
      if (state.drafting) return;
      const { count } = state.runs[focusOf(state)].track;
      extent.style.height = `${(count + 1) * rowHeight}px`;
      table.ariaRowCount = String(count + 1);
      const top = stepOf(state, focusOf(state)) * rowHeight;
      const lowest = top + 3 * rowHeight - scroller.clientHeight;
      scroller.scrollTop = Math.min(top - rowHeight, Math.max(scroller.scrollTop, lowest));
      draw(state);
    },
  );
  new ResizeObserver(redraw).observe(scroller);
}
