import type { Vec } from "../protocol";
import { pointOf, reachOf } from "./pick";
import { between, distance } from "./projection";

/** What the pointer does to a picture, in CSS pixels within its element. */
export interface Gestures {
  /** What lay at `from` is carried to `to`, and brought `factor` times closer. */
  move(from: Vec, to: Vec, factor: number): void;
  /** A drag, a pinch or a turn of the wheel has ended. */
  settle(): void;
  reset(): void;
  tap?(at: Vec, reach: number): void;
  hover?(at: Vec | null, reach: number): void;
}

/** A press that strays less than this many pixels is a tap. */
export const slack = 4;

/** A finger that rests for so many milliseconds points, as a mouse does, until it lifts. */
const longPress = 450;

/** With `shared`, the picture sits in someone else's page, which keeps the plain wheel and the upward swipe. */
export function watchGestures(element: HTMLElement, shared: boolean, gestures: Gestures): void {
  const pressed = new Map<number, Vec>();
  let dragging = false;
  let resting = 0;
  let pressTimer = 0;
  let pointing = false;
  element.style.touchAction = shared ? "pan-y" : "none";

  element.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    element.setPointerCapture(event.pointerId);
    const at = pointOf(event, element);
    pressed.set(event.pointerId, at);
    clearTimeout(pressTimer);
    if (event.pointerType !== "touch" || !gestures.hover) return;
    // What the last long press pointed at has stayed on show, so that it could be read with the finger away.
    if (pointing) gestures.hover(null, 0);
    pointing = false;
    pressTimer = setTimeout(() => {
      pointing = !dragging && pressed.size === 1;
      if (pointing) gestures.hover?.(at, reachOf(event));
    }, longPress);
  });

  element.addEventListener("pointermove", (event) => {
    const at = pointOf(event, element);
    const before = pressed.get(event.pointerId);
    if (!before || (pointing && event.pointerType === "touch")) return gestures.hover?.(at, reachOf(event));
    if (!dragging && distance(before, at) < slack * (event.pointerType === "mouse" ? 1 : 2)) return;
    dragging = true;
    element.classList.add("plot-dragged");
    const other = [...pressed].find(([id]) => id !== event.pointerId)?.[1];
    pressed.set(event.pointerId, at);
    if (!other) return gestures.move(before, at, 1);
    const factor = Math.max(distance(at, other), 1) / Math.max(distance(before, other), 1);
    gestures.move(between(before, other, 0.5), between(at, other, 0.5), factor);
  });

  function release(event: PointerEvent): void {
    if (!pressed.delete(event.pointerId) || pressed.size > 0) return;
    clearTimeout(pressTimer);
    if (dragging) gestures.settle();
    else if (event.type === "pointerup" && !(pointing && event.pointerType === "touch"))
      gestures.tap?.(pointOf(event, element), reachOf(event));
    dragging = false;
    element.classList.remove("plot-dragged");
  }
  element.addEventListener("pointerup", release);
  element.addEventListener("pointercancel", release);
  element.addEventListener("pointerleave", (event) => {
    // A finger leaves as soon as it lifts, and what it tapped should stay picked.
    if (event.pointerType !== "touch") gestures.hover?.(null, 0);
  });
  element.addEventListener(
    "contextmenu",
    (event) => (event as PointerEvent).pointerType === "touch" && event.preventDefault(),
  );
  element.addEventListener("dblclick", () => gestures.reset());

  element.addEventListener(
    "wheel",
    (event) => {
      if (shared && !event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
      // A pinch on a touchpad comes as a wheel with Control held, in much smaller steps.
      const doublings = Math.max(-0.5, Math.min(0.5, -pixels / (event.ctrlKey ? 70 : 350)));
      const at = pointOf(event, element);
      gestures.move(at, at, 2 ** doublings);
      clearTimeout(resting);
      resting = setTimeout(() => gestures.settle(), 250);
    },
    { passive: false },
  );
}

/** The direction of an arrow key on the screen; undefined for any other key. */
export function arrowOf(event: KeyboardEvent): Vec | undefined {
  if (event.altKey || event.ctrlKey || event.metaKey) return undefined;
  const arrows: Record<string, Vec> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
  return arrows[event.key];
}
