package engine

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine/verdict"
	"zigzag/surfaces/base/plane"
)

// rules holds the stop rules as they apply to one run. One that does not apply is 0 or negative.
type rules struct {
	grad, cost, move float64
	margins          margins
	// endsAtRest says that the run ends when it stops moving.
	endsAtRest bool
	// idle counts the steps in a row that tried nothing new; tried is what the last two tried.
	idle  int
	tried [2]r2.Vec
}

// idleLimit is how many steps in a row may try nothing new before a run counts as stuck.
const idleLimit = 4

func (s *Search) planRules(first *Point) {
	s.rules.grad, s.rules.margins.grad = -1, -1
	s.escape.begin(s.Problem)
	if s.kind != Local || s.Surface.Drift != nil || s.method.Replays {
		return
	}
	s.rules.cost, s.rules.move, s.rules.endsAtRest = s.Stop.Cost, s.Stop.Move, true
	if s.rules.margins.move = safeSquare(s.Stop.Move); s.Stop.Cost > 0 {
		s.rules.margins.cost = safeSquare(s.Stop.Cost)
	}
	if s.method.Gradient && s.Stop.Grad > 0 {
		s.rules.grad = s.gradientLimit(s.residual(first))
		s.rules.margins.grad = safeSquare(s.rules.grad)
	}
	if s.ownTest != nil { // the quick test knows only the surface's cost and gradient
		s.rules.margins.grad = math.Inf(1)
	}
}

// gradientLimit is the length of gradient at which a run ends, given that at its start.
func (s *Search) gradientLimit(first r2.Vec) float64 {
	limit := s.Stop.Grad
	if r2.Norm2(first) < 1 {
		limit *= r2.Norm(first)
	}
	return min(limit, s.Stop.Grad*s.Surface.GradientUnit())
}

// margins holds squares that are safely past the stop rules' limits.
type margins struct{ grad, cost, move float64 }

// safeSquare returns a square above that of a limit by far more than rounding, and above any that could have underflowed.
func safeSquare(limit float64) float64 { return max(1.001*limit*limit, 1e-300) }

// clear is a quick test that most steps pass, and no step at which a local rule fires. Within reach
// of the centre, a run must not count as running away.
func (m *margins) clear(p, before *Point, centre r2.Vec, reach float64) bool {
	slope, change := r2.Norm2(p.Grad), p.Cost-before.Cost
	return slope > m.grad && change*change >= m.cost && r2.Norm2(r2.Sub(p.W, before.W)) > m.move &&
		2*r2.Norm2(r2.Sub(p.W, centre)) < reach*reach && slope+change*change <= math.MaxFloat64
}

// stopRule says what, if anything, ends the run at p, which is step s.K.
func (s *Search) stopRule(p *Point) verdict.Cause {
	if s.kind != Global {
		if cause := s.localRule(p); cause != running {
			return cause
		}
	}
	if s.K >= s.steps {
		return verdict.OutOfSteps
	}
	return running
}

func (s *Search) localRule(p *Point) verdict.Cause {
	r, before := &s.rules, s.step(s.K-1)
	switch {
	case !Finite(p.Cost) || !plane.Finite(p.W), s.kind == Local && s.method.Gradient && !plane.Finite(p.Grad):
		return verdict.NotFinite
	case s.runsAway(p):
		return verdict.Runaway
	case !r.endsAtRest:
	case r.grad >= 0 && r2.Norm(s.residual(p)) <= r.grad:
		return verdict.SmallGradient
	case s.K == 0:
	case p.W == before.W:
		if s.idles() {
			return verdict.Stuck
		}
	case r.cost > 0 && math.Abs(s.objective(p)-s.objective(&before.Point)) < r.cost:
		return verdict.SmallChange
	case r.move > 0 && r2.Norm(r2.Sub(p.W, before.W)) < r.move:
		return verdict.SmallMove
	}
	return running
}

// idles reports whether a run that did not move has stopped trying too. A method that undoes a
// move, or improves a point other than its best, stays put for many steps while it tries new points.
func (s *Search) idles() bool {
	r := &s.rules
	earlier := &r.tried[s.K&1] // two steps back, for methods that take the axes in turn
	if r.idle++; *earlier != s.tried {
		r.idle, *earlier = 0, s.tried
	}
	return r.idle >= idleLimit
}
