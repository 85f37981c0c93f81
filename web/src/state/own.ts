// A run's own label and start, which are settings in its entry of the link.

import type { Vec } from "../protocol";
import { settingsOf, valuesOf } from "./link";

export const startKeys = ["start.x", "start.y"];

export const runSettings = (link: string, run: number) => settingsOf(valuesOf(link, "run")[run] ?? "");

/** The settings that belong to the run whatever its method. */
export function ownSettings(list: string): Record<string, string> {
  return Object.fromEntries(Object.entries(settingsOf(list)).filter(([key]) => [...startKeys, "label"].includes(key)));
}

/** A text that changes when any run's own start does. It is quick enough for every frame. */
export const ownStartsIn = (link: string) => link.match(/start\.[xy]:[^,&]*/g)?.join();

/** Null if the run starts where the others do. A coordinate that it does not set is the shared one. */
export function ownStart(link: string, run: number, shared: Vec): Vec | null {
  const settings = runSettings(link, run);
  if (!startKeys.some((key) => key in settings)) return null;
  return startKeys.map((key, axis) => Number(settings[key] ?? shared[axis])) as Vec;
}
