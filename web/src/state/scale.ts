import { roundTo } from "../base/numbers";
import type { Control } from "../protocol";

/** Maps a slider's whole positions, from 0 to `positions`, to values that are short to write. */
export interface Scale {
  positions: number;
  valueAt(position: number): number;
  /** Where a value lies: 0 and 1 are the ends. */
  share(value: number): number;
}

/** The scale widens to take in the control's value, and any others. */
export function scaleOf(control: Control, ...others: number[]): Scale {
  const values = [Number(control.value), ...others];
  const least = control.min ?? 0;
  const log = Boolean(control.log) && least > 0;
  const min = Math.min(least, ...values.filter((value) => !log || value > 0));
  const max = Math.max(control.max ?? 0, ...values);
  const warp = (x: number) => (log ? Math.log(Math.max(x, Number.MIN_VALUE)) : x);
  const span = warp(max) - warp(min) || 1;
  const grain = Math.max(10 ** Math.floor(Math.log10(span / 100)), control.integer ? 1 : 0);
  const positions = log ? 400 : Math.round(span / grain);
  return {
    positions,
    share: (x) => (warp(x) - warp(min)) / span,
    valueAt(position) {
      if (position <= 0) return min;
      if (position >= positions) return max;
      const along = warp(min) + (span * position) / positions;
      const rounded = log ? Number(Math.exp(along).toPrecision(3)) : roundTo(along, grain);
      return control.integer ? Math.round(rounded) : rounded;
    },
  };
}
