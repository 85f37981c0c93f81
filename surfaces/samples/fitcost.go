package samples

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/base/plane"
	"zigzag/surfaces/formula"
	"zigzag/surfaces/interval"
	"zigzag/surfaces/leastsquares"
)

// fitCost is the mean loss of a model over inputs and their targets, plus a penalty.
type fitCost struct {
	model           *formula.ModelProgram
	loss            Loss
	inputs, targets []float64
	ridge           penalty
}

func (c *fitCost) Value(w r2.Vec) float64 {
	sum := 0.0
	c.model.Values(w, c.inputs, func(from int, outputs, _, _ []float64) { sum = c.loss.add(sum, outputs, c.targets[from:]) })
	return c.mean(w, sum)
}

// mean turns the sum of the rows' losses at w into the cost.
func (c *fitCost) mean(w r2.Vec, sum float64) float64 {
	cost, _ := c.ridge.add(w, sum/float64(len(c.inputs)), r2.Vec{})
	return cost
}

func (c *fitCost) linearise(w r2.Vec) leastsquares.Point {
	p := leastsquares.Point{W: w}
	c.model.Gradients(w, c.inputs, func(from int, outputs, dx, dy []float64) { c.loss.addRows(&p, outputs, dx, dy, c.targets[from:]) })
	n := float64(len(c.inputs))
	p.Cost, p.Grad = c.ridge.add(w, p.Cost/n, r2.Scale(1/n, p.Grad))
	p.Normal = p.Normal.Scale(1 / n).Add(c.ridge.hessian())
	return p
}

func (c *fitCost) Squares() leastsquares.Linearise { return c.linearise }

func (c *fitCost) Gradient(w r2.Vec) (float64, r2.Vec) {
	p := c.linearise(w)
	return p.Cost, p.Grad
}

func (c *fitCost) one(row int, w r2.Vec) (float64, r2.Vec) {
	m, grad := c.model.Gradient(w, c.inputs[row])
	value, slope, _ := c.loss.at(m, c.targets[row])
	return c.ridge.add(w, value, r2.Scale(slope, grad))
}

func (c *fitCost) Hessian(w r2.Vec) (sum plane.Sym) {
	c.model.Gradients(w, c.inputs, func(from int, outputs, dx, dy []float64) {
		c.model.Curvatures(w, c.inputs[from:][:len(outputs)], func(_ int, xx, xy, yy []float64) {
			for i, m := range outputs {
				slope, curvature := c.loss.derivatives(m, c.targets[from+i])
				if math.IsNaN(m) { // the derivatives may be numbers where the model has no value
					curvature = m
				}
				sum = sum.Add(plane.Outer(r2.Vec{X: dx[i], Y: dy[i]}).Scale(curvature))
				if !c.model.Linear() {
					sum = sum.Add(plane.Sym{XX: xx[i], XY: xy[i], YY: yy[i]}.Scale(slope))
				}
			}
		})
	})
	return sum.Scale(1 / float64(len(c.inputs))).Add(c.ridge.hessian())
}

func (c *fitCost) Row(dst, xs []float64, y float64) {
	clear(dst[:len(xs)])
	c.model.Row(xs, y, c.inputs, func(i, from int, outputs []float64) {
		dst[i] = c.loss.addForGrid(dst[i], outputs, c.targets[from:])
	})
	for i, x := range xs {
		dst[i] = c.mean(r2.Vec{X: x, Y: y}, dst[i])
	}
}

func (c *fitCost) Enclose(box r2.Box) (value, dx, dy interval.Interval) {
	var sum enclosure
	bounds := c.model.Over(box)
	for i, x := range c.inputs {
		m, mx, my := bounds(x)
		loss, slope := c.loss.enclose(m, c.targets[i])
		if loss.IsEmpty() {
			return loss, interval.Entire, interval.Entire
		}
		row := enclosure{loss, interval.Mul(slope, mx), interval.Mul(slope, my)}
		if mx == interval.Entire { // the model may jump here, whatever the loss's slope is
			row.dx, row.dy = mx, mx
		}
		sum = sum.plus(row)
	}
	n := interval.Point(float64(len(c.inputs)))
	x, y := sides(box)
	return c.ridge.penalised(enclosure{interval.Div(sum.value, n), interval.Div(sum.dx, n), interval.Div(sum.dy, n)}, x, y)
}

// baseline is the mean loss if the output is always the mean target or, as a logit, even odds.
func (c *fitCost) baseline() (mean float64) {
	output, _ := meanAndSpread(c.targets)
	if c.loss.Kind == Logistic {
		output = 0
	}
	for _, y := range c.targets {
		value, _, _ := c.loss.at(output, y)
		mean += value / float64(len(c.targets))
	}
	return mean
}

// work is the price of one evaluation, in about nanoseconds.
func (c *fitCost) work() float64 {
	perRow := c.model.Work()
	if c.loss.Kind == Logistic {
		perRow += 30
	}
	return 250 + perRow*float64(len(c.inputs))
}
