import type { App } from "../app/app";
import { t } from "../base/boot";
import { setText } from "../base/dom";
import { brief } from "../base/numbers";
import type { Scene } from "../protocol";
import { endTime, focusOf, isSettled, type State, stepOf } from "../state/state";

/** Nothing is said until things have been still for so many milliseconds. */
const calm = 600;

function account(state: State, scene: Scene): string {
  if (state.playhead >= endTime(state)) {
    return state.runs
      .map(({ verdict }, run) => verdict && `${scene.runs[run].label}: ${verdict.headline}. ${verdict.reason}`)
      .join(" ");
  }
  const focus = focusOf(state);
  const k = stepOf(state, focus);
  const { x, y, cost } = state.runs[focus].track;
  const gaps = { run: scene.runs[focus].label, k, x: brief(x[k]), y: brief(y[k]), cost: brief(cost[k]) };
  return t("{run}, step {k}: at ({x}, {y}) the cost is {cost}.", gaps);
}

/** Tells a screen reader of the step that the playhead rests on, and of the verdicts at the end. */
export function mountAnnouncer({ store }: App, host: HTMLElement): void {
  let waiting = 0;
  store.watch(
    (state) => [state.runs, state.playing || state.playhead, focusOf(state)],
    (state) => {
      clearTimeout(waiting);
      const { scene } = state;
      if (scene && !state.playing && isSettled(state))
        waiting = setTimeout(() => setText(host, account(state, scene)), calm);
    },
  );
}
