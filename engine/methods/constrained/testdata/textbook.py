"""Writes textbook.json: each problem's least cost, from SciPy's SLSQP and COBYLA run from many starts.

HS are from W. Hock and K. Schittkowski (1981), Test Examples for Nonlinear Programming Codes, and
G from J. J. Liang et al. (2006), Problem Definitions for the CEC 2006 Special Session.
"""

import json
import re
import warnings

import numpy as np
from scipy.optimize import minimize

ROSENBROCK = "100*(y-x^2)^2+(1-x)^2"
BOX = [-5, 5, -5, 5]
# name, cost, constraints, start, domain, and whether the set is convex and has an inside
PROBLEMS = [
    ("HS1", ROSENBROCK, ["y>=-1.5"], [-2, 1], BOX, True),
    ("HS2", ROSENBROCK, ["y>=1.5"], [-2, 1], BOX, True),
    ("HS3", "y+0.00001*(y-x)^2", ["y>=0"], [10, 1], [-12, 12, -12, 12], True),
    ("HS4", "(x+1)^3/3+y", ["x>=1", "y>=0"], [1.125, 0.125], BOX, True),
    ("HS5", "sin(x+y)+(x-y)^2-1.5*x+2.5*y+1", ["x>=-1.5", "x<=4", "y>=-3", "y<=3"], [0, 0], BOX, True),
    ("HS6", "(1-x)^2", ["10*(y-x^2)=0"], [-1.2, 1], BOX, False),
    ("HS7", "log(1+x^2)-y", ["(1+x^2)^2+y^2=4"], [2, 2], BOX, False),
    ("HS8", "0*x-1", ["x^2+y^2=25", "x*y=9"], [2, 1], [-6, 6, -6, 6], False),
    ("HS9", "sin(pi*x/12)*cos(pi*y/16)", ["4*x-3*y=0"], [0, 0], [-10, 10, -10, 10], False),
    ("HS10", "x-y", ["-3*x^2+2*x*y-y^2+1>=0"], [-10, 10], [-12, 12, -12, 12], True),
    ("HS11", "(x-5)^2+y^2-25", ["y>=x^2"], [4.9, 0.1], BOX, True),
    ("HS12", "0.5*x^2+y^2-x*y-7*x-7*y", ["4*x^2+y^2<=25"], [0, 0], [-6, 6, -6, 6], True),
    ("HS14", "(x-2)^2+(y-1)^2", ["x^2/4+y^2<=1", "x-2*y+1=0"], [2, 2], BOX, False),
    ("HS15", ROSENBROCK, ["x*y>=1", "x+y^2>=0", "x<=0.5"], [-2, 1], BOX, False),
    ("HS16", ROSENBROCK, ["x+y^2>=0", "x^2+y>=0", "x>=-0.5", "x<=0.5", "y<=1"], [-2, 1], BOX, False),
    ("HS17", ROSENBROCK, ["y^2>=x", "x^2>=y", "x>=-0.5", "x<=0.5", "y<=1"], [-2, 1], BOX, False),
    ("HS18", "0.01*x^2+y^2", ["x*y>=25", "x^2+y^2>=25", "x>=2", "x<=50", "y>=0", "y<=50"], [2, 2], [0, 52, -1, 51], True),
    ("HS19", "(x-10)^3+(y-20)^3", ["(x-5)^2+(y-5)^2>=100", "(y-5)^2+(x-6)^2<=82.81", "x>=13", "y>=0"], [20.1, 5.84], [10, 22, -1, 11], False),
    ("HS20", ROSENBROCK, ["x+y^2>=0", "x^2+y>=0", "x^2+y^2>=1", "x>=-0.5", "x<=0.5"], [-2, 1], BOX, False),
    ("HS21", "0.01*x^2+y^2-100", ["10*x-y>=10", "x>=2", "x<=50", "y>=-50", "y<=50"], [-1, -1], [-55, 55, -55, 55], True),
    ("HS22", "(x-2)^2+(y-1)^2", ["x+y<=2", "y>=x^2"], [2, 2], BOX, True),
    ("HS23", "x^2+y^2", ["x+y>=1", "x^2+y^2>=1", "9*x^2+y^2>=9", "x^2>=y", "y^2>=x"], [3, 1], BOX, False),
    ("HS24", "((x-3)^2-9)*y^3/(27*sqrt(3))", ["x/sqrt(3)>=y", "x+sqrt(3)*y>=0", "x+sqrt(3)*y<=6", "x>=0", "y>=0"], [1, 0.5], [-1, 7, -3, 5], True),
    ("Rosenbrock in a box", ROSENBROCK, ["x>=-2", "x<=2", "y>=-2", "y<=2"], [-1.2, 1], BOX, True),
    ("Rosenbrock in a wedge", ROSENBROCK, ["x/3+y+0.1>=0", "-x/3+y+0.1>=0"], [-1.2, 1], BOX, True),
    ("Rosenbrock in a disc", ROSENBROCK, ["x^2+y^2<=2"], [-1, 0.5], BOX, True),
    ("Rosenbrock in a small disc", ROSENBROCK, ["x^2+y^2<=1"], [0, 0], BOX, True),
    ("Rosenbrock outside a disc", ROSENBROCK, ["x^2+y^2>=0.25"], [1.2, 1], BOX, False),
    ("Beale in a box", "(1.5-x+x*y)^2+(2.25-x+x*y^2)^2+(2.625-x+x*y^3)^2", ["x>=0", "x<=4", "y>=0", "y<=1"], [1, 0.8], BOX, True),
    ("a cubic valley", "100*(y-x^3)^2+(1-x)^2", ["x+y<=3"], [-1.2, -1], BOX, True),
    ("a long bowl", "x^2+10000*(y-x)^2", ["x+2*y>=-1"], [3, 2], BOX, True),
    ("Bazaraa's quartic", "(x-2)^4+(x-2*y)^2", ["x^2<=y"], [0, 1], BOX, True),
    ("a parabola's vertex", "y", ["y>=x^2", "x>=0"], [1, 2], BOX, True),
    ("a double exponential", "-x", ["y>=exp(exp(x))", "y<=10", "x>=0"], [0.1, 3.3], [-0.5, 1.2, -1, 11], True),
    ("a quadratic programme", "2*x^2+y^2-48*x-40*y", ["x+3*y<=18", "x+y<=8", "x>=0", "x<=6", "y>=0", "y<=6"], [0.1, 0.1], [-1, 7, -1, 7], True),
    ("a lens", "(x-2)^2+(y-1)^2", ["y>=x^2", "x>=y^2"], [0.5, 0.5], BOX, True),
    ("a quarter ring", "-x*y", ["x^2+y^2<=1", "x>=0", "y>=0"], [0.8, 0.05], BOX, True),
    ("a portfolio", "0.04*x^2+0.012*x*y+0.09*y^2", ["x+y=1", "0.05*x+0.11*y>=0.08"], [0.2, 0.8], BOX, False),
    ("a truss", "100*(2*sqrt(2)*x+y)", ["(sqrt(2)*x+y)/(sqrt(2)*x^2+2*x*y)<=1", "x>=0.05", "y>=0.05", "x<=1", "y<=1"], [0.9, 0.9], [0.01, 1.1, 0.01, 1.1], True),
    ("an order quantity", "50000/x+0.2*x+3000/y+40*y", ["x+20*y<=500", "x>=1", "y>=1"], [100, 3], [0.5, 600, 0.5, 30], True),
    ("G8", "-sin(2*pi*x)^3*sin(2*pi*y)/(x^3*(x+y))", ["x^2-y+1<=0", "1-x+(y-4)^2<=0"], [1.3, 4.2], [0.5, 3, 2.5, 5], True),
    ("G11", "x^2+(y-1)^2", ["y=x^2"], [0.3, -0.5], [-1, 1, -1, 1], False),
    ("G24", "-x-y", ["y<=2*x^4-8*x^3+8*x^2+2", "y<=4*x^4-32*x^3+88*x^2-96*x+36", "x>=0", "x<=3", "y>=0", "y<=4"], [2.2, 1], [-1, 4, -0.5, 4.5], False),
    ("LP, production", "-3*x-5*y", ["x<=4", "2*y<=12", "3*x+2*y<=18", "x>=0", "y>=0"], [1, 1], [-1, 8, -1, 8], True),
    ("LP, diet", "2*x+3*y", ["x+2*y>=4", "3*x+y>=6", "x>=0", "y>=0"], [4, 4], [-1, 8, -1, 8], True),
    ("LP, three edges meet", "-x-y", ["x<=1", "y<=1", "x+y<=2", "x>=-1", "y>=-1"], [0, -0.5], BOX, True),
    ("LP, a level edge", "-x-y", ["x+y<=1", "x>=0", "y>=0"], [0.1, 0.3], BOX, True),
    ("LP, an almost level edge", "-x-1.001*y", ["x+y<=1", "x>=0", "y>=0"], [0.6, 0.1], BOX, True),
    ("LP, Klee and Minty", "-10*x-y", ["x<=1", "20*x+y<=100", "x>=0", "y>=0"], [0.5, 10], [-0.5, 1.5, -10, 110], True),
    ("repeated constraints", "x^2+y^2", ["x+y>=1", "2*x+2*y>=2", "x+y>=0"], [3, 0.5], BOX, True),
    ("a repeated equality", "x^2+2*y^2", ["x+y=1", "3*x+3*y=3"], [3, 2], BOX, False),
    ("two lines", "x^2+y^2", ["x+y=2", "x-y=1"], [-3, 2], BOX, False),
    ("a line from two inequalities", "x^2+2*y^2", ["x+y>=1", "x+y<=1"], [3, 2], BOX, False),
    ("a circle and a line", "x+2*y", ["x^2+y^2=4", "y=x"], [-1, -3], BOX, False),
    ("a zero multiplier", "x^2+y^2", ["x>=0", "y>=1"], [2, 3], BOX, True),
    ("a free minimum on the boundary", "(x-1)^2+y^2", ["x^2+y^2<=1"], [-0.5, 0.5], BOX, True),
    ("a circle, from its centre", "x+y", ["x^2+y^2=2"], [0, 0], BOX, False),
    ("outside a disc", "(x-0.3)^2+2*y^2", ["x^2+y^2>=4"], [3, 2], BOX, False),
    ("a hyperbola", "x^2+y^2", ["x*y>=1"], [3, 1], BOX, False),
    ("the largest rectangle", "-x*y", ["x+y<=4", "x>=0", "y>=0"], [0.5, 1], BOX, True),
    ("a fence", "-x*y", ["2*x+y=4"], [0.5, 1], BOX, False),
    ("Rayleigh quotient", "2*x^2+2*x*y+3*y^2", ["x^2+y^2=1"], [1, 1], BOX, False),
    ("concave cost", "-(x-0.2)^2-2*(y-0.1)^2", ["x^2+y^2<=1"], [0.1, -0.3], BOX, True),
    ("entropy", "x*log(x)+y*log(y)", ["x+2*y=1"], [0.5, 0.1], [0.001, 1, 0.001, 1], False),
    ("Cobb and Douglas", "-x^0.3*y^0.7", ["2*x+3*y<=12", "x>=0.01", "y>=0.01"], [1, 1], [0, 7, 0, 7], True),
    ("a can", "2*pi*x^2+2*pi*x*y", ["pi*x^2*y>=330", "x>=1"], [6, 10], [0, 15, 0, 15], True),
    ("a logarithm", "x+y", ["log(x)+log(y)>=0"], [3, 2], BOX, True),
    ("a diamond", "(x-2)^2+(y-0.5)^2", ["abs(x)+abs(y)<=1"], [-0.3, 0.2], BOX, True),
    ("a square", "(x-2)^2+(y-3)^2", ["max(abs(x),abs(y))<=1"], [-0.3, 0.2], BOX, True),
    ("a norm", "x+2*y", ["sqrt(x^2+y^2)<=2"], [0.5, 0.2], BOX, True),
    ("a small disc", "x+2*y", ["(x-1)^2+(y-2)^2<=0.0004"], [1.01, 2], BOX, True),
    ("a flat minimum on an edge", "x^4+y", ["y>=0"], [2, 1], BOX, True),
    ("constraints in other units", "(x-2)^2+(y-1)^2", ["0.0001*(x^2-y)<=0", "10000*(x+y)<=20000"], [-0.5, 1.5], BOX, True),
    ("a large cost", "1000000*((x-2)^2+(y-1)^2)+1000000000", ["x^2+y^2<=1"], [0, 0.5], BOX, True),
    ("a small cost", "0.000001*((x-2)^2+(y-1)^2)", ["x^2+y^2<=1"], [0, 0.5], BOX, True),
    ("axes in other units", "(x/1000-2)^2+(1000*y-1)^2", ["(x/1000)^2+(1000*y)^2<=1"], [0, 0.0005], [-5000, 5000, -0.005, 0.005], True),
]


def function(text):
    names = {name: getattr(np, name) for name in ["sin", "cos", "log", "sqrt", "exp", "pi"]}
    code = compile(text.replace("^", "**"), text, "eval")
    return lambda w: eval(code, names | {"x": w[0], "y": w[1]})


def least_cost(cost, constraints, start, domain):
    low, size = np.array(domain[::2]), np.array(domain[1::2]) - np.array(domain[::2])
    f, conditions = function(cost), []
    for text in constraints:
        left, sign, right = re.split(r"([<>]?=)", text)
        c = function(f"({right})-({left})" if sign == "<=" else f"({left})-({right})")
        unit = abs(c(low + 0.7 * size) - c(low + size * [0.9, 0.63])) or 1
        conditions.append({"type": "eq" if sign == "=" else "ineq", "fun": lambda u, c=c, unit=unit: c(low + u * size) / unit})
    middle = f(low + 0.6 * size)
    unit = abs(f(low + size * [0.7, 0.55]) - middle) or 1
    found = []
    for i, first in enumerate([(start - low) / size] * 2 + list(np.random.default_rng(1).random((24, 2)))):
        method, options = ("SLSQP", {"ftol": 1e-16, "maxiter": 150}) if i else ("COBYLA", {"tol": 1e-12, "rhobeg": 0.05, "catol": 1e-12})
        u = minimize(lambda u: (f(low + u * size) - middle) / unit, first, method=method, jac="3-point" if i else None,
                     bounds=[(0, 1)] * 2, constraints=conditions, options=options).x
        if all(c["fun"](u) > -1e-10 and (c["type"] == "ineq" or c["fun"](u) < 1e-10) for c in conditions):
            found.append(f(low + u * size))
    return float(f"{np.nanmin(found):.12g}")


warnings.simplefilter("ignore")
rows = [
    json.dumps({"name": name, "f": cost, "st": constraints, "start": start, "domain": domain, "convex": convex, "least": least_cost(cost, constraints, start, domain)})
    for name, cost, constraints, start, domain, convex in PROBLEMS
]
with open("textbook.json", "w") as file:
    file.write("[\n" + ",\n".join(rows) + "\n]\n")
