import type { App } from "../app/app";
import { t } from "../base/boot";
import { viewOfPaths } from "../plot/view";
import { encode, formatValue, type Screen } from "../state/link";
import type { Plot } from "../state/picture";
import { iconButton, singleClick } from "./widgets";

const zoomFactor = 1.6;

/** The buttons in the plot's corner. */
export function mountPlotTools(app: App, plot: Plot, host: HTMLElement): void {
  const { store } = app;
  const change = (screen: Screen) => {
    app.experiment.gesture();
    app.show(screen);
  };
  function fit(): void {
    const { screen, scene, runs } = store.state;
    const tracks = runs.map((run) => run.track);
    change({
      view: screen.view || !scene ? undefined : viewOfPaths(tracks, scene.surface.domain)?.map(formatValue).join(),
    });
  }
  const reset = iconButton("fit", "", "reset-view", singleClick(fit));
  const stretch = iconButton("stretch", t("Stretch the plot so that its ellipses become circles"), "stretch", () =>
    change({ stretch: store.state.screen.stretch ? undefined : "1" }),
  );
  const pin = iconButton("pin", t("Pin these paths to compare against"), "pin", () =>
    change({ pin: store.state.screen.pin ? undefined : encode(store.state.drawn) }),
  );
  host.append(
    iconButton("plus", t("Zoom in"), "zoom-in", () => plot.zoom(zoomFactor)),
    iconButton("minus", t("Zoom out"), "zoom-out", () => plot.zoom(1 / zoomFactor)),
    reset,
    stretch,
    pin,
  );
  store.watch(
    (state) => [state.screen, state.scene],
    ({ screen, scene }) => {
      reset.title = screen.view ? t("Show the whole domain") : t("Fit the view to the paths");
      reset.ariaLabel = reset.title;
      stretch.hidden = !scene?.surface.stretch;
      stretch.ariaPressed = String(Boolean(screen.stretch));
      pin.ariaPressed = String(Boolean(screen.pin));
    },
  );
}
