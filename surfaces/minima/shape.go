package minima

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/base/plane"
	"zigzag/surfaces/classify"
)

// shape says what a cost is like at the end of a descent.
func (s *searcher) shape(cost classify.Cost, w r2.Vec) classify.Shape {
	fine := max(1e-8*s.width, 256*classify.Resolution(w))
	reach := max(1e-3*s.width, 4*fine)
	budget := &classify.Budget{Limit: int(max(10*quickWork/s.price, 600)), Continue: s.goOn}
	if found := classify.Point(cost, w, classify.Scale{Domain: s.domain, Fine: fine, Reach: reach, Budget: budget}); found.Distance <= reach {
		return found.Shape
	}
	return classify.Slope
}

// confined is the cost with no value outside the domain, so that an edge can hold a minimum.
type confined struct{ *searcher }

func (c confined) Value(w r2.Vec) float64 {
	value, _ := c.Gradient(w)
	return value
}

func (c confined) Gradient(w r2.Vec) (float64, r2.Vec) {
	if nan := math.NaN(); !plane.Holds(c.domain, w) {
		return nan, r2.Vec{X: nan, Y: nan}
	}
	return c.searcher.Gradient(w)
}

// rounding is how far apart two costs near w may be through rounding alone.
func (s *searcher) rounding(w r2.Vec) float64 {
	blur := 4 * classify.RoundingError(s, w)
	// At a jump in the cost, the bounds span the jump's height. Rounding is about the same a little way off.
	beside := 4 * classify.RoundingError(s, plane.Along(w, 1e-9*s.width, s.direction(0.5)))
	if blur > 1e6*beside && blur > 1e-3*s.relief(Minimum{W: w, Cost: s.Value(w)}) {
		blur = beside
	}
	if !finite(blur) {
		return 0
	}
	return blur
}

// relief is how much the cost typically rises round a minimum, a sixty-fourth of the domain away,
// or further if it is level there. Differences of cost are measured against it.
func (s *searcher) relief(m Minimum) float64 {
	for radius := s.width / 64; radius < 2*s.width; radius *= 2 {
		var rises []Minimum
		for turn := range 12 {
			d := s.direction(0.1 + float64(turn)*math.Pi/6)
			if rise := s.height(plane.Along(m.W, radius, d), s.domain) - m.Cost; rise > 0 && finite(rise) {
				rises = append(rises, Minimum{Cost: rise})
			}
		}
		if len(rises) > 0 {
			return sortByCost(rises)[(len(rises)-1)/4].Cost
		}
	}
	return 0
}

// fallsAllTheWay reports whether the cost never rises, by more than the tolerance, on the straight
// way from a to b. The samples crowd towards a, where the rim of a narrow well would be.
func (s *searcher) fallsAllTheWay(a, b r2.Vec, tolerance float64) bool {
	lowest := s.Value(a)
	for t := 0x1p-20; ; t = min(4*t, t+0.061, 1) {
		cost := s.Value(plane.Along(a, t, r2.Sub(b, a)))
		if !(cost <= lowest+tolerance) || t == 1 {
			return cost <= lowest+tolerance
		}
		lowest = min(lowest, cost)
	}
}
