// The playhead counts steps or evaluations. These functions place it in the runs and move it along.

import type { Track } from "./picture";

export type Clock = "k" | "evals";

/** The last row whose time is at most `time`, or −1. */
function rowAt(track: Track, clock: Clock, time: number): number {
  let [low, high] = [-1, track.count - 1];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (track[clock][middle] <= time) low = middle;
    else high = middle - 1;
  }
  return low;
}

export function endOf(tracks: Track[], clock: Clock): number {
  return Math.max(0, ...tracks.map((track) => track[clock][track.count - 1] ?? 0));
}

/** The step that a run has reached: fractional in mid-move. */
export function stepAt(track: Track, clock: Clock, time: number): number {
  const row = rowAt(track, clock, time);
  if (row < 0) return 0;
  if (row === track.count - 1) return track.k[row];
  const share = (time - track[clock][row]) / (track[clock][row + 1] - track[clock][row]);
  return track.k[row] + share * (track.k[row + 1] - track.k[row]);
}

/** The time at which a run takes a step. */
export function timeOf(track: Track, clock: Clock, step: number): number {
  return track[clock][Math.max(0, rowAt(track, "k", step))] ?? 0;
}

/** The nearest time, later or earlier, at which any run takes a step. */
export function neighbour(tracks: Track[], clock: Clock, time: number, direction: 1 | -1): number {
  if (direction < 0) {
    return Math.max(0, ...tracks.map((track) => track[clock][rowAt(track, clock, Math.ceil(time) - 1)] ?? 0));
  }
  const later = tracks.flatMap((track) => {
    const row = rowAt(track, clock, time) + 1;
    return row < track.count ? [track[clock][row]] : [];
  });
  return Math.min(endOf(tracks, clock), ...later);
}

const openingPace = 3.5;

/**
 * How fast the playhead moves, in its own units a second. The first steps, where most happens, can
 * be followed one by one; it then speeds up, so that any run is over in some ten seconds.
 */
export function pace(tracks: Track[], clock: Clock, time: number): number {
  const steps = Math.max(1, endOf(tracks, "k"));
  const unit = Math.max(1, endOf(tracks, clock)) / steps;
  const gathering = (time / unit) * Math.max(0.6, Math.log(steps) / 8);
  return unit * Math.max(openingPace, Math.min(gathering, steps / 5));
}
