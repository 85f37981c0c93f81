package minima

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/base/plane"
	"zigzag/surfaces/classify"
)

const (
	// NearShare is the share of the domain within which a point counts as having reached a
	// minimum, if it is also in that minimum's well.
	NearShare = 0.02
	// smallestWell is the share of the domain that the first step of a cautious descent may cover.
	smallestWell = 1e-7
)

// Wells tells which minimum's well a point is in. It is not safe for concurrent use.
type Wells struct {
	survey *Survey
	search *searcher
	last   int
}

// Wells returns a new Wells for the survey's problem.
func (s *Survey) Wells() *Wells { return &Wells{survey: s, search: s.problem.newSearcher()} }

// Spent is the work that it has done so far, in about nanoseconds.
func (x *Wells) Spent() float64 { return x.search.spent }

// share is the distance between two points as a share of the domain.
func (x *Wells) share(a, b r2.Vec) float64 {
	return x.search.share(x.search.stretch.To(a), x.search.stretch.To(b))
}

// Find returns the index of the minimum that w is near and in the well of, or −1. Cost is the cost at w.
func (x *Wells) Find(w r2.Vec, cost float64, minima []Minimum) int {
	if set := x.survey.problem.feasible; set != nil {
		return x.findIn(set, w, minima)
	}
	if x.last < len(minima) && !minima[x.last].Valley && x.isAt(w, cost, &minima[x.last]) { // as it mostly is, from one run of a map to the next
		return x.last
	}
	i := x.nearest(w, minima)
	if i >= 0 && !x.isAt(w, cost, &minima[i]) && !x.inBowl(w, minima[i]) {
		i = x.findBelow(w, minima, minima[i])
	}
	x.last = max(i, 0)
	return i
}

// isAt reports whether w is level with the minimum, and nothing rises between them.
func (x *Wells) isAt(w r2.Vec, cost float64, m *Minimum) bool {
	share := x.share(w, m.W)
	if share > NearShare || !x.isLevel(cost, m) {
		return false
	}
	between := plane.Along(w, 1/math.Phi, r2.Sub(m.W, w))
	return share < smallestWell || x.isLevel(x.search.Value(x.search.stretch.To(between)), m)
}

func (x *Wells) isLevel(cost float64, m *Minimum) bool {
	return math.Abs(cost-m.Cost) <= x.tolerance(m)
}

func (x *Wells) tolerance(m *Minimum) float64 { return x.survey.Tolerance + 1e-14*math.Abs(m.Cost) }

// nearest returns the index of the nearest minimum within NearShare, or −1.
func (x *Wells) nearest(w r2.Vec, minima []Minimum) int {
	found, least := -1, NearShare
	for i := range minima {
		if d := x.share(w, minima[i].W); d <= least {
			found, least = i, d
		}
	}
	return found
}

// inBowl reports whether the cost is a quadratic bowl about the minimum as far out as w, which saves a descent.
func (x *Wells) inBowl(w r2.Vec, m Minimum) bool {
	s := x.search
	w, m.W = s.stretch.To(w), s.stretch.To(m.W)
	away := r2.Sub(w, m.W)
	cost, grad := s.Gradient(w)
	hessian := s.Hessian(w)
	inverse, ok := hessian.Inverse()
	rise := r2.Dot(grad, away) / 2
	return ok && hessian.XX > 0 && hessian.Det() > 0 && plane.Taxicab(inverse.Apply(grad), away) <= plane.Taxicab(w, m.W)/8 &&
		math.Abs(cost-m.Cost-rise) <= rise/8+x.tolerance(&m)
}

// findBelow is Find by a descent from w, which most likely leads to the nearest minimum.
func (x *Wells) findBelow(w r2.Vec, minima []Minimum, nearest Minimum) int {
	s, bottom := x.search, x.descend(w, func(cost float64) bool { return x.isLevel(cost, &nearest) })
	i := x.nearest(bottom.W, minima)
	if i < 0 || x.share(w, minima[i].W) > NearShare {
		return -1
	}
	// A descent stops at a crease, and anywhere on a valley's floor.
	m := &minima[i]
	if m.Valley && x.isLevel(bottom.Cost, m) || s.fallsAllTheWay(s.stretch.To(bottom.W), s.stretch.To(m.W), x.tolerance(m)) {
		return i
	}
	return -1
}

// descend crosses no ridge. From inside the domain, it stays inside.
func (x *Wells) descend(w r2.Vec, enough func(cost float64) bool) Minimum {
	if set := x.survey.problem.feasible; set != nil {
		return x.bottomIn(set, w)
	}
	s, within := x.search, x.search.everywhere()
	if w = s.stretch.To(w); plane.Holds(s.domain, w) {
		within = s.domain
	}
	w, _ = s.descend(w, within, smallestWell*s.width, enough)
	return Minimum{W: s.stretch.From(w), Cost: s.Value(w)}
}

// Bottom returns the minimum downhill of w, or where the way down meets a crease.
func (x *Wells) Bottom(w r2.Vec) Minimum {
	m := x.descend(w, nil)
	curvature := x.search.Hessian(x.search.stretch.To(m.W)).Eigen()
	m.Valley = math.Abs(curvature.Min) <= 1e-9*curvature.Max
	if set := x.survey.problem.feasible; set != nil {
		m.Valley = x.search.shapeIn(set, x.search.stretch.To(m.W)) == classify.Valley
	}
	x.survey.Rank(&m)
	return m
}

// LeadsToLeast reports whether w is in the well of a point of the least cost, however far from it.
func (x *Wells) LeadsToLeast(w r2.Vec) bool {
	bottom := x.descend(w, nil)
	return x.ReachesLeast(bottom.W, bottom.Cost)
}

// ReachesLeast reports whether w is near a point of the least cost, and in its well. Cost is the cost at w.
func (x *Wells) ReachesLeast(w r2.Vec, cost float64) bool {
	survey := x.survey
	if !survey.Known() || !finite(cost) {
		return false
	}
	if cost <= survey.Least+survey.Tolerance && survey.problem.admits(w) {
		return true
	}
	if i := x.Find(w, cost, survey.Minima); i >= 0 {
		return survey.Minima[i].Lowest
	}
	if !survey.partial {
		return false
	}
	bottom := x.Bottom(w)
	return bottom.Lowest && x.share(w, bottom.W) <= NearShare
}
