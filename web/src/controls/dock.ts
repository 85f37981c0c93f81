/**
 * Keeps a lesson's first slider at the foot of a small screen while the words above it scroll. The style
 * sheet makes the controls sticky; this tells it how much of them may stay below the screen.
 */
export function dockFirstSlider(controls: HTMLElement): void {
  function measure(): void {
    const shown = (field: HTMLElement) => field.offsetParent && !field.closest("details:not([open])");
    const field = [...controls.querySelectorAll<HTMLElement>(".field")].find(shown);
    const slider = field?.querySelector("[type=range]") ?? field;
    controls.classList.toggle("docked", Boolean(slider));
    const below = controls.getBoundingClientRect().bottom - (slider?.getBoundingClientRect().bottom ?? 0);
    controls.style.setProperty("--below-slider", `${below}px`);
  }
  // Docking changes their size, which an observer must leave for the next frame.
  new ResizeObserver(() => requestAnimationFrame(measure)).observe(controls);
}
