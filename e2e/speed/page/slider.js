// Moves the slider in focus, or else the first run's first, once a frame, and times each move from its
// input event to the path's pixels.
async (moves) => {
  const slider = document.querySelector("[data-slider]:focus") ?? document.querySelector('[data-slider^="1."]');
  const contexts = [...document.querySelectorAll("#plot canvas")].map((canvas) => canvas.getContext("2d"));
  const trails = contexts[1];
  const value = () => slider.getAttribute("aria-valuetext");
  const home = slider.valueAsNumber;
  const results = [];
  // It approaches its first value from below, where a step size is stable, unless there is no room.
  for (let away = moves - 1; away >= 0; away--) {
    await new Promise((resume) => requestAnimationFrame(() => setTimeout(resume)));
    // The promise settles only once the task that cleared the old path has drawn the new one.
    const drawn = new Promise((resume) => {
      trails.clearRect = (...box) => {
        CanvasRenderingContext2D.prototype.clearRect.apply(trails, box);
        resume();
      };
    });
    const before = value();
    slider.valueAsNumber = home < moves ? home + away : home - away;
    const start = performance.now();
    slider.dispatchEvent(new Event("input", { bubbles: true }));
    if (value() === before) continue;
    await drawn;
    // A canvas only notes what it is told. Reading a pixel makes it draw.
    for (const context of contexts) context.getImageData(0, 0, 1, 1);
    results.push({
      time: (performance.now() - start) * 1e6,
      value: value(),
      step: Number.parseInt(document.querySelector("[data-counter]").textContent.replaceAll(",", ""), 10),
    });
  }
  slider.dispatchEvent(new Event("change", { bubbles: true }));
  return results;
};
