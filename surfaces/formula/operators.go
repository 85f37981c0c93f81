package formula

import (
	"math"
	"strings"

	"zigzag/surfaces/interval"
)

type span = interval.Interval

// opcode is an operator's place in the table.
type opcode uint8

// The operators that the compiler knows by name. The rest of the table follows them.
const (
	opNumber opcode = iota
	opX
	opY
	opLetter
	opAdd
	opSub
	opMul
	opDiv
	opNeg
	opSquare
	opChain
	opSqrt
	opPow
	opExp
	opLogBase
	opRoot
	opOddRoot
)

// operator is all that is known of one operation. Its formulas call its arguments x and y, and
// its result f.
type operator struct {
	// names lists what it may be typed as, the usual name first.
	names string
	// tex typesets it: #1 and #2 stand for its arguments. Without them it is a function's name.
	tex string
	// means defines it by other operators; then only the names and the TeX are needed.
	means string

	of1     func(x float64) float64
	of2     func(x, y float64) float64
	bounds1 func(x span) span
	bounds2 func(x, y span) span
	// dx and dy are its partial derivatives.
	dx, dy string
	// breaks says that it may jump, or have no value, somewhere in its arguments; nil never does.
	breaks func(x, y span) bool
	// code writes it in Go.
	code string
	// work is its price in about nanoseconds, over that of an addition.
	work float64
	// folds says that it takes any number of arguments, two at a time.
	folds bool
}

var operators = []operator{
	opAdd: {of2: func(x, y float64) float64 { return x + y }, bounds2: interval.Add, dx: "1", dy: "1", code: "(#1 + #2)"},
	opSub: {of2: func(x, y float64) float64 { return x - y }, bounds2: interval.Sub, dx: "1", dy: "-1", code: "(#1 - #2)"},
	opMul: {of2: func(x, y float64) float64 { return x * y }, bounds2: interval.Mul, dx: "y", dy: "x", code: "(#1 * #2)"},
	opDiv: {tex: `\frac{#1}{#2}`, of2: func(x, y float64) float64 { return x / y }, bounds2: interval.Div,
		dx: "1/y", dy: "-(f/y)", breaks: func(_, y span) bool { return y.Contains(0) }, code: "(#1 / #2)", work: 2},
	opNeg:    {of1: func(x float64) float64 { return -x }, bounds1: interval.Neg, dx: "-1", code: "(-#1)"},
	opSquare: {of1: func(x float64) float64 { return x * x }, bounds1: interval.Sqr, dx: "2x", code: "(#1 * #1)"},
	opChain:  {of2: Chain, bounds2: interval.Mul, dx: "y", dy: "x", code: "formula.Chain(#1, #2)"},
	opSqrt: {names: "sqrt raiz raíz", tex: `\sqrt{#1}`, of1: math.Sqrt, bounds1: interval.Sqrt,
		dx: "0.5/f", breaks: reachesZero, code: "math.Sqrt(#1)", work: 4},
	opPow: {names: "pow power", of2: power, bounds2: interval.Pow,
		dx: "y x^(y-1)", dy: "f ln(x)", breaks: reachesZero, work: 60},
	opExp:     {names: "exp", tex: `\exp`, of1: math.Exp, bounds1: interval.Exp, dx: "f", code: "math.Exp(#1)", work: 10},
	opLogBase: {tex: `\log_{#2}\left(#1\right)`, means: "ln(x)/ln(y)"},
	opRoot:    {tex: `\sqrt[{#2}]{#1}`, means: "x^(1/y)"},
	opOddRoot: {tex: `\sqrt[{#2}]{#1}`, means: "sign(x) abs(x)^(1/y)"},

	{names: "ln log", tex: `\ln`, of1: math.Log, bounds1: interval.Log, dx: "1/x", breaks: reachesZero, work: 12},
	{names: "sin sen seno", tex: `\sin`, of1: math.Sin, bounds1: interval.Sin, dx: "cos(x)", code: "math.Sin(#1)", work: 15},
	{names: "cos coseno", tex: `\cos`, of1: math.Cos, bounds1: interval.Cos, dx: "-sin(x)", code: "math.Cos(#1)", work: 15},
	{names: "tan tg", tex: `\tan`, of1: math.Tan, bounds1: interval.Tan, dx: "1 + f^2",
		breaks: func(x, _ span) bool { return x.Reaches(math.Pi/2, math.Pi) }, work: 15},
	{names: "asin arcsin arcsen asen", tex: `\arcsin`, of1: math.Asin, bounds1: interval.Asin,
		dx: "1/sqrt(1-x^2)", breaks: reachesOne, work: 20},
	{names: "acos arccos", tex: `\arccos`, of1: math.Acos, bounds1: interval.Acos,
		dx: "-1/sqrt(1-x^2)", breaks: reachesOne, work: 20},
	{names: "atan arctan arctg", tex: `\arctan`, of1: math.Atan, bounds1: interval.Atan, dx: "1/(1+x^2)", work: 12},
	{names: "atan2 arctan2", tex: `\operatorname{atan2}`, of2: math.Atan2, bounds2: interval.Atan2,
		dx: "y/(x^2+y^2)", dy: "-x/(x^2+y^2)", breaks: func(x, y span) bool { return x.Contains(0) && y.Lo <= 0 }, work: 20},
	{names: "sinh senh", tex: `\sinh`, of1: math.Sinh, bounds1: interval.Sinh, dx: "cosh(x)", work: 15},
	{names: "cosh", tex: `\cosh`, of1: math.Cosh, bounds1: interval.Cosh, dx: "sinh(x)", work: 15},
	// 1 − f² would round to zero on the flat of tanh, where the slope is small but real.
	{names: "tanh tgh", tex: `\tanh`, of1: math.Tanh, bounds1: interval.Tanh, dx: "sech(x)^2", code: "math.Tanh(#1)", work: 15},
	{names: "sech", tex: `\operatorname{sech}`, of1: Sech, bounds1: sechBounds, dx: "-f tanh(x)", code: "formula.Sech(#1)", work: 18},
	{names: "asinh arcsinh arsinh arcsenh argsenh", tex: `\operatorname{arsinh}`, of1: math.Asinh, bounds1: interval.Asinh,
		dx: "1/sqrt(x^2+1)", work: 30},
	{names: "acosh arccosh arcosh argcosh", tex: `\operatorname{arcosh}`, of1: math.Acosh, bounds1: interval.Acosh,
		dx: "1/sqrt(x^2-1)", breaks: func(x, _ span) bool { return x.Lo <= 1 }, work: 30},
	{names: "atanh arctanh artanh argtanh", tex: `\operatorname{artanh}`, of1: math.Atanh, bounds1: interval.Atanh,
		dx: "1/(1-x^2)", breaks: reachesOne, work: 30},
	{names: "erf", tex: `\operatorname{erf}`, of1: math.Erf, bounds1: interval.Erf, dx: "2exp(-x^2)/sqrt(pi)", work: 25},
	{names: "cbrt", tex: `\sqrt[3]{#1}`, of1: math.Cbrt, bounds1: interval.Cbrt, dx: "1/(3f^2)", work: 15},

	// At a kink, the slope is the mean of those on its two sides.
	{names: "abs fabs", tex: `\left|#1\right|`, of1: math.Abs, bounds1: interval.Abs, dx: "sign(x)", code: "math.Abs(#1)", work: 2},
	{names: "min minimum fmin mín", tex: `\min`, of2: math.Min, bounds2: interval.Min,
		dx: "step(y-x)", dy: "step(x-y)", folds: true, work: 3},
	{names: "max maximum fmax máx", tex: `\max`, of2: math.Max, bounds2: interval.Max,
		dx: "step(x-y)", dy: "step(y-x)", folds: true, work: 3},
	{names: "sign sgn signo", tex: `\operatorname{sgn}`, of1: Sign, bounds1: stairs(Sign), dx: "0",
		breaks: jumps(Sign), code: "formula.Sign(#1)", work: 2},
	{names: "floor", tex: `\left\lfloor #1\right\rfloor`, of1: math.Floor, bounds1: stairs(math.Floor), dx: "0",
		breaks: jumps(math.Floor), work: 2},
	{names: "round", tex: `\operatorname{round}`, of1: math.Round, bounds1: stairs(math.Round), dx: "0",
		breaks: jumps(math.Round), work: 3},

	{names: "ceil ceiling", tex: `\left\lceil #1\right\rceil`, means: "-floor(-x)"},
	{names: "mod", tex: `\operatorname{mod}`, means: "x - y floor(x/y)"},
	{names: "step heaviside", tex: `\operatorname{step}`, means: "(1 + sign(x))/2"},
	{names: "log10", tex: `\log_{10}`, means: "ln(x)/ln(10)"},
	{names: "log2", tex: `\log_{2}`, means: "ln(x)/ln(2)"},
	{names: "log1p", tex: `\operatorname{log1p}`, means: "ln(1+x)"},
	{names: "sec", tex: `\sec`, means: "1/cos(x)"},
	{names: "csc cosec", tex: `\csc`, means: "1/sin(x)"},
	{names: "cot cotg ctg cotan", tex: `\cot`, means: "cos(x)/sin(x)"},
	{names: "coth", tex: `\coth`, means: "1/tanh(x)"},
	{names: "csch", tex: `\operatorname{csch}`, means: "1/sinh(x)"},
	{names: "square", tex: `\operatorname{square}`, means: "x^2"},
	{names: "hypot", tex: `\operatorname{hypot}`, means: "sqrt(x^2+y^2)"},
	{names: "relu", tex: `\operatorname{relu}`, means: "max(x, 0)"},
	{names: "sigmoid logistic expit", tex: `\operatorname{sigmoid}`, means: "1/(1+exp(-x))"},
	{names: "softplus", tex: `\operatorname{softplus}`, means: "ln(1+exp(x))"},
}

// functions finds an operator by any of its names.
var functions = func() map[string]opcode {
	byName := map[string]opcode{}
	for code, op := range operators {
		for name := range strings.FieldsSeq(op.names) {
			byName[name] = opcode(code)
		}
	}
	return byName
}()

func (c opcode) binary() bool {
	return operators[c].of2 != nil || strings.Contains(operators[c].means, "y")
}

func (op *operator) value(x, y float64) float64 {
	if op.of1 != nil {
		return op.of1(x)
	}
	return op.of2(x, y)
}

func (op *operator) bounds(x, y span) span {
	if op.bounds1 != nil {
		return op.bounds1(x)
	}
	return op.bounds2(x, y)
}

// Chain multiplies two factors of the chain rule. A zero wins over an infinite slope, so that the
// tip of a cone, or the side of a max that is not in use, has slope 0.
func Chain(x, y float64) float64 {
	if x == 0 || y == 0 {
		return 0
	}
	return x * y
}

// Sign is −1, 0 or 1, and NaN for NaN.
func Sign(x float64) float64 {
	switch {
	case x > 0:
		return 1
	case x < 0:
		return -1
	}
	return x
}

// Sech is 1/cosh x.
func Sech(x float64) float64 { return 1 / math.Cosh(x) }

func sechBounds(x span) span { return interval.Div(interval.Point(1), interval.Cosh(x)) }

// power differs from math.Pow in that a hole stays a hole: 1 to no value has no value.
func power(x, y float64) float64 {
	if math.IsNaN(x) || math.IsNaN(y) {
		return math.NaN()
	}
	return math.Pow(x, y)
}

func reachesZero(x, _ span) bool { return x.Lo <= 0 }

func reachesOne(x, _ span) bool { return x.Lo <= -1 || x.Hi >= 1 }

// stairs bounds a function that only ever steps up, and is computed exactly.
func stairs(f func(float64) float64) func(span) span {
	return func(x span) span { return span{Lo: f(x.Lo), Hi: f(x.Hi)} }
}

func jumps(f func(float64) float64) func(x, y span) bool {
	return func(x, _ span) bool { return f(x.Lo) != f(x.Hi) }
}
