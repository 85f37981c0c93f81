// Answers each line of JSON, {work, input}, with the nanoseconds that one unit of the work took and its result.
import { createInterface } from "node:readline";
import { contours } from "d3-contour";
import "fmin"; // a UMD build, which adds itself to globalThis
import { compile } from "mathjs";

function rosenbrock(w, gradient) {
  const along = 1 - w[0];
  const across = w[1] - w[0] * w[0];
  if (gradient) {
    gradient[0] = -2 * along - 400 * w[0] * across;
    gradient[1] = 200 * across;
  }
  return along * along + 100 * across * across;
}

function timed(work) {
  const start = process.hrtime.bigint();
  const result = work();
  return [Number(process.hrtime.bigint() - start), result];
}

function minimise({ method, start, options, repeats }) {
  const [time, history] = timed(() => {
    let history;
    for (let i = 0; i < repeats; i++) {
      history = [];
      globalThis.fmin[method](rosenbrock, start, { ...options, history });
    }
    return history;
  });
  return { time: time / repeats / history.length, result: [...history.at(-1).x] };
}

const compiled = new Map();

function formula({ parts, points }) {
  const key = parts.join();
  if (!compiled.has(key)) compiled.set(key, compile(parts));
  const [value, dx, dy] = compiled.get(key);
  const scope = new Map();
  const result = new Float64Array(3 * points.length);
  const [time] = timed(() => {
    for (let i = 0; i < points.length; i++) {
      scope.set("x", points[i].X).set("y", points[i].Y);
      result[3 * i] = value.evaluate(scope);
      result[3 * i + 1] = dx.evaluate(scope);
      result[3 * i + 2] = dy.evaluate(scope);
    }
  });
  return { time: time / points.length, result: [...result] };
}

function rule({ text, settings, start, steps }) {
  if (!compiled.has(text)) compiled.set(text, compile(text));
  const step = compiled.get(text);
  const scope = new Map(Object.entries({ ...settings, w: start, m: [0, 0], v: [0, 0] }));
  const [time] = timed(() => {
    for (let k = 1; k <= steps; k++) {
      const gradient = [0, 0];
      rosenbrock(scope.get("w"), gradient);
      step.evaluate(scope.set("g", gradient).set("k", k));
    }
  });
  return { time: time / steps, result: scope.get("w") };
}

/** The length of a ring, less what runs along the grid's edge. d3 puts nodes at the middles of cells. */
function innerLength(ring, side) {
  const inside = (point) => point.every((at) => at >= 0.5 && at <= side - 0.5);
  let length = 0;
  for (let i = 1; i < ring.length; i++) {
    const [from, to] = [ring[i - 1], ring[i]];
    if (inside(from) && inside(to)) length += Math.hypot(to[0] - from[0], to[1] - from[1]);
  }
  return length;
}

function contour({ values, side, levels }) {
  const grid = Float64Array.from(values);
  const [time, shapes] = timed(() => contours().size([side, side]).thresholds(levels)(grid));
  const length = ({ coordinates }) => coordinates.flat().reduce((sum, ring) => sum + innerLength(ring, side), 0);
  return { time, result: shapes.map(length) };
}

const works = { minimise, formula, rule, contour };
let request;
for await (const line of createInterface({ input: process.stdin })) {
  if (line) request = JSON.parse(line); // an empty line asks for the same again
  console.log(JSON.stringify(works[request.work](request.input)));
}
