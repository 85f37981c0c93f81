// Reads and edits the link's key "map", and the link that a cell stands for.

import type { MapKind } from "../protocol/maps";
import { join, valuesOf, withKeys, withSettings } from "../state/link";

export const kindOf = (spec: string | undefined) => spec?.split(",")[0] as MapKind | undefined;

export function settingOf(spec: string, key: string): string | undefined {
  return spec
    .split(",")
    .find((item) => item.startsWith(`${key}:`))
    ?.slice(key.length + 1);
}

/** Puts a setting on an axis, over its slider's span; "" takes the axis away. */
export function withAxis(spec: string, axis: "x" | "y", key: string): string {
  const range = { [`${axis}.min`]: null, [`${axis}.max`]: null, [`${axis}.scale`]: null };
  return withSettings(spec, { ...range, [axis]: key || null });
}

/** Sets what an axis varies, whether of a run or of the surface; null leaves it out. */
export function withSetting(link: string, run: number, key: string, value: string | null): string {
  const [, home, name] = /^(surface|let)\.(.+)$/.exec(key) ?? [];
  if (home) return withKeys(link, { [home]: withSettings(valuesOf(link, home)[0] ?? "", { [name]: value }) });
  const runs = valuesOf(link, "run").map((list, i) => (i === run ? withSettings(list, { [key]: value }) : list));
  return withKeys(link, { run: runs });
}

/** The link of a map of one run. */
export function mapLink(link: string, run: number, spec: string): string {
  return join(withKeys(link, { run: valuesOf(link, "run")[run] ?? null }), { map: spec });
}

/** All that a map depends on. It leaves out what the map varies, so that opening a cell does not remake it. */
export function identity(link: string, run: number, spec: string): string {
  const kind = kindOf(spec);
  let rest = withKeys(link, kind === "basins" ? { start: null } : kind === "seeds" ? { seed: null } : {});
  for (const key of [settingOf(spec, "x"), settingOf(spec, "y")]) if (key) rest = withSetting(rest, run, key, null);
  return mapLink(rest, run, spec);
}
