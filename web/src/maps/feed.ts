import type { App } from "../app/app";
import type { Frame, MapPicture, MapRequest } from "../protocol";
import { focusOf, isDark, type State } from "../state/state";
import { Store } from "../state/store";
import { sweepSettings } from "./settings";
import { identity, kindOf, mapLink, withRanges } from "./spec";

export interface Drawn extends MapPicture {
  image: ImageBitmap;
  /** Equal for pictures of the same runs, whatever they cover. */
  subject: string;
  /** The link's `map` with the ranges of a sweep spelled out. */
  spec: string;
}

export interface MapState {
  drawn: Drawn | null;
  /** The share of the runs that are made; null when none is under way. */
  progress: number | null;
  inputError: string;
}

/** A view that has not moved for so many milliseconds gets a new map of basins. */
const settled = 60;

function subjectOf(state: State, map = state.screen.map): string {
  return map && state.scene ? `${identity(state.drawn, state.scene, focusOf(state), map)} ${isDark(state)}` : "";
}

/** Keeps the map in step with the link and, for basins, with the view. */
export function feedMaps({ store, requests }: App): Store<MapState> {
  const maps = new Store<MapState>({ drawn: null, progress: null, inputError: "" });
  let asked = "";
  /** The subject that was asked for, with its ranges spelled out. */
  let sameAsAsked = "";
  let waiting = 0;
  let arrivals = Promise.resolve();

  async function take(subject: string, spec: string, { header, payload, last }: Frame): Promise<void> {
    const image = header.type === "map" && (await createImageBitmap(new Blob([payload.slice()])));
    if (!asked) return;
    if (header.type === "error") return maps.set({ drawn: null, progress: null, inputError: header.message });
    if (header.type !== "map" && header.type !== "progress") return;
    maps.set({ progress: last ? null : header.made / header.total, inputError: "" });
    if (!image) return;
    const { state } = store;
    const settings = state.scene ? sweepSettings(state.scene, focusOf(state)) : [];
    const isChoice = (key: string) => settings.some((setting) => setting.key === key && setting.choices);
    const spelled = header.kind === "sweep" ? withRanges(spec, header, isChoice) : spec;
    if (subject === asked) sameAsAsked = subjectOf(state, spelled);
    maps.set({ drawn: { ...header, image, subject, spec: spelled } });
  }

  function ask(): void {
    const { state } = store;
    if (!state.viewport || !state.scene || !state.screen.map) return;
    const { box, width, height } = state.viewport;
    const subject = subjectOf(state);
    const spec = state.screen.map;
    const link = mapLink(state.drawn, state.scene, focusOf(state), spec);
    const density = window.devicePixelRatio;
    const request: MapRequest = {
      type: "map",
      link,
      box,
      width: width * density,
      height: height * density,
      dark: isDark(state),
    };
    // Pictures are decoded in turn, so that a coarse one never lands on a finer.
    const receive = (frame: Frame) => {
      arrivals = arrivals.then(() => take(subject, spec, frame));
    };
    maps.set({ progress: 0 });
    // During a drag each map gets as far as its first picture; otherwise the last is dropped at once.
    if (state.drafting) requests.offer("map", request, receive);
    else requests.ask("map", request, receive);
  }

  store.watch(
    (state) => [subjectOf(state), kindOf(state.screen.map) === "basins" ? state.viewport : state.viewport !== null],
    (state) => {
      const moved = asked === subjectOf(state);
      const spelledOut = !moved && asked !== "" && sameAsAsked !== "" && sameAsAsked === subjectOf(state);
      asked = subjectOf(state);
      if (spelledOut) return;
      sameAsAsked = "";
      clearTimeout(waiting);
      if (maps.state.drawn?.kind !== kindOf(state.screen.map))
        maps.set({ drawn: null, progress: null, inputError: "" });
      if (moved || !asked) requests.cancel("map");
      if (moved) waiting = setTimeout(ask, settled);
      else ask();
    },
  );
  return maps;
}
