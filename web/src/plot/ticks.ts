import { scientific } from "../base/numbers";

export interface AxisTick {
  value: number;
  label: string;
}

/** Round values from `from` to `to`, at most about `most` of them, 1, 2 or 5 times a power of ten apart. */
export function ticks(from: number, to: number, most: number): AxisTick[] {
  const least = (to - from) / Math.max(most, 1);
  if (!(least > 0 && Number.isFinite(least))) return [];
  let power = Math.floor(Math.log10(least));
  let multiple = [1, 2, 5].find((m) => m * 10 ** power >= least);
  if (!multiple) [multiple, power] = [1, power + 1];
  const step = multiple * 10 ** power;
  const first = Math.ceil(from / step - 1e-9);
  const count = Math.min(Math.floor(to / step + 1e-9) - first, most) + 1;
  const largest = Math.max(Math.abs(from), Math.abs(to));
  return Array.from({ length: count }, (_, i) => {
    const value = roundTo((first + i) * step, power);
    return { value, label: written(value, power, largest >= 1e6 || largest < 1e-4) };
  });
}

/** The nearest multiple of 10^power, as the number that prints shortest. */
export function roundTo(value: number, power: number): number {
  const count = Math.round(value / 10 ** power);
  return Number.isSafeInteger(count) ? Number(`${count}e${power}`) : value;
}

function written(value: number, power: number, withPower: boolean): string {
  if (value === 0) return "0";
  const text = withPower ? scientific(value) : value.toFixed(Math.min(20, Math.max(0, -power)));
  return text.replaceAll("-", "−");
}
