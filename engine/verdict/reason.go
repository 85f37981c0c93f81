package verdict

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
	"zigzag/surfaces/base/plane"
	"zigzag/surfaces/classify"
)

// Explain sets an outcome's symptom and its reason: what ended the run, what is there, and what to
// try. Advise gives the method's own advice, which may be empty. Of a local method it is asked only
// about a symptom that its step can cause.
func Explain(r *Run, test Test, o *Outcome, advise func() msg.Text) {
	var j judge
	j.set(r, test)
	o.Symptom = j.symptom(o)
	var reason msg.Text
	switch {
	case o.Status == Infeasible:
		o.Reason = j.infeasibility(o)
		return
	case j.Global:
		reason = j.globalReason(o)
	case o.Status == Diverged:
		reason = j.divergence(o)
	case o.Status == Undefined:
		reason = j.noValue(o)
	case o.Status == Stopped:
		reason = j.ending(o)
	case j.Feasible != nil:
		reason = msg.Sentences(j.ending(o), test.Describe(o, j.constrainedPlace(o)))
	default:
		reason = msg.Sentences(j.ending(o), test.Describe(o, j.place(o)))
	}
	if j.Feasible != nil {
		reason = msg.Sentences(reason, j.remarkOnConstraints(o))
	}
	if v := &j.Validation; v.Decides {
		reason = msg.Sentences(reason, msg.T("The best point is that of step {k}, where the validation cost was lowest, {cost}.",
			"k", v.Step, "cost", v.Cost))
	}
	var advice msg.Text
	if j.hasNoBestFit(o) {
		advice = NoBestFit
	} else if j.Global || o.Symptom.CausedByStep() {
		advice = advise()
	}
	if advice.IsZero() {
		advice = j.remedy(o)
	}
	o.Reason = msg.Sentences(reason, advice)
}

// ending says what ended the run.
func (j *judge) ending(o *Outcome) msg.Text {
	switch o.Cause {
	case OutOfSteps:
		return msg.T("The steps ran out at step {k}.", "k", o.Steps)
	case PathEnds:
		return msg.T("The iterates end at step {k}.", "k", o.Steps)
	case OutOfEvals:
		return msg.T("The evaluations ran out after step {k}.", "k", o.Steps)
	case OutOfPatience:
		return msg.T("Early stopping ended it at step {k}: the validation cost had set no new low since step {since}.",
			"k", o.Steps, "since", j.Validation.Step)
	case SmallGradient:
		if own, ok := j.test.(ownMeasure); ok {
			if sentence, applies := own.smallGradient(o.Steps, j.Tolerance); applies {
				return sentence
			}
		}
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
func (j *judge) place(o *Outcome) msg.Text {
	f := &o.Found
	distance := r2.Norm(r2.Sub(f.At, o.Last.W))
	switch {
	case o.Status == Converged:
		return minimumReached(o, j.estimate(f.At, f.Distance/4), j.test.Measure(o.Last.Point).Cost)
	case o.Status == Saddle && f.Shape == classify.FlatSaddle && plane.Flat(j.Domain):
		return msg.T("But {w} is an inflection: the curve is level there, and still falls on one side.", "w", j.estimate(f.At, f.Distance/4))
	case o.Status == Saddle:
		return stationaryPoint(o, j.estimate(f.At, f.Distance/4))
	case !plane.Finite(o.Last.W):
		return msg.Text{}
	case j.Drifts:
		return msg.T("The minimum keeps moving, so it can be tracked but never reached.")
	case j.Sampled && f.Shape == classify.Bowl && o.Symptom == Overshoots:
		return msg.T("It is {distance} from the minimum at {w}; with noise in its steps, it never quite settles.",
			"distance", distance, "w", j.estimate(f.At, 0))
	case o.Symptom == Cycles:
		return msg.T("It bounces between {a} and {b}, and neither is a minimum.", "a", j.at(j.Previous[0].W), "b", j.at(o.Last.W))
	case f.Shape.IsMinimum():
		return msg.T("It is still about {distance} from a minimum.", "distance", rough(distance))
	}
	return j.obstacle(o)
}

// at gives a point the digits that tell it from its neighbours on the plot.
func (j *judge) at(w r2.Vec) msg.Place {
	units := plane.Units(j.Domain)
	return msg.Place{W: w, Within: r2.Vec{X: min(units.X/2000, msg.PlaceWithin), Y: min(units.Y/2000, msg.PlaceWithin)}}
}

// estimate is at for a point that was computed, and may be off by the noise or by rounding.
func (j *judge) estimate(w r2.Vec, noise float64) msg.Place {
	noise += 1e-9 * min(j.width, j.distance(w, j.Start))
	return j.at(j.even.From(Readable(j.even.To(w), noise)))
}

func minimumReached(o *Outcome, w msg.Place, cost float64) msg.Text {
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

func stationaryPoint(o *Outcome, w msg.Place) msg.Text {
	switch o.Found.Shape {
	case classify.Maximum:
		return msg.T("But {w} is a maximum: the cost falls away from it.", "w", w)
	case classify.FlatSaddle:
		return msg.T("But {w} is a flat saddle point or an inflection: the cost still falls on one side.", "w", w)
	}
	return msg.T("But {w} is a saddle point: the cost rises one way and falls another.", "w", w)
}

// obstacle says what is known of a point that was not shown to be a minimum.
func (j *judge) obstacle(o *Outcome) msg.Text {
	switch w, shape := j.at(o.Last.W), o.Found.Shape; {
	case j.Cause == Unbounded:
		return msg.T("But it levels off along that line, so there is no point to step to from {w}.", "w", w)
	case shape == classify.Unknown:
		return msg.T("It is at {w}, which could not be shown to be a minimum.", "w", w)
	case shape == classify.Jump:
		return msg.T("It is at a jump in the cost, {w}, where slopes cannot show whether there is a minimum.", "w", w)
	case shape == classify.NoArea:
		return msg.T("Round {w} the formula has a value only on a line or at a point, so it cannot be called a minimum.", "w", w)
	case o.Symptom == BadStart && j.onPlateau(o):
		return msg.T("{w} is on a plateau, too flat to show the way to a minimum.", "w", w)
	case o.Status == Budget:
		return msg.T("It is at {w}, which is not a minimum.", "w", w)
	case shape == classify.KinkedSlope:
		return msg.T("{w} is on a kink, not at a minimum: there is still a way down.", "w", w)
	case shape == classify.EdgeSlope:
		return msg.T("{w} is not a minimum: it is on the edge of where the formula has a value.", "w", w)
	default:
		return msg.T("{w} is not a minimum: the cost still falls from there.", "w", w)
	}
}

func (j *judge) divergence(o *Outcome) msg.Text {
	switch {
	case o.Cause == Unbounded && !j.Why.IsZero():
		return j.Why
	case o.Found.Shape == classify.Pole:
		return msg.T("It fell into a pole at {w}, where the cost drops without bound.", "w", j.estimate(o.Found.At, exactly*j.width))
	case j.Growth == Falls:
		return msg.T("It is diverging: with more steps, the cost falls without bound.")
	case o.falls:
		return msg.T("The cost falls without bound along its path: there is no minimum that way.")
	case o.overflow:
		return msg.T("It blew up: by step {k} the numbers were too large to hold.", "k", o.Steps)
	case j.Growth == Grows:
		return msg.T("It is diverging: the cost is {cost} at step {k}, and with more steps it goes on growing.",
			"cost", o.Last.Cost, "k", o.Steps)
	}
	return msg.T("It runs away: by step {k} it was {distance} from its start, and still going further.",
		"k", o.Steps, "distance", rough(r2.Norm(r2.Sub(o.Last.W, j.Start))))
}

func (j *judge) noValue(o *Outcome) msg.Text {
	switch {
	case o.Steps > 0 && o.overflow:
		return msg.T("Step {k} landed on {w}, where a number inside the formula is too large to hold.", "k", o.Steps, "w", j.at(o.Last.W))
	case o.Steps > 0:
		return msg.T("Step {k} landed on {w}, where the formula has no value.",
			"k", o.Steps, "w", j.at(o.Last.W))
	case o.overflow:
		return msg.T("The cost at the start, {w}, is too large to hold.", "w", j.at(o.Last.W))
	}
	return msg.T("The formula has no value at the start, {w}.", "w", j.at(o.Last.W))
}

func (j *judge) globalReason(o *Outcome) msg.Text {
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
		"cost", o.Best.Cost, "w", j.at(o.Best.W)))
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

// rough keeps two digits, since the number is an estimate.
func rough(x float64) float64 { return param.Round(x, 2) }
