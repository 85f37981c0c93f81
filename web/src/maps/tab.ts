import type { App } from "../app/app";
import { t } from "../base/boot";

/** Adds the tab of maps. The rest is loaded when it opens, or when a link has a map to put on the plot. */
export function addMaps(app: App, load: () => Promise<typeof import("./maps")>): void {
  let started: Promise<(host: HTMLElement) => void> | undefined;
  const start = () => (started ??= load().then(({ startMaps }) => startMaps(app)));
  app.addTab({ id: "map", label: t("Maps"), mount: async (host) => (await start())(host) });
  // A link that stages a map and names none means the basins. A map that is closed leaves the stage.
  let before: string | undefined;
  app.store.watch(
    ({ screen }) => [screen.stage, screen.map],
    ({ screen: { stage, map } }) => {
      if (stage === "map" && !map) app.show(before === stage ? { stage: undefined } : { map: "basins" });
      before = stage;
    },
  );
  app.store.watch(
    (state) => [state.screen.map],
    (state) => state.screen.map && start(),
  );
}
