import type { App } from "../app";
import type { Run } from "../model/runs";
import type { Scene } from "../wire";
import { gather } from "./stream";

/** Fetches the pinned experiment, whose runs stay on the plot as ghosts. */
export function feedPin({ store, socket }: App): void {
  function show(scene: Scene, runs: Run[], last: boolean): void {
    if (last) store.set({ pinned: runs.map(({ track }, place) => ({ track, place, label: scene.runs[place].label })) });
  }

  store.watch(
    (state) => [state.screen.pin],
    ({ screen }) => {
      socket.cancel("pin");
      store.set({ pinned: [] });
      if (!screen.pin) return;
      const receive = gather(show, (refusal) => store.set({ refusal }));
      socket.ask("pin", { type: "run", link: decodeURIComponent(screen.pin) }, receive);
    },
  );
}
