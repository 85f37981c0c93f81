package classify

import (
	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/base/plane"
	"zigzag/surfaces/interval"
)

// Budget counts work in evaluations of the cost with its gradient, and limits it.
type Budget struct {
	// Spent may pass Limit by the work of one circle. After that, every answer is Unknown.
	Spent, Limit int
	// Continue, unless nil, is asked every few dozen evaluations. False ends the work.
	Continue func() bool
}

// What a Hessian and interval bounds cost, in evaluations. BenchmarkWeights measures them.
const (
	hessianWeight = 2
	encloseWeight = 8
)

// report adds the work so far to the budget.
func (c *classifier) report() {
	if c.Budget != nil {
		c.Budget.Spent += c.evals
	}
	c.evals = 0
}

// exhausted reports whether the work must end.
func (c *classifier) exhausted() bool {
	c.report()
	b := c.Budget
	if b != nil && b.Continue != nil && !b.Continue() {
		b.Limit = 0
	}
	return b != nil && b.Spent >= b.Limit
}

func (c *classifier) at(w r2.Vec) (p point) {
	c.move(&p, w)
	return p
}

// move is at in place: a copy of a point takes longer than an evaluation of a simple cost.
func (c *classifier) move(p *point, w r2.Vec) {
	c.evals++
	p.W = w
	p.Cost, p.Grad = c.cost.Gradient(w)
}

func (c *classifier) hessian(w r2.Vec) plane.Sym {
	c.evals += hessianWeight
	return c.cost.Hessian(w)
}

// enclose bounds the cost and its partial derivatives within reach of w.
func (c *classifier) enclose(w r2.Vec, reach float64) (value, dx, dy interval.Interval) {
	c.evals += encloseWeight
	return c.cost.Enclose(plane.Square(w, reach))
}
