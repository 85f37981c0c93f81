package formula

import (
	"math"
	"regexp"
	"strings"
	"sync"

	"zigzag/surfaces/interval"
)

type span = interval.Interval

// opcode is an operator's place in the table.
type opcode uint8

// The operators that the compiler knows by name. The rest of the table follows them.
const (
	// The leaves of a graph.
	opNumber opcode = iota
	opX
	opY
	opInput
	opName

	// opNextPower is only in a rule's code: aᵏ, as the result of the step before times a.
	opNextPower

	// These are only in syntax trees, and have no row.
	opCompare
	opOtherwise
	opIndex
	opElement
	opSeriesSum
	opSeriesProduct
	opSeriesList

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
	opLog
	opAtan
	opAtan2
	opCbrt
	opAbs
	opFloor
	opCeil
	opMod
	opRoundTo
	opStepOr
	opLess
	opAtMost
	opEqual
	opGreater
	opAtLeast
	opUnequal
	opAnd
	opOr
	opNot
	opIf
	opPiecewise
	opList
	opMatrix
	opRange
	opTranspose
	opDot
	opSolve
	opInverse
	opNorm
	opNormOfOrder
	opMaxNorm
	opTotal
	opProduct
	opLeast
	opGreatest
	opCost
	opGradient
	opHessian
	opSearch
	opUniform
	opNormal
)

// forms defines an operator for arguments of given shapes. A key has one letter for each
// argument: n for a number, v for a vector, r for a row, m for a matrix.
type forms map[string]string

// operator is all that is known of one operation. Its definitions call its arguments x, y and z,
// their elements x1 or x12, and its result f.
type operator struct {
	// names lists what it may be typed as, the usual name first.
	names string
	// needsBrackets says that its name counts only as a whole word before a bracket.
	needsBrackets bool
	// only keeps it to one use of the language.
	only use
	// tex typesets it: #1 and #2 stand for its arguments. Without them it is a function's name,
	// by default the usual one.
	tex string
	// means defines it by other operators. Like of1 and of2, it applies element by element.
	means string
	forms forms

	// arguments gives the least and the most that it takes, where its definition does not show that.
	arguments [2]int
	// folds says that it takes any number of arguments, two at a time.
	folds bool
	// withOne and withTwo are the operators that its name stands for with so many arguments.
	withOne, withTwo opcode
	// sized says that its argument is a size, which can only be 2.
	sized bool

	of1     func(x float64) float64
	of2     func(x, y float64) float64
	bounds1 func(x span) span
	bounds2 func(x, y span) span
	// dx and dy are its partial derivatives; none means zero.
	dx, dy string
	// breaks says that it may jump, or have no value, somewhere in its arguments; nil never does.
	breaks func(x, y span) bool
	// code writes it in Go.
	code string
	// work is its price in about nanoseconds, over that of an addition.
	work float64
}

// many is more arguments than a formula has room for.
const many = MaxLength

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

var argumentName = regexp.MustCompile(`\b[xyz]\b`)

// leastArguments is how many arguments the operator takes; if that varies, the least.
func (c opcode) leastArguments() int { return argumentCounts()[c] }

var argumentCounts = sync.OnceValue(func() []int {
	counts := make([]int, len(operators))
	for c, op := range operators {
		counts[c] = 1
		for key := range op.forms {
			counts[c] = len(key)
		}
		for _, name := range argumentName.FindAllString(op.means, -1) {
			counts[c] = max(counts[c], int(name[0]-'x')+1)
		}
		if op.of2 != nil {
			counts[c] = 2
		} else if op.arguments[1] > 0 {
			counts[c] = op.arguments[0]
		}
	}
	return counts
})

func (c opcode) mostArguments() int {
	if operators[c].folds {
		return many
	}
	return max(operators[c].arguments[1], c.leastArguments())
}

func (op *operator) elementwise() bool { return op.of1 != nil || op.of2 != nil || op.means != "" }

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

var definitions sync.Map

// definition parses a formula of the table, once.
func definition(text string) *term {
	t, ok := definitions.Load(text)
	if !ok {
		t, _ = definitions.LoadOrStore(text, newParser(source(text), notation{use: asDefinition, words: true, arrays: true, conditions: true}).whole())
	}
	return t.(*term)
}

// choose is the value of opIf.
func choose(test, yes, no float64) float64 {
	switch {
	case test == 0:
		return no
	case math.IsNaN(test):
		return test
	}
	return yes
}

func test(holds func(x, y float64) bool) func(x, y float64) float64 {
	return func(x, y float64) float64 {
		switch {
		case math.IsNaN(x) || math.IsNaN(y):
			return math.NaN()
		case holds(x, y):
			return 1
		}
		return 0
	}
}

func overlap(x, y span) bool { return !interval.Meet(x, y).IsEmpty() }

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
