package minima

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/base/plane"
	"zigzag/surfaces/classify"
)

const (
	// So many minima, or fewer, are taken to be all that the cost has.
	fewMinima = 6
	// The search looks in boxes that grow fourfold, so many times: to about a thousand times the domain.
	growths = 5
)

// Locate looks for minima in the whole plane, starting from the domain, for a few milliseconds.
// It returns those that a picture should show: all if they are few, and otherwise the lowest, or
// the nearest of many that are as low or ever lower.
func (p *Problem) Locate() []r2.Vec {
	found, lowestSeen, more := p.searchPlane()
	if len(found) == 0 {
		return nil
	}
	local := p.around(found[0].W)
	bottom := Minimum{W: local.stretch.To(found[0].W), Cost: found[0].Cost}
	tolerance := provedShare*local.relief(bottom) + local.rounding(bottom.W)
	// Minima that get ever lower, or repeat for ever, reach to the edge of the search.
	beyond := func(growth float64) func(Minimum) bool {
		box := plane.Grow(p.Domain, growth)
		return func(m Minimum) bool { return !plane.Holds(box, m.W) }
	}
	far, undercut := beyond(math.Pow(4, growths)/2), lowestSeen < bottom.Cost-tolerance
	if undercut || len(found) > 1 && slices.ContainsFunc(found, func(m Minimum) bool { return !far(m) }) {
		undercut = undercut || far(found[0])
		found = slices.DeleteFunc(found, far)
	}
	if (more || len(found) > fewMinima) && !undercut {
		found = slices.DeleteFunc(found, func(m Minimum) bool { return m.Cost > bottom.Cost+tolerance })
	}
	scattered := len(found) > 1 && slices.ContainsFunc(found, beyond(64))
	if more || len(found) > fewMinima || undercut || scattered || slices.ContainsFunc(found, func(m Minimum) bool { return m.Valley }) {
		found = p.nearest(found)
	}
	points := make([]r2.Vec, len(found))
	for i, m := range found {
		points[i] = m.W
	}
	return points
}

// nearest keeps the minima that are well inside the domain or, if there are none, about the nearest to it.
func (p *Problem) nearest(minima []Minimum) []Minimum {
	distance := func(m Minimum) float64 {
		return r2.Norm(plane.Over(r2.Sub(m.W, p.Domain.Center()), plane.Units(p.Domain)))
	}
	least := math.Inf(1)
	for _, m := range minima {
		least = min(least, distance(m))
	}
	const wellInside = 0.45
	limit := 1.5 * least
	if least <= wellInside {
		limit = wellInside
	}
	return slices.DeleteFunc(minima, func(m Minimum) bool { return distance(m) > limit })
}

// around returns a searcher for a domain of the same size, moved to w.
func (p *Problem) around(w r2.Vec) *searcher {
	moved := *p
	moved.Domain = p.Domain.Add(r2.Sub(w, p.Domain.Center()))
	return moved.newSearcher()
}

// endsTheSlope tells a minimum from a point on a long slope that has become level to the last digit:
// a descent from further out comes back to it, or ends higher.
func (s *searcher) endsTheSlope(m Minimum, from r2.Vec) bool {
	out := r2.Sub(m.W, from)
	further := plane.Along(m.W, 0.3, out)
	if !finite(s.Value(further)) {
		return true
	}
	back := s.settle(further, s.everywhere(), s.width/64)
	return back.Cost > m.Cost+s.rounding(m.W) || r2.Norm(r2.Sub(back.W, m.W)) < 0.15*r2.Norm(out)
}

// searchPlane descends from the dips of ever larger grids, and from the lowest point that a short
// branch and bound finds in the largest. It returns the minima, lowest first, the lowest cost that
// it saw, and whether it left out minima beyond which the cost is as low again.
func (p *Problem) searchPlane() (found []Minimum, lowestSeen float64, more bool) {
	s, lowestSeen := p.newSearcher(), math.Inf(1)
	found = p.Quick()
	limit := max(2*quickWork, 2000*s.price)
	descendFrom := func(w r2.Vec, reach float64) {
		if s.spent > limit {
			return
		}
		m := s.settle(w, s.everywhere(), reach)
		lowestSeen = min(lowestSeen, m.Cost)
		farthest := 1e11 * s.width // beyond it, a picture of the domain's size could not be drawn
		isRepeat := func(other Minimum) bool { return s.share(s.stretch.To(other.W), m.W) < 1e-4 }
		if !finite(m.Cost) || r2.Norm(m.W) > farthest || slices.ContainsFunc(found, isRepeat) {
			return
		}
		local := p.around(s.stretch.From(m.W))
		shape := local.shape(local, m.W)
		switch s.spent += local.spent; {
		case !shape.IsMinimum():
		case !plane.Holds(s.domain, m.W) && !s.endsTheSlope(m, s.domain.Center()):
			more = true
		default:
			found = append(found, Minimum{W: s.stretch.From(m.W), Cost: m.Cost, Valley: shape == classify.Valley})
		}
	}

	wide := *p
	wide.Domain = plane.Grow(p.Domain, math.Pow(4, growths))
	bounds := wide.newProver(nil)
	bounds.closeGap(quickWork)
	if finite(bounds.best.Cost) {
		descendFrom(bounds.best.W, s.width/1000)
	}
	// Starts all round reach all sides of a ring.
	for turn := 0; turn < 8 && len(found) <= fewMinima; turn++ {
		descendFrom(plane.Along(s.domain.Center(), 0.3*s.width, s.direction(0.1+float64(turn)*math.Pi/4)), s.width/64)
	}
	for growth := 1; growth <= growths && s.spent < limit; growth++ {
		const side, mostDips = 12, 4
		box := plane.Grow(s.domain, math.Pow(4, float64(growth)))
		dips := s.gridDips(box, side)
		for _, dip := range dips[:min(len(dips), mostDips)] {
			descendFrom(dip.W, box.Size().X/side/4)
		}
	}
	return sortByCost(found), lowestSeen, more
}
