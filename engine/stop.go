package engine

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"
)

// Cause is what ended a run. The verdict rests on where it ended, too.
type Cause int

// The causes.
const (
	running       Cause = iota
	abandoned           // its Watch has seen enough
	OutOfSteps          // the steps ran out
	OutOfEvals          // the evaluations ran out
	OutOfPatience       // early stopping
	SmallGradient       // the rule stop=grad
	SmallChange         // the rule stop=cost
	SmallMove           // the rule stop=move
	Stuck               // no more progress can be made
	Bottomless          // the cost falls without bound along a line
	NotFinite           // the point, its cost or its gradient is not a finite number
	Runaway             // the iterates or the cost were seen to grow without bound
	Proven              // a global method closed its bounds
	Completed           // a global method did all that it was asked to
)

// rules holds the stop rules as they apply to one run. One that does not apply is 0 or negative.
type rules struct {
	grad, cost, move float64
	calm             calm
	// settles says that the run ends when it stops moving.
	settles bool
	// idle counts the steps in a row that tried nothing new; tried is what the last two tried.
	idle  int
	tried [2]r2.Vec
}

// idleLimit is how many steps in a row may try nothing new before a run counts as stuck.
const idleLimit = 4

func (s *Search) planRules(first *Point) {
	s.rules.grad, s.rules.calm.grad = -1, -1
	s.escape.begin(s.Problem)
	if s.method.Kind != Local || s.Surface.Drift != nil {
		return
	}
	s.rules.cost, s.rules.move, s.rules.settles = s.Stop.Cost, s.Stop.Move, true
	if s.rules.calm.move = past(s.Stop.Move); s.Stop.Cost > 0 {
		s.rules.calm.cost = past(s.Stop.Cost)
	}
	if s.method.Gradient && s.Stop.Grad > 0 {
		s.rules.grad = s.Stop.Grad
		if r2.Norm2(first.Grad) < 1 {
			s.rules.grad *= r2.Norm(first.Grad)
		}
		s.rules.calm.grad = past(s.rules.grad)
	}
}

// calm holds squares that are safely past the stop rules' limits.
type calm struct{ grad, cost, move float64 }

// past returns a square well above that of a limit, and above any that could have underflowed.
func past(limit float64) float64 { return max(2*limit*limit, 1e-300) }

// uneventful is a quick test that most steps pass, and no step at which a rule fires.
func (s *Search) uneventful(p *Point) bool {
	before, calm := s.step(s.K-1), &s.rules.calm
	slope, change := r2.Norm2(p.Grad), p.Cost-before.Cost
	return slope > calm.grad && change*change >= calm.cost && r2.Norm2(r2.Sub(p.W, before.W)) > calm.move &&
		2*r2.Norm2(r2.Sub(p.W, s.Start)) < s.escape.next*s.escape.next && slope+change*change <= math.MaxFloat64 && s.K < s.steps
}

// stopRule says what, if anything, ends the run at p, which is step s.K.
func (s *Search) stopRule(p *Point) Cause {
	if s.method.Kind != Global {
		if cause := s.localRule(p); cause != running {
			return cause
		}
	}
	if s.K >= s.steps {
		return OutOfSteps
	}
	return running
}

func (s *Search) localRule(p *Point) Cause {
	r, before := &s.rules, s.step(s.K-1)
	switch {
	case !Finite(p.Cost) || !finiteVec(p.W), s.method.Kind == Local && s.method.Gradient && !finiteVec(p.Grad):
		return NotFinite
	case s.runsAway(p):
		return Runaway
	case !r.settles:
	case r.grad >= 0 && r2.Norm(p.Grad) <= r.grad:
		return SmallGradient
	case s.K == 0:
	case p.W == before.W:
		if s.idles() {
			return Stuck
		}
	case math.Abs(p.Cost-before.Cost) < r.cost:
		return SmallChange
	case r.move > 0 && r2.Norm(r2.Sub(p.W, before.W)) < r.move:
		return SmallMove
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

func finiteVec(v r2.Vec) bool { return Finite(v.X) && Finite(v.Y) }
