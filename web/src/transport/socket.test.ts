import { beforeEach, expect, test, vi } from "vitest";
import { encodeFrame } from "../../test/server";
import { Socket } from "./socket";

let made: FakeWebSocket[];

class FakeWebSocket {
  static OPEN = 1;
  static CLOSED = 3;
  readyState = 0;
  sent: { id: number }[] = [];
  onopen?: () => void;
  onclose?: (event: { code: number }) => void;
  onmessage?: (event: { data: ArrayBuffer }) => void;

  constructor(readonly address: string) {
    made.push(this);
  }

  send(text: string) {
    this.sent.push(JSON.parse(text));
  }

  open() {
    this.readyState = FakeWebSocket.OPEN;
    this.onopen?.();
  }

  pong() {
    this.onmessage?.({ data: encodeFrame(this.sent.at(-1).id, true, { type: "pong" }) });
  }

  close(code = 1006) {
    this.readyState = FakeWebSocket.CLOSED;
    this.onclose?.({ code });
  }
}

beforeEach(() => {
  made = [];
  vi.stubGlobal("WebSocket", FakeWebSocket);
});

function connect() {
  const events = { ready: vi.fn(), message: vi.fn(), status: vi.fn(), roundTrip: vi.fn() };
  const socket = new Socket("ws://test/ws?", "", events);
  made[0].open();
  return { socket, ...events };
}

test("a pong gives the round trip, and is passed on to no request", () => {
  const { status, roundTrip, message } = connect();
  vi.advanceTimersByTime(70);
  made[0].pong();
  expect([status.mock.calls, roundTrip.mock.calls, message.mock.calls]).toEqual([[["open"]], [[70]], []]);
});

test("a full server is never called open, and is tried again", () => {
  const { status, ready } = connect();
  made[0].close(1013);
  vi.advanceTimersByTime(400);
  made[1].open();
  expect([status.mock.calls, ready.mock.calls.length]).toEqual([[["full"]], 2]);
});

test("a connection that answers no ping is replaced", () => {
  const { status } = connect();
  vi.advanceTimersByTime(8000);
  made[0].pong();
  vi.advanceTimersByTime(8000);
  expect(made).toHaveLength(1);
  vi.advanceTimersByTime(8000);
  expect([made.length, status.mock.lastCall]).toEqual([2, ["lost"]]);
});

test("a class's query stays through later reconnections", () => {
  connect().socket.reconnect("&class=A");
  made[1].close();
  vi.advanceTimersByTime(400);
  expect(made.map(({ address }) => address)).toEqual([
    "ws://test/ws?",
    "ws://test/ws?&class=A",
    "ws://test/ws?&class=A",
  ]);
});
