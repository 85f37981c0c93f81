// Package verdict judges a finished run, given a test of optimality: it says how the run ended,
// and why, in a word and in sentences.
package verdict

import (
	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/plane"
	"zigzag/surfaces/classify"
	"zigzag/surfaces/feasible"
)

// Point is a place with its cost and, for a method that uses one, its gradient.
type Point = plane.Point

// Step is one iterate, with the evaluations spent to reach it.
type Step struct {
	Point
	Evals int
}

// Status is a run's verdict in one word.
type Status string

// The statuses.
const (
	Converged Status = "converged"
	Saddle    Status = "saddle"
	Stalled   Status = "stalled"
	Stopped   Status = "stopped"
	Diverged  Status = "diverged"
	Undefined Status = "undefined"
	Budget    Status = "budget"
	// Infeasible says that the run ended outside the constraints, or that no point meets them.
	Infeasible Status = "infeasible"
)

// Cause is what ended a run. The status rests on where it ended, too.
type Cause int

// The causes.
const (
	OutOfSteps    Cause = iota + 1 // the steps ran out
	OutOfEvals                     // the evaluations ran out
	OutOfPatience                  // early stopping
	SmallGradient                  // the rule stop=grad
	SmallChange                    // the rule stop=cost
	SmallMove                      // the rule stop=move
	Stuck                          // no more progress can be made
	Unbounded                      // the cost kept falling along the method's search line
	NotFinite                      // the point, its cost or its gradient is not a finite number
	Runaway                        // the iterates were seen to grow without bound
	Proven                         // a global method closed its bounds
	Completed                      // a global method did all that it was asked to
	PathEnds                       // the iterates that were made elsewhere have all been shown
)

func (c Cause) isBudget() bool    { return c == OutOfSteps || c == OutOfEvals }
func (c Cause) isTolerance() bool { return c == SmallGradient || c == SmallChange || c == SmallMove }

// Growth is what the runner saw of a run that was leaving.
type Growth uint8

// The kinds of growth.
const (
	NoGrowth Growth = iota
	FarOut          // it doubled its distance more than once, and ended far from the domain
	Grows           // with more steps than it was given, its cost goes on growing
	Falls           // with more steps than it was given, its cost falls without bound
)

// Run is a finished run.
type Run struct {
	// Cost is the surface as it stood at the last step.
	Cost   classify.Cost
	Domain r2.Box
	Start  r2.Vec
	// Global and Sampled give the method's kind; Drifts says that the surface moves.
	Global, Sampled, Drifts bool
	// Feasible is nil without constraints. IgnoresConstraints says that the method knows nothing of them.
	Feasible           *feasible.Set
	IgnoresConstraints bool
	// IgnoresStart says that the method set out from the domain, so that another start would change nothing.
	IgnoresStart bool

	First, Best Point
	Last        Step
	// Previous holds the two steps before the last, the later one first.
	Previous [2]Point
	// Steps is the number of the last step.
	Steps int

	Cause Cause
	// Why is the method's own sentence for the cause, if it gave one.
	Why msg.Text
	// Tried is where the method last asked for the cost.
	Tried r2.Vec
	// Tolerance is that of the stop rule that fired.
	Tolerance  float64
	Growth     Growth
	Validation Validation

	// Budget limits the work of the verdict, and counts it.
	Budget classify.Budget
}

// Validation is the step of lowest validation cost, if that decides which point is best.
type Validation struct {
	Decides bool
	Step    int
	Cost    float64
}

// Outcome is how a run ended.
type Outcome struct {
	Status Status
	Cause  Cause
	// Symptom is set together with the Reason.
	Symptom Symptom
	Reason  msg.Text
	// Best is the point of lowest cost or, with early stopping on, of lowest validation cost.
	Best Point
	Last Step
	// Steps is the number of the last step.
	Steps int
	// Found is what lies at or near the last point of a local run.
	Found classify.Result
	// Multipliers has one for each constraint, if the run has found a constrained minimum. It is set with the Reason.
	Multipliers []float64
	// Work is what the run and its verdict really took, in the units of engine.Setup.Work.
	Work float64

	// falls says of a run that diverged that its cost goes down, not up.
	falls bool
	// overflow says that a number grew too large to hold.
	overflow bool
}

// Headline gives the outcome in a few words.
func (o *Outcome) Headline() msg.Text {
	if o.Status == Budget && o.Cause == Completed {
		return msg.T("Finished")
	}
	if o.Status == Budget && o.Cause == PathEnds {
		return msg.T("The path ends")
	}
	return headlines[o.Status]
}

var headlines = map[Status]msg.Text{
	Converged: msg.T("Converged"), Saddle: msg.T("Not a minimum"), Stalled: msg.T("Stalled"), Stopped: msg.T("Stopped early"),
	Diverged: msg.T("Diverged"), Undefined: msg.T("No value"), Budget: msg.T("Budget spent"), Infeasible: msg.T("Infeasible"),
}
