// Reads and edits the link's key "map", and the link that a cell stands for.

import type { MapKind, MapPicture, Scene } from "../protocol";
import { type Edit, setRunControl, setSettings } from "../state/edits";
import { idOf, join, settingsOf, valuesOf, withKeys, withSettings } from "../state/link";

export const kindOf = (spec: string | undefined) => (spec && idOf(spec)) as MapKind | undefined;

export const settingOf = (spec: string, key: string): string | undefined => settingsOf(spec)[key];

const axes = ["x", "y"] as const;
export type AxisName = (typeof axes)[number];

function axisSettings(spec: string, from: AxisName, to: AxisName): Record<string, string | null> {
  return Object.fromEntries(
    ["", ".min", ".max", ".scale"].map((part) => [to + part, settingOf(spec, from + part) ?? null]),
  );
}

/** Puts a setting on an axis, over its slider's span; "" takes the axis away. The other axis's setting swaps the two. */
export function withAxis(spec: string, axis: AxisName, key: string): string {
  if (key && key === settingOf(spec, axis === "x" ? "y" : "x"))
    return withSettings(spec, { ...axisSettings(spec, "x", "y"), ...axisSettings(spec, "y", "x") });
  return withSettings(spec, { ...axisSettings("", axis, axis), [axis]: key || null });
}

/** Spells out the axes that a sweep was drawn with. Their defaults depend on the values that a cell sets. */
export function withRanges(
  spec: string,
  picture: Pick<MapPicture, AxisName>,
  isChoice: (key: string) => boolean,
): string {
  return axes.reduce((spelled, name) => {
    const axis = picture[name];
    if (!axis) return spelled;
    const range = {
      [`${name}.min`]: axis.min,
      [`${name}.max`]: axis.max,
      [`${name}.scale`]: axis.log ? "log" : "linear",
    };
    return withSettings(spelled, { [name]: axis.key, ...(!isChoice(axis.key) && range) });
  }, spec);
}

/** Sets what an axis varies, whether of a run or of the surface; null leaves it out. */
export function setSwept(scene: Scene, run: number, key: string, value: string | null): Edit {
  const [, home, name] = /^(surface|let)\.(.+)$/.exec(key) ?? [];
  if (home) return setSettings(home, { [name]: value });
  // A cell changes nothing else but a default number of steps.
  const steps = scene.runs[run]?.controls.filter((control) => control.key === "steps" && control.auto) ?? [];
  return setRunControl(run, steps, key, value);
}

/** The link of a map of one run. Learning curves need the other runs too. */
export function mapLink(link: string, scene: Scene, run: number, spec: string): string {
  if (kindOf(spec) === "seeds" && scene.runs[run]?.kind !== "global")
    return join(link, { focus: String(run + 1), map: spec });
  return join(withKeys(link, { run: valuesOf(link, "run")[run] ?? null }), { map: spec });
}

/** All that a map depends on. It leaves out what the map varies, so that opening a cell does not remake it. */
export function identity(link: string, scene: Scene, run: number, spec: string): string {
  const kind = kindOf(spec);
  let rest = withKeys(link, kind === "basins" ? { start: null } : kind === "seeds" ? { seed: null } : {});
  for (const key of axes.map((axis) => settingOf(spec, axis)))
    if (key) rest = setSwept(scene, run, key, null)(rest, "");
  return mapLink(rest, scene, run, spec);
}
