import { expect, test } from "vitest";
import { brief, isAmbiguous, readNumber, roundTo } from "../base/numbers";
import type { Control } from "../protocol";
import { scaleOf } from "./scale";

test.each([
  ["0,18", 0.18],
  [" 1 000 ", 1000],
  ["０．５", 0.5],
  ["０。５", 0.5],
  ["−2", -2],
  ["ー３", -3],
  ["1E-3", 0.001],
  ["1.5×10⁻⁹", 1.5e-9],
  [",5", 0.5],
  ["", null],
  ["1,2,3", null],
  ["0x10", null],
  ["2²", null],
  ["Infinity", null],
  ["1e999", null],
])("%j reads as %j", (typed, value) => {
  expect(readNumber(typed)).toBe(value);
});

test("a comma before three digits has two readings, unless it follows a zero", () => {
  expect(["1,000", "12,500", "0,125", "1,5", "1.000"].map(isAmbiguous)).toEqual([true, true, false, false, false]);
});

test("brief numbers", () => {
  const values = [0, -0.123456, 1.5e-9, 1e-10, 123456, 2.5e21, Number.NEGATIVE_INFINITY, Number.NaN];
  expect(values.map((value) => brief(value))).toEqual([
    "0",
    "−0.1235",
    "1.5×10⁻⁹",
    "1×10⁻¹⁰",
    "123456",
    "2.5×10²¹",
    "−∞",
    "—",
  ]);
});

test("rounding leaves no binary dust", () => {
  expect([roundTo(0.30000001, 0.1), roundTo(-4.0351, 0.017), roundTo(1234, 250)]).toEqual([0.3, -4.04, 1200]);
});

const spans: Partial<Control>[] = [
  { min: 0, max: 0.99, value: 0.5 },
  { min: -90, max: 90, value: 30 },
  { min: 0.001, max: 2, log: true, value: 0.18 },
  { min: 0.001, max: 2, log: true, value: 1e-9 },
  { min: 0, max: 5, integer: true, value: 50 },
  { min: 2, max: 1000, log: true, integer: true, value: 50 },
];

test.each(spans)("a slider over %j rises from end to end and takes in its value", (span) => {
  const scale = scaleOf(span as Control);
  const values = Array.from({ length: scale.positions + 1 }, (_, position) => scale.valueAt(position));
  expect(values).toEqual(values.toSorted((a, b) => a - b));
  expect(values[0]).toBe(Math.min(Number(span.min), Number(span.value)));
  expect(values.at(-1)).toBe(Math.max(Number(span.max), Number(span.value)));
  expect(values.every(Number.isInteger)).toBe(Boolean(span.integer) || span.max === 90);
  expect(Math.max(...values.map((value) => String(value).length))).toBeLessThan(11);
});

test("zero on a logarithmic slider lies off its low end", () => {
  const scale = scaleOf({ min: 0.01, max: 10, log: true, value: 0 } as Control);
  expect(scale.valueAt(0)).toBe(0.01);
  expect(scale.share(0)).toBeLessThan(0);
});

test("a scale keeps a value that was typed earlier within reach", () => {
  const scale = scaleOf({ key: "a", label: "", help: "", value: 21, min: -5, max: 5 }, 100);
  expect(scale.valueAt(scale.positions)).toBe(100);
});
