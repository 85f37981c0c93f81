package samples

import (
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

// block is how many rows the model is run on at a time. Its outputs then stay on the stack.
const block = 128

func (c *fitCost) Value(w r2.Vec) (sum float64) {
	var outputs [block]float64
	for from := 0; from < len(c.inputs); from += block {
		n := min(block, len(c.inputs)-from)
		c.model.Values(outputs[:n], w, c.inputs[from:][:n])
		sum = c.loss.add(sum, outputs[:n], c.targets[from:])
	}
	return c.mean(w, sum)
}

// mean turns the sum of the rows' losses at w into the cost.
func (c *fitCost) mean(w r2.Vec, sum float64) float64 {
	cost, _ := c.ridge.add(w, sum/float64(len(c.inputs)), r2.Vec{})
	return cost
}

func (c *fitCost) linearise(w r2.Vec) leastsquares.Point {
	var outputs, dx, dy [block]float64
	p := leastsquares.Point{W: w}
	for from := 0; from < len(c.inputs); from += block {
		n := min(block, len(c.inputs)-from)
		c.model.Gradients(outputs[:n], dx[:n], dy[:n], w, c.inputs[from:][:n])
		for i, y := range c.targets[from:][:n] {
			value, slope, weight := c.loss.at(outputs[i], y)
			a, b := dx[i], dy[i]
			p.Cost += value
			p.Grad.X += slope * a
			p.Grad.Y += slope * b
			p.Normal.XX += weight * a * a
			p.Normal.XY += weight * a * b
			p.Normal.YY += weight * b * b
		}
	}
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
	for i, x := range c.inputs {
		m, grad := c.model.Gradient(w, x)
		sum = sum.Add(plane.Outer(grad).Scale(c.loss.curvature(m, c.targets[i])))
		if !c.model.Linear() {
			_, slope, _ := c.loss.at(m, c.targets[i])
			xx, xy, yy := c.model.Curvature(w, x)
			sum = sum.Add(plane.Sym{XX: xx, XY: xy, YY: yy}.Scale(slope))
		}
	}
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
	for i, x := range c.inputs {
		m, mx, my := c.model.Enclose(box, x)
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
