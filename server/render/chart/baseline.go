package chart

import (
	"math"
	"slices"

	"zigzag/engine"
	"zigzag/engine/experiment"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/minima"
)

// baseline is C*, the cost that a convergence chart measures from.
type baseline struct {
	cost float64
	// known says that it belongs to the surface, and is not merely the lowest that a run reached.
	known bool
	note  msg.Text
}

// baselineOf picks a cost that no run went below. Seen is the lowest that one reached; the survey may be nil.
func baselineOf(e *experiment.Experiment, survey *minima.Survey, seen float64) baseline {
	reached := baseline{seen, false, msg.T("C* = {cost} is the lowest cost that a run reached.", "cost", seen)}
	if survey == nil {
		return reached
	}
	confined := slices.ContainsFunc(e.Runs, func(r *experiment.Run) bool { return r.Method.Kind == engine.Global })
	// Local methods ignore the domain, so a point that only its edge holds is not their goal.
	if local := e.Surface.Minima(); len(local) > 0 && !confined && (!survey.Known() || survey.OnEdge()) && !survey.IsLeast(local[0].Cost) {
		if m := local[0]; m.Cost <= seen+survey.Tolerance+1e-14*math.Abs(seen) {
			return baseline{min(m.Cost, seen), true, msg.T("C* = {cost} is the cost at the local minimum {w}.", "cost", m.Cost, "w", m.W)}
		}
	}
	least := min(survey.Least, seen)
	switch {
	case !survey.Known() || survey.Undercuts(seen):
		return reached
	case survey.Proved:
		return baseline{least, true, msg.T("C* = {cost} is the least cost in the domain.", "cost", least)}
	}
	return baseline{least, true, msg.T("C* = {cost} is the lowest cost found in the domain.", "cost", least)}
}

// measureFromConstrainedMinimum turns costs into distances from the least feasible cost. Outside the
// constraints a run may be below it. The survey may be nil.
func (c *Lines) measureFromConstrainedMinimum(survey *minima.Survey) {
	if survey == nil || !survey.Known() {
		c.Y.Log = false
		return
	}
	c.Note = msg.Sentences(msg.T("C* = {cost} is the lowest cost found in the domain that meets the constraints.", "cost", survey.Least), c.Note)
	c.Y.Name = msg.Raw("|C − C*|")
	for _, curve := range c.Curves {
		for i := range curve.Points {
			curve.Points[i].Y = math.Abs(curve.Points[i].Y - survey.Least)
		}
	}
}
