package formula

import (
	"maps"
	"slices"

	"zigzag/surfaces/base/msg"
)

// A rule's registers are the nodes of its graph. Its first leaves are what each step is given.
const (
	refGradient = one + 1 + iota
	_
	refCost
	refStep
	refHessian // xx, xy, yy
	_
	_
	firstSetting
)

// ruleCode is a rule as code on plain numbers.
type ruleCode struct {
	// initial holds each register's first value.
	initial []float64
	// setUp depends on the settings alone. first runs the init lines, and each runs the others.
	setUp, first, each []operation
	// seed gives the memory its first values, and carry gives it those of the step before.
	seed, carry []transfer
	next        [2]ref
	// values gives the registers of the terms of each line.
	values map[*term]value
	// memory lists the names whose value from the step before is used.
	memory []string
	Needs
}

// Needs says what a rule asks of its run.
type Needs struct {
	// Point says that it uses g, C or H, Hessian that it uses H or hess, and Random that it draws.
	Point, Hessian, Random bool
	// Evaluations and Searches count the calls that a step may make.
	Evaluations, Searches int
	// Work is the price of a step's arithmetic, in about nanoseconds.
	Work float64

	// givenHessian says that it uses H, and counts that it uses k.
	givenHessian, counts bool
}

// operation puts its result in a register. A call puts its results in those that follow.
type operation struct {
	op                 opcode
	result, a, b, test uint16
}

type transfer struct{ to, from uint16 }

// ruleBuilder adds to a builder what only rules have.
type ruleBuilder struct {
	*builder
	// guard is the test under which the term being built is used. A call is made only if it holds.
	guard ref
	calls []ref
	// names is the scope at the present line.
	names  *scope
	values map[*term]value
}

// leaf makes a register that changes from step to step.
func (r *ruleBuilder) leaf() ref {
	return r.intern(node{identity: identity{op: opInput, bits: uint64(len(r.nodes))}, depends: onInput})
}

func (r *ruleBuilder) leaves(shape Shape) value {
	v := value{shape: shape}
	for i := range shape.Size() {
		v.at[i] = r.leaf()
	}
	return v
}

// onlyIf narrows the guard to one branch of a test, until the returned function is called.
func (r *ruleBuilder) onlyIf(test ref, holds bool) (undo func()) {
	outer := r.guard
	if r.guard = r.choose(test, zero, outer); holds {
		r.guard = r.choose(test, outer, zero)
	}
	return func() { r.guard = outer }
}

// call builds a question to the run. Its node is followed by leaves for the answers.
func (r *ruleBuilder) call(t *term, args []value) value {
	ask := func(op opcode, a, b ref) (first ref) {
		call := r.intern(node{identity: identity{op: op, a: a, b: b, test: r.guard, bits: uint64(len(r.nodes))}, depends: onInput})
		r.calls = append(r.calls, call)
		for range op.answers() {
			r.leaf()
		}
		return call + 1
	}
	if operators[t.op].sized {
		at := ask(t.op, zero, zero)
		if t.op == opUniform && len(args) == 0 {
			return scalar(at)
		}
		return value{Vector, [4]ref{at, at + 1}}
	}
	r.require(t.args[0], args[0], Vector)
	x, y := args[0].at[0], args[0].at[1]
	switch t.op {
	case opCost:
		return scalar(ask(opCost, x, y))
	case opGradient:
		at := ask(opCost, x, y)
		return value{Vector, [4]ref{at + 1, at + 2}}
	case opHessian:
		return symmetric(ask(opHessian, x, y))
	}
	// A search begins at the present w, which may have been assigned already.
	w := r.names.find("w")
	ask(opCost, w.at[0], w.at[1])
	return scalar(ask(opSearch, x, y))
}

func symmetric(xx ref) value { return value{Matrix, [4]ref{xx, xx + 1, xx + 1, xx + 2}} }

// begin makes a builder whose scope has the given names and the settings.
func (r *Rule) begin(s source, n numbering) *ruleBuilder {
	b := &ruleBuilder{builder: &builder{graph: newGraph(), source: s, numbering: n}, guard: one, values: map[*term]value{}}
	b.rule = b
	for ref(len(b.nodes)) < firstSetting {
		b.leaf()
	}
	b.names = b.names.with("w", value{Vector, [4]ref{refX, refY}}).with("g", value{Vector, [4]ref{refGradient, refGradient + 1}}).
		with("C", scalar(refCost)).with("k", scalar(refStep)).with("H", symmetric(refHessian)).
		with("I", value{Matrix, [4]ref{one, zero, zero, one}})
	for i, name := range r.settings {
		b.names = b.names.with(name, scalar(b.unknown(i)))
	}
	return b
}

// assign builds a line.
func (r *ruleBuilder) assign(l *line) {
	l.before = r.names.find(l.target.name)
	l.after = r.build(l.right, r.names)
	if l.op != 0 {
		whole := &term{op: l.op, args: []*term{l.target, l.right}, where: extent{l.target.where.from, l.right.where.to}}
		l.after = r.operate(whole, []value{l.before, l.after})
	}
	if slices.Contains(givenNames, l.target.name) {
		r.require(l.right, l.after, l.before.shape)
		l.after.shape = l.before.shape
	}
	r.names = r.names.with(l.target.name, l.after)
	if len(r.nodes) > MaxRuleOperations {
		r.refuse(l.right.where, msg.T("A rule may have at most 5,000 operations on numbers."))
	}
}

// ownShapes finds the shape of each assigned name. A name may be read before the line that shows
// its shape, so the lines are tried again until nothing changes.
func (r *Rule) ownShapes(s source) map[string]Shape {
	shapes := map[string]Shape{}
	for _, l := range r.lines {
		if !slices.Contains(givenNames, l.target.name) {
			shapes[l.target.name] = Number
		}
	}
	const mostPasses = 6
	for pass, before := 0, map[string]Shape(nil); pass < mostPasses && !maps.Equal(before, shapes); pass++ {
		before = maps.Clone(shapes)
		b := r.begin(s, numbering{first: 1})
		for _, name := range slices.Sorted(maps.Keys(shapes)) {
			b.names = b.names.with(name, b.leaves(shapes[name]))
		}
		for _, l := range r.lines {
			name, names := l.target.name, b.names
			if _, own := shapes[name]; !own {
				continue
			}
			// The line may need its own target to be a vector or a matrix already.
			for _, guess := range []Shape{0, Vector, Matrix} {
				if b.names = names; guess != 0 {
					b.names = names.with(name, b.leaves(guess))
				}
				if catch(func() { b.assign(l) }) == nil && (guess == 0 || l.after.shape == guess) {
					if l.init && l.after.shape == Number { // 0 may start a vector
						b.names = names
					} else {
						shapes[name] = l.after.shape
					}
					break
				}
				b.names = names
			}
		}
	}
	return shapes
}

func (r *Rule) compile(s source) {
	shapes := r.ownShapes(s)
	if b := r.build(s, shapes, numbering{first: 1}); len(b.indexes) > 0 {
		b.settle()
		r.build(s, shapes, b.numbering)
	}
}

// build builds the init lines and then the others, and records the code.
func (r *Rule) build(s source, shapes map[string]Shape, n numbering) *ruleBuilder {
	b, own := r.begin(s, n), slices.Sorted(maps.Keys(shapes))
	r.ruleCode = ruleCode{values: b.values}
	given := b.names
	for _, name := range own {
		b.names = b.names.with(name, value{shapes[name], [4]ref{zero, zero, zero, zero}})
	}
	firstRoots := b.assignAll(r.lines, true)
	seeds := b.names
	b.names = given
	for _, name := range own {
		b.names = b.names.with(name, b.leaves(shapes[name]))
	}
	memory := b.names
	roots := b.assignAll(r.lines, false)
	w := b.names.find("w")
	r.next = [2]ref{w.at[0], w.at[1]}

	used := b.uses(roots...)
	var copies []operation
	for _, name := range own {
		kept := memory.find(name)
		if !slices.ContainsFunc(kept.at[:kept.shape.Size()], func(r ref) bool { return used[r] > 0 }) {
			continue
		}
		r.memory = append(r.memory, name)
		seed := seeds.find(name)
		last := b.names.find(name)
		r.checkKept(b, name, kept, seed, last)
		for i, to := range kept.at[:kept.shape.Size()] {
			from := last.element(i)
			if b.nodes[from].isLeaf() { // it may be overwritten before it is carried
				copied := b.leaf()
				copies, from = append(copies, operation{op: opInput, result: uint16(copied), a: uint16(from)}), copied
			}
			r.seed = append(r.seed, transfer{uint16(to), uint16(seed.element(i))})
			r.carry = append(r.carry, transfer{uint16(to), uint16(from)})
		}
	}
	r.record(b.graph, b.uses(firstRoots...), used)
	r.each = append(r.each, copies...)
	return b
}

// assignAll builds the init lines or the others, and returns the nodes that must be computed.
func (r *ruleBuilder) assignAll(lines []*line, init bool) (roots []ref) {
	r.calls = nil
	for _, l := range lines {
		if l.init != init {
			continue
		}
		r.assign(l)
		roots = append(roots, l.after.at[:l.after.shape.Size()]...)
		for _, s := range summands(l.right, false) { // they are shown
			v := r.values[s.term]
			roots = append(roots, v.at[:v.shape.Size()]...)
		}
	}
	return append(roots, r.calls...)
}

// checkKept refuses a name that would not have one shape from step to step.
func (r *Rule) checkKept(b *ruleBuilder, name string, kept, seed, last value) {
	for _, l := range slices.Backward(r.lines) {
		v := last
		if l.init {
			v = seed
		}
		spreads := v.shape == Number && (kept.isVector() || v.at[0] == zero)
		if l.target.name == name && l.after == v && v.shape.Size() != kept.shape.Size() && !spreads {
			b.require(l.right, v, kept.shape)
		}
	}
}

// record turns the nodes that are used into operations.
func (c *ruleCode) record(g *graph, inFirst, inEach []int) {
	c.initial = make([]float64, len(g.nodes))
	for i, n := range g.nodes {
		first, each := inFirst[i] > 0, i < len(inEach) && inEach[i] > 0
		o := operation{n.op, uint16(i), uint16(n.a), uint16(n.b), uint16(n.test)}
		switch r := ref(i); {
		case n.op == opNumber:
			c.initial[i] = n.number()
		case !first && !each:
		case n.isLeaf():
			c.givenHessian = c.givenHessian || r >= refHessian && r < firstSetting
			c.counts = c.counts || r == refStep
			c.Point = c.Point || r >= refGradient && r < firstSetting && r != refStep
		case n.fixed():
			c.setUp = append(c.setUp, o)
		default:
			if first {
				c.first = append(c.first, o)
			}
			if n.op == opPow && n.b == refStep && g.nodes[n.a].fixed() && !first {
				o.op, c.initial[i] = opNextPower, 1
			}
			if each {
				c.each = append(c.each, o)
			}
			c.count(o.op)
		}
	}
	c.Hessian = c.Hessian || c.givenHessian
}

func (n *Needs) count(op opcode) {
	n.Work += 2 + operators[op].work
	switch op {
	case opCost:
		n.Evaluations++
	case opHessian:
		n.Evaluations, n.Hessian = n.Evaluations+1, true
	case opSearch:
		n.Searches++
	case opUniform, opNormal:
		n.Random, n.Work = true, n.Work+20
	}
}

// HasMemory reports whether a step uses anything from the step before.
func (c *ruleCode) HasMemory() bool { return len(c.memory) > 0 }
