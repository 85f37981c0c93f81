// Adds digits to the number that ends a box's text, at a typist's pace. Times each key from its input
// event to the pixels of the new path and, if the box holds a cost, of the new contours.
async ({ box, keys }) => {
  const input = document.querySelector(box);
  const contexts = [...document.querySelectorAll("#plot canvas")].map((canvas) => canvas.getContext("2d"));
  const redrawn = (context) =>
    new Promise((resume) => {
      context.clearRect = (...area) => {
        CanvasRenderingContext2D.prototype.clearRect.apply(context, area);
        resume();
      };
    });
  const times = [];
  input.focus();
  while (times.length < keys) {
    const drawn = contexts.slice(input.matches("[data-rule]") ? 1 : 0, 2).map(redrawn);
    input.value += 1 + Math.floor(9 * Math.random()); // so that no cache has the answer
    const start = performance.now();
    input.dispatchEvent(new Event("input", { bubbles: true }));
    await Promise.all(drawn);
    for (const context of contexts) context.getImageData(0, 0, 1, 1);
    times.push((performance.now() - start) * 1e6);
    do await new Promise((resume) => setTimeout(resume, 200));
    while (!("settled" in document.documentElement.dataset));
  }
  return times;
};
