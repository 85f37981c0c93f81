// Drags the playhead from the end back to the start, in so many frames. Returns the time of each frame, with
// its pixels drawn.
async (frames) => {
  const scrubber = document.querySelector("[data-scrubber]");
  const contexts = [...document.querySelectorAll("#plot canvas")].map((canvas) => canvas.getContext("2d"));
  const counter = document.querySelector("[data-counter]");
  const times = [];
  for (let left = frames, before; left >= 0; left--) {
    scrubber.valueAsNumber = Math.round((scrubber.max * left) / frames);
    scrubber.dispatchEvent(new Event("input", { bubbles: true }));
    await new Promise(requestAnimationFrame);
    if (!counter.textContent.startsWith(`${scrubber.value} `)) throw new Error(`the page shows ${counter.textContent}`);
    for (const context of contexts) context.getImageData(0, 0, 1, 1);
    const now = performance.now();
    if (before) times.push((now - before) * 1e6);
    before = now;
  }
  return times;
};
