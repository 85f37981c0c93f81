package objective

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/base/plane"
	"zigzag/surfaces/interval"
)

// Lasso is Smooth + Lambda·(|x| + |y|).
type Lasso struct {
	Smooth Cost
	Lambda float64
}

// Penalty is the part that is added to Smooth.
func (l Lasso) Penalty(w r2.Vec) float64 { return l.Lambda * plane.Taxicab(w, r2.Vec{}) }

// Slope is the Penalty's gradient. Where a weight is 0, so is its slope.
func (l Lasso) Slope(w r2.Vec) r2.Vec {
	signed := func(x float64) float64 {
		if x == 0 {
			return 0
		}
		return math.Copysign(l.Lambda, x)
	}
	return r2.Vec{X: signed(w.X), Y: signed(w.Y)}
}

// Value is the sum at w.
func (l Lasso) Value(w r2.Vec) float64 { return l.Smooth.Value(w) + l.Penalty(w) }

// Gradient returns the sum and its gradient.
func (l Lasso) Gradient(w r2.Vec) (float64, r2.Vec) {
	value, grad := l.Smooth.Gradient(w)
	return value + l.Penalty(w), r2.Add(grad, l.Slope(w))
}

// Hessian is that of Smooth.
func (l Lasso) Hessian(w r2.Vec) plane.Sym { return l.Smooth.Hessian(w) }

// Row fills dst with the sums at (xs[i], y).
func (l Lasso) Row(dst, xs []float64, y float64) {
	l.Smooth.Row(dst, xs, y)
	for i, x := range xs {
		dst[i] += l.Penalty(r2.Vec{X: x, Y: y})
	}
}

// Enclose bounds the sum and its subgradients.
func (l Lasso) Enclose(box r2.Box) (value, dx, dy interval.Interval) {
	slope := func(a interval.Interval) interval.Interval {
		switch {
		case a.Lo > 0:
			return interval.Point(l.Lambda)
		case a.Hi < 0:
			return interval.Point(-l.Lambda)
		}
		return interval.Interval{Lo: -l.Lambda, Hi: l.Lambda}
	}
	x, y := interval.Interval{Lo: box.Min.X, Hi: box.Max.X}, interval.Interval{Lo: box.Min.Y, Hi: box.Max.Y}
	value, dx, dy = l.Smooth.Enclose(box)
	return interval.Add(value, interval.Scale(l.Lambda, interval.Add(interval.Abs(x), interval.Abs(y)))),
		interval.Add(dx, slope(x)), interval.Add(dy, slope(y))
}
