"""Answers each line of JSON, {work, input}, with the nanoseconds that the work took and its result."""

import io
import json
import sys
from collections.abc import Callable
from time import perf_counter_ns

import contourpy
import numba
import numpy as np
from matplotlib.figure import Figure
from scipy.optimize import least_squares, minimize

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


@numba.njit(parallel=True)
def descend_each(xs: np.ndarray, ys: np.ndarray, eta: float, steps: int, tolerance: float) -> np.ndarray:
    ends = np.empty((3, xs.size * ys.size))
    for cell in numba.prange(xs.size * ys.size):
        x, y, step = xs[cell % xs.size], ys[cell // xs.size], 0
        while step < steps:
            a, b = x * x + y - 11, x + y * y - 7
            dx, dy = 4 * x * a + 2 * b, 2 * a + 4 * y * b
            if not dx * dx + dy * dy > tolerance**2:
                break
            x, y, step = x - eta * dx, y - eta * dy, step + 1
        ends[0, cell], ends[1, cell], ends[2, cell] = x, y, step
    return ends


def compiled_basins(xs: list[float], ys: list[float], eta: float, steps: int, tolerance: float) -> Answer:
    """Gives what basins does, by a compiled loop for each start, on all cores. The first call compiles it."""
    columns, rows = np.array(xs), np.array(ys)
    start = perf_counter_ns()
    ends = descend_each(columns, rows, eta, steps, tolerance)
    return perf_counter_ns() - start, ends.ravel().tolist()


def figure(domain: list[float], hessian: list[float], levels: list[float], paths: list[list[list[float]]], names: list[str]) -> Answer:
    """Draws runs on a quadratic's filled contours, and saves a PNG in memory. Gives its width and height."""
    start = perf_counter_ns()
    sheet = Figure(figsize=(7.2, 4.8), dpi=250)
    axes = sheet.add_axes((0.08, 0.1, 0.58, 0.8), aspect="equal", xlabel="x", ylabel="y", title="Quadratic bowl")
    x, y = np.meshgrid(np.linspace(*domain[:2], 128), np.linspace(*domain[2:], 128))
    cost = (hessian[0] * x * x + 2 * hessian[1] * x * y + hessian[2] * y * y) / 2
    axes.contourf(x, y, cost, levels, cmap="Blues_r", extend="both")
    axes.contour(x, y, cost, levels, colors="#7f9bb8", linewidths=0.5)
    for path, name in zip(paths, names, strict=True):
        axes.plot(*np.transpose(path), marker="o", markersize=4, label=name)
    axes.plot(0, 0, "k+", label="minimum")
    sheet.legend(loc="upper right", frameon=False)
    file = io.BytesIO()
    sheet.savefig(file, format="png")
    time = perf_counter_ns() - start
    return time, [int.from_bytes(file.getvalue()[at : at + 4]) for at in (16, 20)]


def misra(x: list[float], y: list[float], method: str) -> Answer:
    """Fits b1·(1 − exp(−b2·x)) from NIST's first start. Gives the weights."""
    inputs, targets = np.array(x), np.array(y)

    def residuals(b: np.ndarray) -> np.ndarray:
        return b[0] * (1 - np.exp(-b[1] * inputs)) - targets

    def jacobian(b: np.ndarray) -> np.ndarray:
        decay = np.exp(-b[1] * inputs)
        return np.column_stack((1 - decay, b[0] * inputs * decay))

    start = perf_counter_ns()
    fit = least_squares(residuals, [500, 1e-4], jacobian, method=method, x_scale="jac")
    return perf_counter_ns() - start, fit.x.tolist()


def slsqp(start: list[float]) -> Answer:
    """Minimises a Rosenbrock function on the unit disc, with exact gradients."""

    def cost(w: np.ndarray) -> tuple[float, np.ndarray]:
        x, y = w
        return (1 - x) ** 2 + 10 * (y - x * x) ** 2, np.array([2 * (x - 1) - 40 * x * (y - x * x), 20 * (y - x * x)])

    disc = {"type": "ineq", "fun": lambda w: 1 - w @ w, "jac": lambda w: -2 * w}
    began = perf_counter_ns()
    found = minimize(cost, start, jac=True, method="SLSQP", constraints=disc, options={"ftol": 1e-14})
    return perf_counter_ns() - began, found.x.tolist()


WORKS: dict[str, Callable[..., Answer]] = {work.__name__: work for work in (contour, figure, basins, compiled_basins, misra, slsqp)}

for line in sys.stdin:
    if line.strip():  # an empty line asks for the same again
        request = json.loads(line)
    time, result = WORKS[request["work"]](**request["input"])
    print(json.dumps({"time": time, "result": result}), flush=True)
