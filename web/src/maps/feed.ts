import type { App } from "../app/app";
import type { Frame } from "../protocol";
import type { MapPicture, MapReply, MapRequest } from "../protocol/maps";
import { focusOf, isDark, type State } from "../state/state";
import { Store } from "../state/store";
import { identity, kindOf, mapLink } from "./spec";

export interface Drawn extends MapPicture {
  image: ImageBitmap;
  /** Equal for pictures of the same runs, whatever they cover. */
  subject: string;
}

export interface MapState {
  drawn: Drawn | null;
  /** The share of the runs that are made; null when none is under way. */
  progress: number | null;
  refusal: string;
}

/** A view that has not moved for so many milliseconds gets a new map of basins. */
const settled = 60;

function subjectOf(state: State): string {
  const { map } = state.screen;
  return map && state.scene ? `${identity(state.drawn, focusOf(state), map)} ${isDark(state)}` : "";
}

/** Keeps the map in step with the link and, for basins, with the view. */
export function feedMaps({ store, requests }: App): Store<MapState> {
  const maps = new Store<MapState>({ drawn: null, progress: null, refusal: "" });
  let asked = "";
  let waiting = 0;
  let arrivals = Promise.resolve();

  async function take(subject: string, { header, payload, last }: Frame<MapReply>): Promise<void> {
    const image = header.type === "map" && (await createImageBitmap(new Blob([payload.slice()])));
    if (!asked) return;
    if (header.type === "error") return maps.set({ drawn: null, progress: null, refusal: header.message });
    maps.set({ progress: last ? null : header.made / header.total, refusal: "" });
    if (image) maps.set({ drawn: { ...header, image, subject } });
  }

  function ask(): void {
    const { state } = store;
    if (!state.viewport || !state.screen.map) return;
    const { box, width, height } = state.viewport;
    const subject = subjectOf(state);
    const link = mapLink(state.drawn, focusOf(state), state.screen.map);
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
    const receive = (frame: Frame<MapReply>) => {
      arrivals = arrivals.then(() => take(subject, frame));
    };
    maps.set({ progress: 0 });
    // Under a moving hand each map gets as far as its first picture; otherwise the last is dropped at once.
    if (state.drafting) requests.offer<MapRequest, MapReply>("map", request, receive);
    else requests.ask<MapRequest, MapReply>("map", request, receive);
  }

  store.watch(
    (state) => [subjectOf(state), kindOf(state.screen.map) === "basins" ? state.viewport : state.viewport !== null],
    (state) => {
      const moved = asked === subjectOf(state);
      asked = subjectOf(state);
      clearTimeout(waiting);
      if (maps.state.drawn?.kind !== kindOf(state.screen.map)) maps.set({ drawn: null, progress: null, refusal: "" });
      if (moved || !asked) requests.cancel("map");
      if (moved) waiting = setTimeout(ask, settled);
      else ask();
    },
  );
  return maps;
}
