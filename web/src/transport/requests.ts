import type { Frame, InputError, Reply, Request } from "../protocol";
import { decodeFrame } from "../protocol/frame";
import type { Connect, Connection, Transport } from "./transport";

interface Call {
  id: number;
  text: string;
  receive(frame: Frame<unknown>): void;
  sentAt: number;
  answered: boolean;
  /** Sends the request that waits for this one to be answered. */
  next?: () => void;
}

/** Round trips older than this many milliseconds are forgotten, since a phone may change networks. */
const roundTripMemory = 20_000;

/**
 * The requests in flight. Each lane has one, whose frames alone are passed on. Requests that have
 * not had their last frame are sent again after a reconnection, so a reply may start afresh.
 */
export class Requests {
  private readonly lanes = new Map<string, Call>();
  private readonly transport: Transport;
  private second?: Requests;
  private lastId = 0;
  private quickest = { time: 0, at: Number.NEGATIVE_INFINITY };

  constructor(
    private readonly connect: Connect,
    private readonly onStatus: (status: Connection) => void,
  ) {
    this.transport = connect({
      ready: () => {
        for (const call of this.lanes.values()) this.send(call);
      },
      message: (frame) => this.deliver(frame),
      status: onStatus,
      roundTrip: (time) => this.noteRoundTrip(time),
    });
  }

  /** The network's share of a reply's time, in milliseconds: that of the quickest recent reply. */
  get roundTrip(): number {
    return this.quickest.time;
  }

  /** Sends a request at once, cancelling the one before it in its lane. */
  ask<Ask extends { type: string } = Request, Header = Reply>(
    lane: string,
    request: NoInfer<Ask>,
    receive: (frame: Frame<Header>) => void,
  ): void {
    this.second?.cancel(lane);
    const id = ++this.lastId;
    const call = { id, text: JSON.stringify({ id, lane, ...request }), receive, sentAt: 0, answered: false };
    this.lanes.set(lane, call);
    this.send(call);
  }

  /** Like ask, but on a connection of its own, so that no other reply waits behind this one's megabytes. */
  askAside(lane: string, request: Request, receive: (frame: Frame) => void): void {
    if (this.transport.local) {
      this.ask(lane, request, receive);
      return;
    }
    this.cancel(lane);
    this.second ??= new Requests(this.connect, this.onStatus);
    this.second.ask(lane, request, receive);
  }

  /** Like ask, but waits until the request in flight has been answered. Of those that wait, the latest wins. */
  offer<Ask extends { type: string } = Request, Header = Reply>(
    lane: string,
    request: NoInfer<Ask>,
    receive: (frame: Frame<Header>) => void,
  ): void {
    const ask = () => this.ask<Ask, Header>(lane, request, receive);
    const inFlight = this.lanes.get(lane);
    if (inFlight && !inFlight.answered) inFlight.next = ask;
    else ask();
  }

  /** Whether a lane's request has had no frame yet. */
  awaits(lane: string): boolean {
    return this.lanes.get(lane)?.answered === false;
  }

  cancel(lane: string): void {
    this.second?.cancel(lane);
    if (this.lanes.delete(lane)) this.transport.send(JSON.stringify({ type: "cancel", id: ++this.lastId, lane }));
  }

  reconnect(query?: string): void {
    this.transport.reconnect?.(query);
  }

  private send(call: Call): void {
    call.sentAt = performance.now();
    this.transport.send(call.text);
  }

  /** Only pings can raise the estimate: other replies also take the time of their work. */
  private noteRoundTrip(time: number): void {
    const at = performance.now();
    if (time < this.quickest.time || at - this.quickest.at > roundTripMemory) this.quickest = { time, at };
  }

  private deliver(message: ArrayBuffer): void {
    const frame = decodeFrame(message);
    const found = [...this.lanes].find(([, call]) => call.id === frame.id);
    if (!found) return;
    const [lane, call] = found;
    const took = performance.now() - call.sentAt;
    if (took < this.roundTrip) this.noteRoundTrip(took);
    const { retry } = frame.header as Partial<InputError>;
    if (retry) {
      const again = () => this.lanes.get(lane) === call && (call.next ? call.next() : this.send(call));
      setTimeout(again, retry * 1000 * (1 + Math.random() / 2));
    } else {
      call.answered = true;
      if (frame.last) this.lanes.delete(lane);
      call.next?.();
    }
    call.receive(frame);
  }
}
