package verdict

import (
	"math"

	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/objective"
)

// Lasso returns the test of a proximal method. A solution is a minimum of the cost, as usual. But
// where a weight is 0 the cost has a kink, and what vanishes is the shortest subgradient.
func Lasso(cost objective.Cost, lambda float64, onCurve bool) Test {
	return &lassoTest{Minimum{cost}, lambda, onCurve}
}

type lassoTest struct {
	Minimum
	lambda  float64
	onCurve bool
}

func (t *lassoTest) Measure(p Point) Point {
	if p.W.X == 0 {
		p.Grad.X = max(math.Abs(p.Grad.X)-t.lambda, 0)
	}
	if p.W.Y == 0 {
		p.Grad.Y = max(math.Abs(p.Grad.Y)-t.lambda, 0)
	}
	return p
}

func (t *lassoTest) Describe(o *Outcome, usual msg.Text) msg.Text {
	switch w := o.Last.W; {
	case o.Status != Converged || w.X != 0 && (w.Y != 0 || t.onCurve):
		return usual
	case t.onCurve:
		return msg.Sentences(usual, msg.T("The lasso holds it at exactly 0."))
	case w.X != w.Y:
		return msg.Sentences(usual, msg.T("The lasso holds one weight at exactly 0."))
	}
	return msg.Sentences(usual, msg.T("The lasso holds both weights at exactly 0."))
}

func (t *lassoTest) smallGradient(k int, limit float64) (msg.Text, bool) {
	return msg.T("At step {k} the shortest subgradient fell below {limit} (stop rule “grad”).", "k", k, "limit", limit), true
}
