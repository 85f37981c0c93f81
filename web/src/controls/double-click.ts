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
}
