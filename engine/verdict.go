package engine

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/plane"
)

// Status is a run's verdict in one word.
type Status string

// The verdicts.
const (
	Converged Status = "converged"
	Saddle    Status = "saddle"
	Stalled   Status = "stalled"
	Stopped   Status = "stopped"
	Diverged  Status = "diverged"
	Undefined Status = "undefined"
	Budget    Status = "budget"
)

// Outcome is how a run ended.
type Outcome struct {
	Status Status
	Cause  Cause
	Reason msg.Text
	// Best is the point of lowest cost or, with early stopping on, of lowest validation cost.
	Best Point
	Last Step
	// Steps is the number of the last step.
	Steps int
	// Judging is about how many evaluations the verdict took. They are not the method's, and do not count.
	Judging int
}

// finding is what a verdict rests on, beyond its cause.
type finding struct {
	site
	// falls says of a run that diverged that its cost goes down, not up.
	falls bool
	// overflow says that a number grew too large to hold.
	overflow bool
}

func (s *Search) judge() Outcome {
	o := Outcome{Cause: s.cause, Best: s.best, Last: *s.step(s.K - 1), Steps: s.K - 1}
	if s.overtime.on {
		o.Last, o.Steps = s.overtime.last, s.overtime.steps
		o.Judging = max(s.evals-o.Last.Evals, s.K-1-o.Steps)
		s.Now = s.Surface.At(o.Steps)
	}
	var f finding
	if s.method.Kind == Global {
		s.judgeGlobal(&o)
	} else {
		if o.Cause == running {
			o.Cause = Stuck
		}
		if s.validation.decides() {
			o.Best = s.validation.at
		}
		o.Status = s.judgeLocal(&o, &f)
	}
	if !s.observer.Terse {
		return s.explained(o, f)
	}
	return o
}

func (s *Search) judgeGlobal(o *Outcome) {
	if o.Cause == running {
		o.Cause = Completed
	}
	o.Status = Budget
	switch {
	case !Finite(s.seen.Cost):
		o.Status, o.Best = Undefined, s.first
		return
	case o.Cause == Proven:
		o.Status = Converged
	case o.Cause == Bottomless:
		o.Status = Diverged
	case o.Cause == Stuck:
		o.Status = Stalled
	}
	o.Best = s.seen
}

func (s *Search) judgeLocal(o *Outcome, f *finding) Status {
	last := &o.Last
	spent := o.Cause == OutOfSteps || o.Cause == OutOfEvals
	switch {
	case o.Cause == OutOfPatience:
		return Stopped
	case o.Cause == Runaway || o.Cause == Bottomless || s.overtime.grows:
		f.falls = o.Cause == Bottomless || o.Cause == Runaway && last.Cost <= s.first.Cost
		return Diverged
	case !Finite(last.Cost) || !finiteVec(last.W):
		return s.judgeNotFinite(o, f)
	case o.Cause == NotFinite && o.Steps > 0 && math.Abs(last.Cost) > 1e150:
		f.overflow, f.falls = true, last.Cost < 0
		return Diverged
	case s.Surface.Drift != nil && spent:
		return Budget
	case s.Surface.Drift != nil:
		return Stalled
	}

	here := s.locate(o, f)
	switch {
	case here && f.shape.isMinimum():
		return Converged
	case here && f.shape.isStationary():
		return Saddle
	case f.shape == pole:
		f.falls = true
		return Diverged
	case !spent && s.escape.doublings > 1 && plane.Taxicab(last.W, s.Start) > s.escape.next/4 && last.Cost > s.first.Cost:
		return Diverged // thrown ever further uphill, to where the slope dies away
	case !spent:
		return Stalled
	case o.Steps > 0 && fallsForEver(s.Now, last.W, r2.Sub(last.W, s.step(max(o.Steps-2, 0)).W), s.Width()):
		f.falls = true
		return Diverged
	}
	return Budget
}

func (s *Search) judgeNotFinite(o *Outcome, f *finding) Status {
	last, before := &o.Last, s.step(o.Steps-1)
	f.falls = last.Cost < 0
	switch {
	case o.Steps == 0:
		f.overflow = overflowed(s.Now, s.Surface.Domain.Center(), last.W)
		return Undefined
	case math.IsInf(last.W.X, 0) || math.IsInf(last.W.Y, 0):
		f.overflow = true
	case !finiteVec(last.W):
		// The method's own arithmetic failed: ∞ − ∞ after huge numbers, or else 0/0.
		if f.overflow = math.Abs(before.Cost)+plane.Taxicab(before.Grad, r2.Vec{}) > 1e150; !f.overflow {
			return Stalled
		}
	default:
		f.overflow = overflowed(s.Now, before.W, last.W)
	}
	if !f.overflow && f.falls {
		f.shape = pole
	}
	if f.overflow || f.falls {
		return Diverged
	}
	return Undefined
}

// How close to a minimum counts as at it, as shares of the run's journey or of the domain,
// whichever is less. A tolerance that fires says that the user is content with less.
const (
	exactly = 1e-6
	nearly  = 1e-3
	// A very flat minimum, such as that of x⁸, meets any tolerance from further away.
	flatly = 1e-2
)

// locate finds what the run ended at or near, and reports whether it is close enough to count as there.
func (s *Search) locate(o *Outcome, f *finding) bool {
	w := o.Last.W
	journey := plane.Taxicab(w, s.Start)
	if journey == 0 {
		journey = plane.Taxicab(w, r2.Vec{})
	}
	scale := max(s.Width(), 1e-4*plane.Taxicab(w, r2.Vec{}))
	if journey > 0 {
		scale = min(scale, 10*journey)
	}
	floor := 64 * resolution(w)
	tight := max(exactly*scale/10, floor)
	v := survey{cost: s.Now.Cost, w: w, tiny: tight, limit: tight, domain: s.Surface.Domain}
	switch o.Cause {
	case SmallGradient:
		v.limit = max(flatly*scale, floor)
	case SmallChange, SmallMove:
		v.limit = max(nearly*scale, floor)
	case Stuck:
		v.limit = max(nearly*s.Width(), floor)
	}
	f.site = v.look()
	o.Judging += 8 + 200*v.rings

	switch {
	case f.distance <= 4*tight:
		return true
	case f.distance > v.limit:
		return false
	case o.Cause == Stuck:
		// No method that compares costs can get closer than the costs can tell.
		_, rounding := v.measure(w, 0)
		return math.Abs(f.drop) <= 8*rounding
	}
	return f.distance <= nearly*scale || f.shape == flatBowl && f.drop <= 1e-8*(s.first.Cost-o.Last.Cost)
}
