import { boot } from "./boot";
import { decodeFrame } from "./frame";
import type { Frame, Refusal, Reply, Request } from "./wire";

interface Call {
  id: number;
  text: string;
  receive(frame: Frame<unknown>): void;
  answered: boolean;
  /** Sends the request that waits for this one to be answered. */
  next?: () => void;
}

/** A connection that leaves a ping unanswered for so many milliseconds is dead, as after a phone's sleep. */
const heartbeat = 8000;

/** "full" is a server that has as many pages connected as it takes. */
export type Connection = "open" | "lost" | "full";

const tryAgainLater = 1013;

/**
 * The websocket. Each lane has one live request, whose frames alone are passed on. Requests that
 * have not had their last frame are sent again after a reconnection, so a reply may start afresh.
 */
export class Socket {
  private readonly lanes = new Map<string, Call>();
  private connection!: WebSocket;
  private second?: Socket;
  private lastId = 0;
  private failures = 0;
  private redialling = 0;
  private heard = true;
  private query = boot.class ? `&class=${boot.class}` : "";

  constructor(
    private readonly address: string,
    private readonly onStatus: (status: Connection) => void,
  ) {
    this.connect();
    setInterval(() => this.checkPulse(), heartbeat);
    // A page that is kept for the back button may hold no connection. It dials again when it returns.
    addEventListener("pagehide", () => this.connection.close());
  }

  /** Connects afresh, with more for the address: a proxy picks a class's server by it. */
  redial(query = this.query): void {
    this.query = query;
    this.connection.onclose = this.connection.onmessage = null;
    this.connection.close();
    this.connect();
  }

  private checkPulse(): void {
    if (!this.heard && this.connection.readyState !== WebSocket.CLOSED) {
      this.onStatus("lost");
      this.redial();
    }
    this.heard = false;
    this.ask("ping", { type: "ping" }, () => {});
  }

  /** Sends a request at once, cancelling the one before it in its lane. */
  ask<Ask extends { type: string } = Request, Header = Reply>(
    lane: string,
    request: NoInfer<Ask>,
    receive: (frame: Frame<Header>) => void,
  ): void {
    this.second?.cancel(lane);
    const id = ++this.lastId;
    const call = { id, text: JSON.stringify({ ...request, id, lane }), receive, answered: false };
    this.lanes.set(lane, call);
    this.send(call.text);
  }

  /** Like ask, but on a connection of its own, so that no other reply waits behind this one's megabytes. */
  askAside(lane: string, request: Request, receive: (frame: Frame) => void): void {
    this.cancel(lane);
    this.second ??= new Socket(this.address, this.onStatus);
    this.second.ask(lane, request, receive);
  }

  /** Like ask, but waits until the request in flight has been answered. Of those that wait, the latest wins. */
  offer<Ask extends { type: string } = Request, Header = Reply>(
    lane: string,
    request: NoInfer<Ask>,
    receive: (frame: Frame<Header>) => void,
  ): void {
    const ask = () => this.ask<Ask, Header>(lane, request, receive);
    const flying = this.lanes.get(lane);
    if (flying && !flying.answered) flying.next = ask;
    else ask();
  }

  cancel(lane: string): void {
    this.second?.cancel(lane);
    if (this.lanes.delete(lane)) this.send(JSON.stringify({ type: "cancel", id: ++this.lastId, lane }));
  }

  private send(text: string): void {
    if (this.connection.readyState === WebSocket.OPEN) this.connection.send(text);
  }

  private connect(): void {
    clearTimeout(this.redialling);
    this.connection = new WebSocket(this.address + this.query);
    this.connection.binaryType = "arraybuffer";
    this.connection.onmessage = (event) => this.deliver(decodeFrame(event.data));
    this.connection.onopen = () => {
      for (const call of this.lanes.values()) this.send(call.text);
      this.ask("ping", { type: "ping" }, () => {
        // A full server opens the socket too, but only to say so.
        this.failures = 0;
        this.onStatus("open");
      });
    };
    this.connection.onclose = ({ code }) => {
      this.onStatus(code === tryAgainLater ? "full" : "lost");
      // The jitter keeps a hall of phones from returning in one instant.
      this.redialling = setTimeout(
        () => this.connect(),
        Math.min(250 * 2 ** this.failures++, 3000) * (0.5 + Math.random()),
      );
    };
  }

  private deliver(frame: Frame<unknown>): void {
    this.heard = true;
    const found = [...this.lanes].find(([, call]) => call.id === frame.id);
    if (!found) return;
    const [lane, call] = found;
    const { retry } = frame.header as Partial<Refusal>;
    if (retry) {
      const again = () => this.lanes.get(lane) === call && (call.next ? call.next() : this.send(call.text));
      setTimeout(again, retry * 1000 * (1 + Math.random() / 2));
    } else {
      call.answered = true;
      if (frame.last) this.lanes.delete(lane);
      call.next?.();
    }
    call.receive(frame);
  }
}
