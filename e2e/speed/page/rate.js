// Drags the run's first slider, or else the surface's, for so many seconds. Returns how many new
// paths were drawn a second, from the first of them on.
async (seconds) => {
  const slider = document.querySelector('[data-slider^="1."]') ?? document.querySelector("[data-slider]");
  const trails = document.querySelectorAll("#plot canvas")[1].getContext("2d");
  const value = () => slider.getAttribute("aria-valuetext");
  // It goes to and fro below its first value, where a step size is stable, unless there is no room.
  const home = slider.valueAsNumber;
  const stride = Math.ceil(slider.max / 240) * (home < slider.max / 5 ? 1 : -1);
  let moves = 0;
  const move = () => {
    // A setting that is a whole number takes several moves to change.
    for (let before = value(), tries = 0; value() === before && tries < 80; tries++) {
      slider.valueAsNumber = home + stride * (40 - Math.abs((++moves % 80) - 40));
      slider.dispatchEvent(new Event("input", { bubbles: true }));
    }
  };
  let drawn = false;
  trails.clearRect = (...box) => {
    CanvasRenderingContext2D.prototype.clearRect.apply(trails, box);
    drawn = true;
  };
  const times = [];
  let now = 0;
  for (; times.length < 2 || now < times[0] + 1000 * seconds; drawn = false) {
    move();
    now = await new Promise(requestAnimationFrame);
    if (drawn) times.push(now);
  }
  slider.valueAsNumber = home;
  for (const type of ["input", "change"]) slider.dispatchEvent(new Event(type, { bubbles: true }));
  return (1000 * (times.length - 1)) / (now - times[0]);
};
