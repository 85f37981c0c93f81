import type { Connect, TransportEvents } from "../src/transport/transport";

export type Sent = { type: string; id: number; lane: string } & Record<string, unknown>;
/** A frame's header, and the size of its payload. */
export type Answer = { type: string; bytes?: number } & Record<string, unknown>;

export function encodeFrame(id: number, last: boolean, { bytes = 0, ...header }: Answer): ArrayBuffer {
  const json = new TextEncoder().encode(JSON.stringify(header));
  const frame = new Uint8Array(Math.ceil((12 + json.length) / 8) * 8 + bytes);
  const view = new DataView(frame.buffer);
  for (const [i, number] of [id, Number(last), json.length].entries()) view.setUint32(4 * i, number, true);
  frame.set(json, 12);
  return frame.buffer;
}

/** A transport to a server that a test scripts. */
export class FakeServer {
  /** Every request that reached it, cancellations too. */
  readonly log: Sent[] = [];
  /** In milliseconds: the network's share of a reply, and the work for each of its frames. */
  roundTrip = 1;
  work: (request: Sent) => number = () => 0;
  inFlight = 0;
  mostInFlight = 0;
  private events!: TransportEvents;
  private online = true;

  constructor(public answer: (request: Sent) => Answer[]) {}

  readonly connect: Connect = (events) => {
    this.events = events;
    return { send: (text) => this.online && this.receive(JSON.parse(text)) };
  };

  setOnline(online: boolean): void {
    this.online = online;
    this.events.status(online ? "open" : "lost");
    if (online) this.events.ready();
  }

  ping(): void {
    this.events.roundTrip(this.roundTrip);
  }

  /** The types of the requests since the last call. */
  take(): string[] {
    return this.log.splice(0).map((request) => request.type);
  }

  private receive(request: Sent): void {
    this.log.push(request);
    if (request.type === "cancel") return;
    this.mostInFlight = Math.max(this.mostInFlight, ++this.inFlight);
    this.answer(request).forEach((answer, i, all) => {
      const last = i === all.length - 1;
      setTimeout(
        () => {
          this.inFlight -= Number(last);
          if (this.online) this.events.message(encodeFrame(request.id, last, answer));
        },
        this.roundTrip + (i + 1) * this.work(request),
      );
    });
  }
}
