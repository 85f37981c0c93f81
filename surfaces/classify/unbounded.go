package classify

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/base/plane"
)

// FallsForEver reports whether the cost keeps falling, at a rate that does not die away, from w
// in the direction d and on along the floor of any valley there, to far beyond size.
func FallsForEver(c Cost, w, d r2.Vec, size float64) bool {
	stride := r2.Norm(d)
	if stride == 0 {
		return false
	}
	d = r2.Scale(1/stride, d)
	if c.Value(valleyFloor(c, plane.Along(w, 1e4*size, d), d)) >= c.Value(w) {
		return false // as on any bowl, for the price of one probe
	}
	stride = max(min(stride, size)/8, 1e-6*size)
	w = valleyFloor(c, w, d)
	var first, rate float64
	for ; stride < 1e12*size; stride *= 1.5 {
		next := valleyFloor(c, plane.Along(w, stride, d), d)
		d, w = r2.Unit(r2.Sub(next, w)), next
		cost, grad := c.Gradient(w)
		if math.IsInf(cost, -1) {
			return true
		}
		previous := rate
		if rate = -r2.Dot(grad, d); first == 0 {
			first = rate
		}
		if !(rate > 0 && rate >= first/4) {
			return false
		}
		if stride*1.5 >= 1e12*size {
			return rate >= previous*(1-1e-9)
		}
	}
	return false
}

// valleyFloor moves w by one Newton step across the unit direction d, if the cost curves up there.
func valleyFloor(c Cost, w, d r2.Vec) r2.Vec {
	axes := c.Hessian(w).Eigen()
	if !(axes.Max > 0) || math.Abs(r2.Dot(axes.MaxAxis, d)) > 0.9 {
		return w
	}
	_, grad := c.Gradient(w)
	return plane.Along(w, -r2.Dot(grad, axes.MaxAxis)/axes.Max, axes.MaxAxis)
}

// Overflowed reports whether the cost at w is not finite because numbers grew too large on the way
// there from a point with a value, and not because the formula has a hole or a pole at w.
func Overflowed(c Cost, from, w r2.Vec) bool {
	if cost := c.Value(w); math.IsInf(cost, 0) {
		beside := r2.Vec{X: w.X + 1e-6*(1+math.Abs(w.X)), Y: w.Y + 0.7e-6*(1+math.Abs(w.Y))}
		return c.Value(beside) == cost
	}
	// Intervals do not overflow, so an empty one is a true hole, even with a pole along its edge.
	if value, _, _ := c.Enclose(r2.Box{Min: w, Max: w}); value.IsEmpty() {
		return false
	}
	for range 64 {
		middle := plane.Along(r2.Scale(0.5, from), 0.5, w)
		switch cost := c.Value(middle); {
		case math.Abs(cost) > 1e150:
			return true
		case math.IsNaN(cost):
			w = middle
		default:
			from = middle
		}
	}
	return false
}
