import type { Frame, Request } from "../protocol";
import type { Requests } from "./requests";

/** On a link with a shorter round trip, in milliseconds, one request at a time fills the screen's frames. */
export const slowLink = 25;
/** The least time between two requests that are in flight together: just under a frame, so that no move waits. */
const spacing = 14;
/** A reply may be so late from Wi-Fi or a busy phone, with no queue behind it. */
const jitter = 35;
const mostRequests = 8;
/** The links and replies in flight, judged by the size of the last. It bounds what one phone takes of a hall's Wi-Fi. */
const mostBytes = 64 << 10;

/**
 * Sends a stream of requests of which only the latest matters, each answered by one frame. On a slow
 * link several are in flight, so that the rate of replies does not depend on the round trip.
 */
export class Pipeline {
  private readonly busy = new Set<string>();
  private waiting: { request: Request; receive(frame: Frame): void } | null = null;
  private timer = 0;
  private sent = 0;
  private shown = 0;
  private sentAt = 0;
  /** Nothing is known of the replies' size until one arrives. */
  private last = { bytes: mostBytes, took: 0 };

  constructor(
    private readonly requests: Requests,
    private readonly name: string,
  ) {}

  /** Replaces the request that waits. A reply that a later one has overtaken is dropped. */
  offer(request: Request, receive: (frame: Frame) => void): void {
    this.waiting = { request, receive };
    this.sendIfFree();
  }

  cancel(): void {
    this.waiting = null;
    for (const lane of this.busy) this.requests.cancel(lane);
    this.busy.clear();
  }

  private sendIfFree(): void {
    clearTimeout(this.timer);
    if (!this.waiting) return;
    if (this.busy.size > 0) {
      const { roundTrip } = this.requests;
      if (roundTrip < slowLink || this.busy.size >= Math.min(mostRequests, Math.floor(mostBytes / this.last.bytes)))
        return;
      // Time beyond the round trip was spent on work or in a queue. Asking faster than that only lengthens the queue.
      const wait = this.sentAt + Math.max(spacing, this.last.took - roundTrip - jitter) - performance.now();
      if (wait > 0) {
        this.timer = setTimeout(() => this.sendIfFree(), wait);
        return;
      }
    }
    const { request, receive } = this.waiting;
    const [number, sentAt] = [++this.sent, performance.now()];
    let free = 0;
    while (this.busy.has(this.name + free)) free++;
    const lane = this.name + free;
    this.busy.add(lane);
    [this.waiting, this.sentAt] = [null, sentAt];
    this.requests.ask(lane, request, (frame) => {
      const took = performance.now() - sentAt;
      // A busy server is asked again in the same lane, and gets nothing more meanwhile.
      const refused = frame.header.type === "error" && frame.header.retry;
      const bytes = frame.payload.buffer.byteLength + ("link" in request ? request.link.length : 0);
      this.last = { bytes: refused ? mostBytes : bytes, took };
      if (refused) return;
      this.busy.delete(lane);
      this.sendIfFree();
      if (number < this.shown) return;
      this.shown = number;
      receive(frame);
    });
  }
}
