package minima

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/base/plane"
)

const (
	// quickWork is what the grid may cost, and then the descents from it, in about nanoseconds.
	quickWork = 1.5e6
	// mostQuick keeps a rippled surface from being hidden by its marks.
	mostQuick = 16
	// finerOnLine is how many times finer a grid is in one variable, where it has one row.
	finerOnLine = 8
)

// Quick lists isolated minima inside the domain, lowest first, in a few milliseconds. It may miss
// the lowest, so it calls none Lowest.
func (p *Problem) Quick() []Minimum {
	s := p.newSearcher()
	var minima []Minimum
	for _, w := range p.Known {
		if w = s.stretch.To(w); s.holds(w) {
			minima = append(minima, Minimum{W: w, Cost: s.Value(w)})
		}
	}
	if len(minima) < max(len(p.Known), 1) { // the list was not made for this domain
		minima = s.addFromGrid(minima)
	}
	return s.restore(minima)
}

// holds reports whether a known minimum is one in this domain: one that an edge holds in place is
// none once the edge has moved.
func (s *searcher) holds(w r2.Vec) bool {
	value, grad := s.Gradient(w)
	downhill := r2.Sub(w, r2.Scale(1e-5*r2.Norm(s.domain.Size()), r2.Unit(grad)))
	return plane.Holds(s.domain, w) && (!plane.Holds(s.domain, downhill) || s.Value(downhill) >= value-1e-9*(1+math.Abs(value)))
}

// addFromGrid adds to the minima by descending from the lowest dips of a grid.
func (s *searcher) addFromGrid(minima []Minimum) []Minimum {
	n := int(min(max(math.Sqrt(quickWork/s.price), 7), 64))
	reach := plane.Shorter(s.domain) / float64(n-1)
	if plane.Flat(s.domain) {
		reach /= finerOnLine
	}
	dips := s.gridDips(s.domain, n)
	limit := s.spent + max(quickWork, 300*s.price)
	for _, dip := range dips {
		if s.spent > limit || len(minima) >= mostQuick {
			break
		}
		m := s.settle(dip.W, s.everywhere(), reach)
		isRepeat := func(other Minimum) bool { return r2.Norm(r2.Sub(other.W, m.W)) < reach/4 }
		if plane.Holds(s.domain, m.W) && finite(m.Cost) && !slices.ContainsFunc(minima, isRepeat) && s.shape(s, m.W).IsIsolated() {
			minima = append(minima, m)
		}
	}
	return minima
}

// gridDips lists, lowest first, the points of an n × n grid over a box that have a higher
// neighbour and no lower one.
func (s *searcher) gridDips(box r2.Box, n int) (dips []Minimum) {
	rows := n
	if plane.Flat(box) {
		rows, n = 1, finerOnLine*n
	}
	cell := r2.Scale(1/float64(n-1), box.Size())
	xs, costs := make([]float64, n), make([]float64, n*rows)
	y := func(j int) float64 { return min(box.Min.Y+float64(j)*cell.Y, box.Max.Y) }
	for i := range n {
		xs[i] = min(box.Min.X+float64(i)*cell.X, box.Max.X)
	}
	for j := 0; j < rows && s.goOn(); j++ {
		s.Row(costs[j*n:][:n], xs, y(j))
	}
	for k, cost := range costs {
		i, j := k%n, k/n
		lower, higher := !finite(cost), false
		for row := max(j-1, 0); row <= min(j+1, rows-1) && !lower; row++ {
			for _, other := range costs[row*n+max(i-1, 0) : row*n+min(i+2, n)] {
				lower, higher = lower || other < cost, higher || other > cost
			}
		}
		if higher && !lower {
			dips = append(dips, Minimum{W: r2.Vec{X: xs[i], Y: y(j)}, Cost: cost})
		}
	}
	return sortByCost(dips)
}
