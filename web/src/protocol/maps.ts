// What the server sends of a map. server/mapview makes it.

import type { Box, InputError, Vec } from "./index";

export type MapKind = "basins" | "sweep" | "seeds";

/** → progress and ever better maps. `box` and its size in pixels are what a map of basins covers. */
export interface MapRequest {
  type: "map";
  link: string;
  box: Box;
  width: number;
  height: number;
  dark: boolean;
}

export interface MapAxis {
  key: string;
  /** The range as a link gives it, and that of the picture, which is wider for whole numbers. */
  min: number;
  max: number;
  edges: Vec;
  log: boolean;
  /** What each column or row ran with, rising, as a link spells it. */
  values: string[];
}

export interface MapProgress {
  type: "progress";
  made: number;
  total: number;
}

/** Payload: a PNG with a pixel for each run; y grows upwards, and seeds are in reading order from 1. */
export interface MapPicture extends Omit<MapProgress, "type"> {
  type: "map";
  kind: MapKind;
  x?: MapAxis;
  y?: MapAxis;
  /** What a sweep measures, and what it could. */
  show?: string;
  measures?: { id: string; label: string }[];
  key: { colours: string[]; label: string; share: number }[];
  legend?: { colours: string[]; label: string; low: string; high: string };
  /** ECharts options. A sweep's picture lies under them, inside the margins: top, right, bottom, left. */
  chart?: object;
  margins: [number, number, number, number];
  ticks?: { share: number; label: string }[];
  /** Where each seed's run ended; null if nowhere. */
  ends?: ({ w: Vec; found: boolean } | null)[];
  note?: string;
}

export type MapReply = MapProgress | MapPicture | InputError;
