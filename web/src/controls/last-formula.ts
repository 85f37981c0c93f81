// The formula that this tab last showed. Another surface takes it out of the link, and must not lose it.

import type { App } from "../app/app";
import { boot } from "../base/boot";
import { stored } from "../base/storage";
import { originOfKey } from "../state/chosen";
import { type Edit, setKeys } from "../state/edits";
import { valuesOf } from "../state/link";

const framed = ["domain", "start"];
const keys = ["f", "let", "st", "lasso", ...framed];

const last = stored<Record<string, string[]>>("sessionStorage", "formula");

/** Remembers each formula on show, but not an unchanged copy of the built-in surface before it. */
export function rememberFormulas({ store }: App): void {
  let builtIn = "";
  store.watch(
    (state) => [state.scene],
    ({ scene, chosen }) => {
      if (!scene || boot.mode !== "page") return;
      const { id, source, constraints } = scene.surface;
      if (id) builtIn = source;
      if (source === builtIn || id) return;
      // What nobody chose is framed anew, unless it alone keeps a restricted formula in x from being a curve.
      const restricted = constraints || valuesOf(scene.link, "lasso").length > 0;
      const isFramed = (key: string) => framed.includes(key) && !restricted && originOfKey(chosen, key) === "default";
      last.write(Object.fromEntries(keys.map((key) => [key, isFramed(key) ? [] : valuesOf(scene.link, key)])));
    },
  );
}

/** The edit that brings the formula back, with its constants, constraints and picture, if there was one. */
export function lastFormula(): Edit | undefined {
  const values = last.read();
  return values ? setKeys({ surface: null, ...values }) : undefined;
}
