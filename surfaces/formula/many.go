package formula

import (
	"math"
	"slices"

	"zigzag/surfaces/base/plane"
)

// Evaluate sets each state's Cost and Grad, as Gradient would. Each instruction runs over many states at a time.
func (p *Program) Evaluate(states []plane.State) {
	t := p.gradient
	buffer := borrow(t.size() * lanes)
	defer scratch.Put(buffer)
	register := func(r uint32) *[lanes]float64 {
		at := int(r) * lanes
		return (*[lanes]float64)((*buffer)[at : at+lanes : at+lanes])
	}
	for i, c := range t.constants {
		setAll(register(uint32(firstConstant + i))[:min(len(states), lanes)], c)
	}
	for part := range slices.Chunk(states, lanes) {
		readPlaces(part, register(0), register(1))
		results := (*buffer)[t.firstResult()*lanes:]
		for i, in := range t.code {
			sweep(in.op, results[i*lanes:][:len(part)], register(in.a)[:], register(in.b)[:], register(in.test)[:])
		}
		writeResults(part, register(t.outputs[0]), register(t.outputs[1]), register(t.outputs[2]))
	}
}

// readPlaces and writeResults are not inlined, so that their loops have the processor's registers to themselves.
//
//go:noinline
func readPlaces(states []plane.State, x, y *[lanes]float64) {
	for i := range min(len(states), lanes) {
		x[i], y[i] = states[i].W.X, states[i].W.Y
	}
}

//go:noinline
func writeResults(states []plane.State, costs, dx, dy *[lanes]float64) {
	for i := range min(len(states), lanes) {
		states[i].Cost, states[i].Grad = withSlopes(costs[i], dx[i], dy[i])
	}
}

func setAll(list []float64, value float64) {
	for i := range list {
		list[i] = value
	}
}

// Machines runs a rule that makes no calls from many starts at once. Each start gets exactly the
// steps of a Machine.
type Machines struct {
	rule *Rule
	// registers holds, for each register in turn, its value for each of so many starts.
	registers []float64
	starts    int
}

// MakesCalls reports whether the rule evaluates other points than w, searches, or draws random numbers.
func (r *Rule) MakesCalls() bool {
	isCall := func(o operation) bool { return o.op.isCall() }
	return slices.ContainsFunc(slices.Concat(r.setUp, r.first, r.each), isCall)
}

// Start readies so many starts for the first step of a rule, with values for its Settings.
func (m *Machines) Start(r *Rule, settings []float64, starts int) {
	var one Machine
	one.Start(r, settings, nil)
	size := len(one.registers) * starts
	m.rule, m.starts, m.registers = r, starts, slices.Grow(m.registers[:0], size)[:size]
	for i, value := range one.registers {
		setAll(m.register(uint16(i)), value)
	}
}

func (m *Machines) register(r uint16) []float64 { return m.registers[int(r)*m.starts:][:m.starts] }

// Step moves each state's W. The hessian is asked for only if the rule uses H.
func (m *Machines) Step(states []plane.State, hessian func(*plane.State) plane.Sym) {
	n, transfers := len(states), m.rule.carry
	given := func(r ref) []float64 { return m.register(uint16(r))[:n] }
	x, y, gx, gy, cost, step := given(refX), given(refY), given(refGradient), given(refGradient+1), given(refCost), given(refStep)
	k := step[0] + 1
	for i := range states {
		p := &states[i]
		x[i], y[i], gx[i], gy[i], cost[i], step[i] = p.W.X, p.W.Y, p.Grad.X, p.Grad.Y, p.Cost, k
	}
	for i := 0; i < n && m.rule.givenHessian; i++ {
		h := hessian(&states[i])
		given(refHessian)[i], given(refHessian + 1)[i], given(refHessian + 2)[i] = h.XX, h.XY, h.YY
	}
	if k == 1 {
		m.execute(m.rule.first, n)
		transfers = m.rule.seed
	}
	for _, t := range transfers {
		copy(m.register(t.to)[:n], m.register(t.from))
	}
	m.execute(m.rule.each, n)
	x, y = given(m.rule.next[0]), given(m.rule.next[1])
	for i := range states {
		states[i].W.X, states[i].W.Y = x[i], y[i]
	}
}

func (m *Machines) execute(code []operation, n int) {
	for _, o := range code {
		switch result, a := m.register(o.result)[:n], m.register(o.a); o.op {
		case opInput:
			copy(result, a)
		case opNextPower:
			for i := range result {
				result[i] = nextPower(result[i], a[i])
			}
		default:
			sweep(o.op, result, a, m.register(o.b), m.register(o.test))
		}
	}
}

// Changing is Machine's, for one start.
func (m *Machines) Changing(start int) bool { return m.rule.changing(m.registers[start:], m.starts) }

// Replace gives one start's place to another.
func (m *Machines) Replace(place, other int) {
	for r := 0; r < len(m.registers); r += m.starts {
		m.registers[r+place] = m.registers[r+other]
	}
}

// nextPower returns the next power of a base. A tiny one becomes 0, because arithmetic on subnormal numbers is slow.
func nextPower(power, base float64) float64 {
	if power *= base; math.Abs(power) < 1e-300 {
		return 0
	}
	return power
}
