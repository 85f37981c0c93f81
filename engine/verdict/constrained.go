package verdict

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/plane"
	"zigzag/surfaces/classify"
	"zigzag/surfaces/feasible"
	"zigzag/surfaces/objective"
)

// Constrained returns the test under constraints: a solution is a local minimum of the cost in the
// set. Heeds says that the method knows of the constraints, so that its stop rules do too.
func Constrained(cost objective.Cost, set *feasible.Set, start r2.Vec, heeds bool) Test {
	t := &constrainedTest{Minimum: Minimum{cost}, set: set, heeds: heeds}
	if _, stretch := set.Even(); heeds {
		t.slope = feasible.Steepest(stretch.Cost(cost), stretch.To(start), set.Width()/64)
	}
	return t
}

type constrainedTest struct {
	Minimum
	set   *feasible.Set
	heeds bool
	// slope is the usual length of the gradient.
	slope float64
}

func (t *constrainedTest) Measure(p Point) Point {
	if t.heeds {
		p.Grad = t.set.Residual(p.W, p.Grad, min(t.slope, 1))
	}
	return p
}

func (t *constrainedTest) Examine(w r2.Vec, scale classify.Scale) classify.Result {
	return t.set.Examine(t.Cost, w, scale)
}

func (t *constrainedTest) Unbounded(w, heading r2.Vec, _ classify.Scale) bool {
	return t.set.FallsForEver(t.Cost, w, heading)
}

func (t *constrainedTest) smallGradient(k int, limit float64) (msg.Text, bool) {
	return msg.T("At step {k} the KKT conditions held to within {limit} (stop rule “grad”).", "k", k, "limit", limit), t.heeds
}

// ownMeasure is a test whose Measure is not a gradient, and which says so when the stop rule fires.
type ownMeasure interface {
	smallGradient(k int, limit float64) (sentence msg.Text, applies bool)
}

// underConstraints corrects the status and the best point of a run that had constraints.
func (j *judge) underConstraints(o *Outcome) {
	set, last := j.Feasible, j.Last.Point
	if j.Global {
		if o.Status == Undefined && !set.Accepts(last.W) {
			o.Status, o.Best = Infeasible, last
		}
		return
	}
	_, examined := j.test.(*constrainedTest)
	inside := set.Accepts(last.W) || o.Status == Converged && examined
	if !j.Validation.Decides && finite(last.Cost) && (inside && last.Cost <= o.Best.Cost || !set.Contains(o.Best.W)) {
		o.Best = last
	}
	// A method that ignores the constraints may fall for ever outside them, though the problem has a solution.
	blewUp := o.Status == Undefined || o.Status == Diverged && (!o.falls || !j.IgnoresConstraints)
	if !inside && (!blewUp && plane.Finite(last.W) || !set.Found()) {
		o.Status = Infeasible
	}
}

// infeasibility is the reason of a run that ended outside the constraints.
func (j *judge) infeasibility(o *Outcome) msg.Text {
	set := j.Feasible
	switch {
	case set.ProvedEmpty():
		return msg.T("No point meets all the constraints: they contradict each other. Loosen or remove one.")
	case !set.Found():
		return msg.T("No point was found that meets all the constraints, in the domain or far beyond it. Loosen or remove one.")
	case j.Global && len(set.Outline()) == 0:
		return msg.T("No point of the domain was found that meets the constraints, though some outside it do. Try another domain.")
	case j.Global:
		return msg.T("None of the points that were tried meets the constraints. Try more steps, or a smaller domain round the feasible set.")
	}
	var ending, advice msg.Text
	if o.Cause != Runaway && o.Cause != Unbounded {
		ending = j.ending(o)
	}
	switch {
	case j.IgnoresConstraints:
		advice = msg.T("This method knows nothing of constraints, and ran through them. Try one of the constrained methods.")
	case o.Cause.isBudget():
		advice = msg.T("Try more steps.")
	case o.Cause.isTolerance():
		advice = msg.T("Try a tighter tolerance.")
	}
	_, worst := set.Distance(o.Last.W)
	broken := set.Constraints[max(worst, 0)]
	miss := feasible.Violation(broken.Value(o.Last.W), broken.Equality)
	place := msg.T("It ended outside the constraints: {w} misses constraint {i} by {miss}.", "w", j.at(o.Last.W), "i", worst+1, "miss", rough(miss))
	if math.IsInf(miss, 0) {
		place = msg.T("It ended outside the constraints: constraint {i} has no value at {w}.", "w", j.at(o.Last.W), "i", worst+1)
	}
	return msg.Sentences(ending, place, advice)
}

// constrainedPlace is place for a run that ended inside its constraints.
func (j *judge) constrainedPlace(o *Outcome) msg.Text {
	f, set := &o.Found, j.Feasible
	_, examined := j.test.(*constrainedTest)
	onBoundary := examined && set.Touches(f.At, 1e-6)
	w := j.estimate(f.At, f.Distance/4)
	switch {
	case o.Status == Converged && onBoundary && f.Shape == classify.Valley:
		return msg.T("It is at a constrained local minimum, {w}, one of many side by side that all cost {cost}.", "w", w, "cost", o.Last.Cost)
	case o.Status == Converged && onBoundary:
		return msg.T("It is at a constrained local minimum, {w}, with cost {cost}.", "w", w, "cost", j.Cost.Value(f.At))
	case o.Status == Converged:
		return msg.Sentences(j.place(o), msg.T("No constraint holds it back there."))
	case o.Status == Saddle && onBoundary:
		return msg.T("But {w} is not a constrained minimum: the KKT conditions hold, and yet the cost falls on a feasible way from there.", "w", w)
	}
	return j.place(o)
}

// addMultipliers finds the multipliers of a run that has found a constrained minimum, and says them.
func (j *judge) addMultipliers(o *Outcome) msg.Text {
	cost, isSurface := j.Cost.(objective.Cost)
	at, within := o.Found.At, 1e-6+o.Found.Distance/j.width
	switch {
	case !isSurface || j.Drifts:
		return msg.Text{}
	case j.Global && o.Status != Infeasible && o.Status != Undefined:
		// Its best point is never exactly on the boundary, so they are those of the minimum beside it.
		var ok bool
		if at, ok = j.Feasible.Descend(cost, o.Best.W); !ok || j.distance(at, o.Best.W) > flatly*j.width {
			return msg.Text{}
		}
	case o.Status != Converged:
		return msg.Text{}
	}
	kkt, ok := j.Feasible.KKT(cost, at, within)
	if !ok {
		return msg.Text{}
	}
	if o.Multipliers = kkt.Multipliers; j.Global || len(kkt.Forces) == 0 {
		return msg.Text{}
	}
	var active []msg.Text
	for i, lambda := range kkt.Multipliers {
		if lambda != 0 {
			active = append(active, msg.Raw("λ"+feasible.Subscript(i)+" = "+msg.Number(lambda)))
		}
	}
	return msg.T("Multipliers of the active constraints: {multipliers}.", "multipliers", active)
}

// remarkOnConstraints follows the reason of a run that had constraints.
func (j *judge) remarkOnConstraints(o *Outcome) msg.Text {
	var remark msg.Text
	if j.IgnoresConstraints && o.Status != Infeasible {
		remark = msg.T("This method knows nothing of constraints, and would run through them.")
	}
	return msg.Sentences(j.addMultipliers(o), remark)
}
