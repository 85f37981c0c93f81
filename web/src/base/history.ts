/** Safari throws past about 100 writes in 30 seconds. A burst and the steady rate together stay below that. */
const [burst, interval] = [20, 500];

/** Writes addresses to the browser's history: at once if the browser's limit allows, or else the latest one later. */
export class HistoryWriter {
  private waiting: { address: string; push: boolean; state: object | null } | null = null;
  private timer = 0;
  /** When the writes made so far would end, at one each interval. */
  private busyUntil = 0;

  constructor() {
    // What waits belongs to the entry that the user has just left.
    addEventListener("popstate", () => {
      this.waiting = null;
    });
  }

  /** With `push` the address is a new entry; without, it replaces the present one. */
  write(address: string, push: boolean, state: object | null = null): void {
    this.waiting = { address, state, push: push || Boolean(this.waiting?.push) };
    this.flush();
  }

  private flush(): void {
    clearTimeout(this.timer);
    if (!this.waiting) return;
    const { address, push, state } = this.waiting;
    const moves = new URL(address, location.href).href !== location.href;
    if (!moves && JSON.stringify(state) === JSON.stringify(window.history.state)) {
      this.waiting = null;
      return;
    }
    const now = performance.now();
    const wait = this.busyUntil - now - burst * interval;
    if (wait > 0) {
      this.timer = setTimeout(() => this.flush(), wait);
      return;
    }
    this.busyUntil = Math.max(this.busyUntil, now) + interval;
    this.waiting = null;
    try {
      window.history[push && moves ? "pushState" : "replaceState"](state, "", address);
    } catch {
      // A sandboxed frame may refuse every write. The page works without its address.
    }
  }
}
