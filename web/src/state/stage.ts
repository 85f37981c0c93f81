import { type State, tabOf } from "./state";

/** The picture that has taken the plot's place: a tab, and perhaps one chart or view in it. */
export interface Stage {
  tab: string;
  id: string | undefined;
}

/** Null while the plot is on stage. Basins are drawn on the plot, and a presenter's Why needs the stage's room. */
export function stageOf({ screen, heldAt = null }: Pick<State, "screen"> & Partial<State>): Stage | null {
  const [tab, id] = (screen.stage ?? (screen.present && screen.panel === "why" ? "why" : "plot")).split(":");
  // One view shows only the step on hold. Any other picture would tell how the runs end.
  if (heldAt !== null && !(tab === "views" && id)) return null;
  return tab === "plot" || (tab === "map" && (screen.map ?? "basins").startsWith("basins")) ? null : { tab, id };
}

/** Whether a tab has a picture to put on the stage. */
export function canBeStaged({ screen, heldAt }: State, tab: string): boolean {
  return (
    ["chart", "why", "views", "map"].includes(tab) && stageOf({ heldAt, screen: { ...screen, stage: tab } }) !== null
  );
}

/** The tab on show: the one on the stage, or else the one beside the plot. */
export const openTab = (state: State) => stageOf(state)?.tab ?? tabOf(state);
