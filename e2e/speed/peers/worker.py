"""Answers each line of JSON, {work, input}, with the nanoseconds that the work took and its result."""

import json
import sys
from collections.abc import Callable
from time import perf_counter_ns

import contourpy
import numpy as np

type Answer = tuple[int, list[float]]


def contour(values: list[float], side: int, levels: list[float]) -> Answer:
    """Gives the length of the lines at each level, in cells."""
    grid = np.array(values).reshape(side, side)
    start = perf_counter_ns()
    traced = contourpy.contour_generator(z=grid).multi_lines(levels)
    time = perf_counter_ns() - start
    return time, [sum(float(np.hypot(*np.diff(line, axis=0).T).sum()) for line in lines) for lines in traced]


def basins(xs: list[float], ys: list[float], eta: float, steps: int, tolerance: float) -> Answer:
    """Descends Himmelblau's function from every start at once, dropping each run as it ends.

    Gives the x, then the y, then the number of steps at which each run ended.
    """
    start = perf_counter_ns()
    x, y = (axis.ravel() for axis in np.meshgrid(xs, ys))
    ends, live = np.empty((3, x.size)), np.arange(x.size)
    for step in range(steps + 1):
        a, b = x * x + y - 11, x + y * y - 7
        dx, dy = 4 * x * a + 2 * b, 2 * a + 4 * y * b
        going = (dx * dx + dy * dy > tolerance**2) & (step < steps)
        if not going.all():
            done = np.flatnonzero(~going)
            ends[:, live[done]] = x[done], y[done], np.full(done.size, step)
            live, x, y, dx, dy = live[going], x[going], y[going], dx[going], dy[going]
            if not live.size:
                break
        x -= eta * dx
        y -= eta * dy
    return perf_counter_ns() - start, ends.ravel().tolist()


WORKS: dict[str, Callable[..., Answer]] = {"contour": contour, "basins": basins}

for line in sys.stdin:
    if line.strip():  # an empty line asks for the same again
        request = json.loads(line)
    time, result = WORKS[request["work"]](**request["input"])
    print(json.dumps({"time": time, "result": result}), flush=True)
