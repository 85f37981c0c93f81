// What the controls of a user's data do to the link.

import type { Scene, Vec } from "../protocol";
import { type Edit, inTurn, refit, setKeys, setSettings, setSurfaceControl, type Value } from "./edits";
import { decode, encode, formatValue, valuesOf, withKeys } from "./link";

export const dataId = "data";
export const straightLine = "a + b*x";

export const isData = (scene: Scene | null) => scene?.surface.id === dataId;

const fitKeys = ["data", "columns", "model", "loss", "delta", "standardise", "holdout"] as const;

/** The keys that make a surface of data, as a link spells them. Its constraints name its weights, so they go with it. */
export type DataKeys = Partial<Record<(typeof fitKeys)[number] | "let" | "st", string | string[] | null>>;

export function dataKeysOf(link: string): DataKeys {
  return Object.fromEntries([...fitKeys, "let", "st"].map((key) => [key, valuesOf(link, key)]));
}

export const withoutData: Edit = (link) =>
  valuesOf(link, "data").length === 0
    ? link
    : withKeys(link, Object.fromEntries([...fitKeys, "st"].map((key) => [key, null])));

/** Puts data in place of the link's surface. */
export const openData = (keys: DataKeys) => setKeys({ surface: null, ...keys });

export function pointsOf(link: string): Vec[] {
  const rows = decode(valuesOf(link, "data")[0] ?? "").split(";");
  return rows.filter(Boolean).map((row) => row.split(",").map(Number) as Vec);
}

export function setPoints(points: Vec[]): Edit {
  return setKeys({ data: points.map((point) => point.map(formatValue).join()).join(";") });
}

export const modelOf = (link: string) => decode(valuesOf(link, "model")[0] ?? "");

/** For a change that gives the weights another meaning: the picture is framed anew, unless the user chose it. */
function reframed(scene: Scene): Edit {
  return inTurn(refit(scene, "default", "unknown"), (link, chosen) =>
    withKeys(link, { domain: valuesOf(chosen, "domain").filter(Boolean), start: valuesOf(chosen, "start") }),
  );
}

/** Other rows may be in other units, so no domain, start or threshold is kept. */
export function setRows(scene: Scene, keys: DataKeys): Edit {
  return inTurn(setKeys({ ...keys, delta: null, domain: null, start: null }), refit(scene, "default", "unknown"));
}

/** The picture holds still while a model is typed. */
export function typeModel(scene: Scene, model: string): Edit {
  return inTurn(setKeys({ model: encode(model) }), refit(scene, "default", "unknown"));
}

/** Takes one of the menu's models, whose weights are a and b. */
export function chooseModel(scene: Scene, model: string): Edit {
  return inTurn(setKeys({ model: encode(model) }), setSettings("let", { a: null, b: null }), reframed(scene));
}

/** Each setting of the fit is a key of the link. Any other control is set as a formula's is. */
export function setFitControl(scene: Scene, key: string, value: Value): Edit {
  if (!fitKeys.some((name) => name === key)) return setSurfaceControl({ ...scene.surface, id: "" }, key, value ?? 1);
  const set = setKeys({ [key]: value === null ? null : formatValue(value) });
  if (key === "standardise") return inTurn(set, reframed(scene));
  if (key !== "loss") return set;
  const logit = value === "logistic" || valuesOf(scene.link, "loss")[0] === "logistic";
  return inTurn(set, setKeys({ delta: null }), logit ? reframed(scene) : refit(scene, "default", "unknown"));
}
