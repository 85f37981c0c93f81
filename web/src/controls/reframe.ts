import type { App } from "../app/app";
import { originOfKey } from "../state/chosen";
import { isData } from "../state/data";
import { inTurn, refit, setKeys } from "../state/edits";
import { valuesOf } from "../state/link";

/** The picture moves only once the user has stopped for so many milliseconds. */
const typingPause = 1500;

/**
 * Moves the domain to a typed formula's minima, or to the best fit of data, when the user has changed them
 * and they are out of sight. A domain that the user or a link chose never moves.
 */
export function reframer({ store, requests, experiment }: App) {
  /** "typing" waits for a pause, and "due" for the runs of the last edit. */
  let phase: "idle" | "typing" | "due" = "idle";
  /** The user's gesture that it waits on. Any other, such as Back or a drag, calls it off. */
  let gesture = -1;
  let timer = 0;

  function ask(): void {
    const { state } = store;
    if (phase !== "due" || state.waiting || !state.scene) return;
    phase = "idle";
    const { scene, link, chosen } = state;
    const origin = originOfKey(chosen, "domain");
    const mistyped = Object.values(state.inputs).some((input) => input?.status === "refused");
    const builtIn = scene.surface.id !== "" && !isData(scene);
    if (state.gesture !== gesture || mistyped || builtIn || origin === "user") return;
    requests.ask("fit", { type: "fit", link }, ({ header }) => {
      const unchanged = store.state.link === link && store.state.gesture === gesture && phase === "idle";
      if (header.type !== "fit" || !header.misfit || !unchanged) return;
      if (origin === "unknown" && !header.stock && !isData(scene)) return;
      const start = valuesOf(chosen, "start");
      experiment.edit(inTurn(setKeys({ domain: null, start }), refit(scene, "default")), {
        screen: { view: undefined },
      });
    });
  }

  store.watch((state) => [state.scene, state.waiting], ask);

  function now(): void {
    clearTimeout(timer);
    if (phase === "typing") phase = "due";
    ask();
  }

  return {
    /** The formula or a constant has just been changed. */
    changed(): void {
      [phase, gesture] = ["typing", store.state.gesture];
      clearTimeout(timer);
      timer = setTimeout(now, typingPause);
    },
    /** The user has finished the change. */
    now,
  };
}
