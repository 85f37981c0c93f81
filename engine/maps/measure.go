package maps

import (
	"slices"

	"zigzag/engine"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
)

// Measure is a number that a run ends with.
type Measure string

// The measures.
const (
	Steps Measure = "steps"
	Evals Measure = "evals"
	Best  Measure = "best"
	Last  Measure = "last"
)

// Measures declares the setting that chooses one.
var Measures = &param.Param{Key: "show", Choices: []param.Choice{
	{ID: string(Steps), Label: msg.T("steps to converge")},
	{ID: string(Evals), Label: msg.T("evaluations to converge")},
	{ID: string(Best), Label: msg.T("lowest cost")},
	{ID: string(Last), Label: msg.T("final cost")},
}}

// IsCost reports whether the measure is a cost, which a run has even if it does not converge.
func (s Measure) IsCost() bool { return s == Best || s == Last }

// Applies reports whether the measure means anything of a run that ended so.
func (s Measure) Applies(status engine.Status) bool {
	return status == engine.Converged || s.IsCost() && status != "" && status != engine.Diverged && status != engine.Undefined && status != engine.Infeasible
}

// Of returns the measure of a run.
func (s Measure) Of(o *engine.Outcome) float64 {
	switch s {
	case Steps:
		return float64(o.Steps)
	case Evals:
		return float64(o.Last.Evals)
	case Best:
		return o.Best.Cost
	}
	return o.Last.Cost
}

// Label names the measure.
func (s Measure) Label() msg.Text {
	return Measures.Choices[slices.IndexFunc(Measures.Choices, func(c param.Choice) bool { return c.ID == string(s) })].Label
}
