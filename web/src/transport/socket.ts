import type { Transport, TransportEvents } from "./transport";

/** A connection that leaves a ping unanswered for so many milliseconds is dead, as after a phone's sleep. */
const heartbeat = 8000;

/** The close code of a server that has no room for another page. */
const tryAgainLater = 1013;

/** No other request gets this id, so a frame's first four bytes tell a pong. */
const pingId = 2 ** 31 - 1;

/** The websocket. It reconnects by itself. */
export class Socket implements Transport {
  private connection!: WebSocket;
  private failures = 0;
  private retrying = 0;
  private pingedAt = 0;
  private heard = true;
  private accepted = false;

  constructor(
    private readonly address: string,
    private query: string,
    private readonly events: TransportEvents,
  ) {
    this.connect();
    setInterval(() => this.checkAlive(), heartbeat);
    // A page in the back/forward cache may hold no connection. It connects again when it returns.
    addEventListener("pagehide", () => this.connection.close());
  }

  send(request: string): void {
    if (this.connection.readyState === WebSocket.OPEN) this.connection.send(request);
  }

  reconnect(query = this.query): void {
    this.query = query;
    this.connection.onclose = this.connection.onmessage = null;
    this.connection.close();
    this.connect();
  }

  private ping(): void {
    this.pingedAt = performance.now();
    this.send(JSON.stringify({ type: "ping", id: pingId, lane: "ping" }));
  }

  private checkAlive(): void {
    if (!this.heard && this.connection.readyState !== WebSocket.CLOSED) {
      this.events.status("lost");
      this.reconnect();
    }
    this.heard = false;
    this.ping();
  }

  private connect(): void {
    clearTimeout(this.retrying);
    this.accepted = false;
    this.connection = new WebSocket(this.address + this.query);
    this.connection.binaryType = "arraybuffer";
    this.connection.onmessage = ({ data }) => this.receive(data);
    this.connection.onopen = () => {
      this.events.ready();
      this.ping();
    };
    this.connection.onclose = ({ code }) => {
      this.events.status(code === tryAgainLater ? "full" : "lost");
      // The jitter keeps a hall of phones from returning in one instant.
      const wait = Math.min(250 * 2 ** this.failures++, 3000) * (0.5 + Math.random());
      this.retrying = setTimeout(() => this.connect(), wait);
    };
  }

  private receive(frame: ArrayBuffer): void {
    this.heard = true;
    // A full server opens the socket too, but only to close it. So only a frame shows that this one is in use.
    if (!this.accepted) this.events.status("open");
    this.accepted = true;
    this.failures = 0;
    if (new DataView(frame).getUint32(0, true) === pingId) this.events.roundTrip(performance.now() - this.pingedAt);
    else this.events.message(frame);
  }
}
