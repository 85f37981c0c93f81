// What a map puts on the main plot: basins under the contours, or where many seeds ended.

import type { App } from "../app/app";
import { t } from "../base/boot";
import type { Box, MapAxis, Mark, Vec } from "../protocol";
import { coordinatesOf } from "../state/curve";
import { setKeys } from "../state/edits";
import type { Raster } from "../state/picture";
import { isHeld } from "../state/state";
import type { Store } from "../state/store";
import type { Drawn, MapState } from "./feed";

const boxOf = ({ x, y }: Drawn): Box => [...(x?.edges ?? [0, 1]), ...(y?.edges ?? [0, 1])] as Box;
const cellWidth = (drawn: Drawn) => (boxOf(drawn)[1] - boxOf(drawn)[0]) / drawn.image.width;

/** Lays what is left in sight of a finer picture over a coarse one, so that a zoom never loses detail. */
function patched(coarse: Drawn, finer: Drawn): Raster {
  const box = boxOf(coarse);
  const [left, right, bottom, top] = boxOf(finer);
  const canvas = document.createElement("canvas");
  const { width, height } = Object.assign(canvas, { width: 1024, height: 1024 });
  const across = width / (box[1] - box[0]);
  const down = height / (box[3] - box[2]);
  const pen = canvas.getContext("2d");
  pen?.drawImage(coarse.image, 0, 0, width, height);
  pen?.drawImage(
    finer.image,
    (left - box[0]) * across,
    (box[3] - top) * down,
    (right - left) * across,
    (top - bottom) * down,
  );
  return { box, image: canvas };
}

function endsOf({ ends = [], foundLabel }: Drawn): Mark[] {
  const at = (found: boolean) => ends.flatMap((end) => (end?.found === found ? end.w : []));
  if (!foundLabel)
    return [{ shape: "points", role: "member", at: [...at(false), ...at(true)], name: t("where a seed ended") }];
  return [
    { shape: "points", role: "rejected", at: at(false), name: t("ended elsewhere") },
    { shape: "points", role: "accepted", at: at(true), name: foundLabel },
  ];
}

/** The start that the cell under a coordinate ran from; undefined outside the picture. */
function startAt({ edges, values }: MapAxis, coordinate: number): string | undefined {
  return values[Math.floor(((coordinate - edges[0]) / (edges[1] - edges[0])) * values.length)];
}

export function showOnPlane(app: App, maps: Store<MapState>): void {
  let finest: Drawn | null = null;

  function rasterOf(drawn: Drawn, finished: boolean): Raster {
    if (!finished && finest?.subject === drawn.subject && cellWidth(finest) < cellWidth(drawn))
      return patched(drawn, finest);
    finest = drawn;
    return { box: boxOf(drawn), image: drawn.image };
  }

  maps.watch(
    ({ drawn }) => [drawn],
    ({ drawn, progress }) => {
      app.store.set({ raster: drawn?.kind === "basins" ? rasterOf(drawn, progress === null) : null });
      app.store.set({ mapMarks: drawn?.kind === "seeds" ? endsOf(drawn) : [] });
    },
  );

  app.taps.add((w: Vec) => {
    if (isHeld(app.store.state)) return;
    const { x, y, kind } = maps.state.drawn ?? {};
    const start = kind === "basins" && x && y ? [startAt(x, w[0]), startAt(y, w[1])] : [undefined];
    if (start.every(Boolean))
      app.experiment.edit(setKeys({ start: coordinatesOf(app.store.state.scene, start).join() }), { showPath: true });
  });
}
