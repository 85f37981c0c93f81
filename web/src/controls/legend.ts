import type { App } from "../app/app";
import { t } from "../base/boot";
import { el, fill } from "../base/dom";
import { swatch } from "../plot/swatch";
import type { Mark } from "../protocol";
import { layerIsOn, switchLayer } from "../state/edits";
import { isPlanOnly } from "../state/picture";
import { focusOf, isDark, type State, scalesDiffer } from "../state/state";
import { checkbox, icon, iconButton, menu } from "./widgets";

/** Marks with a name, each beside its icon. Entries stay once seen, so that the key holds still in play. */
export function markKey(onchange?: () => void) {
  const element = el("ul", { class: "key-list" });
  const seen = new Set<string>();
  let subject = "";

  function show(of: string, marks: Mark[], place: number, dark: boolean): void {
    const last = element.lastChild;
    if (subject !== [of, place, dark].join()) {
      subject = [of, place, dark].join();
      seen.clear();
      fill(element);
    }
    for (const mark of marks) {
      if (!mark.name || seen.has(mark.name)) continue;
      seen.add(mark.name);
      element.append(el("li", {}, swatch(mark, place, dark), mark.name));
    }
    if (element.lastChild !== last) onchange?.();
  }

  return { element, show };
}

function layerMenu(app: App): HTMLElement {
  const { store } = app;
  const list = el("div");
  const theory = el("p", { class: "note" });
  const element = menu("layers", [icon("layers"), t("Layers")], list, theory);
  let boxes: HTMLInputElement[] = [];
  const layersOf = (state: State) => state.scene?.layers ?? [];

  store.watch(
    (state) => layersOf(state).map((layer) => layer.id),
    (state) => {
      const switches = layersOf(state).map((layer) =>
        checkbox(layer.label, layer.id, (on) => {
          app.experiment.gesture();
          app.show({ layers: switchLayer(store.state.screen.layers, layer, on) || undefined });
        }),
      );
      boxes = switches.map(({ input }) => input);
      fill(list, ...switches.map((made) => made.element));
    },
  );
  store.watch(
    (state) => [state.scene, state.screen.layers],
    (state) => {
      for (const [i, layer] of layersOf(state).entries()) boxes[i].checked = layerIsOn(state.screen.layers, layer);
      theory.textContent = state.scene?.surface.theory ?? "";
    },
  );
  return element;
}

/** The switches for the layers, and the key to the marks of the surface and of the run in focus. */
export function mountLegend(app: App, host: HTMLElement): void {
  // The key has two lines, so that the plot never moves. A longer one unfolds over the plot.
  const more = iconButton("up", t("Show the whole key"), "whole-key", () => {
    more.ariaExpanded = String(more.ariaExpanded !== "true");
    offerMore();
  });
  more.ariaExpanded = "false";
  function offerMore(): void {
    more.hidden = more.ariaExpanded !== "true" && key.element.scrollHeight <= key.element.clientHeight + 2;
  }
  const key = markKey(offerMore);
  key.element.ariaLabel = t("Key");
  const place = el("div", { class: "key-place" }, key.element);
  host.append(layerMenu(app), place, more);
  new ResizeObserver(offerMore).observe(host);
  const validation: Mark = { shape: "path", role: "validation", at: [], name: t("validation cost") };
  const surfaceMarks = ({ backdrop, inThree }: State) => [
    ...(backdrop?.header.marks ?? []),
    ...(backdrop?.header.validation && !inThree ? [validation] : []),
  ];
  let shownFor: Mark[] | undefined;
  let marksSubject = "";

  app.store.watch(
    (state) => [state.marks, state.backdrop, state.mapMarks, state.overlay, state.screen, state.inThree],
    (state) => {
      const focus = focusOf(state);
      const marks = state.marks[focus] ?? [];
      // The key starts afresh only when the marks do: until then they are still those of the old layers.
      if (marks !== shownFor)
        marksSubject = [state.scene?.runs[focus]?.method, state.screen.layers, state.screen.phase].join();
      shownFor = marks;
      const shared = [...surfaceMarks(state), ...state.mapMarks, ...state.overlay];
      const subject = [marksSubject, state.inThree, ...new Set(shared.map((mark) => mark.name))].join();
      const drawn = [...shared, ...marks].filter(
        (mark) => !(state.inThree && isPlanOnly(mark)) && !(scalesDiffer(state) && mark.shape === "corners"),
      );
      key.show(subject, drawn, focus, isDark(state));
    },
  );
}
