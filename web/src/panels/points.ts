// Lets the user add, move and remove the points of their data, in the view that shows them.

import type { App } from "../app/app";
import { t } from "../base/boot";
import { el } from "../base/dom";
import { reframer } from "../controls/reframe";
import { arrowOf, slack } from "../plot/gestures";
import { pointOf, reachOf } from "../plot/pick";
import { distance, inside, type Projection } from "../plot/projection";
import { roundPoint } from "../plot/view";
import type { Box, Panel, Vec } from "../protocol";
import { isData, pointsOf, setPoints } from "../state/data";
import { valuesOf } from "../state/link";

/** A press, and the point that it took hold of, if any. */
interface Press {
  id: number;
  at: Vec;
  point: number;
  /** From the pointer to the point, so that the point does not jump. */
  offset: Vec;
}

export function pointEditor(app: App) {
  const { store, experiment } = app;
  const reframe = reframer(app);
  let view: { projection: Projection; canvas: HTMLCanvasElement } | undefined;
  let press: Press | undefined;
  let selected = -1;
  /** The rows as the last edit left them. When the link has others, the selection means nothing. */
  let edited = "";
  /** The view's box, which is held while a point moves. */
  let box: Box | undefined;
  let moving = false;

  const points = () => pointsOf(store.state.link);
  const handle = el("button", { class: "point-handle", hidden: true, onkeydown, onkeyup: finish, onblur: finish });
  const removal = el("button", { "data-action": "remove-point", onclick: remove }, t("Remove the point"));
  const hint = el("span", { class: "note" }, t("Drag a point, or click or tap to add one."));
  const element = el("div", { class: "point-tools" }, hint, removal);

  function refresh(): void {
    element.hidden = !isData(store.state.scene);
    // Any drag calls this in every frame, so the rows are read only while a point is selected.
    const rows = selected < 0 ? [] : points();
    if (rows.join(";") !== edited) selected = -1;
    const point = rows[selected];
    handle.hidden = element.hidden || !point || !view;
    removal.disabled = handle.hidden;
    if (!point || !view) return;
    const [x, y] = view.projection.point(...point);
    handle.style.transform = `translate(${x}px, ${y}px)`;
    handle.ariaLabel = t("Point at {x}, {y}. Arrow keys move it, and Delete removes it.", { x: point[0], y: point[1] });
  }

  function select(point: number, among = points()): void {
    [selected, edited] = [point, among.join(";")];
  }

  function nearest({ projection, canvas }: NonNullable<typeof view>, event: MouseEvent, reach: number): number {
    const at = pointOf(event, canvas);
    const distances = points().map((point) => distance(at, projection.point(...point)));
    const least = Math.min(...distances);
    return least <= reach && isData(store.state.scene) ? distances.indexOf(least) : -1;
  }

  /** The data's point at a place on screen. Under the logistic loss, y is the nearer class. */
  function pointAt(projection: Projection, [x, y]: Vec): Vec {
    const { left, right, top, bottom } = projection.frame;
    const held: Vec = [Math.max(left, Math.min(right, x)), Math.max(top, Math.min(bottom, y))];
    const point = roundPoint(projection.invert(...held), projection.pixel);
    return valuesOf(store.state.link, "loss")[0] === "logistic" ? [point[0], point[1] < 0.5 ? 0 : 1] : point;
  }

  function move(to: Vec): void {
    if (!view || selected < 0) return;
    const moved = points().with(selected, pointAt(view.projection, to));
    moving = true;
    select(selected, moved);
    experiment.drag(setPoints(moved), false, { showPath: true });
    refresh();
  }

  function finish(): void {
    if (!moving) return;
    moving = false;
    if (selected >= 0) experiment.drag(setPoints(points()), true, { showPath: true });
    reframe.changed();
    // The view is drawn again, in a box that fits the points as they are now.
    store.set({ detail: store.state.detail && { ...store.state.detail } });
  }

  function change(to: Vec[], point: number): void {
    select(point, to);
    experiment.edit(setPoints(to), { showPath: true });
    reframe.changed();
    refresh();
  }

  function remove(): void {
    if (selected >= 0) change(points().toSpliced(selected, 1), -1);
  }

  function onkeydown(event: KeyboardEvent): void {
    const arrow = arrowOf(event);
    if (!view || !(arrow || event.key === "Delete" || event.key === "Backspace")) return;
    event.preventDefault();
    event.stopPropagation();
    if (!arrow) {
      remove();
      return;
    }
    const [x, y] = view.projection.point(...points()[selected]);
    const pixels = event.shiftKey ? 30 : 4;
    move([x + arrow[0] * pixels, y + arrow[1] * pixels]);
  }

  function listen(canvas: HTMLCanvasElement): void {
    canvas.after(handle);
    canvas.addEventListener("pointerdown", (event) => {
      if (!view || event.button !== 0 || !event.isPrimary || element.hidden) return;
      const [at, point] = [pointOf(event, canvas), nearest(view, event, reachOf(event))];
      const [x, y] = point < 0 ? at : view.projection.point(...points()[point]);
      press = { id: event.pointerId, at, point, offset: [x - at[0], y - at[1]] };
      if (point < 0) return;
      canvas.setPointerCapture(event.pointerId);
      select(point);
      refresh();
    });
    // A finger on a point drags it. Anywhere else, it scrolls the page.
    canvas.addEventListener("touchstart", (event) => press && press.point >= 0 && event.preventDefault(), {
      passive: false,
    });
    canvas.addEventListener("pointermove", (event) => {
      const at = pointOf(event, canvas);
      if (press?.id === event.pointerId && press.point >= 0) {
        if (moving || distance(at, press.at) >= slack) move([at[0] + press.offset[0], at[1] + press.offset[1]]);
      } else if (view) {
        const adds = !element.hidden && inside(view.projection.frame, at);
        canvas.style.cursor = nearest(view, event, reachOf(event)) >= 0 ? "grab" : adds ? "copy" : "";
      }
    });
    canvas.addEventListener("pointerup", (event) => {
      if (!view || press?.id !== event.pointerId) return;
      const at = pointOf(event, canvas);
      if (press.point < 0 && distance(at, press.at) < slack && inside(view.projection.frame, at))
        change([...points(), pointAt(view.projection, at)], points().length);
      press = undefined;
      finish();
    });
    canvas.addEventListener("pointercancel", () => {
      press = undefined;
      finish();
    });
    canvas.addEventListener("click", () => handle.focus({ preventScroll: true }));
  }

  store.watch((state) => [state.link, state.scene], refresh);
  return {
    element,
    drawn(projection: Projection, canvas: HTMLCanvasElement): void {
      if (!view) listen(canvas);
      view = { projection, canvas };
      refresh();
    },
    /** Keeps the view's scales while a point moves, so that it stays under the pointer. */
    steady(panel: Panel): Panel {
      if (moving && box) return { ...panel, box };
      box = panel.box;
      return panel;
    },
  };
}
