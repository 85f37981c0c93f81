"""Prints the corpus's rows for noise, batches, budgets, stop rules and other settings.

Run it as: python settings.py ZIGZAG. Each path is made here with NumPy, from the rule in the docs and
from the published random generators. A row is printed only if every step of Zigzag's run agrees.
"""

import json
import math
import subprocess
import sys
from itertools import count, islice
from urllib.parse import quote

import numpy as np

MASK = 2**64 - 1
TAIL = 3.442619855899


def ziggurat():
    """The tables of G. Marsaglia and W. Tsang (2000), The Ziggurat Method for Generating Random Variables."""
    area, edges = 9.91256303526217e-3, [TAIL]
    for _ in range(126):
        edges.append(math.sqrt(-2 * math.log(area / edges[-1] + math.exp(-edges[-1] ** 2 / 2))))
    x = np.array([area / math.exp(-TAIL**2 / 2), *edges[::-1]])
    inner = np.array([TAIL, 0, *x[1:-1]])
    return inner / x * 2**31, np.float32(x / 2**31).astype(float), np.array([1, *np.exp(-x[1:] ** 2 / 2)])


INNER, WIDTH, HEIGHT = ziggurat()


class Stream:
    """PCG-DXSM, as Go's math/rand/v2 has it. Its state begins as the seed and the FNV-1a hash of a name."""

    def __init__(self, seed, name):
        hashed = 0xCBF29CE484222325
        for byte in name.encode():
            hashed = (hashed ^ byte) * 0x100000001B3 & MASK
        self.state = seed << 64 | hashed

    def bits(self):
        self.state = (self.state * 0x2360ED051FC65DA44385DF649FCCF645 + 0x5851F42D4C957F2D14057B7EF767814F) % 2**128
        high = self.state >> 64
        high = (high ^ high >> 32) * 0xDA942042E4DD58B5 & MASK
        return (high ^ high >> 48) * (self.state | 1) & MASK

    def uniform(self):
        return self.bits() % 2**53 / 2**53

    def below(self, n):
        return self.bits() % n if n & (n - 1) == 0 else self.bits() * n >> 64

    def normal(self):
        while True:
            u = self.bits()
            j, i = (u + 2**31) % 2**32 - 2**31, u >> 32 & 127
            x = j * WIDTH[i]
            if abs(j) < INNER[i]:
                return x
            while i == 0:
                beyond = -math.log(self.uniform()) / TAIL
                if -2 * math.log(self.uniform()) >= beyond**2:
                    return math.copysign(TAIL + beyond, j)
            if HEIGHT[i] + self.uniform() * (HEIGHT[i - 1] - HEIGHT[i]) < math.exp(-x * x / 2):
                return x

    def normals(self):
        return np.array([self.normal(), self.normal()])

    def rows(self, n, order):
        while True:
            rows = list(range(n))
            if order == "draw":
                rows = [self.below(n)]
            if order == "shuffle":
                for i in range(n - 1, 0, -1):
                    j = self.below(i + 1)
                    rows[i], rows[j] = rows[j], rows[i]
            yield from rows


class Formula:
    def __init__(self, link, start, cost):
        self.link, self.start, self.cost = link, np.array(start, float), lambda w: cost(*w)

    def grad(self, w, _rows=None):
        return np.array([self.cost(w + 1e-30j * axis).imag / 1e-30 for axis in np.eye(2)])


class Line:
    """The squared loss of a + b*x."""

    POINTS = "0.5,1.9;1,2.4;1.5,2.5;2,3.2;2.5,7;3,3.9;3.5,4.6;4,4.8;4.5,5.6;5,5.9"
    start = np.array([0.3, 0.7])

    def __init__(self, holdout=False):
        self.link = f"data={self.POINTS}&start=0.3,0.7" + "&holdout=0.2" * holdout
        rows = np.array([[1, *map(float, point.split(","))] for point in self.POINTS.split(";")])
        held = (np.arange(10) % 5 == 4) & holdout
        self.train, self.held = rows[~held], rows[held]

    def cost(self, w, rows=None):
        return np.mean(((self.train if rows is None else rows) @ [*w, -1]) ** 2) / 2

    def grad(self, w, rows=slice(None)):
        return (self.train[rows] @ [*w, -1]) @ self.train[rows, :2] / len(self.train[rows])


def regression(n, noise, spread, scale, ridge, data):
    """The inputs are whitened, stretched and turned by 30°. The true weights are (1, 2), and every fifth row is held out."""
    stream = Stream(data, "")
    stream.state = data << 64 | int.from_bytes(b"ZMPLES")
    draws = np.array([[stream.normal() for _ in range(3)] for _ in range(n)])[np.arange(n) % 5 < 4]
    values, axes = np.linalg.eigh(draws[:, :2].T @ draws[:, :2] / len(draws))
    turn = np.array([[math.sqrt(3), 1], [-1, math.sqrt(3)]]) / 2
    inputs = draws[:, :2] @ (axes / np.sqrt(values) @ axes.T) * [scale, scale / math.sqrt(spread)] @ turn
    targets = inputs @ [1, 2] + noise * draws[:, 2]
    link = f"surface=regression,n:{n},noise:{noise},spread:{spread},scale:{scale},ridge:{ridge},data:{data}&start=-1,0.5"
    return Formula(link, [-1, 0.5], lambda x, y: np.mean((inputs @ [x, y] - targets) ** 2) / 2 + ridge * (x * x + y * y) / 2)


BOWL = Formula(
    "f=(x-3)^4/20%2B(x-3)^2/2%2B2*(y-2)^2%2Bx*y/2&start=-2,1.5",
    [-2, 1.5],
    lambda x, y: (x - 3) ** 4 / 20 + (x - 3) ** 2 / 2 + 2 * (y - 2) ** 2 + x * y / 2,
)
CURVE = Formula("f=x^4-3x^2%2Bx&start=2", [2, 0], lambda x, y: x**4 - 3 * x**2 + x + 0j * y)
LINE = Line()


def descend(on, method, seed, eta, beta=0, beta1=0, beta2=0, eps=0, noise=0, decay=0, batch=0, order="cycle", warmup=1):
    """Yields the points of a first-order method."""
    noises = Stream(seed, "noise")
    if method == "lms":
        batch = 1
    rows = batch and Stream(seed, "lms" if method == "lms" else "sgd").rows(len(on.train), order)
    w, move, m, v = on.start, 0, 0, 0
    for k in count(1):
        yield w
        at = w + beta * move if method == "nesterov" else w
        g = on.grad(at, list(islice(rows, batch))) if batch else on.grad(at)
        g = g + noise * noises.normals() * [1, on is not CURVE]
        rate, apart = eta * min(1, k / warmup), method in ("adamw", "lion")
        g = g if apart else g + decay * at
        if method == "adagrad":
            v = v + g * g
            move = -rate * g / (np.sqrt(v) + eps)
        elif method == "rmsprop":
            v = beta * v + (1 - beta) * g * g
            move = -rate * g / (np.sqrt(v) + eps)
        elif method in ("adam", "adamw"):
            m, v = beta1 * m + (1 - beta1) * g, beta2 * v + (1 - beta2) * g * g
            move = -rate * m / (1 - beta1**k) / (np.sqrt(v / (1 - beta2**k)) + eps)
        elif method == "lion":
            move, m = -rate * np.sign(beta1 * m + (1 - beta1) * g), beta2 * m + (1 - beta2) * g
        else:
            move = beta * move - rate * g
        w = w + move - apart * rate * decay * w


def zigzag(link):
    output = json.loads(subprocess.run([sys.argv[1], "run", link, "-format", "json"], check=True, capture_output=True).stdout)
    assert not output["warnings"], output["warnings"]
    return output["link"], output["runs"][0]


def points(run):
    return np.array([[*step["w"], 0][:2] for step in run["steps"]])


def freeze(on, keys, path, status, evals):
    name = f"{on.link}&{keys}"
    link, run = zigzag(name)
    path = np.array(path)
    costs = [on.cost(w).real for w in path]
    np.testing.assert_allclose(points(run), path, 1e-9, 1e-12, err_msg=name)
    np.testing.assert_allclose([step["cost"] for step in run["steps"]], costs, 1e-9, 1e-12, err_msg=name)
    assert (run["status"], run["steps"][-1]["evals"]) == (status, evals), (name, run["status"], run["steps"][-1]["evals"])
    print(name, link, status, len(path) - 1, evals, *(f"{x:.10g}" for x in (*path[-1], costs[-1], path.sum())), sep="\t")


def first_order(on, method, seed=7, steps=12, **settings):
    run = ",".join([method, *(f"{key}:{value}" for key, value in settings.items())])
    # Nothing is evaluated at the last point if a step takes its gradient from a batch, or ahead.
    evals = steps + ("batch" not in settings and method not in ("lms", "nesterov"))
    freeze(on, f"seed={seed}&steps={steps}&run={run}", list(islice(descend(on, method, seed, **settings), steps + 1)), "budget", evals)


def noise_and_batches():
    adam = dict(eta=0.1, beta1=0.8, beta2=0.95, eps=0.001)
    for method, own in dict(
        gd=dict(eta=0.05),
        momentum=dict(eta=0.03, beta=0.7),
        nesterov=dict(eta=0.03, beta=0.7),
        adagrad=dict(eta=0.3, eps=0.001),
        rmsprop=dict(eta=0.05, beta=0.9, eps=0.001),
        adam=adam,
        adamw=dict(adam, decay=0.1),
        lion=dict(eta=0.05, beta1=0.8, beta2=0.95, decay=0.1),
    ).items():
        first_order(BOWL, method, **own, noise=4)
        first_order(LINE, method, **own, batch=3, order="shuffle")
        first_order(LINE, method, **own | dict(batch=4, order="draw", noise=0.5, decay=0.2, warmup=3))
    for seed in (0, 2**53 - 1):
        first_order(BOWL, "gd", seed, eta=0.05, noise=4)
    first_order(BOWL, "gd", steps=200, eta=0.05, noise=4)  # long enough for draws that the ziggurat rejects
    first_order(CURVE, "gd", eta=0.02, noise=2)
    first_order(LINE, "gd", eta=0.05, batch=13, order="shuffle")  # more than one pass in a step
    for order in ("shuffle", "draw"):
        first_order(Line(holdout=True), "sgd", eta=0.05, batch=3, order=order)  # 8 rows, a power of two
        first_order(LINE, "sgd", eta=0.05, batch=3, order=order, noise=0.5, decay=0.2, warmup=3)
        first_order(LINE, "lms", steps=25, eta=0.02, order=order, noise=0.5, decay=0.2, warmup=3)


def typed_rules():
    def keys(rule, settings=""):
        return f"seed=7&steps=12&def=r:{quote(rule)}&run=r,eta:0.05{settings}"

    freeze(BOWL, keys("w -= eta*(g + 4*randn())"), list(islice(descend(BOWL, "gd", 7, 0.05, noise=4), 13)), "budget", 13)
    path = list(islice(descend(LINE, "gd", 7, 0.05, batch=3, order="shuffle"), 13))
    freeze(LINE, keys("w -= eta*g", ",batch:3,order:shuffle"), path, "budget", 12)
    path, stream = [BOWL.start], Stream(7, "noise")
    for _ in range(12):
        share, _ = stream.uniform(), stream.uniform()  # rand() draws two numbers, and gives the first
        path.append(path[-1] - 0.05 * share * BOWL.grad(path[-1]))
    freeze(BOWL, keys("w -= eta*rand()*g"), path, "budget", 13)


def endings():
    path = list(islice(descend(BOWL, "gd", 1, 0.1), 300))
    freeze(BOWL, "evals=6&run=gd,eta:0.1", path[:6], "budget", 6)
    freeze(BOWL, "steps=20&run=gd,eta:0.1,steps:5", path[:6], "budget", 6)
    for stop, fires in {
        "grad:1e-5": lambda k: np.linalg.norm(BOWL.grad(path[k])) <= 1e-5,
        "cost:1e-9": lambda k: abs(BOWL.cost(path[k]) - BOWL.cost(path[k - 1])) < 1e-9,
        "move:3e-6": lambda k: np.linalg.norm(path[k] - path[k - 1]) < 3e-6,
    }.items():
        last = next(filter(fires, count(1)))
        freeze(BOWL, f"stop={stop}&run=gd,eta:0.1", path[: last + 1], "converged", last + 1)
    on = Line(holdout=True)
    path = list(islice(descend(on, "gd", 1, 0.2), 300))
    last = next(k for k in range(300) if k - np.argmin([on.cost(w, on.held) for w in path[: k + 1]]) == 3)
    freeze(on, "run=gd,eta:0.2,patience:3", path[: last + 1], "stopped", last + 1)


def other_settings():
    path, evals = [BOWL.start], 1
    for _ in range(6):
        w, g = path[-1], BOWL.grad(path[-1])
        trials = next(n for n in count() if BOWL.cost(w - 0.6**n * g) <= BOWL.cost(w) - 0.7 * 0.6**n * g @ g)
        path.append(w - 0.6**trials * g)
        evals += trials + 1
    freeze(BOWL, "steps=6&run=backtrack,s0:1,shrink:0.6,c1:0.7", path, "budget", evals)

    stream, path = Stream(7, "multistart"), []
    for _ in range(3):
        path.append(np.array([-2 + 8 * stream.uniform(), 4 * stream.uniform()]))
        for _ in range(2):
            path.append(path[-1] - 0.07 * BOWL.grad(path[-1]))
    freeze(BOWL, "domain=-2,6,0,4&seed=7&steps=7&run=multistart,starts:3,each:2,local:gd,local.eta:0.07", path[:8], "budget", 8)

    cos, sin = math.cos(math.radians(70)), math.sin(math.radians(70))
    for surface, cost in {
        "quadratic,l1:2,l2:7,angle:70": lambda x, y: (2 * (cos * x + sin * y) ** 2 + 7 * (cos * y - sin * x) ** 2) / 2,
        "rosenbrock,a:1.5,b:20": lambda x, y: (1.5 - x) ** 2 + 20 * (y - x * x) ** 2,
    }.items():
        first_order(Formula(f"surface={surface}&start=-1,0.5", [-1, 0.5], cost), "gd", eta=0.005)
    first_order(regression(n=23, noise=0.8, spread=3, scale=1.5, ridge=0.2, data=5), "gd", eta=0.1)


def invariants():
    """For these the path is Zigzag's own, once it has a property that the setting promises."""
    # A run with aspect:8 on a cost that is stretched 8 times along y is the run with aspect:1, stretched.
    wide = Formula("f=x^2%2B3(y/8-1)^2%2Bx*y/8&domain=-4,4,-32,32&start=-2,24", [-2, 24], lambda x, y: x * x + 3 * (y / 8 - 1) ** 2 + x * y / 8)
    for run in ("anneal,t0:2,rate:0.9,sigma:0.5", "boltzmann,t0:2,rate:0.9", "tabu", "nelder-mead", "es", "cmaes"):
        _, plain = zigzag(f"f=x^2%2B3(y-1)^2%2Bx*y&domain=-4,4,-4,4&start=-2,3&seed=7&steps=8&run={run},aspect:1")
        freeze(wide, f"seed=7&steps=8&run={run},aspect:8", points(plain) * [1, 8], "budget", plain["steps"][-1]["evals"])

    # Likewise, scale:8 stretches a run along both axes.
    large = Formula("f=(x/8)^2%2B3(y/8-1)^2&domain=-32,32,-32,32&start=-16,24", [-16, 24], lambda x, y: (x / 8) ** 2 + 3 * (y / 8 - 1) ** 2)
    keys = "seed=7&steps=8&run=boltzmann,t0:2,rate:0.9,scale:"
    _, plain = zigzag(f"f=x^2%2B3(y-1)^2&domain=-4,4,-4,4&start=-2,3&{keys}1")
    freeze(large, f"{keys}8", points(plain) * 8, "budget", plain["steps"][-1]["evals"])

    # Every step meets the strong Wolfe conditions, and some step of the run with the usual constants does not.
    valley = Formula("surface=rosenbrock&start=-1.2,1", [-1.2, 1], lambda x, y: (1 - x) ** 2 + 100 * (y - x * x) ** 2)

    def meets_wolfe(path, c1, c2):
        return all(
            valley.cost(b) <= valley.cost(a) + c1 * valley.grad(a) @ (b - a) and abs(valley.grad(b) @ (b - a)) <= -c2 * valley.grad(a) @ (b - a)
            for a, b in zip(path, path[1:])
        )

    for method in ("steepest", "cg", "newton", "dfp", "bfgs", "gauss-newton"):
        keys = f"steps=2&run={method},search:wolfe"
        _, usual = zigzag(f"{valley.link}&{keys}")
        _, run = zigzag(f"{valley.link}&{keys},c1:0.00001,c2:0.00002")
        assert meets_wolfe(points(run), 1e-5, 2e-5) and not meets_wolfe(points(usual), 1e-5, 2e-5), method
        freeze(valley, f"{keys},c1:0.00001,c2:0.00002", points(run), "budget", run["steps"][-1]["evals"])


for rows in (noise_and_batches, typed_rules, endings, other_settings, invariants):
    rows()
