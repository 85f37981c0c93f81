// Drags the first run's first slider for so many frames, and returns how many new paths were drawn a second.
async (frames) => {
  const slider = document.querySelector('[data-slider^="1."]');
  const trails = document.querySelectorAll("#plot canvas")[1].getContext("2d");
  const home = slider.valueAsNumber;
  const drawnIn = new Set();
  let frame = 0;
  trails.clearRect = (...box) => {
    CanvasRenderingContext2D.prototype.clearRect.apply(trails, box);
    drawnIn.add(frame);
  };
  const start = await new Promise(requestAnimationFrame);
  let now = start;
  for (; frame < frames; frame++) {
    slider.valueAsNumber = home - 3 * (1 + (frame % 40));
    slider.dispatchEvent(new Event("input", { bubbles: true }));
    now = await new Promise(requestAnimationFrame);
  }
  const rate = (1000 * drawnIn.size) / (now - start);
  slider.valueAsNumber = home;
  for (const type of ["input", "change"]) slider.dispatchEvent(new Event(type, { bubbles: true }));
  return rate;
};
