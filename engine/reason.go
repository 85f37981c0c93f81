package engine

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
	"zigzag/surfaces/base/plane"
)

// explained returns the outcome with its reason: what ended the run, what is there, what to try.
func (s *Search) explained(o Outcome, f finding) Outcome {
	switch {
	case s.method.Kind == Global:
		o.Reason = s.globalReason(&o)
	case o.Status == Diverged:
		o.Reason = s.divergence(&o, &f)
	case o.Status == Undefined:
		o.Reason = noValue(&o, &f)
	case o.Status == Stopped:
		o.Reason = s.ending(&o)
	default:
		o.Reason = msg.Sentences(s.ending(&o), s.place(&o, &f))
	}
	if v := &s.validation; v.decides() {
		o.Reason = msg.Sentences(o.Reason, msg.T("The best point is that of step {k}, where the validation cost was lowest, {cost}.",
			"k", v.step, "cost", v.lowest))
	}
	var advice msg.Text
	if s.method.Advice != nil && (o.Status != Undefined || o.Steps > 0) {
		advice = s.method.Advice(s.Problem, s.Values, &o)
	}
	if advice.IsZero() {
		advice = s.remedy(&o, &f)
	}
	o.Reason = msg.Sentences(o.Reason, advice)
	return o
}

// remedy says what to try, where the method has no advice of its own.
func (s *Search) remedy(o *Outcome, f *finding) msg.Text {
	switch {
	case o.Status == Undefined && s.method.Kind == Global:
		return msg.T("Try another domain.")
	case s.method.Kind == Global || s.Surface.Drift != nil || o.Status == Converged || o.Status == Stopped || o.Status == Diverged:
		return msg.Text{}
	case o.Status == Undefined && o.Steps > 0, o.Status != Saddle && s.bounces(o):
		return msg.T("Try a smaller step, or a method with a line search.")
	case o.Status == Budget && s.method.Kind == Sampled:
		return msg.Text{}
	case o.Status == Budget:
		return msg.T("Try more steps.")
	case o.Status != Stalled || f.shape == edgeSlope || s.onPlateau(o, f):
		return msg.T("Try another start.")
	case o.Cause == SmallGradient || o.Cause == SmallChange || o.Cause == SmallMove:
		return msg.T("Try a tighter tolerance.")
	}
	return msg.T("Try another method or another start.")
}

// ending says what ended the run.
func (s *Search) ending(o *Outcome) msg.Text {
	switch o.Cause {
	case OutOfSteps:
		return msg.T("The steps ran out at step {k}.", "k", o.Steps)
	case OutOfEvals:
		return msg.T("The evaluations ran out after step {k}.", "k", o.Steps)
	case OutOfPatience:
		return msg.T("Early stopping ended it at step {k}: the validation cost had set no new low since step {since}.",
			"k", o.Steps, "since", s.validation.step)
	case SmallGradient:
		if o.Last.Grad == (r2.Vec{}) {
			return msg.T("At step {k} the gradient is zero (stop rule “grad”).", "k", o.Steps)
		}
		return msg.T("At step {k} the gradient fell below {limit} (stop rule “grad”).", "k", o.Steps, "limit", s.rules.grad)
	case SmallChange:
		return msg.T("At step {k} the cost changed by less than {limit} (stop rule “cost”).", "k", o.Steps, "limit", s.Stop.Cost)
	case SmallMove:
		return msg.T("At step {k} it moved less than {limit} (stop rule “move”).", "k", o.Steps, "limit", s.Stop.Move)
	case NotFinite:
		if !finiteVec(o.Last.W) {
			return msg.T("At step {k} the update has no value, as when 0 is divided by 0.", "k", o.Steps)
		}
		return msg.T("At step {k} there is no gradient to follow.", "k", o.Steps)
	}
	if !s.why.IsZero() {
		return s.why
	}
	return msg.T("By step {k} it had stopped moving.", "k", o.Steps)
}

// place says what kind of point a local run ended at.
func (s *Search) place(o *Outcome, f *finding) msg.Text {
	switch {
	case o.Status == Converged:
		return minimumReached(f, Readable(f.at, f.distance/4+1e-9*min(s.Width(), plane.Taxicab(f.at, s.Start))), o.Last.Cost)
	case o.Status == Saddle:
		return stationaryPoint(f, Readable(f.at, 1e-9*s.Width()))
	case !finiteVec(o.Last.W):
		return msg.Text{}
	case s.Surface.Drift != nil:
		return msg.T("The minimum keeps moving, so it can be tracked but never reached.")
	case s.method.Kind == Sampled && f.shape == bowl && o.Last.Cost > o.Best.Cost:
		return msg.T("It is {distance} from the minimum at {w}; one sample at a time, it never quite settles.",
			"distance", f.distance, "w", f.at)
	case s.bounces(o):
		return msg.T("It bounces between {a} and {b}, and neither is a minimum.",
			"a", s.step(o.Steps-1).W, "b", o.Last.W)
	case f.shape.isMinimum():
		return msg.T("It is still about {distance} from a minimum.", "distance", rough(f.distance))
	case o.Status == Budget:
		return msg.T("It is at {w}, which is not a minimum.", "w", o.Last.W)
	}
	return s.obstacle(o, f)
}

func minimumReached(f *finding, w r2.Vec, cost float64) msg.Text {
	switch f.shape {
	case flatBowl:
		return msg.T("It is at a very flat local minimum near {w}, with cost {cost}.", "w", w, "cost", cost)
	case kinkedBowl:
		return msg.T("It is at a local minimum on a kink, {w}, with cost {cost}.", "w", w, "cost", cost)
	case edgeBowl:
		return msg.T("It is at a local minimum on the edge of where the formula has a value, {w}, with cost {cost}.", "w", w, "cost", cost)
	case valley:
		return msg.T("It is at a local minimum, {w}, one of many side by side that all cost {cost}.", "w", w, "cost", cost)
	}
	return msg.T("It is at a local minimum, {w}, with cost {cost}.", "w", w, "cost", cost)
}

func stationaryPoint(f *finding, w r2.Vec) msg.Text {
	switch f.shape {
	case maximum:
		return msg.T("But {w} is a maximum: the cost falls away from it.", "w", w)
	case flatSaddle:
		return msg.T("But {w} is a flat saddle point or an inflection: the cost still falls on one side.", "w", w)
	}
	return msg.T("But {w} is a saddle point: the cost rises one way and falls another.", "w", w)
}

// obstacle says why a run stopped short of a minimum.
func (s *Search) obstacle(o *Outcome, f *finding) msg.Text {
	w := o.Last.W
	switch {
	case f.shape == kinkedSlope:
		return msg.T("{w} is on a kink, not at a minimum: there is still a way down.", "w", w)
	case f.shape == edgeSlope:
		return msg.T("{w} is not a minimum: it is on the edge of where the formula has a value.", "w", w)
	case s.onPlateau(o, f):
		return msg.T("{w} is on a plateau, too flat to show the way to a minimum.", "w", w)
	}
	return msg.T("{w} is not a minimum: the cost still falls from there.", "w", w)
}

// onPlateau reports whether the slope at the end is nothing beside the relief of the domain.
func (s *Search) onPlateau(o *Outcome, f *finding) bool {
	if f.shape == plateau || f.shape.isMinimum() {
		return f.shape == plateau
	}
	_, grad := s.Now.Gradient(o.Last.W)
	relief := math.Abs(s.Now.Value(s.Surface.Domain.Center()) - o.Last.Cost)
	return r2.Norm(grad)*s.Width() < 1e-5*relief
}

// bounces reports whether the run ended in a cycle of two points.
func (s *Search) bounces(o *Outcome) bool {
	if o.Steps == 0 {
		return false
	}
	w, before := o.Last.W, s.step(o.Steps-1)
	move := plane.Taxicab(w, before.W)
	if o.Steps == 1 {
		return move > nearly*s.Width() && o.Last.Cost == before.Cost && o.Last.Grad == r2.Scale(-1, before.Grad) && o.Last.Grad != r2.Vec{}
	}
	return plane.Taxicab(w, s.step(o.Steps-2).W) < 1e-6*move
}

func (s *Search) divergence(o *Outcome, f *finding) msg.Text {
	switch {
	case o.Cause == Bottomless && !s.why.IsZero():
		return s.why
	case f.shape == pole:
		return msg.T("It fell into a pole at {w}, where the cost drops without bound.", "w", Readable(o.Last.W, exactly*s.Width()))
	case f.falls:
		return msg.T("The cost falls without bound along its path: there is no minimum that way.")
	case f.overflow:
		return msg.T("It blew up: by step {k} the numbers were too large to hold.", "k", o.Steps)
	case s.overtime.grows:
		return msg.T("It is diverging: the cost is {cost} at step {k}, and with more steps it goes on growing.",
			"cost", o.Last.Cost, "k", o.Steps)
	}
	return msg.T("It runs away: by step {k} it was {distance} from its start, and still going further.",
		"k", o.Steps, "distance", rough(r2.Norm(r2.Sub(o.Last.W, s.Start))))
}

func noValue(o *Outcome, f *finding) msg.Text {
	switch {
	case o.Steps > 0:
		return msg.T("Step {k} landed on {w}, where the formula has no value.",
			"k", o.Steps, "w", o.Last.W)
	case f.overflow:
		return msg.T("The cost at the start, {w}, is too large to hold.", "w", o.Last.W)
	}
	return msg.T("The formula has no value at the start, {w}.", "w", o.Last.W)
}

func (s *Search) globalReason(o *Outcome) msg.Text {
	if o.Status == Undefined {
		return msg.T("The formula has no value at any point that was tried.")
	}
	ending := s.why
	if o.Cause == OutOfSteps || o.Cause == OutOfEvals {
		ending = s.ending(o)
	}
	if o.Status != Budget {
		return ending
	}
	return msg.Sentences(ending, msg.T("The lowest cost seen is {cost}, at {w}; nothing proves that there is none lower.",
		"cost", o.Best.Cost, "w", o.Best.W))
}

// Readable makes 0 of a coordinate that is smaller than the noise in it.
func Readable(w r2.Vec, noise float64) r2.Vec {
	if math.Abs(w.X) < noise {
		w.X = 0
	}
	if math.Abs(w.Y) < noise {
		w.Y = 0
	}
	return w
}

// rough keeps the two digits that an estimate deserves.
func rough(x float64) float64 { return param.Round(x, 2) }
