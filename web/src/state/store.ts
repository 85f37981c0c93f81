/** Holds one state, and tells its watchers of changes at most once a frame. */
export class Store<State extends object> {
  private readonly watchers = new Set<() => void>();
  private dirty = false;
  private awaitsFrame = false;

  /** `constrain` corrects each new state, before anything can see it. */
  constructor(
    public state: State,
    private readonly constrain = (next: State) => next,
  ) {}

  set(change: Partial<State>): void {
    this.state = this.constrain({ ...this.state, ...change });
    this.dirty = true;
    if (this.awaitsFrame) return;
    this.awaitsFrame = true;
    requestAnimationFrame(() => {
      this.awaitsFrame = false;
      this.flush();
    });
  }

  /** Calls `react` now, and whenever any of the things that `select` lists changes. Returns how to stop. */
  watch(select: (state: State) => unknown[], react: (state: State) => void): () => void {
    let seen: unknown[] | undefined;
    const watcher = () => {
      const now = select(this.state);
      if (seen?.length === now.length && seen.every((part, i) => Object.is(part, now[i]))) return;
      seen = now;
      react(this.state);
    };
    this.watchers.add(watcher);
    watcher();
    return () => this.watchers.delete(watcher);
  }

  /** Tells the watchers without waiting for the frame. Each sees what the earlier ones have set. */
  flush(): void {
    if (!this.dirty) return;
    this.dirty = false;
    for (const watcher of this.watchers) watcher();
  }
}
