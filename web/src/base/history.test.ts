import { expect, test, vi } from "vitest";
import { HistoryWriter } from "./history";

function browser() {
  const location = { href: "http://test/" };
  const writes: { kind: string; address: string; at: number }[] = [];
  const write = (kind: string) => (_state: unknown, _title: string, address: string) => {
    writes.push({ kind, address, at: performance.now() });
    location.href = new URL(address, location.href).href;
  };
  const history = { state: null, pushState: write("push"), replaceState: write("replace") };
  vi.stubGlobal("location", location);
  vi.stubGlobal("window", { history });
  return { writes, history, writer: new HistoryWriter() };
}

test("a held key stays below Safari's limit, and its last address is written", () => {
  const { writes, writer } = browser();
  for (let n = 0; n < 600; n++) {
    writer.write(`?n=${n}`, true);
    vi.advanceTimersByTime(100);
  }
  vi.runAllTimers();
  const busiest = Math.max(...writes.map(({ at }) => writes.filter((w) => w.at >= at && w.at <= at + 30_000).length));
  expect(busiest).toBeLessThan(90);
  expect([writes[0].at === writes[1].at - 100, writes.at(-1)?.address]).toEqual([true, "?n=599"]);
});

test("a new entry that waits is still made when a replacement follows it, but not after Back", () => {
  const { writes, writer } = browser();
  for (let n = 0; n < 50; n++) writer.write(`?n=${n}`, n === 40);
  vi.runAllTimers();
  expect(writes.at(-1)).toMatchObject({ kind: "push", address: "?n=49" });
  writer.write("?stale", false);
  dispatchEvent(new Event("popstate"));
  vi.runAllTimers();
  expect(writes.at(-1)?.address).toBe("?n=49");
});

test("a browser that refuses the write breaks nothing", () => {
  const { history, writer } = browser();
  history.pushState = vi.fn(() => {
    throw new Error("SecurityError");
  });
  writer.write("?a", true);
  expect(history.pushState).toHaveBeenCalledOnce();
});
