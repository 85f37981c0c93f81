import { assetAddress } from "./assets";
import { t } from "./boot";
import { lazy } from "./lazy";

interface Libraries {
  echarts: typeof import("../../libraries/echarts");
  katex: typeof import("../../libraries/katex");
  mediabunny: typeof import("../../libraries/mediabunny");
  ogl: typeof import("../../libraries/ogl");
}

/** Loads a library when it is first needed. Check `boot.libraries` first: a build without Node.js has none. */
export function library<Name extends keyof Libraries>(name: Name): Promise<Libraries[Name]> {
  return lazy(async () => import(await assetAddress(`third_party/${name}.js`)));
}

/** What a build without libraries says in place of anything that needs a library. */
export const noLibrariesText = () =>
  t("This build has no charts, typeset mathematics or 3-D. To add them, run: make install");
