package surfaces

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/base/plane"
)

const (
	// surveyWork is what the grid may cost, and then the descents from it, in about nanoseconds.
	surveyWork = 1.5e6
	// mostFound keeps a rippled surface from being buried under its marks.
	mostFound = 16
)

func locateMinima(s *Surface) []Minimum {
	var minima []Minimum
	for _, w := range s.Known {
		if s.holds(w) {
			minima = append(minima, Minimum{W: w, Cost: s.Value(w)})
		}
	}
	least := math.Inf(1)
	if len(minima) < max(len(s.Known), 1) { // the list was not made for this domain
		minima, least = searchMinima(s, minima)
	}
	slices.SortStableFunc(minima, func(a, b Minimum) int { return cmp.Compare(a.Cost, b.Cost) })
	for i, m := range minima {
		// Minima that are equal differ by rounding, which is small beside the rise round them.
		rise := math.Abs(s.Value(plane.Along(m.W, 0.01, s.Domain.Size())) - m.Cost)
		if !finite(rise) {
			rise = 0
		}
		minima[i].Global = m.Cost-min(least, minima[0].Cost) <= 1e-9*rise+1e-14*math.Abs(m.Cost)
	}
	return minima
}

// holds reports whether a known minimum is one in this domain: one that an edge holds in place is
// none once the edge has moved.
func (s *Surface) holds(w r2.Vec) bool {
	value, grad := s.Gradient(w)
	downhill := r2.Sub(w, r2.Scale(1e-5*r2.Norm(s.Domain.Size()), r2.Unit(grad)))
	return s.Domain.Contains(w) && (!s.Domain.Contains(downhill) || s.Value(downhill) >= value-1e-9*(1+math.Abs(value)))
}

// searchMinima adds to the known minima by descending from the lowest dips of a grid. It returns
// the grid's least cost too.
func searchMinima(s *Surface, known []Minimum) (minima []Minimum, least float64) {
	minima = known
	n := int(min(max(math.Sqrt(surveyWork/max(s.Work, 1)), 7), 64))
	cell := r2.Scale(1/float64(n-1), s.Domain.Size())
	dips, least := gridDips(s, n, cell)
	d := descent{cost: s.Cost, domain: s.Domain, reach: min(cell.X, cell.Y), evals: max(int(surveyWork/max(s.Work, 150)), 300)}
	for _, dip := range dips {
		if d.evals <= 0 || len(minima) >= mostFound {
			break
		}
		w, ok := d.settle(dip.W)
		isRepeat := func(m Minimum) bool { return r2.Norm(r2.Sub(m.W, w)) < d.reach/4 }
		if ok && s.Domain.Contains(w) && !slices.ContainsFunc(minima, isRepeat) {
			minima = append(minima, Minimum{W: w, Cost: s.Value(w), Found: true})
		}
	}
	return minima, least
}

// gridDips lists, lowest first, the points of an n × n grid that have a higher neighbour and no lower one.
func gridDips(s *Surface, n int, cell r2.Vec) (dips []Minimum, least float64) {
	xs, costs := make([]float64, n), make([]float64, n*n)
	y := func(j int) float64 { return s.Domain.Min.Y + float64(j)*cell.Y }
	for i := range n {
		xs[i] = s.Domain.Min.X + float64(i)*cell.X
	}
	for j := range n {
		s.Row(costs[j*n:][:n], xs, y(j))
	}
	least = math.Inf(1)
	for k, cost := range costs {
		i, j := k%n, k/n
		lower, higher := !finite(cost), false
		for row := max(j-1, 0); row <= min(j+1, n-1) && !lower; row++ {
			for _, other := range costs[row*n+max(i-1, 0) : row*n+min(i+2, n)] {
				lower, higher = lower || other < cost, higher || other > cost
			}
		}
		if higher && !lower {
			dips, least = append(dips, Minimum{W: r2.Vec{X: xs[i], Y: y(j)}, Cost: cost}), min(least, cost)
		}
	}
	slices.SortStableFunc(dips, func(a, b Minimum) int { return cmp.Compare(a.Cost, b.Cost) })
	return dips, least
}
