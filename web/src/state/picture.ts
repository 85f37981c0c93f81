import type { Backdrop, Box, Frame, Mark, SceneRun, Sym, Vec } from "../protocol";

/** A run's steps, by column. Rows below `count` never change; a stream only adds more. */
export interface Track {
  count: number;
  /** Rising; consecutive from 0 unless the track is a thinned draft. */
  k: Float64Array;
  x: Float64Array;
  y: Float64Array;
  /** NaN in a draft. */
  cost: Float64Array;
  evals: Float64Array;
}

export interface PictureRun {
  track: Track;
  /** The step on show; between two steps while a move is being animated. */
  at: number;
  /** Its place in the style's colours, glyphs and dashes. */
  place: number;
  label: string;
  trail: SceneRun["trail"];
  marks: Mark[];
  /** The run whose marks are labelled. */
  focused: boolean;
}

/** Pixels that lie under the contour lines in place of the bands, such as a map of basins. */
export interface Raster {
  box: Box;
  /** Upright: its first row lies at the greatest y. */
  image: CanvasImageSource;
}

/** All that the plot shows. Parts are compared by identity, so an unchanged part costs nothing. */
export interface Picture {
  domain: Box;
  axes: [string, string];
  /** What must be in sight; the plot shows more along one axis, to keep both at one scale. */
  view: Box;
  /** Gives each axis a scale of its own, so that the view fills the plot. */
  skewed: boolean;
  /** The cost has one variable, and y is the cost. */
  curve: boolean;
  /** Applied to the plane before it is drawn. */
  stretch: Sym | null;
  backdrop: Frame<Backdrop> | null;
  raster: Raster | null;
  /** Null when no run sets out from it. */
  start: Vec | null;
  /** For each run, the start that it does not share with the others. */
  ownStarts: (Vec | null)[];
  /** Whether any run is held inside the domain, so that its edge is worth drawing. */
  bounded: boolean;
  runs: PictureRun[];
  /** The runs are those of a drag, and the next picture is likely to replace them. */
  drafting: boolean;
  /** Faint whole paths to compare against. */
  ghosts: { track: Track; label: string; place: number; vivid?: boolean }[];
  /** Marks that belong to no run, such as a class's guesses. */
  overlay: Mark[];
  /** The term whose marks are lit. */
  lit: string | null;
  dark: boolean;
  present: boolean;
  /** Multiplies type and line widths: above 1 for a presenter. */
  boldness: number;
}

/** What is in sight, in the plane's units and in CSS pixels. */
export interface Viewport {
  box: Box;
  width: number;
  height: number;
  /** The changes in x and in y that each move a point by one CSS pixel. */
  pixel: Vec;
}

/** The grid, half a pixel fine, that a draft's points are rounded to. */
export function draftGrid({ box, pixel }: Viewport): { centre: Vec; quantum: number; aspect: number } {
  return { centre: [(box[0] + box[1]) / 2, (box[2] + box[3]) / 2], quantum: pixel[0] / 2, aspect: pixel[1] / pixel[0] };
}

/** `done` ends a gesture. */
export interface PlotEvents {
  view(box: Box, done: boolean): void;
  /** The shared start has moved or, if `run` is given, that run's own. */
  start(w: Vec, done: boolean, run?: number): void;
  /** The viewport changed, by a gesture, a resize or a new picture: a new backdrop is due. */
  viewport(viewport: Viewport): void;
  /** An item of a pickable mark is pointed at, from 1; 0 when none is any longer. */
  pick(run: number, item: number): void;
  /** A click or a tap that was no drag. */
  tap(w: Vec): void;
  pointer(w: Vec | null): void;
}

export interface Plot {
  /** Draws at once; call it at most once a frame. */
  render(picture: Picture): void;
  viewport(): Viewport;
  /** Above 1 zooms in, about the centre. */
  zoom(factor: number): void;
}

/** Profiles along an edge and right angles mean something only in the plan, so 3-D leaves them out. */
export const isPlanOnly = (mark: Mark) => Boolean(mark.edge) || mark.shape === "corners";
