package objective

import "zigzag/surfaces/base/plane"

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
