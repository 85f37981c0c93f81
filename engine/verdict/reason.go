package verdict

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
	"zigzag/surfaces/base/plane"
	"zigzag/surfaces/classify"
)

// Reason explains an outcome: what ended the run, what is there, and what to try. Advice is the
// method's own, and may be empty.
func Reason(r *Run, test Test, o *Outcome, advice msg.Text) msg.Text {
	j := judge{r, test}
	var reason msg.Text
	switch {
	case j.Global:
		reason = j.globalReason(o)
	case o.Status == Diverged:
		reason = j.divergence(o)
	case o.Status == Undefined:
		reason = noValue(o)
	case o.Status == Stopped:
		reason = j.ending(o)
	default:
		reason = msg.Sentences(j.ending(o), test.Describe(o, j.place(o)))
	}
	if v := &j.Validation; v.Decides {
		reason = msg.Sentences(reason, msg.T("The best point is that of step {k}, where the validation cost was lowest, {cost}.",
			"k", v.Step, "cost", v.Cost))
	}
	if advice.IsZero() {
		advice = j.remedy(o)
	}
	return msg.Sentences(reason, advice)
}

// remedy says what to try, where the method has no advice of its own.
func (j judge) remedy(o *Outcome) msg.Text {
	switch {
	case o.Status == Undefined && j.Global:
		return msg.T("Try another domain.")
	case j.Global || j.Drifts || o.Status == Converged || o.Status == Stopped || o.Status == Diverged:
		return msg.Text{}
	case o.Status == Undefined && o.Steps > 0, o.Status != Saddle && j.bounces(o):
		return msg.T("Try a smaller step, or a method with a line search.")
	case o.Status == Budget && j.Sampled:
		return msg.Text{}
	case o.Status == Budget:
		return msg.T("Try more steps.")
	case o.Status != Stalled || o.Found.Shape == classify.EdgeSlope || j.onPlateau(o):
		return msg.T("Try another start.")
	case o.Cause.isTolerance():
		return msg.T("Try a tighter tolerance.")
	}
	return msg.T("Try another method or another start.")
}

// ending says what ended the run.
func (j judge) ending(o *Outcome) msg.Text {
	switch o.Cause {
	case OutOfSteps:
		return msg.T("The steps ran out at step {k}.", "k", o.Steps)
	case OutOfEvals:
		return msg.T("The evaluations ran out after step {k}.", "k", o.Steps)
	case OutOfPatience:
		return msg.T("Early stopping ended it at step {k}: the validation cost had set no new low since step {since}.",
			"k", o.Steps, "since", j.Validation.Step)
	case SmallGradient:
		if j.test.Measure(o.Last.Point).Grad == (r2.Vec{}) {
			return msg.T("At step {k} the gradient is zero (stop rule “grad”).", "k", o.Steps)
		}
		return msg.T("At step {k} the gradient fell below {limit} (stop rule “grad”).", "k", o.Steps, "limit", j.Tolerance)
	case SmallChange:
		return msg.T("At step {k} the cost changed by less than {limit} (stop rule “cost”).", "k", o.Steps, "limit", j.Tolerance)
	case SmallMove:
		return msg.T("At step {k} it moved less than {limit} (stop rule “move”).", "k", o.Steps, "limit", j.Tolerance)
	case NotFinite:
		if !plane.Finite(o.Last.W) {
			return msg.T("At step {k} the update has no value, as when 0 is divided by 0.", "k", o.Steps)
		}
		return msg.T("At step {k} there is no gradient to follow.", "k", o.Steps)
	}
	if !j.Why.IsZero() {
		return j.Why
	}
	return msg.T("By step {k} it had stopped moving.", "k", o.Steps)
}

// place says what kind of point a local run ended at.
func (j judge) place(o *Outcome) msg.Text {
	switch {
	case o.Status == Converged:
		return minimumReached(o, Readable(o.Found.At, o.Found.Distance/4+1e-9*min(j.width(), plane.Taxicab(o.Found.At, j.Start))), j.test.Measure(o.Last.Point).Cost)
	case o.Status == Saddle:
		return stationaryPoint(o, Readable(o.Found.At, 1e-9*j.width()))
	case !plane.Finite(o.Last.W):
		return msg.Text{}
	case j.Drifts:
		return msg.T("The minimum keeps moving, so it can be tracked but never reached.")
	case j.Sampled && o.Found.Shape == classify.Bowl && o.Last.Cost > o.Best.Cost:
		return msg.T("It is {distance} from the minimum at {w}; one sample at a time, it never quite settles.",
			"distance", o.Found.Distance, "w", o.Found.At)
	case j.bounces(o):
		return msg.T("It bounces between {a} and {b}, and neither is a minimum.",
			"a", j.Previous[0].W, "b", o.Last.W)
	case o.Found.Shape.IsMinimum():
		return msg.T("It is still about {distance} from a minimum.", "distance", rough(o.Found.Distance))
	case o.Status == Budget:
		return msg.T("It is at {w}, which is not a minimum.", "w", o.Last.W)
	}
	return j.obstacle(o)
}

func minimumReached(o *Outcome, w r2.Vec, cost float64) msg.Text {
	switch o.Found.Shape {
	case classify.FlatBowl:
		return msg.T("It is at a very flat local minimum near {w}, with cost {cost}.", "w", w, "cost", cost)
	case classify.KinkedBowl:
		return msg.T("It is at a local minimum on a kink, {w}, with cost {cost}.", "w", w, "cost", cost)
	case classify.EdgeBowl:
		return msg.T("It is at a local minimum on the edge of where the formula has a value, {w}, with cost {cost}.", "w", w, "cost", cost)
	case classify.Valley:
		return msg.T("It is at a local minimum, {w}, one of many side by side that all cost {cost}.", "w", w, "cost", cost)
	}
	return msg.T("It is at a local minimum, {w}, with cost {cost}.", "w", w, "cost", cost)
}

func stationaryPoint(o *Outcome, w r2.Vec) msg.Text {
	switch o.Found.Shape {
	case classify.Maximum:
		return msg.T("But {w} is a maximum: the cost falls away from it.", "w", w)
	case classify.FlatSaddle:
		return msg.T("But {w} is a flat saddle point or an inflection: the cost still falls on one side.", "w", w)
	}
	return msg.T("But {w} is a saddle point: the cost rises one way and falls another.", "w", w)
}

// obstacle says why a run stopped short of a minimum.
func (j judge) obstacle(o *Outcome) msg.Text {
	w := o.Last.W
	switch {
	case o.Found.Shape == classify.KinkedSlope:
		return msg.T("{w} is on a kink, not at a minimum: there is still a way down.", "w", w)
	case o.Found.Shape == classify.EdgeSlope:
		return msg.T("{w} is not a minimum: it is on the edge of where the formula has a value.", "w", w)
	case j.onPlateau(o):
		return msg.T("{w} is on a plateau, too flat to show the way to a minimum.", "w", w)
	}
	return msg.T("{w} is not a minimum: the cost still falls from there.", "w", w)
}

// onPlateau reports whether the slope at the end is nothing beside the relief of the domain.
func (j judge) onPlateau(o *Outcome) bool {
	if o.Found.Shape == classify.Plateau || o.Found.Shape.IsMinimum() {
		return o.Found.Shape == classify.Plateau
	}
	_, grad := j.Cost.Gradient(o.Last.W)
	relief := math.Abs(j.Cost.Value(j.Domain.Center()) - o.Last.Cost)
	return r2.Norm(grad)*j.width() < 1e-5*relief
}

// bounces reports whether the run ended in a cycle of two points.
func (j judge) bounces(o *Outcome) bool {
	if o.Steps == 0 {
		return false
	}
	w, before := o.Last.W, j.Previous[0]
	move := plane.Taxicab(w, before.W)
	if o.Steps == 1 {
		return move > nearly*j.width() && o.Last.Cost == before.Cost && o.Last.Grad == r2.Scale(-1, before.Grad) && o.Last.Grad != r2.Vec{}
	}
	return plane.Taxicab(w, j.Previous[1].W) < 1e-6*move
}

func (j judge) divergence(o *Outcome) msg.Text {
	switch {
	case o.Cause == Unbounded && !j.Why.IsZero():
		return j.Why
	case o.Found.Shape == classify.Pole:
		return msg.T("It fell into a pole at {w}, where the cost drops without bound.", "w", Readable(o.Last.W, exactly*j.width()))
	case o.falls:
		return msg.T("The cost falls without bound along its path: there is no minimum that way.")
	case o.overflow:
		return msg.T("It blew up: by step {k} the numbers were too large to hold.", "k", o.Steps)
	case j.Growth == Continues:
		return msg.T("It is diverging: the cost is {cost} at step {k}, and with more steps it goes on growing.",
			"cost", o.Last.Cost, "k", o.Steps)
	}
	return msg.T("It runs away: by step {k} it was {distance} from its start, and still going further.",
		"k", o.Steps, "distance", rough(r2.Norm(r2.Sub(o.Last.W, j.Start))))
}

func noValue(o *Outcome) msg.Text {
	switch {
	case o.Steps > 0:
		return msg.T("Step {k} landed on {w}, where the formula has no value.",
			"k", o.Steps, "w", o.Last.W)
	case o.overflow:
		return msg.T("The cost at the start, {w}, is too large to hold.", "w", o.Last.W)
	}
	return msg.T("The formula has no value at the start, {w}.", "w", o.Last.W)
}

func (j judge) globalReason(o *Outcome) msg.Text {
	if o.Status == Undefined {
		return msg.T("The formula has no value at any point that was tried.")
	}
	ending := j.Why
	if o.Cause.isBudget() {
		ending = j.ending(o)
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
