package formula

import (
	"math"
	"sync"
)

// instruction applies an operator to two registers. Its result goes in a register of its own.
type instruction struct {
	op   opcode
	hasX bool
	a, b uint32
}

// tape is a straight run of instructions with three results. Its registers hold x, y, the
// constants, and then each instruction's result.
type tape struct {
	constants []float64
	code      []instruction
	outputs   [3]uint32
	work      float64
}

const firstConstant = 2

func (g *graph) record(outputs [3]ref) *tape {
	t := &tape{}
	uses := g.uses(outputs[:]...)
	register := make([]uint32, len(g.nodes))
	register[refY] = 1
	for r := range g.nodes {
		if n := &g.nodes[r]; uses[r] > 0 && n.op == opNumber {
			register[r] = uint32(t.size())
			t.constants = append(t.constants, n.number())
		}
	}
	for r := range g.nodes {
		if n := &g.nodes[r]; uses[r] > 0 && n.op > opLetter {
			register[r] = uint32(t.size())
			t.code = append(t.code, instruction{n.op, n.hasX, register[n.a], register[n.b]})
			t.work += 2 + operators[n.op].work
		}
	}
	for i, r := range outputs {
		t.outputs[i] = register[r]
	}
	return t
}

func (t *tape) firstResult() int { return firstConstant + len(t.constants) }

func (t *tape) size() int { return t.firstResult() + len(t.code) }

var scratch = sync.Pool{New: func() any { return new([]float64) }}

// borrow returns room for size numbers, to be put back in scratch.
func borrow(size int) *[]float64 {
	room := scratch.Get().(*[]float64)
	if len(*room) < size {
		*room = make([]float64, size)
	}
	return room
}

func (t *tape) at(x, y float64) (first, second, third float64) {
	// Clearing a few registers on the stack is quicker than borrowing them.
	const few = 32
	if t.size() <= few {
		var registers [few]float64
		return t.run(registers[:], x, y)
	}
	room := borrow(t.size())
	first, second, third = t.run(*room, x, y)
	scratch.Put(room)
	return first, second, third
}

// run spells out the cheapest operators, for which a call through the table would be most of the cost.
func (t *tape) run(r []float64, x, y float64) (first, second, third float64) {
	r[0], r[1] = x, y
	copy(r[firstConstant:], t.constants)
	results := r[t.firstResult():][:len(t.code)]
	for i, in := range t.code {
		a, b := r[in.a], r[in.b]
		switch in.op {
		case opAdd:
			results[i] = a + b
		case opSub:
			results[i] = a - b
		case opMul, opSquare:
			results[i] = a * b
		case opDiv:
			results[i] = a / b
		case opNeg:
			results[i] = -a
		case opChain:
			results[i] = Chain(a, b)
		case opSqrt:
			results[i] = math.Sqrt(a)
		default:
			results[i] = operators[in.op].value(a, b)
		}
	}
	return r[t.outputs[0]], r[t.outputs[1]], r[t.outputs[2]]
}

// row evaluates the first result at (xs[i], y). Each instruction runs over many points at a time,
// and those that do not depend on x run once.
func (t *tape) row(dst, xs []float64, y float64) {
	const lanes = 64
	size := t.size()
	room := borrow(size * (lanes + 1))
	defer scratch.Put(room)
	scalars, vectors := (*room)[:size], (*room)[size:]
	t.run(scalars, 0, y)
	for r := 1; r < size; r++ {
		if r < t.firstResult() || !t.code[r-t.firstResult()].hasX {
			for i := range lanes {
				vectors[r*lanes+i] = scalars[r]
			}
		}
	}
	for from := 0; from < len(xs); from += lanes {
		n := copy(vectors[:lanes], xs[from:])
		for i, in := range t.code {
			if in.hasX {
				sweep(in.op, vectors[(t.firstResult()+i)*lanes:][:n], vectors[in.a*lanes:], vectors[in.b*lanes:])
			}
		}
		copy(dst[from:], vectors[t.outputs[0]*lanes:][:n])
	}
}

func sweep(op opcode, dst, a, b []float64) {
	a, b = a[:len(dst)], b[:len(dst)]
	switch op {
	case opAdd:
		for i := range dst {
			dst[i] = a[i] + b[i]
		}
	case opSub:
		for i := range dst {
			dst[i] = a[i] - b[i]
		}
	case opMul, opSquare:
		for i := range dst {
			dst[i] = a[i] * b[i]
		}
	default:
		operator := &operators[op]
		for i := range dst {
			dst[i] = operator.value(a[i], b[i])
		}
	}
}
