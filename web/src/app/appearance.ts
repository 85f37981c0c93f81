import { boot, t } from "../base/boot";
import { openTab } from "../state/stage";
import { isDark, isSettled, linkOf } from "../state/state";
import type { App } from "./app";

/** Mirrors the state on the root element, for the style sheets and for browser tests. */
export function bindAppearance({ store }: App): void {
  const root = document.documentElement;
  const threeColumns = matchMedia("(min-width: 68rem)");
  function measure(): void {
    root.toggleAttribute("data-present", Boolean(store.state.screen.present));
    store.set({
      // A lesson's or a class's words stand with the controls, and must stay beside the panel.
      narrow: !threeColumns.matches && boot.mode === "page",
      magnified: Math.round(Number.parseFloat(getComputedStyle(root).fontSize) / 0.8) / 20,
    });
  }
  addEventListener("resize", measure);
  store.watch((state) => [state.screen.present], measure);
  store.watch(
    (state) => [state.narrow, isDark(state), openTab(state), state.scene],
    (state) => {
      const { scene } = state;
      root.dataset.theme = isDark(state) ? "dark" : "light";
      root.dataset.panel = openTab(state);
      root.toggleAttribute("data-narrow", state.narrow);
      root.toggleAttribute("data-ready", scene !== null);
      if (!scene || boot.mode !== "page") return;
      const names = new Set(scene.runs.map((run) => run.name));
      document.title = [[...names].join(t(", ")), scene.surface.name, "Zigzag"].join(" · ");
    },
  );
  store.watch(
    (state) => [isSettled(state) && linkOf(state)],
    (state) => isSettled(state) && root.setAttribute("data-link", linkOf(state)),
  );
  store.watch(
    (state) => [isSettled(state), state.playing, state.connection],
    (state) => {
      root.toggleAttribute("data-settled", isSettled(state));
      root.toggleAttribute("data-playing", state.playing);
      root.toggleAttribute("data-offline", state.connection !== "open");
    },
  );
}
