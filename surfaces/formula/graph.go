package formula

import (
	"math"
	"sync"
)

// ref is a node's place in its graph. Arguments always come before what uses them.
type ref int32

// The nodes that every graph begins with.
const (
	refX ref = iota
	refY
	zero
	one
)

// shape is what makes a node the same as another.
type shape struct {
	op   opcode
	a, b ref    // b repeats a for an operator of one argument
	bits uint64 // a number's value, or a letter's place among the letters
}

type node struct {
	shape
	// hasX and hasY say which variables it depends on.
	hasX, hasY bool
	// degree is its degree as a polynomial in x and y, up to notPolynomial.
	degree int
	// ofSquares says that it is a sum of squares, and so never negative.
	ofSquares bool
}

const notPolynomial = 1 << 20

func (n *node) fixed() bool { return !n.hasX && !n.hasY }

func (n *node) number() float64 { return math.Float64frombits(n.bits) }

// graph holds expressions with every repeated part shared, which keeps derivatives in proportion
// to the formula.
type graph struct {
	nodes  []node
	known  map[shape]ref
	slopes [2]map[ref]ref
}

func newGraph() *graph {
	g := &graph{known: map[shape]ref{}, slopes: [2]map[ref]ref{{refX: one}, {refY: one}}}
	g.intern(node{shape: shape{op: opX}, hasX: true, degree: 1})
	g.intern(node{shape: shape{op: opY}, hasY: true, degree: 1})
	g.number(0)
	g.number(1)
	return g
}

func (g *graph) intern(n node) ref {
	r, ok := g.known[n.shape]
	if !ok {
		r = ref(len(g.nodes))
		g.nodes, g.known[n.shape] = append(g.nodes, n), r
	}
	return r
}

func (g *graph) number(x float64) ref {
	if x == 0 {
		x = 0 // −0 is zero too
	}
	return g.intern(node{shape: shape{op: opNumber, bits: math.Float64bits(x)}})
}

// scope says what the variables and letters of a term stand for.
type scope struct {
	x, y    ref
	letters map[string]ref
}

func (g *graph) build(t *term, s scope) ref {
	switch t.op {
	case opNumber:
		return g.number(t.value)
	case opX:
		return s.x
	case opY:
		return s.y
	case opLetter:
		return s.letters[t.name]
	}
	if t.op == opPow && t.args[0] == euler {
		t = apply(opExp, t.args[1])
	}
	result := g.build(t.args[0], s)
	if len(t.args) == 1 {
		return g.apply(t.op, result, result)
	}
	for _, arg := range t.args[1:] {
		result = g.apply(t.op, result, g.build(arg, s))
	}
	return result
}

// rules holds the formulas of the table of operators, parsed.
var rules = sync.OnceValue(func() map[string]*term {
	parsed := map[string]*term{}
	for _, op := range operators {
		for _, rule := range []string{op.means, op.dx, op.dy} {
			if rule != "" && parsed[rule] == nil {
				parsed[rule] = read(rule, false).root
			}
		}
	}
	return parsed
})

func (g *graph) apply(op opcode, a, b ref) ref {
	if means := operators[op].means; means != "" {
		return g.build(rules()[means], scope{x: a, y: b})
	}
	if simpler, ok := g.simplify(op, a, b); ok {
		return simpler
	}
	if (op == opAdd || op == opMul || op == opChain) && a > b {
		a, b = b, a
	}
	p, q := &g.nodes[a], &g.nodes[b]
	ofSquares := op == opSquare || op == opAdd && p.ofSquares && q.ofSquares
	return g.intern(node{shape{op: op, a: a, b: b}, p.hasX || q.hasX, p.hasY || q.hasY, degreeOf(op, p, q), ofSquares})
}

func degreeOf(op opcode, a, b *node) int {
	switch {
	case a.fixed() && b.fixed():
		return 0
	case op == opAdd, op == opSub, op == opNeg, op == opDiv && b.fixed():
		return max(a.degree, b.degree)
	case op == opMul, op == opSquare:
		return min(a.degree+b.degree, notPolynomial)
	}
	return notPolynomial
}

// simplify makes only those changes that keep every hole: 0·ln(x) is not 0.
func (g *graph) simplify(op opcode, a, b ref) (simpler ref, ok bool) {
	p, q := g.nodes[a], g.nodes[b]
	switch {
	case p.op == opNumber && q.op == opNumber:
		return g.number(operators[op].value(p.number(), q.number())), true
	case op == opAdd && a == zero, op == opMul && a == one:
		return b, true
	case (op == opAdd || op == opSub) && b == zero, (op == opMul || op == opDiv) && b == one:
		return a, true
	case op == opMul && (a == zero || b == zero) && max(p.degree, q.degree) < notPolynomial:
		return zero, true
	case op == opNeg && p.op == opNeg:
		return p.a, true
	// The square of a length is smooth at zero, though the length is not.
	case op == opSquare && p.op == functions["abs"]:
		return g.apply(opSquare, p.a, p.a), true
	case op == opSquare && p.op == opSqrt && g.nodes[p.a].ofSquares:
		return p.a, true
	case op == opMul && a == b:
		return g.apply(opSquare, a, a), true
	case op == opPow && q.op == opNumber:
		return g.simplePower(a, q.number())
	}
	return 0, false
}

// simplePower turns a small whole power into products, which are fast, and exact at zero.
func (g *graph) simplePower(base ref, n float64) (result ref, ok bool) {
	const most = 64
	switch {
	case n == 0.5:
		return g.apply(opSqrt, base, base), true
	case n != math.Trunc(n) || math.Abs(n) > most, n == 0 && g.nodes[base].degree == notPolynomial:
		return 0, false
	case n == 0:
		return one, true
	case n == 1:
		return base, true
	case n < 0:
		result, _ = g.simplePower(base, -n)
		return g.apply(opDiv, one, result), true
	case math.Mod(n, 2) == 1:
		result, _ = g.simplePower(base, n-1)
		return g.apply(opMul, result, base), true
	}
	result, _ = g.simplePower(base, n/2)
	return g.apply(opSquare, result, result), true
}
