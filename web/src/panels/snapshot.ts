// Copies what is on the stage into one canvas, for videos and for the pictures that no figure can be made of.

import { t } from "../base/boot";
import { el, slot } from "../base/dom";
import { font } from "../plot/look";
import { swatch } from "../plot/swatch";
import { stageOf } from "../state/stage";
import { clockOf, focusOf, isDark, type State, timeNow } from "../state/state";
import type { Store } from "../state/store";

type Context = CanvasRenderingContext2D;

/** The height of a line under the picture, in CSS pixels. */
const line = 26;

const isSeen = (element: Element) =>
  element.getClientRects().length > 0 && getComputedStyle(element).visibility === "visible";

/** Writes an element's own words where they stand, line by line. */
function copyWords(context: Context, element: Element): void {
  const { color, fontStyle, fontWeight, fontSize, fontFamily } = getComputedStyle(element);
  Object.assign(context, { fillStyle: color, font: `${fontStyle} ${fontWeight} ${fontSize} ${fontFamily}` });
  const range = document.createRange();
  for (const node of element.childNodes) {
    if (!(node instanceof Text)) continue;
    // Japanese has no spaces, and may break after any character.
    for (const { 0: word, index } of node.data.matchAll(/[^\s\u3000-\uffff]+|\S/gu)) {
      range.setStart(node, index);
      range.setEnd(node, index + word.length);
      const [box] = range.getClientRects();
      if (box) context.fillText(word, box.left, box.top + box.height / 2);
    }
  }
}

function copyElement(context: Context, element: Element): void {
  const { left, top, width, height } = element.getBoundingClientRect();
  const style = getComputedStyle(element);
  if (element instanceof HTMLCanvasElement) {
    context.drawImage(element, left, top, width, height);
  } else if (element.matches(".playhead, .stroke")) {
    context.globalAlpha = Number(style.opacity);
    context.fillStyle = element.matches(".stroke") ? style.borderTopColor : style.borderLeftColor;
    context.fillRect(left, top, width, height);
    context.globalAlpha = 1;
  } else if (element.matches(".plot-start")) {
    const ring = getComputedStyle(element, "::before");
    Object.assign(context, { strokeStyle: ring.borderTopColor, lineWidth: Number.parseFloat(ring.borderTopWidth) });
    context.beginPath();
    context.arc(left + width / 2, top + height / 2, Number.parseFloat(ring.width) / 2 - 1, 0, 2 * Math.PI);
    context.stroke();
  } else copyWords(context, element);
}

const copied =
  "canvas, .playhead, .stroke, .plot-start:not(.plot-start-away), [data-scales-differ], figcaption span, .key-list li, figure .note";

function timeCaption(state: State): string {
  const k = Math.ceil(timeNow(state));
  return clockOf(state) === "evals" ? t("Evaluation {k}", { k }) : t("Step {k}", { k });
}

/** The runs that a chart or the views are of. The page names them outside the picture; the plot names its own. */
function runKey(state: State): { label: string; icon: HTMLCanvasElement }[] {
  if (!stageOf(state) || !state.scene) return [];
  const all = state.scene.runs.map(({ label }, place) => ({ label, icon: swatch(null, place, isDark(state)) }));
  return document.querySelector("#panel-chart:not([hidden]) [data-chart=convergence]") ? all : [all[focusOf(state)]];
}

/** A canvas as large as the stage is now, and the function that paints the stage on it. */
export function stageSnapshot(store: Store<State>): { canvas: HTMLCanvasElement; paint(): void } {
  const picture = () => document.querySelector("[data-stage] [role=tabpanel]:not([hidden]) > .figures") ?? slot("plot");
  const { width, height } = picture().getBoundingClientRect();
  const key = runKey(store.state);
  // The key stands in columns, at the left of the step's number.
  const room = width - 130;
  const columns = Math.max(1, Math.min(key.length, Math.floor(room / 240)));
  const footer = line * Math.max(1, Math.ceil(key.length / columns));
  // H.264 needs even sides.
  const even = (length: number) => 2 * Math.ceil((length * devicePixelRatio) / 2);
  const canvas = el("canvas", { width: even(width + 8), height: even(height + 8 + footer) });
  const context = canvas.getContext("2d") as Context;

  function paint(): void {
    const { backgroundColor, color } = getComputedStyle(document.body);
    const box = picture().getBoundingClientRect();
    context.resetTransform();
    context.fillStyle = backgroundColor;
    context.fillRect(0, 0, canvas.width, canvas.height);
    context.scale(devicePixelRatio, devicePixelRatio);
    Object.assign(context, { fillStyle: color, font: font(15), textBaseline: "middle", textAlign: "right" });
    context.fillText(timeCaption(store.state), width, height + 4 + line / 2);
    context.textAlign = "left";
    for (const [i, { label, icon }] of key.entries()) {
      const [x, y] = [4 + ((i % columns) * room) / columns, height + 4 + line * (Math.floor(i / columns) + 0.5)];
      context.drawImage(icon, x, y - 8, 26, 16);
      context.fillText(label, x + 32, y, room / columns - 40);
    }
    context.translate(4 - box.left, 4 - box.top);
    for (const element of picture().querySelectorAll(copied)) if (isSeen(element)) copyElement(context, element);
  }

  return { canvas, paint };
}
