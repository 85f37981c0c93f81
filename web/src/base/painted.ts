let announce: () => void;

/** Settles once the first picture is on screen. Nothing heavy may load before then. */
export const painted = new Promise<void>((resolve) => {
  announce = resolve;
});

export function markPainted(): void {
  performance.mark("zigzag:painted");
  // The next frame starts once this one has been shown.
  requestAnimationFrame(() => setTimeout(announce));
}
