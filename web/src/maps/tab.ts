import type { App } from "../app/app";
import { t } from "../base/boot";

/** Adds the tab of maps. The rest is loaded when it opens, or when a link has a map to put on the plot. */
export function addMaps(app: App, load: () => Promise<typeof import("./maps")>): void {
  let started: Promise<(host: HTMLElement) => void> | undefined;
  const start = () => (started ??= load().then(({ startMaps }) => startMaps(app)));
  app.addTab({ id: "map", label: t("Maps"), mount: async (host) => (await start())(host) });
  app.store.watch(
    (state) => [state.screen.map],
    (state) => state.screen.map && start(),
  );
}
