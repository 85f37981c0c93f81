package samples

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/base/plane"
	"zigzag/surfaces/formula"
	"zigzag/surfaces/interval"
	"zigzag/surfaces/leastsquares"
)

// LossKind names a way to charge a model's output m for missing the target y.
type LossKind int

// The kinds of loss, with r = m − y.
const (
	Squared  LossKind = iota // ½r²
	Absolute                 // |r|
	Huber                    // ½r² up to |r| = δ, and δ(|r| − δ/2) beyond
	Logistic                 // ln(1 + eᵐ) − y·m
)

// Loss is the cost of one row of a Fit.
type Loss struct {
	Kind LossKind
	// Delta is where Huber's loss turns from a parabola into a line.
	Delta float64
}

// Sigmoid is the probability that a logit stands for.
func Sigmoid(m float64) float64 { return 1 / (1 + math.Exp(-m)) }

// at returns the loss, its slope in m, and the row's weight in reweighted least squares.
func (l Loss) at(m, y float64) (value, slope, weight float64) {
	r := m - y
	switch size := math.Abs(r); {
	case l.Kind == Logistic:
		e := math.Exp(-math.Abs(m))
		return logistic(m, y, e, math.Log1p(e))
	case l.Kind == Squared || l.Kind == Huber && size <= l.Delta:
		return l.ofError(size), r, 1
	case l.Kind == Huber:
		return l.ofError(size), math.Copysign(l.Delta, r), l.Delta / size
	default:
		weight = 1 / max(size, 1e-13*math.Abs(y), 1e-100)
		if r == 0 {
			return 0, 0, weight
		}
		return size, r / size, weight
	}
}

// logistic is at for the logistic loss, given e = exp(−|m|) and ln(1 + e). Nothing here cancels, so a
// row that is far on its right side keeps its digits.
func logistic(m, y, e, logarithm float64) (value, slope, weight float64) {
	small := e / (1 + e)
	if m > 0 {
		return logarithm + (1-y)*m, 1 - y - small, small * (1 - small)
	}
	return logarithm - y*m, small - y, small * (1 - small)
}

// exponentials gives logistic its last two arguments, for a piece of the outputs. With a loop for each
// function, the processor works on several rows at once.
func exponentials(es, logarithms *[formula.MaxPiece]float64, outputs []float64) {
	for i, m := range outputs {
		es[i] = math.Exp(-math.Abs(m))
	}
	for i := range outputs {
		logarithms[i] = math.Log1p(es[i])
	}
}

// ofError is a loss other than the logistic, for an error of that size.
func (l Loss) ofError(size float64) float64 {
	switch {
	case l.Kind == Squared || l.Kind == Huber && size <= l.Delta:
		return size * size / 2
	case l.Kind == Huber:
		return l.Delta * (size - l.Delta/2)
	}
	return size
}

// add adds the losses of a piece of the outputs to a sum, one by one.
func (l Loss) add(sum float64, outputs, targets []float64) float64 {
	targets = targets[:len(outputs)]
	if l.Kind != Logistic {
		for i, m := range outputs {
			sum += float64(l.ofError(math.Abs(m - targets[i]))) // the conversion rounds the loss first, as at does
		}
		return sum
	}
	var es, logarithms [formula.MaxPiece]float64
	exponentials(&es, &logarithms, outputs)
	for i, m := range outputs {
		value, _, _ := logistic(m, targets[i], es[i], logarithms[i])
		sum += value
	}
	return sum
}

// addRows adds a piece of the rows to the sums in p, one by one, given the outputs and their derivatives.
func (l Loss) addRows(p *leastsquares.Point, outputs, dx, dy, targets []float64) {
	dx, dy, targets = dx[:len(outputs)], dy[:len(outputs)], targets[:len(outputs)]
	cost, gx, gy, xx, xy, yy := p.Cost, p.Grad.X, p.Grad.Y, p.Normal.XX, p.Normal.XY, p.Normal.YY
	add := func(i int, value, slope, weight float64) {
		a, b := dx[i], dy[i]
		cost, gx, gy, xx, xy, yy = cost+value, gx+slope*a, gy+slope*b, xx+weight*a*a, xy+weight*a*b, yy+weight*b*b
	}
	switch l.Kind { // a loop with no call in it keeps the sums in the processor's registers
	case Squared:
		for i, m := range outputs {
			r := m - targets[i]
			add(i, float64(r*r/2), r, 1)
		}
	case Logistic:
		var es, logarithms [formula.MaxPiece]float64
		exponentials(&es, &logarithms, outputs)
		for i, m := range outputs {
			value, slope, weight := logistic(m, targets[i], es[i], logarithms[i])
			add(i, value, slope, weight)
		}
	default:
		for i, m := range outputs {
			value, slope, weight := l.at(m, targets[i])
			add(i, value, slope, weight)
		}
	}
	p.Cost, p.Grad, p.Normal = cost, r2.Vec{X: gx, Y: gy}, plane.Sym{XX: xx, XY: xy, YY: yy}
}

// addForGrid is add, but for the last digits, of up to 1,000 outputs. The logistic loss takes one
// logarithm, of the product of all the 1 + e. That is kept less 1, so that small terms keep their digits.
func (l Loss) addForGrid(sum float64, outputs, targets []float64) float64 {
	if l.Kind != Logistic {
		return l.add(sum, outputs, targets)
	}
	product := 0.0
	for i, m := range outputs {
		e, y := math.Exp(-math.Abs(m)), targets[i]
		if product += e * (1 + product); m > 0 {
			y--
		}
		sum -= y * m
	}
	return sum + math.Log1p(product)
}

// derivatives returns the loss's first and second derivatives in m.
func (l Loss) derivatives(m, y float64) (slope, curvature float64) {
	_, slope, weight := l.at(m, y)
	if l.Kind == Absolute || l.Kind == Huber && math.Abs(m-y) > l.Delta {
		return slope, 0
	}
	return slope, weight
}

// enclose bounds the loss and its slope, for outputs in m.
func (l Loss) enclose(m interval.Interval, y float64) (value, slope interval.Interval) {
	r := interval.Sub(m, interval.Point(y))
	switch {
	case m.IsEmpty():
		return m, interval.Entire
	case l.Kind == Squared:
		return halfSquare(r), r
	case l.Kind == Absolute:
		return interval.Abs(r), interval.Choose(interval.Less(r, interval.Point(0)), interval.Point(-1),
			interval.Choose(interval.Less(interval.Point(0), r), interval.Point(1), interval.Interval{Lo: -1, Hi: 1}))
	case l.Kind == Huber:
		delta, size := interval.Point(l.Delta), interval.Abs(r)
		beyond := interval.Max(interval.Sub(size, delta), interval.Point(0))
		return interval.Add(halfSquare(interval.Min(size, delta)), interval.Mul(delta, beyond)),
			interval.Max(interval.Neg(delta), interval.Min(r, delta))
	}
	one := interval.Point(1)
	if y == 0 || y == 1 {
		sign := 1 - 2*y
		wrong := interval.Scale(sign, m)
		return softplus(wrong), interval.Scale(sign, interval.Div(one, interval.Add(one, interval.Exp(interval.Neg(wrong)))))
	}
	return interval.Sub(softplus(m), interval.Scale(y, m)), interval.Interval{Lo: -y - 1, Hi: 2 - y}
}

// softplus bounds ln(1 + eᵃ), which rises.
func softplus(a interval.Interval) interval.Interval {
	const rounding = 1e-15
	at := func(x float64) float64 { return max(x, 0) + math.Log1p(math.Exp(-math.Abs(x))) }
	return interval.Interval{Lo: at(a.Lo) * (1 - rounding), Hi: at(a.Hi)*(1+rounding) + 1e-300}
}
