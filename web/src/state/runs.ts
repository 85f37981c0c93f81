// Turns the payloads of replies into tracks.

import type { Draft, DraftRun, Frame, Steps, Verdict } from "../protocol";
import { varints } from "../protocol/varint";
import type { Track } from "./picture";

export interface Run {
  track: Track;
  /** x, y, cost, gx, gy, evals and the readings; empty in a draft. */
  columns: Float64Array[];
  /** Null while steps are still arriving. */
  verdict: Verdict | null;
  /** What a draft brings in place of details and a scene. */
  draft?: Pick<DraftRun, "detail" | "ticks">;
}

export const column = { x: 0, y: 1, cost: 2, gx: 3, gy: 4, evals: 5, readings: 6 };

const none = new Float64Array();

export const emptyRun: Run = {
  track: { count: 0, k: none, x: none, y: none, cost: none, evals: none },
  columns: [],
  verdict: null,
};

/** Adds a batch of steps. The columns double when full, so a stream costs time in step with its length. */
export function appendSteps(run: Run, { first, count }: Steps, payload: Uint8Array): Run {
  if (count === 0) return run;
  const width = payload.byteLength / 8 / count;
  const total = first + count;
  let { columns } = run;
  let { k } = run.track;
  if (total > k.length) {
    k = new Float64Array(Math.max(total, 2 * k.length)).map((_, row) => row);
    columns = Array.from({ length: width }, (_, c) => {
      const grown = new Float64Array(k.length);
      grown.set(run.columns[c] ?? none);
      return grown;
    });
  }
  const rows = new Float64Array(payload.buffer, payload.byteOffset, width * count);
  columns.forEach((values, c) => {
    for (let row = 0; row < count; row++) values[first + row] = rows[row * width + c];
  });
  const [x, y, cost] = columns;
  return { ...run, columns, track: { count: total, k, x, y, cost, evals: columns[column.evals] } };
}

export function draftRuns({ header, payload }: Frame<Draft>): Run[] {
  const read = varints(payload);
  return header.runs.map(({ points, detail, ticks, ...verdict }) => {
    const [k, evals, x, y, cost] = Array.from({ length: 5 }, () => new Float64Array(points));
    let across = 0;
    let up = 0;
    for (let i = 0; i < points; i++) {
      k[i] = (k[i - 1] ?? 0) + read.unsigned();
      evals[i] = (evals[i - 1] ?? 0) + read.unsigned();
      across += read.signed();
      up += read.signed();
      x[i] = header.centre[0] + across * header.quantum;
      y[i] = header.centre[1] + up * header.quantum * (header.aspect ?? 1);
    }
    const track = { count: points, k, x, y, cost: cost.fill(Number.NaN), evals };
    return { track, columns: [], verdict, draft: { detail, ticks } };
  });
}
