import { describe, expect, test } from "vitest";
import { readNumber } from "../base/numbers";
import type { Box, Sym, Vec } from "../protocol";
import { clipPolygon, clipSegment, traceLine } from "./clip";
import { decodeContours, traceContour } from "./contours";
import { distance, fitted, inside } from "./projection";
import { ticks } from "./ticks";
import { allowedZoom, carried, narrowest, roundPoint, roundView, widest } from "./view";

const frame = { left: 40, top: 0, right: 640, bottom: 400 };
const view: Box = [-2, 2, -1, 3];
const stretch: Sym = [1.25, 0.75, 1.25];

function recorder() {
  const calls: string[] = [];
  const record = (verb: string) => (x: number, y: number) => void calls.push(`${verb}${x},${y}`);
  return { calls, moveTo: record("M"), lineTo: record("L") };
}

describe("projection", () => {
  test("has one scale on both axes, y upwards, and the whole view in sight", () => {
    const projection = fitted(frame, view, null);
    expect(projection.point(0, 1)).toEqual([340, 200]);
    expect(projection.point(1, 2)).toEqual([440, 100]);
    expect(projection.box).toEqual([-3, 3, -1, 3]);
    expect(projection.pixel).toEqual([0.01, 0.01]);
  });

  test("shows conjugate directions at right angles under the stretch", () => {
    // The stretch squared is [2.125, 1.875, 2.125], which makes (1, 0) conjugate to (−1.875, 2.125).
    const projection = fitted(frame, view, stretch);
    const [o, a, b] = [projection.point(0, 0), projection.point(1, 0), projection.point(-1.875, 2.125)];
    expect((a[0] - o[0]) * (b[0] - o[0]) + (a[1] - o[1]) * (b[1] - o[1])).toBeCloseTo(0, 8);
    expect(distance(projection.invert(...a), [1, 0])).toBeLessThan(1e-14);
    expect(distance(o, projection.point(projection.pixel[0], 0))).toBeCloseTo(1, 12);
  });

  test("puts a tick where the edge has its value, even when stretched", () => {
    const projection = fitted(frame, view, stretch);
    expect(projection.invert(...projection.along("bottom", 1).point(0.5, 0))[0]).toBeCloseTo(0.5, 12);
    expect(projection.invert(...projection.along("left", 1).point(0.5, 0))[1]).toBeCloseTo(0.5, 12);
  });

  test.each([1e20, 1e300, Number.MAX_VALUE, Number.POSITIVE_INFINITY])("a move to %d leaves where it should", (far) => {
    const projection = fitted(frame, view, null);
    const seen = clipSegment(frame, projection.point(0, 1), projection.point(far, far));
    expect(distance(seen?.[1] ?? [0, 0], [540, 0])).toBeLessThan(1e-3);
  });
});

describe("clipping", () => {
  test("keeps the part of a line that crosses, and drops one that misses", () => {
    expect(clipSegment(frame, [-1e12, 7], [1e12, 7])?.flat()).toEqual([40, 7, 640, 7]);
    expect(clipSegment(frame, [0, 10], [50, -100])).toBeNull();
  });

  test("lifts the pen at a point with no value", () => {
    const path = recorder();
    const points = [50, 60, 70, Number.NaN, 80, 90].map((x): Vec => [x, 1]);
    traceLine(path, frame, points);
    expect(path.calls.join("")).toBe("M50,1L60,1L70,1M80,1L90,1");
  });

  test("reduces a polygon round the frame to the frame", () => {
    const around = [0, 2, 4].map((angle): Vec => [1e9 * Math.cos(angle), 1e9 * Math.sin(angle)]);
    const kept = clipPolygon(frame, around);
    const area = kept.reduce(
      (sum, [x, y], i) => sum + x * (kept.at(i - 1)?.[1] ?? 0) - y * (kept.at(i - 1)?.[0] ?? 0),
      0,
    );
    expect(kept.every((point) => inside(frame, point))).toBe(true);
    expect(Math.abs(area) / 2).toBeCloseTo(600 * 400, 3);
  });
});

describe("ticks", () => {
  test.each([
    [-2, 2, 5, "−2 −1 0 1 2"],
    [0, 0.31, 4, "0 0.1 0.2 0.3"],
    [0.99999985, 1.00000015, 4, "0.9999999 1.0000000 1.0000001"],
    [-3e-9, 3e-9, 4, "−2×10⁻⁹ 0 2×10⁻⁹"],
    [0, 4e7, 2, "0 2×10⁷ 4×10⁷"],
    [1, 1, 5, ""],
    [0, Number.POSITIVE_INFINITY, 5, ""],
  ])("from %d to %d", (from, to, most, labels) => {
    expect(
      ticks(from, to, most)
        .map((tick) => tick.label)
        .join(" "),
    ).toBe(labels);
  });

  test("are few, distinct and true to their labels at any zoom", () => {
    for (let width = 1e-9; width < 1e12; width *= 1.7) {
      const found = ticks(0.7 - width, 0.7 + width, 8);
      expect(found.length).toBeGreaterThanOrEqual(3);
      expect(found.length).toBeLessThanOrEqual(9);
      expect(new Set(found.map((tick) => tick.label)).size).toBe(found.length);
      for (const { value, label } of found) expect(readNumber(label)).toBe(value);
    }
  });
});

describe("views", () => {
  test("a zoom keeps the point under the hand", () => {
    const held = fitted(frame, view, stretch).invert(100, 300);
    const after = fitted(frame, carried(view, held, held, 3), stretch);
    expect(distance(after.point(...held), [100, 300])).toBeLessThan(1e-9);
  });

  test("a zoom stops at the limits, and can come back from beyond them", () => {
    expect(allowedZoom(view, view, 1e-9)).toBeCloseTo(1 / widest, 12);
    expect(allowedZoom(view, view, 1e20) * narrowest).toBeCloseTo(1, 12);
    expect([0.5, 2].map((factor) => allowedZoom([0, 1e9, 0, 1e9], view, factor))).toEqual([1, 2]);
  });

  test("keep only the digits that a pixel can tell", () => {
    expect(roundPoint([0.1 + 0.2, -1 / 3], [0.013, 0.0013])).toEqual([0.3, -0.333]);
    expect(roundView([-1.23456, 2.76544, 0.005, 4.005], [0.004, 0.004])).toEqual([-1.235, 2.765, 0.005, 4.005]);
  });
});

test("a contour's seams are filled to but not stroked", () => {
  // One contour of (1, 2), (4, 2) by a seam, (3, 0); then an empty group.
  const [[contour], empty] = decodeContours(Uint8Array.of(1, 3, 4, 4, 13, 0, 2, 3, 0), 2);
  const [fill, line] = [recorder(), recorder()];
  traceContour(fill, contour, true);
  traceContour(line, contour, false);
  expect(empty).toEqual([]);
  expect(fill.calls.join("")).toBe("M3,0L1,2L4,2L3,0");
  expect(line.calls.join("")).toBe("M3,0L1,2M4,2L3,0");
});
