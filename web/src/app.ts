import { boot } from "./boot";
import { Experiment } from "./feeds/experiment";
import { lazy } from "./lazy";
import type { Screen } from "./model/link";
import { initialState, linkOf, type State } from "./model/state";
import { Player } from "./player";
import { Socket } from "./socket";
import { Store } from "./store";
import type { Vec } from "./wire";

/** Fetches the code that the first picture does not need. */
export const deferred = () => lazy(() => import("./deferred"));

export interface Tab {
  /** Its value of the link's `panel`. */
  id: string;
  label: string;
  /** Fills the tab when it is first opened. It is on show while `tabOf(state)` is its id. */
  mount(host: HTMLElement): Promise<void>;
}

/** What every part of the page is handed. */
export class App {
  readonly store = new Store<State>(initialState);
  readonly socket = new Socket(
    `${location.origin.replace("http", "ws")}${boot.base}/ws?lang=${boot.lang}`,
    (connection) => this.store.set({ connection }),
  );
  readonly experiment = new Experiment(this.store, this.socket);
  readonly player = new Player(this.store);
  readonly tabs = new Store<{ list: Tab[] }>({ list: [] });

  /** Listeners for taps on the plot, and for the pointer over it. */
  readonly taps = new Set<(w: Vec) => void>();
  readonly pointers = new Set<(w: Vec | null) => void>();
  /** Offered PageDown (1) and PageUp (−1) before the playhead is; true takes the key. */
  readonly clickers = new Set<(direction: 1 | -1) => boolean>();

  /** The link to all that is on screen. */
  link(): string {
    return linkOf(this.store.state);
  }

  /** The address at which others can open a link. */
  address(link = this.link(), path = "/"): string {
    return `${boot.publicUrl || location.origin + boot.base}${path}?${link}`;
  }

  /** Changes what is on screen; undefined removes a key. */
  show(change: Screen): void {
    this.store.set({ screen: { ...this.store.state.screen, ...change } });
  }

  addTab(tab: Tab): void {
    this.tabs.set({ list: [...this.tabs.state.list, tab] });
  }
}
