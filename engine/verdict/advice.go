package verdict

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/classify"
)

// Symptom is what went wrong with a local run. The verdict's sentence and the advice both follow
// from it, so they cannot contradict each other.
type Symptom uint8

// The symptoms.
const (
	NoSymptom Symptom = iota // it converged or stopped early, the surface drifts, or the method is global

	// A method's step causes these, so the method may have advice of its own.
	Unstable    // it diverged uphill
	IntoHole    // it stepped to where the cost has no finite value
	Cycles      // it bounces between two points
	Overshoots  // its budget ran out above its own best cost
	Slow        // its budget ran out on the way down
	WrongTarget // it ended at a saddle point or a maximum

	// No setting of a method helps with these.
	NoMinimum      // the cost falls without bound
	BadStart       // the start has no value, or leads to a plateau, an asymptote or an edge
	LooseTolerance // a stop rule fired too early
	Blocked        // the method cannot go on for another reason
)

// CausedByStep reports whether a method's step or its settings can be the cause.
func (s Symptom) CausedByStep() bool { return s >= Unstable && s <= WrongTarget }

func (j *judge) symptom(o *Outcome) Symptom {
	shape := o.Found.Shape
	switch {
	case j.Global || o.Status == Converged || o.Status == Stopped || o.Status == Infeasible:
		return NoSymptom
	case o.Status == Diverged && o.falls:
		return NoMinimum
	case o.Status == Diverged:
		return Unstable
	case o.Status == Undefined && o.Steps > 0:
		return IntoHole
	case o.Status == Undefined:
		return BadStart
	case j.Drifts:
		return NoSymptom
	case o.Status == Saddle:
		return WrongTarget
	case j.bounces():
		return Cycles
	case o.Status == Budget && j.fallFrom(o.Best) < 0:
		return Overshoots
	case shape == classify.Plateau || shape == classify.NoArea:
		return BadStart
	case o.Status == Budget:
		return Slow
	case j.Cause == Unbounded || shape == classify.EdgeSlope || j.onPlateau(o):
		return BadStart
	case j.Cause.isTolerance() && (j.Cause != SmallGradient || j.test.Measure(o.Last.Point).Grad != r2.Vec{}):
		return LooseTolerance
	}
	return Blocked
}

// NoBestFit is said of separable classes, in place of advice that could not help.
var NoBestFit = msg.T("A threshold separates the two classes, so there is no best fit: larger weights always cost less.")

// hasNoBestFit reports whether the run missed a minimum because the cost's classes are separable.
func (j *judge) hasNoBestFit(o *Outcome) bool {
	fit, ok := j.Cost.(interface{ Separable() bool })
	return ok && j.Feasible == nil && o.Symptom != Unstable && o.Status != Stopped && fit.Separable()
}

// remedy says what to try, where the method has no advice of its own.
func (j *judge) remedy(o *Outcome) msg.Text {
	if j.IgnoresStart && !j.Global && o.Status != Converged && o.Status != Budget {
		return msg.T("Try another domain.")
	}
	switch o.Symptom {
	case IntoHole, Cycles:
		return msg.T("Try a smaller step, or a method with a line search.")
	case Overshoots, Slow:
		if !j.Sampled {
			return msg.T("Try more steps.")
		}
	case WrongTarget, BadStart:
		return msg.T("Try another start.")
	case LooseTolerance:
		return msg.T("Try a tighter tolerance.")
	case Blocked:
		return msg.T("Try another method or another start.")
	}
	if j.Global && o.Status == Undefined {
		return msg.T("Try another domain.")
	}
	return msg.Text{}
}

// onPlateau reports whether the slope at the end is nothing beside the rise across the domain.
func (j *judge) onPlateau(o *Outcome) bool {
	if o.Found.Shape != classify.Slope {
		return o.Found.Shape == classify.Plateau
	}
	_, grad := j.Cost.Gradient(o.Last.W)
	size := j.Domain.Size()
	rise := math.Abs(j.Cost.Value(j.Domain.Center()) - o.Last.Cost)
	return math.Hypot(grad.X*size.X, grad.Y*size.Y) < 1e-5*rise
}

// bounces reports whether the run ended in a cycle of two points.
func (j *judge) bounces() bool {
	last, before := &j.Last, &j.Previous[0]
	move := j.distance(last.W, before.W)
	if j.Steps == 1 {
		return move > nearly*j.width && last.Cost == before.Cost && last.Grad == r2.Scale(-1, before.Grad) && last.Grad != r2.Vec{}
	}
	return j.distance(last.W, j.Previous[1].W) < 1e-6*move
}
