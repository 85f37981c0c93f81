/** A second tap makes a double tap within so many milliseconds and pixels of the first. */
const doubleTap = { time: 400, distance: 30 };

/** The first click of a double click may bring a slider or a menu under the pointer. The second must not move or open it. */
export function guardDoubleClicks(): void {
  let pressed: EventTarget | null = null;
  addEventListener(
    "mousedown",
    (event) => {
      if (event.detail > 1 && event.target !== pressed) event.preventDefault();
      pressed = event.target;
    },
    true,
  );
  if (navigator.maxTouchPoints > 0) addEventListener("click", guardSecondTap, true);
}

/** A finger moves a slider before any mouse event, and touches are not counted. */
function guardSecondTap(first: MouseEvent): void {
  function guard(event: TouchEvent): void {
    const { clientX, clientY, target } = event.changedTouches[0];
    const near = Math.hypot(clientX - first.clientX, clientY - first.clientY) < doubleTap.distance;
    if (near && target !== first.target && (target as Element).matches("select, [type=range]")) event.preventDefault();
  }
  // Scrolling waits for such a listener, so it does not stay.
  addEventListener("touchstart", guard, { capture: true, passive: false, signal: AbortSignal.timeout(doubleTap.time) });
}
