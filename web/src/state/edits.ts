// What each control does to an experiment's link.

import type { Control, Layer, Scene } from "../protocol";
import { encode, valuesOf, withKeys, withSettings } from "./link";

function dropping(controls: Control[], stale: (control: Control) => boolean | undefined): Record<string, null> {
  return Object.fromEntries(controls.filter(stale).map((control) => [control.key, null]));
}

function setting(list: string, controls: Control[], key: string, value: number | string): string {
  return withSettings(list, { ...dropping(controls, (control) => control.follows === key), [key]: value });
}

export function setSurfaceControl(link: string, scene: Scene, key: string, value: number | string): string {
  const home = scene.surface.id ? "surface" : "let";
  return withKeys(link, { [home]: setting(valuesOf(link, home)[0] ?? "", scene.surface.controls, key, value) });
}

export function setRunControl(link: string, scene: Scene, run: number, key: string, value: number | string): string {
  const runs = valuesOf(link, "run").map((list, i) =>
    i === run ? setting(list, scene.runs[run].controls, key, value) : list,
  );
  return withKeys(link, { run: runs });
}

/** Puts a method in a place of the race, which may be one past the last. */
export function setMethod(link: string, run: number, method: string): string {
  const runs = valuesOf(link, "run");
  runs[run] = `${method},steps:auto`;
  return withKeys(link, { run: runs });
}

export function removeRun(link: string, run: number): string {
  return withKeys(link, { run: valuesOf(link, "run").filter((_, i) => i !== run) });
}

/** Early stopping goes too, since the next surface may have no validation set. */
function unsuitedRuns(link: string, scene: Scene): string[] {
  const suited = (run: number) => dropping(scene.runs[run]?.controls ?? [], (control) => control.suited);
  return valuesOf(link, "run").map((list, run) => withSettings(list, { ...suited(run), patience: null }));
}

export function setSurface(link: string, scene: Scene, id: string): string {
  return withKeys(link, { surface: id, f: null, let: null, start: null, domain: null, run: unsuitedRuns(link, scene) });
}

/** The domain and the start stay, so that the picture holds still while a formula is typed. */
export function setFormula(link: string, scene: Scene, formula: string): string {
  return withKeys(link, { surface: null, f: encode(formula), run: unsuitedRuns(link, scene) });
}

/** Opens the surface as a formula that gives the same picture. */
export function asFormula(link: string, { surface }: Scene): string {
  return withKeys(link, { surface: null, f: encode(surface.source), let: surface.letters || null });
}

export function layerIsOn(layers: string | undefined, layer: Layer): boolean {
  const named = layers?.split(",") ?? [];
  return layer.off ? named.includes(layer.id) : !named.includes(`no-${layer.id}`);
}

/** Gives the value of `layers`, which names only what differs from the default. */
export function switchLayer(layers: string | undefined, layer: Layer, on: boolean): string {
  const others = (layers?.split(",") ?? []).filter((name) => name && name !== layer.id && name !== `no-${layer.id}`);
  if (on === Boolean(layer.off)) others.push(on ? layer.id : `no-${layer.id}`);
  return others.join(",");
}

export function nextSeed(link: string): string {
  return withKeys(link, { seed: String((Number(valuesOf(link, "seed")[0] ?? 0) + 1) % 2 ** 53) });
}
