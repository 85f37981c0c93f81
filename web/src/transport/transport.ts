// What carries requests to the Go handlers, and frames back. docs/protocol.md describes both.

/** "full" is a server that has as many pages connected as it takes. */
export type Connection = "open" | "lost" | "full";

export interface TransportEvents {
  /** The transport takes requests from now on. Those sent before were dropped, and are sent again. */
  ready(): void;
  message(frame: ArrayBuffer): void;
  status(connection: Connection): void;
  /** The milliseconds that a ping took. A transport with no network need not report any. */
  roundTrip(milliseconds: number): void;
}

export interface Transport {
  /** No network lies between the page and the handlers. */
  readonly local?: boolean;
  /** Sends a request as JSON, or drops it if the transport is not ready. */
  send(request: string): void;
  /** Connects again. A proxy picks a class's server by `query`. */
  reconnect?(query?: string): void;
}

/** Opens a transport. It must report nothing before it returns. */
export type Connect = (events: TransportEvents) => Transport;
