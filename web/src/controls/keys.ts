import type { App } from "../app/app";
import { speeds } from "./playback";

/** Whether the focused element has a use of its own for a key. */
function isTaken({ key, target, defaultPrevented }: KeyboardEvent): boolean {
  if (defaultPrevented || !(target instanceof Element) || target.closest("dialog")) return true;
  // A clicker must work wherever the lecturer's last click left the focus.
  if (key === "PageDown" || key === "PageUp") return false;
  if (target.matches("textarea, select, input[type=text]")) return true;
  if (key === " ") return target.matches("button, summary, [type=checkbox]");
  return target.matches("[type=range]:not([data-scrubber])") && /^(Arrow|Home|End)/.test(key);
}

function turnSlide(direction: 1 | -1): void {
  parent.focus();
  parent.postMessage(JSON.stringify({ method: direction > 0 ? "next" : "prev", args: [] }), "*");
}

export function bindKeys(app: App): void {
  const { store, player } = app;
  // reveal.js tells a frame when its slide is shown. There a clicker turns the slides, even after a click in the frame.
  let inSlides = false;
  addEventListener("message", ({ data }) => {
    inSlides ||= data === "slide:start";
  });
  const click = (direction: 1 | -1) =>
    [...app.pageKeys].some((take) => take(direction)) || (inSlides ? turnSlide(direction) : player.step(direction));
  const changeSpeed = (by: number) =>
    store.set({ speed: speeds[speeds.indexOf(store.state.speed) + by] ?? store.state.speed });
  const actions: Record<string, () => void> = {
    " ": () => player.toggle(),
    ArrowRight: () => player.step(1),
    ArrowLeft: () => player.step(-1),
    PageDown: () => click(1),
    PageUp: () => click(-1),
    Home: () => player.seek(0),
    End: () => player.seek(Number.POSITIVE_INFINITY),
    Escape: () => app.show({ present: undefined }),
  };
  const withShift: Record<string, () => void> = { ArrowRight: () => changeSpeed(1), ArrowLeft: () => changeSpeed(-1) };

  addEventListener("keydown", (event) => {
    const act = (event.shiftKey ? withShift : actions)[event.key];
    if (!act || event.altKey || event.ctrlKey || event.metaKey || isTaken(event)) return;
    event.preventDefault();
    act();
  });
}
