import type { App } from "../app/app";
import { feedMaps } from "./feed";
import { mountPanel } from "./panel";
import { showOnPlane } from "./plane";

/** Starts making the link's maps, and returns how to fill their tab. */
export function startMaps(app: App): (host: HTMLElement) => void {
  const maps = feedMaps(app);
  showOnPlane(app, maps);
  return (host) => mountPanel(app, maps, host);
}
