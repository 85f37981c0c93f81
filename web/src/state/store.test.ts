import { expect, test, vi } from "vitest";
import { Store } from "./store";

test("a watcher hears at once, and then once a frame of what it selects, until it stops", () => {
  const store = new Store({ a: 0, b: 0 });
  const heard: number[] = [];
  const stop = store.watch(
    ({ a }) => [a],
    ({ a }) => heard.push(a),
  );
  for (const changes of [[{ a: 1 }, { a: 2 }], [{ b: 1 }]]) {
    for (const change of changes) store.set(change);
    vi.runAllTimers();
  }
  stop();
  store.set({ a: 3 });
  vi.runAllTimers();
  expect(heard).toEqual([0, 2]);
});

test("what a watcher sets reaches the later ones in the same frame, and the earlier ones in the next", () => {
  const store = new Store({ a: 0, b: 0 });
  const heard: string[] = [];
  const listen = (name: string) =>
    store.watch(
      ({ b }) => [b],
      ({ b }) => b && heard.push(name),
    );
  listen("earlier");
  store.watch(
    ({ a }) => [a],
    ({ a }) => store.set({ b: a }),
  );
  listen("later");
  store.set({ a: 1 });
  store.flush();
  expect(heard).toEqual(["later"]);
  vi.runAllTimers();
  expect(heard).toEqual(["later", "earlier"]);
});
