import { publicAddress } from "../base/address";
import { HistoryWriter } from "../base/history";
import { Experiment } from "../feeds/experiment";
import type { Vec } from "../protocol";
import { join, type Screen, split } from "../state/link";
import { Player } from "../state/player";
import { initialState, keepHeld, linkOf, type State } from "../state/state";
import { Store } from "../state/store";
import { Requests } from "../transport/requests";
import type { Connect } from "../transport/transport";

export interface Tab {
  /** Its value of the link's `panel`. */
  id: string;
  label: string;
  /** Fills the tab when it is first opened. It is on show while `openTab(state)` is its id. */
  mount(host: HTMLElement): Promise<void>;
}

/** What every part of the page is handed. */
export class App {
  readonly store = new Store<State>(initialState, keepHeld);
  readonly requests: Requests;
  readonly experiment: Experiment;
  readonly history = new HistoryWriter();
  readonly player = new Player(this.store);
  readonly tabs = new Store<{ list: Tab[] }>({ list: [] });

  /** Listeners for taps on the plot, and for the pointer over it. */
  readonly taps = new Set<(w: Vec) => void>();
  readonly pointers = new Set<(w: Vec | null) => void>();
  /** Offered PageDown (1) and PageUp (−1) before the playhead is; true takes the key. */
  readonly pageKeys = new Set<(direction: 1 | -1) => boolean>();

  constructor(connect: Connect) {
    this.requests = new Requests(connect, (connection) => this.store.set({ connection }));
    this.experiment = new Experiment(this.store, this.requests);
  }

  /** The page that copied links lead to, and the link that it shows with no query. A lesson sets it. */
  home = { path: "/", link: "" };

  /** The link to all that is on screen. */
  link(): string {
    return linkOf(this.store.state);
  }

  /** Whether the page shows just what `home` does, apart from the reader's own choices. */
  isAtHome(): boolean {
    const { experiment, screen } = split(this.link());
    const home = split(this.home.link);
    const same = { theme: undefined, present: undefined, lang: undefined };
    // A step that plays by itself is the same step when it has played to its end.
    const ended = !home.screen.at && !Number.isFinite(this.store.state.playhead);
    return (
      join(experiment, { ...screen, ...same, ...(ended && { at: undefined }) }) ===
      join(home.experiment, { ...home.screen, ...same })
    );
  }

  /** The address at which others can open a link. */
  address(link = this.link(), path = "/"): string {
    return publicAddress(path, link);
  }

  /** Changes what is on screen; undefined removes a key. */
  show(change: Screen): void {
    this.store.set({ screen: { ...this.store.state.screen, ...change } });
  }

  tap(w: Vec): void {
    for (const listen of this.taps) listen(w);
  }

  addTab(tab: Tab): void {
    this.tabs.set({ list: [...this.tabs.state.list, tab] });
  }
}
