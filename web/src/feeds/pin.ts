import type { InputError, Scene } from "../protocol";
import type { Run } from "../state/runs";
import type { State } from "../state/state";
import type { Context } from "./context";
import { gather } from "./stream";

/** Fetches the pinned experiment, whose runs stay on the plot as ghosts. */
export function feedPin({ store, requests }: Context): void {
  let refusal: InputError | undefined;

  function refuse(inputError: InputError): void {
    refusal = inputError;
    store.set({ inputError });
  }

  /** A refusal's notice lasts until there is an answer or another pin. */
  function setPinned(pinned: State["pinned"]): void {
    store.set({ pinned, ...(store.state.inputError === refusal && { inputError: null }) });
  }

  function show(scene: Scene, runs: Run[], last: boolean): void {
    if (last) setPinned(runs.map(({ track }, place) => ({ track, place, label: scene.runs[place].label })));
  }

  store.watch(
    (state) => [state.screen.pin],
    ({ screen }) => {
      requests.cancel("pin");
      setPinned([]);
      if (!screen.pin) return;
      requests.ask("pin", { type: "run", link: decodeURIComponent(screen.pin) }, gather(show, refuse));
    },
  );
}
