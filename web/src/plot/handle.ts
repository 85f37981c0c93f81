import { t } from "../base/boot";
import type { Vec } from "../protocol";
import type { PlotEvents } from "../state/picture";
import { arrowOf, slack } from "./gestures";
import { pointOf } from "./pick";
import { distance, inside, type Projection } from "./projection";
import { roundPoint } from "./view";

/** The start point, or a run's own: a real button over the plot, moved by dragging or with the arrow keys. */
export function createHandle(host: HTMLElement, emit: PlotEvents["start"], tap: PlotEvents["tap"], run?: number) {
  const button = Object.assign(document.createElement("button"), { type: "button", className: "plot-start" });
  button.hidden = true;
  button.title = t("Drag to move the start");
  if (run !== undefined) button.dataset.ownStart = String(run + 1);
  host.append(button);

  let shown: { start: Vec; projection: Projection } | null = null;
  let grip: { pressed: Vec; offset: Vec } | null = null;
  /** Where the gesture in progress has put the point. */
  let pending: Vec | null = null;

  function inFrame({ frame }: Projection, [x, y]: Vec): Vec {
    return [Math.max(frame.left, Math.min(frame.right, x)), Math.max(frame.top, Math.min(frame.bottom, y))];
  }

  function moveTo(projection: Projection, at: Vec): void {
    pending = roundPoint(projection.invert(...inFrame(projection, at)), projection.pixel);
    emit(pending, false);
  }

  function finish(): void {
    if (pending) emit(pending, true);
    pending = null;
    grip = null;
  }

  button.addEventListener("pointerdown", (event) => {
    if (!shown || event.button !== 0) return;
    button.setPointerCapture(event.pointerId);
    const pressed = pointOf(event, host);
    const [x, y] = shown.projection.point(...shown.start);
    grip = { pressed, offset: [x - pressed[0], y - pressed[1]] };
  });
  button.addEventListener("pointermove", (event) => {
    const at = pointOf(event, host);
    if (!shown || !grip || (!pending && distance(grip.pressed, at) < slack / 2)) return;
    moveTo(shown.projection, [at[0] + grip.offset[0], at[1] + grip.offset[1]]);
  });
  // The button covers a finger's width of the plot, where a question's answer may lie.
  button.addEventListener("pointerup", () => {
    if (shown && grip && !pending) tap(shown.projection.invert(...grip.pressed));
  });
  button.addEventListener("keydown", (event) => {
    const arrow = arrowOf(event);
    if (!shown || !arrow) return;
    event.preventDefault();
    event.stopPropagation();
    const [x, y] = shown.projection.point(...(pending ?? shown.start));
    const pixels = event.shiftKey ? 40 : 5;
    moveTo(shown.projection, [x + arrow[0] * pixels, y + arrow[1] * pixels]);
  });
  button.addEventListener("keyup", (event) => arrowOf(event) && finish());
  for (const type of ["lostpointercapture", "blur"]) button.addEventListener(type, finish);

  return function show(start: Vec | null, projection: Projection, colour = ""): void {
    shown = start && { start, projection };
    button.hidden = !start;
    if (!start) return;
    const at = projection.point(...start);
    const [x, y] = inFrame(projection, at);
    button.style.transform = `translate(${x}px, ${y}px)`;
    button.classList.toggle("plot-start-away", !inside(projection.frame, at));
    button.style.setProperty("--start-colour", colour);
    const place = { x: start[0], y: start[1] };
    button.ariaLabel =
      run === undefined
        ? t("Start point at {x}, {y}. Arrow keys move it.", place)
        : t("Start of run {n} at {x}, {y}. Arrow keys move it.", { ...place, n: run + 1 });
  };
}
