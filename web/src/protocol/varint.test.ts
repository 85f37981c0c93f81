import { expect, test } from "vitest";
import { varints } from "./varint";

test("reads the examples of the LEB128 and zig-zag codes", () => {
  const reader = varints(Uint8Array.of(0, 0x7f, 0xe5, 0x8e, 0x26, 0, 1, 2, 3));
  expect([reader.unsigned(), reader.unsigned(), reader.unsigned()]).toEqual([0, 127, 624485]);
  expect([reader.signed(), reader.signed(), reader.signed(), reader.signed()]).toEqual([0, -1, 1, -2]);
});

test("is exact up to 2^53", () => {
  const largest = Uint8Array.of(255, 255, 255, 255, 255, 255, 255, 15);
  expect(varints(largest).unsigned()).toBe(Number.MAX_SAFE_INTEGER);
  expect(varints(largest).signed()).toBe(-(2 ** 52));
});

test("refuses a number that is cut short", () => {
  expect(() => varints(Uint8Array.of(0x80)).unsigned()).toThrow(RangeError);
});
