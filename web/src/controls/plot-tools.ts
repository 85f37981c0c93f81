import type { App } from "../app/app";
import { t } from "../base/boot";
import { el, slot } from "../base/dom";
import { viewOfPaths } from "../plot/view";
import { encode, formatValue, type Screen } from "../state/link";
import type { Plot } from "../state/picture";
import { icon, iconButton, singleClick } from "./widgets";

const zoomFactor = 1.6;

/** A touch screen has no tooltips, so there a button shows a short name. */
export function named(button: HTMLButtonElement, name: string): HTMLButtonElement {
  button.append(el("span", { class: "touch-name" }, name));
  return button;
}

/** On a touch screen the buttons stay off the plot until this one calls them up. */
function toolsToggle(host: HTMLElement): HTMLElement {
  const onclick = () => toggle.setAttribute("aria-expanded", String(host.classList.toggle("open")));
  const attributes = { class: "quiet tools-toggle", "aria-expanded": "false", "aria-controls": host.id, onclick };
  const toggle = el("button", { ...attributes, "data-action": "tools" }, icon("fit"), t("View"));
  return toggle;
}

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
    named(
      iconButton("plus", t("Zoom in"), "zoom-in", () => plot.zoom(zoomFactor)),
      t("Zoom in"),
    ),
    named(
      iconButton("minus", t("Zoom out"), "zoom-out", () => plot.zoom(1 / zoomFactor)),
      t("Zoom out"),
    ),
    named(reset, t("Fit")),
    named(stretch, t("Stretch")),
    named(pin, t("Pin")),
  );
  slot("legend").append(toolsToggle(host));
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
