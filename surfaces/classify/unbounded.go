package classify

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/base/plane"
)

// FallsForEver reports whether the cost keeps falling, at a rate that does not die away, from w
// along the heading and on along the floor of any valley there, for 10¹² times the scale's Reach.
func FallsForEver(cost Cost, w, heading r2.Vec, scale Scale) bool {
	c := classifier{Scale: scale, cost: cost}
	defer c.report()
	stride, size := r2.Norm(heading), scale.Reach
	if stride == 0 {
		return false
	}
	d := r2.Scale(1/stride, heading)
	if c.valleyFloor(plane.Along(w, 1e4*size, d), d).Cost >= c.at(w).Cost {
		return false // as on any bowl, for the price of one probe
	}
	p := c.valleyFloor(w, d)
	var first, rate float64
	for stride = max(min(stride, size)/8, 1e-6*size); !c.exhausted(); stride *= 1.5 {
		next := c.valleyFloor(plane.Along(p.W, stride, d), d)
		if math.IsInf(next.Cost, -1) {
			return true
		}
		fall, previous := p.Cost-next.Cost, rate
		d, p = r2.Unit(r2.Sub(next.W, p.W)), next
		if rate = -r2.Dot(p.Grad, d); first == 0 {
			first = rate
		}
		if !(rate > 0 && rate >= first/4) {
			return false
		}
		if stride*1.5 >= 1e12*size {
			// The slope alone proves nothing: that of a saw tooth is steady too.
			return rate >= previous*(1-1e-9) && fall > first*stride/64
		}
	}
	return false
}

// valleyFloor moves w by one Newton step across the unit direction d, if the cost curves up there.
func (c *classifier) valleyFloor(w, d r2.Vec) point {
	p, axes := c.at(w), c.hessian(w).Eigen()
	if !(axes.Max > 0) || math.Abs(r2.Dot(axes.MaxAxis, d)) > 0.9 {
		return p
	}
	return c.at(plane.Along(w, -r2.Dot(p.Grad, axes.MaxAxis)/axes.Max, axes.MaxAxis))
}

// FallsAlongLine reports whether the cost falls without bound on the straight way from a to a very
// distant b. Each thousandfold in distance must lower it by about as much as the one before, as
// it does for −ln x; on an asymptote it does not.
func FallsAlongLine(cost Cost, a, b r2.Vec) bool {
	at := func(t float64) float64 { return cost.Value(plane.Along(a, t, r2.Sub(b, a))) }
	near, middle, far := at(1e-6), at(1e-3), cost.Value(b)
	return math.IsInf(far, -1) || middle-far > max(0.85*(near-middle), 1e-9*math.Abs(far)) && near > middle
}

// Failure is the reason why a cost is not a finite number.
type Failure uint8

// The failures.
const (
	// NoValue is a hole in the formula, or a pole.
	NoValue Failure = iota
	// InnerOverflow is a number inside the formula that is too large, although the cost is not:
	// ln(1 + eˣ) at x = 800.
	InnerOverflow
	// TooHigh and TooLow are a cost that overflowed, even if it came out as ∞ − ∞.
	TooHigh
	TooLow
)

// huge is a size of cost whose square overflows.
const huge = 1e150

// WhyNotFiniteEvals is about the most work that WhyNotFinite takes.
const WhyNotFiniteEvals = 100

// WhyNotFinite explains the cost at w, which was reached from a point with a finite cost.
func WhyNotFinite(cost Cost, from, w r2.Vec) Failure {
	// Intervals do not overflow, so an empty one is a true hole, even with a pole along its edge.
	bounds, _, _ := cost.Enclose(r2.Box{Min: w, Max: w})
	if bounds.IsEmpty() {
		return NoValue
	}
	// A pole or a 0/0 has ordinary values beside it.
	for _, d := range &threeDirections {
		beside := r2.Vec{X: w.X + 1e-6*d.X*(1+math.Abs(w.X)), Y: w.Y + 1e-6*d.Y*(1+math.Abs(w.Y))}
		if math.Abs(cost.Value(beside)) < huge {
			return NoValue
		}
	}
	// The last finite cost on the way may lie at any power of ten, so the search is by the exponent.
	for finiteAt, failsAt, i := -1100.0, 0.0, 0; i < 48; i++ {
		middle := (finiteAt + failsAt) / 2
		switch value := cost.Value(plane.Along(r2.Scale(1-math.Exp2(middle), from), math.Exp2(middle), w)); {
		case !finite(value):
			failsAt = middle
		case math.Abs(value) < huge:
			finiteAt = middle
		case cost.Value(w) < 0 || value < 0 && !(cost.Value(w) > 0):
			return TooLow
		default:
			return TooHigh
		}
	}
	if bounded(bounds) && bounds.Lo == bounds.Hi { // 0/0 over a whole region
		return NoValue
	}
	return InnerOverflow
}
