package formula

import (
	"math"
	"sync"
)

// instruction applies an operator to two registers. Its result goes in a register of its own.
type instruction struct {
	op         opcode
	depends    dependence
	a, b, test uint32
}

// tape is a straight run of instructions with three results. Its registers hold x, y, the
// constants, and then each instruction's result. A model's input takes the place of a constant.
type tape struct {
	constants []float64
	code      []instruction
	outputs   [3]uint32
	// input is the register of a model's input, or 0.
	input uint32
	work  float64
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
		} else if n.op == opInput {
			t.input = uint32(t.size())
			register[r], t.constants = t.input, append(t.constants, 0)
		}
	}
	for r := range g.nodes {
		if n := &g.nodes[r]; uses[r] > 0 && !n.isLeaf() {
			register[r] = uint32(t.size())
			t.code = append(t.code, instruction{n.op, n.depends, register[n.a], register[n.b], register[n.test]})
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

// borrow returns space for size numbers, to be put back in scratch.
func borrow(size int) *[]float64 {
	buffer := scratch.Get().(*[]float64)
	if len(*buffer) < size {
		*buffer = make([]float64, size)
	}
	return buffer
}

func (t *tape) at(x, y, input float64) (first, second, third float64) {
	// Clearing a few registers on the stack is quicker than borrowing them.
	const few, some = 32, 64
	switch size := t.size(); {
	case size <= few:
		var registers [few]float64
		return t.run(registers[:], x, y, input)
	case size <= some:
		var registers [some]float64
		return t.run(registers[:], x, y, input)
	}
	buffer := borrow(t.size())
	first, second, third = t.run(*buffer, x, y, input)
	scratch.Put(buffer)
	return first, second, third
}

func (t *tape) run(r []float64, x, y, input float64) (first, second, third float64) {
	for i, c := range t.constants { // they are too few for copy to be quicker
		r[firstConstant+i] = c
	}
	r[t.input] = input
	r[0], r[1] = x, y
	code, results := t.code, r[t.firstResult():][:len(t.code)]
	for i := 0; i < len(code); i++ {
		// The cheapest operators have a loop with no call in it, which keeps its variables in the
		// processor's registers.
	cheap:
		for ; i < len(code); i++ {
			in := &code[i]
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
				break cheap
			}
		}
		if i < len(code) {
			results[i] = code[i].value(r)
		}
	}
	return r[t.outputs[0]], r[t.outputs[1]], r[t.outputs[2]]
}

func (in *instruction) value(r []float64) float64 {
	switch op := &operators[in.op]; {
	case op.of1 != nil:
		return op.of1(r[in.a])
	case op.of2 != nil:
		return op.of2(r[in.a], r[in.b])
	}
	return choose(r[in.test], r[in.a], r[in.b])
}

// lanes is how many values an instruction runs over at a time.
const lanes = 64

// MaxPiece is the most results of one kind that a Take gets.
const MaxPiece = lanes

// Take receives three results for each of the inputs from some index on. The pieces come in order,
// and each is valid only during its call.
type Take func(from int, first, second, third []float64)

// along evaluates the tape while x, or the input, takes each of the values. Each instruction runs over
// many values at a time, and those that do not depend on them run once.
func (t *tape) along(varying dependence, values []float64, x, y float64, take Take) {
	size, first := t.size(), t.firstResult()
	buffer := borrow(size * (lanes + 1))
	scalars, vectors := (*buffer)[:size], (*buffer)[size:]
	register := func(r uint32) []float64 { return vectors[r*lanes:][:lanes] }
	n, varied := min(lanes, len(values)), uint32(0)
	if varying == onInput {
		varied = t.input
	}
	scalars[0], scalars[1] = x, y
	copy(scalars[firstConstant:], t.constants)
	for r, value := range scalars[:first] {
		setAll(register(uint32(r))[:n], value)
	}
	for i := range t.code {
		if in := &t.code[i]; in.depends&varying == 0 {
			scalars[first+i] = in.value(scalars)
			setAll(register(uint32(first + i))[:n], scalars[first+i])
		}
	}
	for from := 0; from < len(values); from += lanes {
		n := copy(register(varied), values[from:])
		for i := range t.code {
			if in := &t.code[i]; in.depends&varying != 0 {
				sweep(in.op, register(uint32(first + i))[:n], register(in.a), register(in.b), register(in.test))
			}
		}
		take(from, register(t.outputs[0])[:n], register(t.outputs[1])[:n], register(t.outputs[2])[:n])
	}
	scratch.Put(buffer)
}

// across is along the input, at each of the xs in turn. What does not depend on x is computed once
// for them all. It hands over the first result for xs[i] and the inputs from some index on.
func (t *tape) across(inputs, xs []float64, y float64, take func(i, from int, results []float64)) {
	buffer := borrow(t.size() * lanes)
	defer scratch.Put(buffer)
	register := func(r uint32) []float64 { return (*buffer)[r*lanes:][:lanes] }
	run := func(n int, ofX bool) {
		for i, in := range t.code {
			switch result := register(uint32(t.firstResult() + i))[:n]; {
			case (in.depends&onX != 0) != ofX:
			case in.depends&onInput != 0:
				sweep(in.op, result, register(in.a), register(in.b), register(in.test))
			default:
				sweep(in.op, result[:1], register(in.a), register(in.b), register(in.test))
				setAll(result, result[0])
			}
		}
	}
	setAll(register(1), y)
	for i, c := range t.constants {
		setAll(register(uint32(firstConstant+i)), c)
	}
	for from := 0; from < len(inputs); from += lanes {
		n := copy(register(t.input), inputs[from:])
		run(n, false)
		for i, x := range xs {
			setAll(register(0), x)
			run(n, true)
			take(i, from, register(t.outputs[0])[:n])
		}
	}
}

func sweep(op opcode, dst, a, b, test []float64) {
	dst, a, b = dst[:len(dst):len(dst)], a[:len(dst):len(dst)], b[:len(dst):len(dst)]
	// The commonest operators take four values at a time, since the loop takes as long as one of them.
	switch i := 0; op {
	case opAdd:
		for ; i < len(dst)-3; i += 4 {
			d, x, y := dst[i:i+4:i+4], a[i:i+4:i+4], b[i:i+4:i+4]
			d[0], d[1], d[2], d[3] = x[0]+y[0], x[1]+y[1], x[2]+y[2], x[3]+y[3]
		}
		for ; i < len(dst); i++ {
			dst[i] = a[i] + b[i]
		}
	case opSub:
		for ; i < len(dst)-3; i += 4 {
			d, x, y := dst[i:i+4:i+4], a[i:i+4:i+4], b[i:i+4:i+4]
			d[0], d[1], d[2], d[3] = x[0]-y[0], x[1]-y[1], x[2]-y[2], x[3]-y[3]
		}
		for ; i < len(dst); i++ {
			dst[i] = a[i] - b[i]
		}
	case opMul, opSquare:
		for ; i < len(dst)-3; i += 4 {
			d, x, y := dst[i:i+4:i+4], a[i:i+4:i+4], b[i:i+4:i+4]
			d[0], d[1], d[2], d[3] = x[0]*y[0], x[1]*y[1], x[2]*y[2], x[3]*y[3]
		}
		for ; i < len(dst); i++ {
			dst[i] = a[i] * b[i]
		}
	case opDiv:
		for i := range dst {
			dst[i] = a[i] / b[i]
		}
	case opNeg:
		for i := range dst {
			dst[i] = -a[i]
		}
	case opChain:
		for i := range dst {
			dst[i] = Chain(a[i], b[i])
		}
	case opSqrt:
		for i := range dst {
			dst[i] = math.Sqrt(a[i])
		}
	case opExp:
		for i := range dst {
			dst[i] = math.Exp(a[i])
		}
	case opIf:
		for i := range dst {
			dst[i] = choose(test[i], a[i], b[i])
		}
	default:
		operator := &operators[op]
		for i := range dst {
			dst[i] = operator.value(a[i], b[i])
		}
	}
}
