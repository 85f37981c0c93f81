// Package firstorder holds the one loop of the methods that need nothing but a gradient at each
// step. Such a method is a Rule: a step function, and how to show a step.
package firstorder

import (
	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/surfaces/base/plane"
)

// State is what a rule knows about one start.
type State = plane.State

// Rule is a first-order method during one run.
type Rule interface {
	// Step moves each state's W by its Grad, with the step size eta. It is called once a step.
	// A run has one state. A map may have many, which all are at the same step, and each of them
	// must get exactly the result that it would get alone.
	Step(eta float64, states []State)
	// Report records the readings of the step just made, and draws and explains it if it is
	// watched. It is not called when nobody keeps readings or watches.
	Report(s *engine.Search, m *Move)
}

// LookAhead is a Rule that takes its gradient at another point than W.
type LookAhead interface {
	Rule
	// Ahead returns that point. In the first step it must be W.
	Ahead(state *State) r2.Vec
}

// PlainStep is the step of gradient descent, w ← w − ηg. A Rule that embeds it adds only Report.
type PlainStep struct{}

// plainRule is any Rule that embeds PlainStep.
type plainRule interface {
	next(p *State, eta float64) r2.Vec
}

func (PlainStep) next(p *State, eta float64) r2.Vec { return r2.Sub(p.W, r2.Scale(eta, p.Grad)) }

// Step implements Rule.
func (r PlainStep) Step(eta float64, states []State) {
	for i := range states {
		states[i].W = r.next(&states[i], eta)
	}
}
