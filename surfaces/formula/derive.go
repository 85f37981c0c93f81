package formula

// slope returns the derivative of r along an axis: 0 for x, 1 for y.
func (g *graph) slope(r ref, axis int) ref {
	n := g.nodes[r]
	if n.depends&(onX<<axis) == 0 {
		return zero
	}
	result, ok := g.slopes[axis][r]
	if ok {
		return result
	}
	if n.op == opIf {
		result = g.choose(n.test, g.slope(n.a, axis), g.slope(n.b, axis))
		g.slopes[axis][r] = result
		return result
	}
	op := &operators[n.op]
	through := func(rule string, argument ref) ref {
		if inner := g.slope(argument, axis); rule != "" && inner != zero {
			return g.chain(g.expand(rule, (*scope)(nil).with("f", scalar(r)), scalar(n.a), scalar(n.b)).at[0], inner)
		}
		return zero
	}
	result = g.apply(opAdd, through(op.dx, n.a), through(op.dy, n.b))
	g.slopes[axis][r] = result
	return result
}

// chain multiplies two factors of the chain rule, gathering their coefficients into one.
func (g *graph) chain(a, b ref) ref {
	if a == zero || b == zero {
		return zero
	}
	p, a := g.split(a)
	q, b := g.split(b)
	op := opChain
	// A polynomial is never infinite, so its factors need no care.
	if a == one || b == one || max(g.nodes[a].degree, g.nodes[b].degree) < notPolynomial {
		op = opMul
	}
	coefficient := g.apply(opMul, p, q)
	if coefficient == zero {
		return zero
	}
	return g.apply(opMul, coefficient, g.apply(op, a, b))
}

// split takes r apart into a constant coefficient and the rest.
func (g *graph) split(r ref) (coefficient, rest ref) {
	switch n := g.nodes[r]; {
	case n.fixed():
		return r, one
	case n.op == opNeg:
		return g.number(-1), n.a
	case n.op == opMul && g.nodes[n.a].fixed():
		return n.a, n.b
	case n.op == opMul && g.nodes[n.b].fixed():
		return n.b, n.a
	}
	return one, r
}

func (g *graph) gradient(root ref) [3]ref { return [3]ref{root, g.slope(root, 0), g.slope(root, 1)} }

func (g *graph) hessian(root ref) [3]ref {
	dx, dy := g.slope(root, 0), g.slope(root, 1)
	return [3]ref{g.slope(dx, 0), g.slope(dx, 1), g.slope(dy, 1)}
}

// uses counts, for each node, how often the outputs and the nodes that they need refer to it.
func (g *graph) uses(outputs ...ref) []int {
	count := make([]int, len(g.nodes))
	for _, r := range outputs {
		count[r]++
	}
	for r := len(g.nodes) - 1; r >= 0; r-- {
		if n := &g.nodes[r]; count[r] > 0 && !n.isLeaf() {
			count[n.a]++
			if operators[n.op].of1 == nil || n.op == opSquare {
				count[n.b]++
			}
			if n.op == opIf || n.op.isCall() {
				count[n.test]++
			}
		}
	}
	return count
}
