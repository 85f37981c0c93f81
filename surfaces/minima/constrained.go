package minima

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/base/plane"
	"zigzag/surfaces/bound"
	"zigzag/surfaces/classify"
	"zigzag/surfaces/feasible"
	"zigzag/surfaces/objective"
)

// QuickIn is Quick under constraints. Free is the Problem's quick list. A point that only the
// domain's edge holds in place is not listed.
func (p *Problem) QuickIn(set *feasible.Set, free []Minimum) []Minimum {
	s := p.newSearcher()
	set, _ = set.Even()
	var minima []Minimum
	for _, m := range free {
		if m.W = s.stretch.To(m.W); set.Contains(m.W) {
			minima = append(minima, m)
		}
	}
	limit := max(2*quickWork, 1000*s.price)
	for _, dip := range set.Dips(s) {
		if s.spent > limit || len(minima) >= mostQuick {
			break
		}
		m, ok := s.settleIn(set.InDomain(), dip)
		if ok && !s.holdsLevelWith(minima, m) {
			if shape := s.shapeIn(set, m.W); shape.IsMinimum() {
				m.Valley = shape == classify.Valley
				minima = append(minima, m)
			}
		}
	}
	return s.restore(minima)
}

// holdsLevelWith reports whether a list has m already, or a point near it on the same valley's floor.
func (s *searcher) holdsLevelWith(minima []Minimum, m Minimum) bool {
	return slices.ContainsFunc(minima, func(other Minimum) bool {
		return s.share(other.W, m.W) < 1e-4 || other.Valley && s.share(other.W, m.W) < NearShare
	})
}

// settleIn is settle under constraints. It fails if it ends outside them.
func (s *searcher) settleIn(set *feasible.Set, w r2.Vec) (Minimum, bool) {
	w, ok := set.Descend(s, w)
	if _, smooth := set.KKT(s, w, 1e-7); ok && !smooth { // a kink has stopped it
		penalised := *s
		penalised.cost = set.ExactPenalty(s.cost, w, 16*feasible.Steepest(s, w, s.width/64))
		bottom := penalised.simplex(penalised.simplex(w, s.domain, s.width/64), s.domain, s.width/1e4)
		s.charge(penalised.spent - s.spent)
		if nearest, found := set.Nearest(bottom); found && s.Value(nearest) < s.Value(w) {
			w = nearest
		}
	}
	found, near := s.stretch.From(w), s.stretch.From(r2.Vec{X: 1e-12 * s.width, Y: 1e-12 * s.width})
	if round := s.stretch.To(r2.Vec{X: roundOrZero(found.X, near.X), Y: roundOrZero(found.Y, near.Y)}); set.Contains(round) {
		w = round
	}
	m := Minimum{W: w, Cost: s.Value(w)}
	return m, ok && finite(m.Cost)
}

func (s *searcher) shapeIn(set *feasible.Set, w r2.Vec) classify.Shape {
	fine := max(1e-7*s.width, 256*classify.Resolution(w))
	budget := &classify.Budget{Limit: int(max(4*quickWork/s.price, 600)), Continue: s.goOn}
	if found := set.Examine(s, w, classify.Scale{Fine: fine, Reach: 100 * fine, Budget: budget}); found.Distance <= 100*fine {
		return found.Shape
	}
	return classify.Slope
}

// SurveyIn is Survey under constraints. Quick is the list of QuickIn.
func (p *Problem) SurveyIn(set *feasible.Set, quick []Minimum, goOn func() bool) *Survey {
	own := *p
	own.feasible, _ = set.Even()
	c := constrainedProver{prover: p.newProver(goOn), set: own.feasible.InDomain()}
	for _, m := range quick {
		m.W = c.stretch.To(m.W)
		c.add(m)
	}
	if dips := own.feasible.Dips(c.searcher); len(dips) > 0 { // the lowest may lie on the domain's edge
		c.tryFrom(dips[0])
	}
	c.closeGap()
	least := math.NaN()
	if finite(c.best.Cost) && (c.proved() || c.shapeIn(c.set, c.best.W).IsMinimum()) {
		least = c.best.Cost
	}
	if c.stopped {
		return nil
	}
	// Of the points that are no minima but for the domain's edge, only the lowest are kept.
	minima := slices.Concat(c.minima[:len(quick)], slices.DeleteFunc(c.minima[len(quick):], func(m Minimum) bool {
		return !(m.Cost <= least+c.within(equalShare))
	}))
	survey := own.newSurvey(c.searcher, minima, least, c.within(equalShare), !math.IsNaN(least) && c.proved())
	survey.partial = true
	return survey
}

// constrainedProver is a prover for a feasible set.
type constrainedProver struct {
	*prover
	set    *feasible.Set
	minima []Minimum
	// lagrangians belong to the lowest minima. Near a minimum on the boundary, they bound the cost
	// in the set far more closely than the cost's own bounds do.
	lagrangians []objective.Cost
}

func (c *constrainedProver) add(m Minimum) {
	c.minima = append(c.minima, m)
	if m.Cost < c.best.Cost-c.within(provedShare) {
		c.best, c.lagrangians = m, nil
		c.rise, c.blur = c.relief(m), c.rounding(m.W)
	}
	c.best = lower(c.best, m)
	if m.Cost <= c.best.Cost+c.within(provedShare) && len(c.lagrangians) < 4 {
		if kkt, ok := c.set.KKT(c.searcher, m.W, 1e-7); ok && len(kkt.Forces) > 0 {
			c.lagrangians = append(c.lagrangians, c.set.Lagrangian(c.searcher, &kkt.Pieces))
		}
	}
}

func (c *constrainedProver) tryFrom(w r2.Vec) {
	c.charge(20 * c.set.Work)
	if m, ok := c.settleIn(c.set, w); ok && (m.Cost < c.best.Cost-c.within(equalShare) || !c.holdsLevelWith(c.minima, m)) {
		m.Valley = c.shapeIn(c.set, m.W) == classify.Valley
		c.add(m)
	}
}

// closeGap halves the box with the lowest bound, until none is lower than the best point or the work is spent.
func (c *constrainedProver) closeGap() {
	c.open.Push(bound.Whole(c.domain))
	for cuts := 1; len(c.open) > 0 && len(c.open)+len(c.aside) < mostBoxes && c.spent < boundWork && c.goOn(); cuts++ {
		if c.open[0].Lower >= c.best.Cost-c.within(provedShare) {
			return
		}
		box := c.open.Pop()
		centre := box.Center()
		if cuts&(cuts-1) == 0 || c.set.Contains(centre) && c.Value(centre) < c.best.Cost-c.within(equalShare) {
			c.tryFrom(centre)
		}
		left, right, ok := box.Halve()
		if !ok || math.IsInf(box.Lower, -1) && box.Depth >= unboundedDepth {
			c.aside = append(c.aside, box)
			continue
		}
		for _, half := range [...]bound.Box{left, right} {
			if c.charge(enclosurePrice*c.set.Work + 1000); c.set.Excludes(half.Box) {
				continue
			}
			half, _, _ = half.Tighten(c.searcher)
			for _, lagrangian := range c.lagrangians {
				half, _, _ = half.Tighten(lagrangian)
			}
			if half.Lower <= c.best.Cost {
				c.open.Push(half)
			}
		}
	}
}

// admits reports whether a point is in the domain, and meets any constraints.
func (p *Problem) admits(w r2.Vec) bool {
	return plane.Holds(p.Domain, w) && (p.feasible == nil || p.feasible.Accepts(objective.Even(p.Domain).To(w)))
}

// bottomIn returns the constrained minimum downhill of w. From inside the domain, it stays inside.
func (x *Wells) bottomIn(set *feasible.Set, w r2.Vec) Minimum {
	s := x.search
	if w = s.stretch.To(w); plane.Holds(s.domain, w) {
		set = set.InDomain()
	}
	m, ok := s.settleIn(set, w)
	if m.W = s.stretch.From(m.W); !ok {
		m.Cost = math.Inf(1)
	}
	return m
}

// findIn is Find under constraints.
func (x *Wells) findIn(set *feasible.Set, w r2.Vec, minima []Minimum) int {
	i := x.nearest(w, minima)
	if i < 0 || x.share(w, minima[i].W) < 1e-5 {
		return i
	}
	bottom := x.bottomIn(set, w)
	if m := &minima[i]; x.share(bottom.W, m.W) < 1e-4 || m.Valley && x.isLevel(bottom.Cost, m) {
		return i
	}
	return -1
}
