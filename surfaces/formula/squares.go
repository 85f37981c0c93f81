package formula

import "math"

// Residuals writes the formula, with these values for its letters, as the sum of the residuals'
// squares plus a constant. It returns no residuals if the formula is not typed as such a sum.
func (f *Formula) Residuals(values map[string]float64) (residuals []*Program, constant float64) {
	g := newGraph()
	s := squares{graph: g, weights: map[ref]float64{f.build(g, g.given(values)): 1}}
	// A node comes after its arguments, so its weight is complete when it is reached from the end.
	for r := ref(len(g.nodes) - 1); r >= 0; r-- {
		if weight := s.weights[r]; weight != 0 && !s.spread(r, weight) {
			return nil, 0
		}
	}
	for i := len(s.residuals) - 1; i >= 0; i-- {
		residuals = append(residuals, &Program{g.compile(s.residuals[i])})
	}
	return residuals, s.constant
}

// squares takes a sum apart.
type squares struct {
	*graph
	// weights gives each node's factor in the sum.
	weights   map[ref]float64
	residuals []ref
	constant  float64
}

// spread passes a node's weight to its terms, or makes it a residual. It reports whether it could.
func (s *squares) spread(r ref, weight float64) bool {
	n := s.nodes[r]
	factor, rest := s.split(r)
	switch {
	case n.op == opNumber:
		s.constant += weight * n.number()
	case n.op == opAdd:
		s.weights[n.a] += weight
		s.weights[n.b] += weight
	case n.op == opSub:
		s.weights[n.a] += weight
		s.weights[n.b] -= weight
	case n.op == opDiv && s.nodes[n.b].op == opNumber:
		s.weights[n.a] += weight / s.nodes[n.b].number()
	case rest != r:
		s.weights[rest] += weight * s.nodes[factor].number()
	default:
		root, ok := s.squareRoot(r, MaxNesting)
		s.residuals = append(s.residuals, s.apply(opMul, s.number(math.Sqrt(weight)), root))
		return ok && weight > 0
	}
	return true
}

// squareRoot finds the node whose square r is: of a square, or of a product or quotient of squares.
func (s *squares) squareRoot(r ref, depth int) (root ref, ok bool) {
	switch n := s.nodes[r]; {
	case n.op == opSquare:
		return n.a, true
	case n.op == opNumber:
		return s.number(math.Sqrt(n.number())), n.number() > 0
	case (n.op == opMul || n.op == opDiv) && depth > 0:
		if a, ok := s.squareRoot(n.a, depth/2); ok {
			b, ok := s.squareRoot(n.b, depth/2)
			return s.apply(n.op, a, b), ok
		}
	}
	return r, false
}
