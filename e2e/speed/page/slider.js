// Moves Zigzag's η slider once a frame, and times each move from its input event to the path's pixels.
async (moves) => {
  const slider = document.querySelector('[data-slider="1.eta"]');
  const canvases = [...document.querySelectorAll("#plot canvas")];
  const trails = canvases[1].getContext("2d");
  const home = slider.valueAsNumber;
  const results = [];
  for (let move = 0; move < moves; move++) {
    await new Promise((resume) => requestAnimationFrame(() => setTimeout(resume)));
    const stroked = new Promise((resume) => {
      trails.stroke = (...path) => {
        CanvasRenderingContext2D.prototype.stroke.apply(trails, path);
        resume();
      };
    });
    slider.valueAsNumber = home - moves + move + 1;
    const start = performance.now();
    slider.dispatchEvent(new Event("input", { bubbles: true }));
    await stroked;
    // A canvas only notes what it is told. Reading a pixel makes it draw.
    for (const canvas of canvases) canvas.getContext("2d").getImageData(0, 0, 1, 1);
    results.push({
      time: (performance.now() - start) * 1e6,
      eta: slider.getAttribute("aria-valuetext"),
      step: Number.parseInt(document.querySelector("[data-counter]").textContent.replaceAll(",", ""), 10),
    });
  }
  slider.dispatchEvent(new Event("change", { bubbles: true }));
  return results;
};
