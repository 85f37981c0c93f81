import { expect, test, vi } from "vitest";
import { stored } from "./storage";

test("a value is kept as JSON, and a damaged one reads as none", () => {
  const items = new Map([["damaged", "{"]]);
  vi.stubGlobal("localStorage", {
    getItem: (key: string) => items.get(key) ?? null,
    setItem: (key: string, text: string) => items.set(key, text),
    removeItem: (key: string) => items.delete(key),
  });
  stored("localStorage", "a").write({ n: 1 });
  expect([stored("localStorage", "a").read(), stored("localStorage", "damaged").read()]).toEqual([{ n: 1 }, undefined]);
  stored("localStorage", "a").write(undefined);
  expect([...items.keys()]).toEqual(["damaged"]);
});

test("with no storage, a value lasts as long as the page", () => {
  vi.stubGlobal("sessionStorage", undefined);
  expect(stored("sessionStorage", "b").read()).toBeUndefined();
  stored("sessionStorage", "b").write([1]);
  expect(stored("sessionStorage", "b").read()).toEqual([1]);
});
