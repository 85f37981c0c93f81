import type { App } from "../app/app";
import { t } from "../base/boot";
import { slot } from "../base/dom";
import { split } from "../state/link";

/** On a step that asks for a prediction, hides how the run ends for as long as it is held where the step put it. */
export function guardPredictions({ store }: App): (step: HTMLElement | null) => void {
  let heldAt: number | null = null;
  const show = () => {
    const { scene, playing, playhead } = store.state;
    const held = heldAt !== null && (!scene || (!playing && playhead === heldAt));
    document.documentElement.toggleAttribute("data-predicting", held);
  };
  slot("panels").dataset.wait = t("Make your prediction first. The panels return when the run starts.");
  store.watch((state) => [state.scene, state.playing, state.playhead], show);
  return (step) => {
    heldAt = step?.hasAttribute("data-predict") ? Number(split(step.dataset.link ?? "").screen.at) : null;
    show();
  };
}
