import type { App } from "../app/app";
import { t } from "../base/boot";
import { el, setHidden, setText } from "../base/dom";
import { roundTo } from "../base/numbers";
import { markPainted } from "../base/painted";
import type { Mark, Scene, Vec } from "../protocol";
import { coordinatesOf, drawnStart } from "../state/curve";
import { setKeys, setRunSettings } from "../state/edits";
import { formatValue } from "../state/link";
import { ownStart, ownStartsIn, startKeys } from "../state/own";
import type { Picture, Plot, PlotEvents } from "../state/picture";
import { reducedMotion } from "../state/player";
import {
  boldness,
  focusOf,
  isCrowded,
  isDark,
  isHeld,
  phaseOf,
  progressOf,
  type State,
  scalesDiffer,
  viewOf,
} from "../state/state";
import { createPlot } from "./plot";

/** Remembers its last result, since the plot compares a picture's parts by identity. */
function remembered<Result>(): (inputs: unknown[], make: () => Result) => Result {
  let last: { inputs: unknown[]; result: Result } | undefined;
  return (inputs, make) => {
    if (!last?.inputs.every((input, i) => input === inputs[i])) last = { inputs, result: make() };
    return last.result;
  };
}

const view = remembered<Picture["view"]>();
const domain = remembered<Picture["domain"]>();
const stretch = remembered<Picture["stretch"]>();
const overlay = remembered<Picture["overlay"]>();
const ownStarts = remembered<Picture["ownStarts"]>();
const ghosts = remembered<Picture["ghosts"]>();

const noMarks: Mark[] = [];

/** A run with no trail, such as a population, is nothing but its marks. */
const showsMarks = (state: State, scene: Scene, run: number) =>
  !isCrowded(state) || run === focusOf(state) || scene.runs[run].trail === "marks";

/** A step that is shown phase by phase is not over, so its run still stands at the step before. */
function headOf(state: State, run: number): number {
  const at = progressOf(state, run);
  if (phaseOf(state) > 0 && run === focusOf(state)) return Math.max(0, Math.ceil(at) - 1);
  return reducedMotion.matches ? Math.ceil(at) : at;
}

export function pictureOf(state: State, scene: Scene): Picture {
  const { surface } = scene;
  const held = isHeld(state);
  const stretched = (state.screen.stretch && surface.stretch) || null;
  return {
    domain: domain([surface.domain.join()], () => surface.domain),
    axes: surface.axes,
    view: view([state.screen.view, surface.domain.join()], () => viewOf(state, scene)),
    skewed: Boolean(surface.skewed || surface.curve),
    curve: Boolean(surface.curve),
    stretch: stretch([stretched?.join()], () => stretched),
    backdrop: state.backdrop,
    raster: held ? null : state.raster,
    start: scene.runs.some((run) => run.starts) ? drawnStart(scene, state.backdrop, state.start) : null,
    ownStarts: ownStarts([scene, ownStartsIn(state.link), state.start, state.backdrop], () =>
      scene.runs.map(({ ignoresStart }, run) =>
        ignoresStart ? null : drawnStart(scene, state.backdrop, ownStart(state.link, run, state.start ?? scene.start)),
      ),
    ),
    bounded: scene.runs.some((run) => run.kind === "global"),
    runs: state.runs.map(({ track }, place) => ({
      track,
      place,
      at: headOf(state, place),
      label: scene.runs[place].label,
      trail: scene.runs[place].trail,
      marks: (showsMarks(state, scene, place) && state.marks[place]) || noMarks,
      focused: place === focusOf(state),
    })),
    drafting: state.drafting,
    ghosts: ghosts([held, state.pinned, state.ghosts], () => (held ? [] : [...state.pinned, ...state.ghosts])),
    overlay: overlay([held, state.mapMarks, state.overlay], () => [...(held ? [] : state.mapMarks), ...state.overlay]),
    lit: state.lit,
    dark: isDark(state),
    present: Boolean(state.screen.present),
    boldness: boldness(state),
  };
}

/** The parts of the state that a picture is made from. */
export function pictureParts(state: State): unknown[] {
  const { scene, screen, runs, start, playhead, playing, backdrop, marks, lit, pinned, overlay, raster } = state;
  return [
    scene,
    screen,
    runs,
    start,
    playhead,
    playing,
    backdrop,
    marks,
    lit,
    pinned,
    overlay,
    raster,
    ownStartsIn(state.link),
    state.drafting,
    state.ghosts,
    state.mapMarks,
    state.heldAt,
    state.magnified,
    state.inThree,
  ];
}

function gestures(app: App): PlotEvents {
  const { store, experiment } = app;
  return {
    view(box, done) {
      experiment.gesture(done);
      const whole = box.join() === store.state.scene?.surface.domain.join();
      app.show({ view: whole ? undefined : box.map(formatValue).join() });
    },
    start(w, done, run) {
      const start = w.map((value, axis) => roundTo(value, store.state.viewport?.pixel[axis] ?? 1e-3)) as Vec;
      const texts = coordinatesOf(store.state.scene, start.map(formatValue));
      if (run !== undefined) {
        experiment.drag(setRunSettings(run, Object.fromEntries(texts.map((text, i) => [startKeys[i], text]))), done);
        return;
      }
      store.set({ start });
      const inputs = Object.fromEntries(texts.map((text, i) => [`start.${i + 1}`, text]));
      experiment.drag(setKeys({ start: texts.join() }), done, { inputs });
    },
    viewport: (viewport) => store.set({ viewport }),
    pick(run, item) {
      if (run === focusOf(store.state) || item === 0) store.set({ pick: item });
    },
    tap: (w) => app.tap(w),
    pointer(w) {
      for (const listen of app.pointers) listen(w);
    },
  };
}

/** Draws the state on the plot, and turns gestures on the plot into changes of the link. */
export function mountPlot(app: App, host: HTMLElement): Plot {
  const plot = createPlot(host, gestures(app));
  const scales = el("p", { class: "plot-note", "data-scales-differ": true, hidden: true });
  host.append(scales);
  app.store.watch(pictureParts, (state) => {
    if (!state.scene) return;
    const [x, y] = state.scene.surface.axes;
    setHidden(scales, !scalesDiffer(state));
    setText(scales, t("{x} and {y} have different scales", { x, y }));
    plot.render(pictureOf(state, state.scene));
    if (!state.backdrop || "painted" in host.dataset) return;
    host.dataset.painted = "";
    markPainted();
  });
  return plot;
}
