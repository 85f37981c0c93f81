package objective

import (
	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/base/plane"
)

// Evaluator returns a function that sets each state's Cost and Grad to exactly what the cost's
// Gradient gives at its W. A cost with a method Evaluate has a faster way than one point at a time.
func Evaluator(cost Cost) func(states []plane.State) {
	if fast, ok := cost.(interface{ Evaluate([]plane.State) }); ok {
		return fast.Evaluate
	}
	return func(states []plane.State) {
		for i := range states {
			p := &states[i]
			p.Cost, p.Grad = cost.Gradient(p.W)
		}
	}
}

// Descender is a cost, compiled to Go, that takes steps of gradient descent itself.
type Descender interface {
	// Descend evaluates the places in turn, and puts each one's step in next. A place passes if
	// it is within the margins and its cost is a new lowest, which is noted. Descend ends at the first
	// that fails, leaves that in failed, and returns how many passed.
	Descend(places, next []r2.Vec, lowest []float64, eta float64, margins plane.Margins, failed *plane.Point) int
}
