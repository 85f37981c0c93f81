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
	Proven              // a global method closed its bounds
	Completed           // a global method did all that it was asked to
)

// stopRule says what, if anything, ends the run at p, which is step s.K.
func (s *Search) stopRule(p *Point) Cause {
	if s.method.Kind != Global && !Finite(p.Cost+p.W.X+p.W.Y) {
		return NotFinite
	}
	if s.method.Kind == Local && s.Surface.Drift == nil {
		moved := s.K > 0 && p.W != s.previous.W
		switch {
		case s.method.Gradient && s.Stop.Grad > 0 && r2.Norm2(p.Grad) <= s.gradLimit:
			return SmallGradient
		case moved && math.Abs(p.Cost-s.previous.Cost) < s.Stop.Cost:
			return SmallChange
		case moved && s.Stop.Move > 0 && r2.Norm(r2.Sub(p.W, s.previous.W)) < s.Stop.Move:
			return SmallMove
		}
	}
	if s.K >= s.steps {
		return OutOfSteps
	}
	return running
}
