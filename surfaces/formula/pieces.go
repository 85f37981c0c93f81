package formula

import "strings"

// Pieces writes the formula, with these values for its letters, as the greatest of several that
// have fewer kinks: |x| + |y| is the greatest of ±x ± y. If that would take more than most pieces,
// the only piece is the formula itself.
func (f *Formula) Pieces(values map[string]float64, most int) []*Program {
	g := newGraph()
	root := f.build(g, g.given(values))
	s := splitter{graph: g, most: most, visits: 20 * MaxLength}
	roots := s.pieces(root, true)
	if len(roots) > most || s.visits < 0 {
		roots = []ref{root}
	}
	programs := make([]*Program, len(roots))
	for i, r := range roots {
		programs[i] = &Program{g.compile(r)}
	}
	return programs
}

type splitter struct {
	*graph
	// visits bounds the work on a graph whose nodes are shared many times.
	most, visits int
}

// pieces returns nodes of which r is the greatest, or else the least.
func (s *splitter) pieces(r ref, greatest bool) []ref {
	n := s.nodes[r]
	if s.visits--; s.visits < 0 || n.degree < notPolynomial {
		return []ref{r}
	}
	a, b := s.nodes[n.a], s.nodes[n.b]
	switch {
	case n.op == opAdd, n.op == opSub:
		return s.pairs(n.op, s.pieces(n.a, greatest), s.pieces(n.b, greatest == (n.op == opAdd)))
	case n.op == opNeg:
		return s.pairs(opSub, []ref{zero}, s.pieces(n.a, !greatest))
	case n.op == opMul && a.op == opNumber:
		return s.pairs(opMul, []ref{n.a}, s.pieces(n.b, greatest == (a.number() > 0)))
	case (n.op == opMul || n.op == opDiv) && b.op == opNumber:
		return s.pairs(n.op, s.pieces(n.a, greatest == (b.number() > 0)), []ref{n.b})
	case n.op == opAbs && greatest:
		return append(s.pieces(n.a, true), s.pairs(opSub, []ref{zero}, s.pieces(n.a, false))...)
	case strings.HasPrefix(operators[n.op].names, map[bool]string{true: "max ", false: "min "}[greatest]):
		return append(s.pieces(n.a, greatest), s.pieces(n.b, greatest)...)
	}
	return []ref{r}
}

// pairs applies an operator to every pair. It stops once there are too many.
func (s *splitter) pairs(op opcode, left, right []ref) (results []ref) {
	for _, a := range left {
		for _, b := range right {
			if len(results) <= s.most {
				results = append(results, s.apply(op, a, b))
			}
		}
	}
	return results
}
