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

// identity is what makes a node the same as another.
type identity struct {
	op   opcode
	a, b ref    // b repeats a for an operator of one argument
	test ref    // of opIf, which gives a if the test holds, and otherwise b
	bits uint64 // a number's value, or which name it is
}

// dependence is a set of the things that may vary.
type dependence uint8

const (
	onX dependence = 1 << iota
	onY
	onInput // a model's input, or anything in a rule that changes from step to step
)

type node struct {
	identity
	depends dependence
	// degree is its degree as a polynomial in x and y, up to notPolynomial.
	degree int
	// ofSquares says that it is a sum of squares, and so never negative.
	ofSquares bool
}

const notPolynomial = 1 << 20

func (n *node) fixed() bool { return n.depends == 0 }

func (n *node) hasX() bool { return n.depends&onX != 0 }

// coefficient reports whether n is free of x and y.
func (n *node) coefficient() bool { return n.depends&(onX|onY) == 0 }

func (n *node) isLeaf() bool { return n.op <= opName }

func (n *node) number() float64 { return math.Float64frombits(n.bits) }

// graph holds expressions with every repeated part shared, which keeps derivatives in proportion
// to the formula.
type graph struct {
	nodes  []node
	known  map[identity]ref
	slopes [2]map[ref]ref
	// mutex guards the graph once programs share it, since they add Hessians when first asked.
	mutex sync.Mutex
}

func newGraph() *graph {
	g := &graph{known: map[identity]ref{}, slopes: [2]map[ref]ref{{refX: one}, {refY: one}}}
	g.intern(node{identity: identity{op: opX}, depends: onX, degree: 1})
	g.intern(node{identity: identity{op: opY}, depends: onY, degree: 1})
	g.number(0)
	g.number(1)
	return g
}

func (g *graph) intern(n node) ref {
	r, ok := g.known[n.identity]
	if !ok {
		r = ref(len(g.nodes))
		g.nodes, g.known[n.identity] = append(g.nodes, n), r
	}
	return r
}

func (g *graph) number(x float64) ref {
	if x == 0 {
		x = 0 // −0 is zero too
	}
	return g.intern(node{identity: identity{op: opNumber, bits: math.Float64bits(x)}})
}

// unknown makes the leaf for the ith name whose value is given later.
func (g *graph) unknown(i int) ref {
	return g.intern(node{identity: identity{op: opName, bits: uint64(i)}})
}

// choose makes the node that gives yes where the test holds, and no elsewhere.
func (g *graph) choose(test, yes, no ref) ref {
	t, p, q := g.nodes[test], g.nodes[yes], g.nodes[no]
	switch {
	case test == zero:
		return no
	case t.op == opNumber && math.IsNaN(t.number()):
		return test
	case t.op == opNumber:
		return yes
	}
	n := node{identity: identity{op: opIf, a: yes, b: no, test: test}, depends: t.depends | p.depends | q.depends, degree: notPolynomial}
	if t.coefficient() {
		n.degree = max(p.degree, q.degree)
	}
	return g.intern(n)
}

// apply makes the node for an operator that has a function of its own.
func (g *graph) apply(op opcode, a, b ref) ref {
	if simpler, ok := g.simplify(op, a, b); ok {
		return simpler
	}
	if (op == opAdd || op == opMul || op == opChain) && a > b {
		a, b = b, a
	}
	p, q := &g.nodes[a], &g.nodes[b]
	ofSquares := op == opSquare || op == opAdd && p.ofSquares && q.ofSquares
	return g.intern(node{identity{op: op, a: a, b: b}, p.depends | q.depends, degreeOf(op, p, q), ofSquares})
}

func degreeOf(op opcode, a, b *node) int {
	switch {
	case a.coefficient() && b.coefficient():
		return 0
	case op == opAdd, op == opSub, op == opNeg, op == opDiv && b.coefficient():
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
	case op == opChain && (p.fixed() || q.fixed()):
		return g.apply(opMul, a, b), true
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
	case op == opSquare && p.op == opAbs:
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
