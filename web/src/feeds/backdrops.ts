import { linkKeys, type Vec } from "../protocol";
import { join, withKeys } from "../state/link";
import { focusOf, type State, stepOf } from "../state/state";
import type { Context } from "./context";

/** Requests that follow one another within so many milliseconds are part of one movement. */
const moving = 150;

const withoutRuns = Object.fromEntries(
  linkKeys.filter(({ name, role }) => role === "runs" && name !== "seed").map(({ name }) => [name, null]),
);

/** The part of the link that the contours depend on. The start only picks whose eigen-axes are drawn. */
export function surfaceLink(state: State): string {
  return withKeys(state.drawn, withoutRuns);
}

export const driftStep = (state: State) => (state.scene?.surface.drifts ? stepOf(state, focusOf(state)) : undefined);

/** The best point of the runs, if it is lower than what the server found without a proof. */
function lowerThanFound({ backdrop, runs }: State): Vec | undefined {
  let lowest: { w?: Vec; cost: number } = { cost: backdrop?.header.unproved ?? Number.NEGATIVE_INFINITY };
  for (const { verdict } of runs) {
    const { w, cost } = verdict?.best ?? {};
    if (typeof cost === "number" && cost < lowest.cost) lowest = { w: w as Vec, cost };
  }
  return lowest.w;
}

/** Keeps the contours in step with the surface, the viewport, the layers and, under drift, the playhead. */
export function feedBackdrops({ store, requests }: Context): void {
  let lastAsked = Number.NEGATIVE_INFINITY;
  let refining = 0;

  function ask(draft: boolean): void {
    const { state } = store;
    if (!state.viewport || !state.scene) return;
    const { box, width, height } = state.viewport;
    const link = join(state.drawn, { layers: state.screen.layers });
    const size = { width: Math.round(width), height: Math.round(height) };
    requests.offer(
      "backdrop",
      { type: "backdrop", link, box, ...size, step: driftStep(state), draft, reached: lowerThanFound(state) },
      (frame) => {
        // The charts may be waiting, so even a refusal is told to the watchers.
        store.set(frame.header.type === "backdrop" ? { backdrop: { ...frame, header: frame.header } } : {});
      },
    );
  }

  store.watch(
    (state) => [
      surfaceLink(state),
      state.viewport,
      state.screen.layers,
      driftStep(state),
      lowerThanFound(state)?.join(),
      state.scene?.surface.theory,
      state.scene?.layers.map((layer) => layer.id).join(),
    ],
    (state) => {
      if (!state.viewport) return;
      const draft = performance.now() - lastAsked < moving;
      lastAsked = performance.now();
      clearTimeout(refining);
      if (draft) refining = setTimeout(() => ask(false), moving);
      ask(draft);
    },
  );
}
