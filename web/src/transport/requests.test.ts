import { describe, expect, test, vi } from "vitest";
import { encodeFrame, FakeServer } from "../../test/server";
import { Pipeline } from "./pipeline";
import { Requests } from "./requests";

function connect(bytes = 0) {
  const server = new FakeServer(({ n }) => [{ type: "draft", n, bytes }]);
  const heard: number[] = [];
  return {
    server,
    heard,
    requests: new Requests(server.connect, () => {}),
    hear: ({ header }) => heard.push(header.n),
  };
}

describe("lanes", () => {
  test("only the latest request of a lane is heard", () => {
    const { requests, heard, hear } = connect();
    for (const [n, lane] of ["a", "a", "b", "c"].entries()) requests.ask(lane, { type: "draft", n }, hear);
    requests.cancel("c");
    vi.runAllTimers();
    expect(heard).toEqual([1, 2]);
  });

  test("the id comes before a long text, where a busy server looks for it", () => {
    const { server, requests, hear } = connect();
    requests.ask("a", { type: "data", text: "1,2" }, hear);
    expect(Object.keys(server.log[0])[0]).toBe("id");
  });

  test("an offer waits for the request in flight, and the latest of those that wait wins", () => {
    const { requests, heard, hear } = connect();
    for (const n of [0, 1, 2]) requests.offer("a", { type: "draft", n }, hear);
    vi.runAllTimers();
    expect(heard).toEqual([0, 2]);
  });

  test("what has no answer yet is sent again after a reconnection, and nothing else", () => {
    const { server, requests, heard, hear } = connect();
    requests.ask("a", { type: "draft", n: 0 }, hear);
    vi.runAllTimers();
    requests.ask("b", { type: "draft", n: 1 }, hear);
    server.setOnline(false);
    vi.runAllTimers();
    server.setOnline(true);
    vi.runAllTimers();
    expect(heard).toEqual([0, 1]);
  });
});

describe("drafts in flight, just under and just over each limit", () => {
  /** The most in flight during a drag whose replies, with their links, are of just so many bytes. */
  function most(roundTrip: number, size: number) {
    const link = "run=gd";
    const answer = { type: "draft" };
    const bytes = size - link.length - encodeFrame(0, true, answer).byteLength;
    const server = new FakeServer(() => [{ ...answer, bytes }]);
    const pipeline = new Pipeline(new Requests(server.connect, () => {}), "draft");
    Object.assign(server, { roundTrip }).ping();
    for (let move = 0; move < 300; move++) {
      pipeline.offer({ type: "draft", link }, () => {});
      vi.advanceTimersByTime(5);
    }
    vi.runAllTimers();
    return server.mostInFlight;
  }

  test.each([
    { roundTrip: 24, size: 100, want: 1 },
    { roundTrip: 25, size: 100, want: 2 },
    { roundTrip: 400, size: 100, want: 8 },
    { roundTrip: 400, size: 8192, want: 8 },
    { roundTrip: 400, size: 8193, want: 7 },
    { roundTrip: 400, size: 32_768, want: 2 },
    { roundTrip: 400, size: 32_769, want: 1 },
    { roundTrip: 400, size: 65_537, want: 1 },
  ])("$want at $roundTrip ms and $size bytes", ({ roundTrip, size, want }) => {
    expect(most(roundTrip, size)).toBe(want);
  });
});

describe("a drag of three seconds, with a move in every frame", () => {
  function drag(roundTrip: number, bytes: number, work = (_: { n: number }) => 2) {
    const { server, requests, heard, hear } = connect(bytes);
    Object.assign(server, { roundTrip, work }).ping();
    const pipeline = new Pipeline(requests, "draft");
    for (let n = 0; n < 180; n++) {
      pipeline.offer({ type: "draft", n }, hear);
      vi.advanceTimersByTime(1000 / 60);
    }
    const perSecond = heard.length / 3;
    vi.runAllTimers();
    expect(heard.at(-1)).toBe(179);
    expect(heard).toEqual(heard.toSorted((a, b) => a - b));
    return { perSecond, most: server.mostInFlight };
  }

  test("gives over 55 pictures a second at a round trip of 100 ms", () => {
    expect(drag(100, 3000).perSecond).toBeGreaterThan(55);
  });

  test("gives as many when replies are a frame or two late", () => {
    expect(drag(100, 3000, () => 40).perSecond).toBeGreaterThan(40);
  });

  test("has one request in flight on a fast link, even for slow work", () => {
    expect(drag(2, 3000, () => 80).most).toBe(1);
  });

  test("keeps the bytes in flight within their bound", () => {
    expect(drag(100, 30_000).most).toBe(2);
    expect(drag(100, 100_000).most).toBe(1);
  });

  test("asks a slow server no faster than it works", () => {
    expect(drag(100, 3000, () => 200).most).toBe(2);
  });

  test("never shows a reply that a later one has overtaken", () => {
    expect(drag(100, 3000, ({ n }) => (n % 7 ? 0 : 45)).perSecond).toBeGreaterThan(30);
  });
});
