package formula

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/spatial/r2"
)

// Run answers what a rule asks during a step.
type Run interface {
	// At returns the cost and the gradient at a point.
	At(p r2.Vec) (float64, r2.Vec)
	Hessian(p r2.Vec) (xx, xy, yy float64)
	// Search returns the exact step length along d, from the point that At was last asked for.
	Search(d r2.Vec) float64
	Rand() *rand.Rand
	// Confine drops the part of a random vector that would leave the line of a cost in one variable.
	Confine(v r2.Vec) r2.Vec
}

// Machine runs a rule from one start. It holds all the rule's memory.
type Machine struct {
	*Rule
	run       Run
	registers []float64
}

// Start readies the machine for the first step of a rule, with values for its Settings.
func (m *Machine) Start(r *Rule, settings []float64, run Run) {
	m.Rule, m.run, m.registers = r, run, append(m.registers[:0], r.initial...)
	copy(m.registers[firstSetting:], settings)
	m.execute(r.setUp)
}

// Step returns the point that follows w, where the cost and the gradient are as given.
func (m *Machine) Step(w r2.Vec, cost float64, g r2.Vec) r2.Vec {
	r, transfers := m.registers[:firstSetting], m.carry
	r[refX], r[refY], r[refGradient], r[refGradient+1], r[refCost] = w.X, w.Y, g.X, g.Y, cost
	if m.givenHessian {
		r[refHessian], r[refHessian+1], r[refHessian+2] = m.run.Hessian(w)
	}
	if r[refStep]++; r[refStep] == 1 {
		m.execute(m.first)
		transfers = m.seed
	}
	// The memory is written now, and not after the step, so that a finished step can be shown.
	r = m.registers
	for _, t := range transfers {
		r[t.to] = r[t.from]
	}
	m.execute(m.each)
	return r2.Vec{X: r[m.next[0]], Y: r[m.next[1]]}
}

// Changing reports whether the next step would begin with other memory than this one did, or
// could differ from it by chance or by its number.
func (m *Machine) Changing() bool { return m.changing(m.registers, 1) }

// changing takes registers that lie so many numbers apart.
func (r *Rule) changing(registers []float64, stride int) bool {
	for _, t := range r.carry {
		if registers[int(t.to)*stride] != registers[int(t.from)*stride] {
			return true
		}
	}
	return r.Random || r.counts
}

func (m *Machine) execute(code []operation) {
	for code = arithmetic(code, m.registers); len(code) > 0; code = arithmetic(code[1:], m.registers) {
		m.operate(code[0])
	}
}

// arithmetic runs code up to the first operation that needs a call, and returns what is left.
// With no call in it, the loop keeps its variables in the processor's registers.
func arithmetic(code []operation, r []float64) []operation {
	for i := range code {
		o := &code[i]
		a, b := r[o.a], r[o.b]
		switch o.op {
		case opMul, opSquare:
			a *= b
		case opAdd:
			a += b
		case opSub:
			a -= b
		case opDiv:
			a /= b
		case opSqrt:
			a = math.Sqrt(a)
		case opNeg:
			a = -a
		case opInput: // a copy
		case opIf:
			a = choose(r[o.test], a, b)
		case opNextPower:
			a = nextPower(r[o.result], a)
		default:
			return code[i:]
		}
		r[o.result] = a
	}
	return nil
}

func (m *Machine) operate(o operation) {
	r := m.registers
	p, answers := r2.Vec{X: r[o.a], Y: r[o.b]}, r[o.result+1:]
	switch {
	case !o.op.isCall():
		r[o.result] = operators[o.op].value(p.X, p.Y)
	case !(math.Abs(r[o.test]) > 0): // it is in a branch that was not taken
		for i := range o.op.answers() {
			answers[i] = math.NaN()
		}
	case o.op == opCost:
		cost, g := m.run.At(p)
		answers[0], answers[1], answers[2] = cost, g.X, g.Y
	case o.op == opHessian:
		m.run.At(p)
		answers[0], answers[1], answers[2] = m.run.Hessian(p)
	case o.op == opSearch:
		answers[0] = m.run.Search(p)
	case o.op == opUniform:
		answers[0], answers[1] = m.run.Rand().Float64(), m.run.Rand().Float64()
	default:
		z := m.run.Confine(r2.Vec{X: m.run.Rand().NormFloat64(), Y: m.run.Rand().NormFloat64()})
		answers[0], answers[1] = z.X, z.Y
	}
}

func (c opcode) isCall() bool { return operators[c].only == asRule }

// answers is how many numbers a call gives.
func (c opcode) answers() int {
	switch c {
	case opCost, opHessian:
		return 3
	case opSearch:
		return 1
	}
	return 2
}
