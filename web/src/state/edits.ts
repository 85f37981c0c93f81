// What each control does to an experiment's link.

import type { Control, Layer, Scene } from "../protocol";
import { type Origin, originOf } from "./chosen";
import { encode, formatValue, idOf, settingsOf, valuesOf, withKeys, withSettings } from "./link";
import { ownSettings } from "./own";

/**
 * Changes a link. It is called again whenever the link under it changes, and on `chosen` too, so it
 * must do nothing else.
 */
export type Edit = (link: string, chosen: string) => string;

/** A value for a setting; null asks for its default. */
export type Value = number | string | null;

export const setKeys =
  (changes: Parameters<typeof withKeys>[1]): Edit =>
  (link) =>
    withKeys(link, changes);

export const inTurn =
  (...edits: Edit[]): Edit =>
  (link, chosen) =>
    edits.reduce((edited, edit) => edit(edited, chosen), link);

/** Changes the settings in the list under a key, such as "stop". */
export const setSettings =
  (key: string, changes: Record<string, Value>): Edit =>
  (link) =>
    withKeys(link, { [key]: withSettings(valuesOf(link, key)[0] ?? "", changes) || null });

/** Changes some of the numbers under a key, by their places. `inForce` gives the others if the link has none. */
export const setNumbers =
  (key: string, changes: Record<number, number>, inForce: number[]): Edit =>
  (link) => {
    const given = valuesOf(link, key)[0];
    const numbers = given ? given.split(",") : inForce;
    return withKeys(link, { [key]: numbers.map((value, i) => formatValue(changes[i] ?? value)).join() });
  };

function mapRuns(link: string, change: (list: string, run: number) => string): string {
  return withKeys(link, { run: valuesOf(link, "run").map(change) });
}

export const setRunSettings =
  (run: number, changes: Record<string, Value>): Edit =>
  (link) =>
    mapRuns(link, (list, i) => (i === run ? withSettings(list, changes) : list));

/** Asks for the defaults of some settings. A run with no `steps` would take the experiment's, not its method's. */
function defaults(controls: { key: string }[]): Record<string, Value> {
  return Object.fromEntries(controls.map(({ key }) => [key, key === "steps" ? "auto" : null]));
}

export function setSurfaceControl({ id, controls }: Scene["surface"], key: string, value: Value): Edit {
  if (key === "lasso") return setKeys({ lasso: formatValue(value ?? 0) });
  if (key.startsWith("let.")) return setSettings("let", { [key.slice("let.".length)]: value });
  const followers = controls.filter((control) => control.follows === key);
  return setSettings(id ? "surface" : "let", { ...defaults(followers), [key]: value });
}

/** A setting whose meaning depends on this one gets its default again. So do the steps, unless the user set them. */
export function setRunControl(run: number, controls: Control[], key: string, value: Value): Edit {
  return (link, chosen) => {
    const stale = controls.filter((control) => {
      if (control.key === key) return value === null;
      if (control.key !== "steps") return control.follows === key;
      const origin = originOf(chosen, run, "steps");
      return origin === "default" || (origin === "unknown" && control.auto);
    });
    return mapRuns(link, (list, i) => (i === run ? withSettings(list, { [key]: value, ...defaults(stale) }) : list));
  };
}

/** A new method takes its own default number of steps, unless the user has set one for all runs. */
const newRun = (method: string, chosen: string) => (valuesOf(chosen, "steps")[0] ? method : `${method},steps:auto`);

/** The run keeps its label and its own start. */
export function setMethod(run: number, method: string): Edit {
  return (link, chosen) =>
    mapRuns(link, (list, i) => (i === run ? withSettings(newRun(method, chosen), ownSettings(list)) : list));
}

export function addRun(method: string): Edit {
  return (link, chosen) => withKeys(link, { run: [...valuesOf(link, "run"), newRun(method, chosen)] });
}

/** Gives a run iterates that were made elsewhere. A run past the last is added. */
export function setPath(run: number, points: string): Edit {
  return (link, chosen) => {
    const others = valuesOf(removeRun(run)(link, chosen), "run");
    const paths = valuesOf(link, "path").filter((path) => others.some((list) => path.startsWith(`${idOf(list)}:`)));
    let name = "iterates";
    for (let n = 2; others.some((list) => idOf(list) === name); n++) name = `iterates${n}`;
    return withKeys(link, {
      path: [...paths, `${name}:${points}`],
      run: [...others.slice(0, run), name, ...others.slice(run)],
    });
  };
}

export function removeRun(run: number): Edit {
  return (link) => withKeys(link, { run: valuesOf(link, "run").filter((_, i) => i !== run) });
}

/** A run's own number of steps would hide this one, so it goes. */
export function setSteps(steps: number): Edit {
  return (link) =>
    mapRuns(withKeys(link, { steps: formatValue(steps) }), (list) => withSettings(list, { steps: null }));
}

/** The scene's description of a run of a link. Edits that wait for the server may have moved the runs. */
function described(scene: Scene, list: string, run: number) {
  return [scene.runs[run], ...scene.runs].find((other) => other?.method === idOf(list));
}

/** Asks again for the defaults that depend on the surface, in place of the values of these origins. */
export function refit(scene: Scene, ...origins: Origin[]): Edit {
  return (link, chosen) =>
    mapRuns(link, (list, run) => {
      const controls = described(scene, list, run)?.controls ?? [];
      const keys = controls.filter((control) => control.auto).map((control) => control.key);
      // A method may have its own number of steps on the next surface, though it has none on this one.
      const fitsSteps = !controls.some(({ key }) => key === "steps") && !valuesOf(chosen, "steps")[0];
      const stale = [...keys, ...(fitsSteps ? ["steps"] : [])].filter((key) =>
        origins.includes(originOf(chosen, run, key)),
      );
      return withSettings(list, defaults(stale.map((key) => ({ key }))));
    });
}

/** The starts and the domain belong to the old surface. So do early stopping and, unless the next is `sampled`, batches. */
export function setSurface(scene: Scene, id: string, sampled = false): Edit {
  const withoutSamples = (list: string, run: number) => {
    const about = described(scene, list, run);
    return withSettings(list, {
      patience: null,
      "start.x": null,
      "start.y": null,
      ...(!sampled && (about?.kind !== "sampled" || about.typed) && { batch: null, order: null }),
    });
  };
  return inTurn(
    setKeys({ surface: id, f: null, let: scene.surface.constraints?.letters || null, start: null, domain: null }),
    refit(scene, "default", "unknown"),
    (link) => mapRuns(link, withoutSamples),
  );
}

/**
 * The domain and the start stay, so that the picture holds still while a formula is typed. A constant
 * that left the formula has its old value when it returns.
 */
export function setFormula(scene: Scene, formula: string): Edit {
  const constants = (link: string) => settingsOf(valuesOf(link, "let")[0] ?? "");
  return inTurn(setKeys({ surface: null, f: encode(formula) }), refit(scene, "default"), (link, chosen) =>
    withKeys(link, { let: withSettings("", { ...constants(chosen), ...constants(link) }) || null }),
  );
}

/** Opens the surface as a formula that gives the same picture. */
export function asFormula({ surface }: Scene): Edit {
  const letters = withSettings(surface.constraints?.letters ?? "", settingsOf(surface.letters));
  return setKeys({ surface: null, f: encode(surface.source), let: letters || null });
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

export const nextSeed: Edit = (link) =>
  withKeys(link, { seed: String((Number(valuesOf(link, "seed")[0] ?? 0) + 1) % 2 ** 53) });
