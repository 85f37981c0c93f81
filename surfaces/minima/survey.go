package minima

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/base/plane"
	"zigzag/surfaces/classify"
)

// Survey is what a thorough search of a domain found. It depends on the Problem alone, never on time.
type Survey struct {
	// Minima lists the quick minima and the lowest ones, lowest first. A valley is listed by points along it.
	Minima []Minimum
	// Least is the lowest cost found. It is NaN if the cost has no value in the domain, or falls
	// without bound.
	Least float64
	// Proved says that nothing in the domain is lower than Least by more than a millionth of the
	// rise round the lowest point.
	Proved bool
	// Tolerance is the most by which two costs near Least may differ and count as equal.
	Tolerance float64

	problem *Problem
	// partial says that more points may have the least cost than are listed.
	partial bool
}

// The shares of the rise round the lowest point within which costs are equal, and bounds make a proof.
const equalShare, provedShare = 1e-9, 1e-6

// Known reports whether the domain has a least cost.
func (s *Survey) Known() bool { return !math.IsNaN(s.Least) }

// IsLeast reports whether a cost is equal to Least.
func (s *Survey) IsLeast(cost float64) bool { return math.Abs(cost-s.Least) <= s.Tolerance }

// Undercuts reports whether a cost is lower than Least.
func (s *Survey) Undercuts(cost float64) bool { return cost < s.Least-s.Tolerance }

// OnEdge reports whether the lowest point lies on the edge of the domain.
func (s *Survey) OnEdge() bool {
	box := s.problem.Domain
	return slices.ContainsFunc(s.Minima, func(m Minimum) bool {
		return m.Lowest && (m.W.X == box.Min.X || m.W.X == box.Max.X || !plane.Flat(box) && (m.W.Y == box.Min.Y || m.W.Y == box.Max.Y))
	})
}

// Convex returns the survey of a convex quadratic whose minimum is in the domain, which needs no
// search, or else nil. Quick is the Problem's quick list.
func (p *Problem) Convex(quick []Minimum) *Survey {
	if !p.Quadratic || len(quick) != 1 {
		return nil
	}
	s := p.newSearcher()
	m := quick[0]
	m.W = s.stretch.To(m.W)
	if curvature := s.Hessian(m.W).Eigen(); !(curvature.Min > 1e-12*curvature.Max && curvature.Max > 0) {
		return nil
	}
	return p.newSurvey(s, []Minimum{m}, m.Cost, equalShare*s.relief(m)+s.rounding(m.W), true)
}

// Survey searches the whole domain by interval branch and bound, for up to about half a second.
// It calls goOn after about every millisecond, and returns nil once that reports false.
func (p *Problem) Survey(quick []Minimum, goOn func() bool) *Survey {
	s := p.newProver(goOn)
	minima := slices.Clone(quick)
	for i := range minima {
		minima[i].W = s.stretch.To(minima[i].W)
		s.best = lower(s.best, minima[i])
	}
	s.closeGap(boundWork)
	if !s.proved() {
		s.searchGrid()
	}
	least, tolerance, partial := math.NaN(), 0.0, false
	if finite(s.best.Cost) && s.goOn() && (s.proved() || s.shape(confined{s.searcher}, s.best.W) != classify.Pole) {
		minima, partial = s.addLowest(minima)
		least, tolerance = s.best.Cost, s.within(equalShare)
	}
	if s.stopped {
		return nil
	}
	survey := p.newSurvey(s.searcher, minima, least, tolerance, !math.IsNaN(least) && s.proved())
	survey.partial = partial
	return survey
}

func (p *Problem) newSurvey(s *searcher, minima []Minimum, least, tolerance float64, proved bool) *Survey {
	survey := &Survey{Minima: s.restore(minima), Least: least, Proved: proved, Tolerance: tolerance, problem: p}
	for i := range survey.Minima {
		survey.Rank(&survey.Minima[i])
	}
	return survey
}

// Rank says whether a minimum is among the lowest.
func (s *Survey) Rank(m *Minimum) {
	m.Lowest = s.IsLeast(m.Cost) && plane.Holds(s.problem.Domain, m.W)
	m.Global = m.Lowest && s.Proved
}

// With returns the survey as it stands once the cost at w is known: a run may find a point that
// a search without a proof has missed. It returns s itself unless that point is lower.
func (s *Survey) With(w r2.Vec, cost float64) *Survey {
	if !s.Undercuts(cost) || !finite(cost) || !s.problem.admits(w) {
		return s
	}
	search := s.problem.newSearcher()
	bottom := search.settle(search.stretch.To(w), search.domain, smallestWell*search.width)
	if bottom.W = search.stretch.From(bottom.W); s.problem.feasible != nil {
		bottom = lower(Minimum{W: w, Cost: cost}, s.Wells().bottomIn(s.problem.feasible, w))
	}
	next := *s
	next.Least, next.Minima = bottom.Cost, append(slices.Clone(s.Minima), bottom)
	for i := range next.Minima {
		next.Rank(&next.Minima[i])
	}
	sortByCost(next.Minima)
	return &next
}
