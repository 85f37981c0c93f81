import type { Backdrop, Box, Detail, Frame, InputError, Mark, Scene, Vec } from "../protocol";
import { marks as style } from "../protocol";
import type { Connection } from "../transport/transport";
import type { Inputs } from "./inputs";
import { join, type Screen } from "./link";
import type { Picture, Raster, Viewport } from "./picture";
import type { Run } from "./runs";
import { type Clock, endOf, stepAt } from "./timeline";

/** All that the page knows. Its parts are replaced, never changed, so they compare by identity. */
export interface State {
  /** The experiment with all the user's edits, without the keys for what is on screen. */
  link: string;
  /** The experiment that `runs` belong to. It equals `link` once the server has caught up. */
  drawn: string;
  /** The same experiment as it was asked for. It does not change when whole runs replace their drafts. */
  drawnAs: string;
  /** The part of the experiment that the user chose: see chosen.ts. */
  chosen: string;
  inputs: Inputs;
  /** An edit or an opened link has had no answer yet. */
  waiting: boolean;
  /** What is on screen, but for `at`, which is `playhead`. */
  screen: Screen;
  /** Counts the gestures: each is one entry of the browser's history. */
  gesture: number;
  scene: Scene | null;
  runs: Run[];
  /** The runs are thinned drafts: the user is dragging. */
  drafting: boolean;
  start: Vec | null;
  /** An error that belongs to no field. */
  inputError: InputError | null;
  warnings: string[];
  connection: Connection;
  /** The controls and the panels share one place, so the controls are a tab too. */
  narrow: boolean;
  /** The size of the page's type beside the usual: more than 1 on a large screen, and for a presenter. */
  magnified: number;

  /** In steps or evaluations. Infinity rests at the end, wherever that is. */
  playhead: number;
  playing: boolean;
  speed: number;
  /** While a class's question is open, the playhead stays here, and nothing shows how the runs end. */
  heldAt: number | null;

  /** The 3-D view is drawn in place of the plan. */
  inThree: boolean;
  viewport: Viewport | null;
  backdrop: Frame<Backdrop> | null;
  /** The marks on show, for each run. */
  marks: Mark[][];
  /** The step on show of the run in focus, and whether that run has panels at any step. */
  detail: Detail | null;
  hasViews: boolean;
  /** The item of a pickable mark, from 1, and the term that are pointed at. */
  pick: number;
  lit: string | null;
  /** The item that the user asked for by its number, or 0. It wins over `pick`. */
  followed: number;
  pinned: Picture["ghosts"];

  /** What a map, and what a class, put on the plot. */
  mapMarks: Mark[];
  overlay: Mark[];
  ghosts: Picture["ghosts"];
  raster: Raster | null;
  /** The lesson step on show, as "slug/3", or "". A class follows it. */
  lesson: string;
  /** The page teaches or follows a class, which then asks a lesson's questions. */
  inClass: boolean;
}

export const initialState: State = {
  link: "",
  drawn: "",
  drawnAs: "",
  chosen: "",
  inputs: {},
  waiting: false,
  screen: {},
  gesture: 0,
  scene: null,
  runs: [],
  drafting: false,
  start: null,
  inputError: null,
  warnings: [],
  connection: "open",
  narrow: false,
  magnified: 1,
  playhead: 0,
  playing: false,
  speed: 1,
  heldAt: null,
  inThree: false,
  viewport: null,
  backdrop: null,
  marks: [],
  detail: null,
  hasViews: false,
  pick: 0,
  lit: null,
  followed: 0,
  pinned: [],
  mapMarks: [],
  overlay: [],
  ghosts: [],
  raster: null,
  lesson: "",
  inClass: false,
};

export const isHeld = (state: State) => state.heldAt !== null;

/** Keeps a held playhead where it is, whatever tries to move it. */
export const keepHeld = (state: State): State =>
  state.heldAt === null ? state : { ...state, playing: false, playhead: state.heldAt };

export const clockOf = (state: State): Clock => (state.screen.by === "evals" ? "evals" : "k");
export const tracksOf = (state: State) => state.runs.map((run) => run.track);
export const endTime = (state: State) => endOf(tracksOf(state), clockOf(state));
export const timeNow = (state: State) => Math.min(state.playhead, endTime(state));
export const isDark = (state: State) => state.screen.theme === "dark";
export const boldness = (state: State) => state.magnified * (state.screen.present ? 1.25 : 1);
/** In a race of many, only the run in focus shows its sliders and the workings of its step. */
export const isCrowded = (state: State) => state.runs.length > style.mostMarkedRuns;
/** What belongs to the reader and not to a link: it stays through Back, and goes along to other pages. */
export const readerChoices = ({ screen: { theme, present, lang } }: State): Screen => ({ theme, present, lang });
export const phaseOf = (state: State) => Number(state.screen.phase ?? 0);

/** Whether every step of the experiment in the link has arrived. */
export const isSettled = (state: State) =>
  state.scene !== null && !state.waiting && !state.drafting && state.runs.every((run) => run.verdict);

/** The run in focus, from 0. */
export function focusOf(state: State): number {
  return Math.max(0, Math.min(Number(state.screen.focus ?? 1), state.runs.length) - 1);
}

/** The step that a run has reached: fractional only while playing. */
export function progressOf(state: State, run: number): number {
  const step = state.runs[run] ? stepAt(state.runs[run].track, clockOf(state), state.playhead) : 0;
  return state.playing ? step : Math.floor(step);
}

/** The step whose marks and numbers are on show: in mid-move, the one that the move leads to. */
export const stepOf = (state: State, run: number) => Math.ceil(progressOf(state, run));

export function viewOf(state: State, scene: Scene): Box {
  return (state.screen.view?.split(",").map(Number) as Box | undefined) ?? scene.surface.domain;
}

/** Whether x and y are drawn at unrelated scales. A stretch gives the plan scales that it explains itself. */
export function scalesDiffer({ scene, screen, inThree }: State): boolean {
  return Boolean(scene?.surface.skewed && (inThree || !(screen.stretch && scene.surface.stretch)));
}

/** The open tab. Left to itself it is the step's views, where there are any, or else the charts. */
export function tabOf(state: State): string {
  if (state.screen.panel) return state.screen.panel;
  if (state.screen.present || document.documentElement.dataset.mode === "embed") return "none";
  if (state.screen.map) return "map";
  if (state.narrow) return "none";
  return state.hasViews ? "views" : "chart";
}

/** The whole link: the experiment and what is on screen. */
export function linkOf(state: State): string {
  // Until every step has arrived, the number of the last is not known.
  const time = Number.isFinite(state.playhead) ? state.playhead : isSettled(state) && endTime(state);
  return join(state.link, {
    ...state.screen,
    at: state.playing || time === false ? undefined : String(Math.floor(time)),
  });
}
