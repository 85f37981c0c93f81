package classify

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/interval"
)

const epsilon = 0x1p-52

// Resolution is about the distance from w to the next point that floating point can hold.
func Resolution(w r2.Vec) float64 { return epsilon * taxicab(w) }

// misplacement is how far w may be from the place that was meant, after a move of some length.
func misplacement(w r2.Vec, move float64) float64 { return 2 * (Resolution(w) + epsilon*move) }

// costError is how much the cost at p may differ from that at the place that was meant. On a cusp
// it is far more than the rounding of the cost itself: √|y| is 10⁻⁸ where y is 10⁻¹⁶.
func (c *classifier) costError(p point, move float64) float64 {
	value, _, _ := c.enclose(p.W, misplacement(p.W, move))
	return width(value, p.Cost)
}

// gradientError is how much rounding may have changed each coordinate of the gradient at p.
func (c *classifier) gradientError(p point) r2.Vec {
	_, dx, dy := c.enclose(p.W, Resolution(p.W))
	return r2.Vec{X: width(dx, p.Grad.X), Y: width(dy, p.Grad.Y)}
}

// errorAlong is the error of a slope in the direction d, given that of the gradient.
func errorAlong(gradientError, d r2.Vec) float64 {
	return math.Abs(d.X)*gradientError.X + math.Abs(d.Y)*gradientError.Y
}

// width is the width of the bounds of x. Where they are infinite, x is taken to be right to a few bits.
func width(bounds interval.Interval, x float64) float64 {
	if bounded(bounds) {
		return bounds.Hi - bounds.Lo
	}
	return 16 * epsilon * math.Abs(x)
}

func bounded(a interval.Interval) bool { return finite(a.Hi - a.Lo) }
