import { expect, test } from "vitest";
import type { Draft, Steps } from "../protocol";
import { decodeFrame } from "../protocol/frame";
import { appendSteps, draftRuns, emptyRun } from "./runs";

function message(header: object, payload: Uint8Array): ArrayBuffer {
  const json = new TextEncoder().encode(JSON.stringify(header));
  const start = Math.ceil((12 + json.length) / 8) * 8;
  const bytes = new Uint8Array(start + payload.length);
  bytes.set(new Uint8Array(Uint32Array.of(7, 1, json.length).buffer));
  bytes.set(json, 12);
  bytes.set(payload, start);
  return bytes.buffer;
}

test("a frame's header may hold any text", () => {
  const frame = decodeFrame(message({ message: "η は正" }, Uint8Array.of(1, 2)));
  expect(frame).toEqual({ id: 7, last: true, header: { message: "η は正" }, payload: Uint8Array.of(1, 2) });
});

test("batches of steps add up, and leave earlier tracks as they were", () => {
  const batch = (first: number, count: number) => {
    const rows = Float64Array.from({ length: 7 * count }, (_, i) => 7 * first + i);
    return decodeFrame<Steps>(message({ type: "steps", run: 0, first, count }, new Uint8Array(rows.buffer)));
  };
  const [one, two] = [batch(0, 2), batch(2, 3)];
  const early = appendSteps(emptyRun, one.header, one.payload);
  const { track, columns } = appendSteps(early, two.header, two.payload);
  const rows = (values: Float64Array) => [...values.subarray(0, track.count)];
  expect(early.track.count).toBe(2);
  expect(rows(track.k)).toEqual([0, 1, 2, 3, 4]);
  expect(rows(track.y)).toEqual([1, 8, 15, 22, 29]);
  expect(rows(track.evals)).toEqual([5, 12, 19, 26, 33]);
  expect(rows(columns[6])).toEqual([6, 13, 20, 27, 34]);
});

test("a draft's changes add up from its centre, afresh for each run", () => {
  const header = {
    type: "draft",
    centre: [10, 20],
    quantum: 0.5,
    runs: [{ points: 2, status: "budget" }, { points: 1 }],
  };
  const payload = Uint8Array.of(0, 1, 4, 3, 0xc8, 0x01, 2, 1, 0, 0, 5, 2, 2);
  const [first, second] = draftRuns(decodeFrame<Draft>(message(header, payload)));
  expect([first.track.k, first.track.evals, first.track.x, first.track.y].map((values) => [...values])).toEqual([
    [0, 200],
    [1, 3],
    [11, 10.5],
    [19, 19],
  ]);
  expect(first.verdict?.status).toBe("budget");
  expect([second.track.evals[0], second.track.x[0], second.track.y[0]]).toEqual([5, 10.5, 20.5]);
});
