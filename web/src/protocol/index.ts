// What the page and the server say to each other. docs/protocol.md describes the framing.

export type Vec = [x: number, y: number];
export type Box = [xmin: number, xmax: number, ymin: number, ymax: number];
/** A symmetric matrix. */
export type Sym = [xx: number, xy: number, yy: number];

/** The JSON in the page's `#boot` element. All its words are in the reader's language. */
export interface Boot {
  lang: string;
  languages: { id: string; name: string }[];
  /** The page's own sentences, by their English. Empty in English. */
  messages: Record<string, string>;
  /** What every path starts with: "" or, behind a proxy, such as "/zigzag". */
  base: string;
  /** The address that others can open, with no final slash; "" when the page's own will do. */
  publicUrl: string;
  /** Where `app/` and `third_party/` are served, with no final slash. */
  assets: string;
  /** Whether the binary holds the libraries for charts, mathematics and 3-D. */
  libraries: boolean;
  mode: "page" | "embed" | "lesson" | "class";
  /** The canonical link to open: the address's, or the default if that was refused. */
  link: string;
  warnings: string[];
  /** The code of the class that the page follows. */
  class?: string;
  /** Why the address's link was refused. */
  refusal?: InputError;
  surfaces: { id: string; name: string; about: string }[];
  families: { name: string; methods: MenuMethod[] }[];
  style: Style;
}

export interface MenuMethod {
  id: string;
  name: string;
  about: string;
  /** The library's surfaces on which it runs, when that is not all surfaces and formulas. */
  only?: string[];
}

export interface Style {
  light: Theme;
  dark: Theme;
  /** By a run's place in the race. */
  runs: { glyph: Glyph; dash?: number[] }[];
  roles: Record<string, RoleStyle>;
}

export interface Theme {
  paper: string;
  ink: string;
  /** The contour bands go from `low`, at the least cost, to `high`. */
  low: string;
  high: string;
  contour: string;
  runs: string[];
  /** For `Mark.group` and for basins, from 1, round and round. */
  groups: string[];
  /** By `RoleStyle.colour`. */
  colours: Record<string, string>;
}

export type Glyph = "circle" | "square" | "diamond" | "triangle" | "wedge" | "ring" | "cross" | "plus" | "star";

export interface RoleStyle {
  /** A key of `Theme.colours`, or "run" for the colour of the run that drew it. */
  colour: string;
  glyph: Glyph;
  /** A glyph's radius and a line's width, in CSS pixels. */
  radius: number;
  width: number;
  dash?: number[];
  opacity: number;
  /** The opacity inside areas, boxes and ellipses. */
  fill: number;
}

/** engine/draw/mark.go says how each shape reads its points. */
export interface Mark {
  shape:
    | "points"
    | "path"
    | "area"
    | "segments"
    | "lines"
    | "arrows"
    | "boxes"
    | "ellipses"
    | "corners"
    | "label"
    | "cells";
  role: string;
  /** x, y, x, y, …; null is no number. */
  at: (number | null)[];
  label?: string;
  name?: string;
  term?: string;
  opacity?: number[];
  group?: number;
  pickable?: boolean;
  edge?: "bottom" | "left";
  /** Base64, a byte a cell. */
  cells?: string;
  columns?: number;
}

export interface Panel {
  id: string;
  title: string;
  x?: string;
  y?: string;
  box: Box;
  square?: boolean;
  marks: Mark[];
  note?: string;
}

/** What a method shows of the move that led to step k. */
export interface Detail {
  k: number;
  marks: Mark[];
  panels?: Panel[];
  sentence?: string;
  /** TeX, in which `\term{name}{…}` ties a part to the marks with that `term`. */
  equations?: { rule: string; worked: string }[];
}

export interface Tick {
  value: number;
  label: string;
  help: string;
}

/** One setting, with all that its slider or menu needs. `key` is as a link spells it. */
export interface Control {
  key: string;
  symbol?: string;
  label: string;
  help: string;
  value: number | string;
  choices?: { id: string; label: string }[];
  /** The span leaves the value out when a link asks for more: the slider then widens. */
  min?: number;
  max?: number;
  log?: boolean;
  integer?: boolean;
  main?: boolean;
  /** It has no effect with the present choices. */
  idle?: boolean;
  /** Drop it from the link when the surface changes, to get a default that suits the new one. */
  suited?: boolean;
  /** Drop it from the link when this other setting changes. */
  follows?: string;
  ticks?: Tick[];
  note?: string;
}

export interface Layer {
  id: string;
  label: string;
  /** Off unless the link's `layers` names it; the others are on unless it has "no-" + id. */
  off?: boolean;
}

export interface SceneSurface {
  /** "" for a typed formula. */
  id: string;
  name: string;
  about: string;
  tex: string;
  /** The cost as it can be typed, with the `let` that goes with it; "" if made from samples. */
  source: string;
  letters: string;
  /** A library surface's parameters, or a formula's letters. */
  controls: Control[];
  domain: Box;
  /** The names of the two coordinates. */
  axes: [string, string];
  sampled: boolean;
  /** Its backdrop depends on the step. */
  drifts: boolean;
  /** H^½, scaled to determinant 1, where H is positive definite. */
  stretch?: Sym;
  /** Which point's Hessian the eigen-axes and the stretch use. */
  theory?: string;
}

export interface SceneRun {
  method: string;
  name: string;
  /** The name, with what tells it from another run of the same method. */
  label: string;
  about: string;
  rule: string;
  kind: "local" | "sampled" | "global";
  trail: "" | "walk" | "dots" | "marks";
  /** Whether it sets out from the start point, has gradients, and depends on the seed. */
  starts: boolean;
  gradient: boolean;
  random: boolean;
  /** The most steps that it may take. */
  steps: number;
  controls: Control[];
  readings: { key: string; symbol: string; label: string }[];
  phases: string[];
}

export interface Scene {
  type: "scene";
  /** Canonical, with the keys for what is on screen as they were sent. */
  link: string;
  warnings: string[];
  surface: SceneSurface;
  start: Vec;
  steps: number;
  evals: number;
  /** Up to 2⁵³−1, so exact. */
  seed: number;
  stop: { grad: number; cost: number; move: number };
  runs: SceneRun[];
  layers: Layer[];
}

/** Payload: little-endian float64 rows of x, y, cost, gx, gy, evals and the readings (NaN: absent). */
export interface Steps {
  type: "steps";
  run: number;
  first: number;
  count: number;
}

export type Status = "converged" | "saddle" | "stalled" | "stopped" | "diverged" | "undefined" | "budget";

export interface Verdict {
  status: Status;
  reason: string;
  /** The number of the last step, and the evaluations spent by then. */
  steps: number;
  evals: number;
  best: { w: [number | null, number | null]; cost: number | null };
}

export interface End extends Verdict {
  type: "end";
  run: number;
}

/**
 * Payload: for each run, `points` times four varints (LEB128; the last two zig-zag coded): the
 * change since the last point, from 0, in k, in evals, and in x and y counted in `quantum`s from
 * the request's `centre`. Points far outside are pulled in along their ray.
 */
export interface Draft {
  type: "draft";
  centre: Vec;
  quantum: number;
  runs: (Verdict & {
    points: number;
    /** The values of each control's ticks. */
    ticks?: Record<string, number[]>;
    /** The marks of the step that `at` asked for. */
    detail?: Detail;
  })[];
}

export interface Details {
  type: "details";
  run: number;
  details: Detail[];
}

export interface Charts {
  type: "charts";
  /** The first is the convergence of all runs; the rest are of the run in focus. */
  charts: {
    id: string;
    title: string;
    note?: string;
    key?: { name: string; stroke: { color: string; width: number; type: string; opacity: number } }[];
    /** For ECharts; the page reads only these parts. */
    option: { grid: { top: string; bottom: string }[]; yAxis: { logBase?: number } };
  }[];
}

/**
 * Payload: varints (LEB128). First `levels.length` groups of rings, then one group for where the
 * cost has no value, then `validation` groups for the validation cost's levels.
 * A group is a count of rings; a ring is a count of vertices; a vertex is its change from the last
 * (from 0, 0 in each ring), zig-zag coded, in 1/`scale` of the box: 2·zigzag(dx) + seam, zigzag(dy).
 * Rings are closed. Filled even-odd, group i covers where the cost is at least levels[i]. An edge
 * that ends in a vertex with seam 1 runs along the box or a hole: it is filled to, never stroked.
 */
export interface Backdrop {
  type: "backdrop";
  box: Box;
  scale: number;
  levels: number[];
  /** Each band's place from 0 (`Theme.low`) to 1: one more than the levels, the first lying under all. */
  shades: number[];
  validation: number;
  /** The minima and the surface's layers: gradient field, eigen-axes. */
  marks: Mark[];
  /** A finer backdrop follows. */
  coarse?: boolean;
}

/** Payload: `size`² float32 heights from 0 to 1 (NaN: no value), row by row from the least y. */
export interface Mesh {
  type: "mesh";
  box: Box;
  size: number;
  /** Rising costs with their heights, to interpolate in; and the heights of the contours. */
  costs: number[];
  heights: number[];
  contours: number[];
}

export interface InputError {
  type: "error";
  message: string;
  /** The link's key that is at fault. */
  key?: string;
  /** Where in the formula, in code points from 0. */
  position?: number;
  length?: number;
  /** A link that would work. */
  offer?: { label: string; link: string };
  /** The server is busy: ask again in so many seconds. */
  retry?: number;
}

/**
 * Every request is sent with an `id` and a `lane`, and cancels the one before it in that lane.
 * Layers, `by`, `scale` and `focus` are read from the link.
 */
export type Request =
  /** → scene, then steps and an end for each run. `fill` gives a formula's unknown letters the value 1. */
  | { type: "run"; link: string; fill?: boolean }
  /** → one draft. `at` is the step on show for each run (−1: its last); leave it out for no marks. */
  | { type: "draft"; link: string; centre: Vec; quantum: number; at?: number[] }
  /**
   * → details, for the steps from, from+stride, … of each window: up to `count`, at least one, fewer
   * when they are large or the run ends. `phase` and `pick` count from 1 and apply to every window.
   */
  | {
      type: "details";
      link: string;
      windows: { run: number; from: number; stride: number; count: number }[];
      panels?: boolean;
      why?: boolean;
      phase?: number;
      pick?: number;
    }
  /** → charts, with labels of `typeSize` CSS pixels. */
  | { type: "charts"; link: string; dark?: boolean; typeSize?: number }
  /** → one or more backdrops, each finer. The size is that of `box` in CSS pixels. */
  | { type: "backdrop"; link: string; box: Box; width: number; height: number; step?: number; draft?: boolean }
  /** → mesh. */
  | { type: "mesh"; link: string; box: Box; step?: number }
  /** → nothing. */
  | { type: "cancel" }
  /** → pong. */
  | { type: "ping" };

export type Reply = Scene | Steps | End | Draft | Details | Charts | Backdrop | Mesh | InputError;

/**
 * A binary message: uint32 id of the request, uint32 1 if it is the last of its reply, uint32
 * length of the JSON, the JSON, padding to a multiple of 8, the payload. Little-endian.
 */
export interface Frame<Header = Reply> {
  id: number;
  last: boolean;
  header: Header;
  payload: Uint8Array;
}
