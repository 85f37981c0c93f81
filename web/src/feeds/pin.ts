import type { Scene } from "../protocol";
import type { Run } from "../state/runs";
import type { Context } from "./context";
import { gather } from "./stream";

/** Fetches the pinned experiment, whose runs stay on the plot as ghosts. */
export function feedPin({ store, requests }: Context): void {
  function show(scene: Scene, runs: Run[], last: boolean): void {
    if (last) store.set({ pinned: runs.map(({ track }, place) => ({ track, place, label: scene.runs[place].label })) });
  }

  store.watch(
    (state) => [state.screen.pin],
    ({ screen }) => {
      requests.cancel("pin");
      store.set({ pinned: [] });
      if (!screen.pin) return;
      const receive = gather(show, (inputError) => store.set({ inputError }));
      requests.ask("pin", { type: "run", link: decodeURIComponent(screen.pin) }, receive);
    },
  );
}
