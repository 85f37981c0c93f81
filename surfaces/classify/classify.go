// Package classify says what a cost is like at one point: a minimum, a saddle, a slope, a pole.
// It is the only place that decides this, for the verdicts of runs and for the minima of surfaces.
package classify

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/base/plane"
	"zigzag/surfaces/interval"
)

// Cost is a function of the plane with exact derivatives and interval bounds, as surfaces.Cost is.
type Cost interface {
	Value(w r2.Vec) float64
	Gradient(w r2.Vec) (float64, r2.Vec)
	Hessian(w r2.Vec) plane.Sym
	Enclose(box r2.Box) (value, dx, dy interval.Interval)
}

// Shape is what a cost is like at a point.
type Shape uint8

// The shapes.
const (
	Slope Shape = iota
	Plateau
	KinkedSlope
	EdgeSlope // the way down is along the edge of where the cost has a value
	Pole
	Saddle
	FlatSaddle // stationary, with a singular Hessian: an inflection, a monkey saddle
	Maximum

	// The minima come last.
	Bowl
	FlatBowl // its Hessian is singular
	KinkedBowl
	EdgeBowl // on the edge of where the cost has a value
	Valley   // one of a line or a region of equally low points
)

// IsMinimum reports whether the shape is a local minimum.
func (s Shape) IsMinimum() bool { return s >= Bowl }

// IsIsolated reports whether the shape is a local minimum with higher values all round it.
func (s Shape) IsIsolated() bool { return s >= Bowl && s <= KinkedBowl }

// IsSaddleOrMaximum reports whether the gradient vanishes at a point that is no minimum.
func (s Shape) IsSaddleOrMaximum() bool { return s >= Saddle && s < Bowl }

// Scale says how closely to look.
type Scale struct {
	Domain r2.Box
	// Fine is the least distance worth looking at, and Reach the greatest that counts as near.
	Fine, Reach float64
}

// Result is what lies at or near a point.
type Result struct {
	Shape Shape
	// At is the minimum, saddle or maximum, Distance is how far it is from the point, and Drop is
	// about how much lower it is.
	At             r2.Vec
	Distance, Drop float64
	// Evals is the work of finding this, as a number of evaluations.
	Evals int
}

// Point says what lies at or near w. Neither the units nor the offset of the cost or of the
// coordinates change the answer.
func Point(cost Cost, w r2.Vec, scale Scale) Result {
	c := classifier{cost: cost, w: w, Scale: scale}
	found := c.look()
	found.Evals = 8 + 200*c.circles
	return found
}

// RoundingError is how much rounding may have changed the cost at w.
func RoundingError(cost Cost, w r2.Vec) float64 {
	c := classifier{cost: cost}
	_, rounding := c.measure(w, 0)
	return rounding
}

type classifier struct {
	Scale
	cost    Cost
	w       r2.Vec
	circles int
}

type point struct {
	W    r2.Vec
	Cost float64
	Grad r2.Vec
}

func finite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }

// threeDirections holds three directions that leave no half-plane empty, and lie along no likely kink.
var threeDirections = [3]r2.Vec{{X: 0.9553, Y: 0.2955}, {X: -0.7336, Y: 0.6796}, {X: -0.2217, Y: -0.9751}}

func (c *classifier) look() Result {
	_, grad := c.cost.Gradient(c.w)
	if found, ok := c.byCurvature(grad); ok {
		return found
	}
	if c.steadySlope(grad) {
		return Result{Shape: Slope}
	}
	return c.byCircles()
}

// byCurvature finds the stationary point that the Hessian points to. It believes in it only if
// Newton's step leads to the same place from all round, which a kink or an inflection prevents.
func (c *classifier) byCurvature(grad r2.Vec) (Result, bool) {
	hessian := c.cost.Hessian(c.w)
	inverse, ok := hessian.Inverse()
	if !ok {
		return Result{}, false
	}
	step := inverse.Apply(grad)
	found := Result{At: r2.Sub(c.w, step), Distance: r2.Norm(step), Drop: r2.Dot(grad, step) / 2}
	radius := max(2*found.Distance, c.Fine)
	for _, d := range &threeDirections {
		probe := plane.Along(c.w, radius, d)
		_, g := c.cost.Gradient(probe)
		if !(plane.Taxicab(r2.Sub(probe, inverse.Apply(g)), found.At) <= radius/8) {
			return Result{}, false
		}
	}
	switch unit := hessian.Scale(1 / math.Abs(hessian.XX)); {
	case !(unit.Det() > 0):
		found.Shape = Saddle
	case unit.XX > 0:
		found.Shape = Bowl
	default:
		found.Shape = Maximum
	}
	return found, true
}

// steadySlope reports whether the gradient is much the same all round, so that it vanishes nowhere here.
func (c *classifier) steadySlope(grad r2.Vec) bool {
	for _, d := range &threeDirections {
		_, g := c.cost.Gradient(plane.Along(c.w, 2*c.Reach, d))
		if !(plane.Taxicab(g, grad) < plane.Taxicab(grad, r2.Vec{})/2) {
			return false
		}
	}
	return true
}

// maxCircles bounds the descent, which needs about two circles for each factor of four in distance.
const maxCircles = 60

// byCircles descends from circle to circle, which needs no smoothness, until it is enclosed by higher
// ground or has gone too far.
func (c *classifier) byCircles() Result {
	if c.overPole(c.w, c.Fine) {
		return Result{Shape: Pole}
	}
	at, radius := c.w, c.Fine
	for range maxCircles {
		r := c.circle(at, radius)
		distance := r2.Norm(r2.Sub(at, c.w))
		switch {
		case r.rise < 0:
			if at, radius = r.lowest, min(8*radius, c.Reach); r2.Norm(r2.Sub(at, c.w)) > 1.5*c.Reach {
				return c.notMinimum(c.Reach)
			}
		case radius > max(c.Fine, distance/8):
			radius /= 4
		default:
			return c.enclosed(at, radius, r)
		}
	}
	return c.notMinimum(c.Reach)
}

// enclosed names the place at, from which the circle r of that radius shows no way down.
func (c *classifier) enclosed(at r2.Vec, radius float64, r circle) Result {
	found := Result{At: at, Distance: r2.Norm(r2.Sub(at, c.w))}
	if _, grad := c.cost.Gradient(c.w); found.Distance > 0 { // a large constant would hide a difference of costs
		found.Drop = r2.Dot(grad, r2.Sub(c.w, at)) / 2
	}
	_, dx, dy := c.cost.Enclose(plane.Square(at, radius))
	switch {
	case c.overPole(at, radius):
		found.Shape = Pole
	case !r.holed && (hidesSlope(dx, r.steepest.X) || hidesSlope(dy, r.steepest.Y)):
		return Result{Shape: Plateau}
	case r.rise == 0:
		return c.level(found, r.lowest, radius)
	case r.holed:
		found.Shape = EdgeBowl
	case c.kinked(at, radius):
		found.Shape = KinkedBowl
	default:
		found.Shape = FlatBowl
	}
	return found
}

// notMinimum names a place that has a way down within the radius.
func (c *classifier) notMinimum(radius float64) Result {
	r := c.circle(c.w, radius)
	steepness := func(w r2.Vec) float64 {
		_, grad := c.cost.Gradient(w)
		return r2.Norm(grad)
	}
	// On a plateau the gradient is small too, but it goes on shrinking on the side away from the fall.
	here, opposite := steepness(c.w), plane.Along(c.w, -1, r2.Sub(r.lowest, c.w))
	stationary := 4*here < min(steepness(r.lowest), steepness(opposite))
	switch {
	case r.holed:
		return Result{Shape: EdgeSlope}
	case c.kinked(c.w, c.Fine):
		return Result{Shape: KinkedSlope}
	case stationary && r.highest <= 0:
		return Result{Shape: Maximum, At: c.w}
	case stationary:
		return Result{Shape: FlatSaddle, At: c.w}
	case here == 0:
		return Result{Shape: Plateau}
	}
	return Result{Shape: Slope}
}

// kinked reports whether the gradient jumps near w: it then differs as much round a small circle
// as round a larger one.
func (c *classifier) kinked(w r2.Vec, radius float64) bool {
	spread := func(radius float64) (sum float64) {
		for i, d := range &threeDirections {
			_, a := c.cost.Gradient(plane.Along(w, radius, d))
			_, b := c.cost.Gradient(plane.Along(w, radius, threeDirections[(i+1)%3]))
			sum += plane.Taxicab(a, b)
		}
		return sum
	}
	return spread(4*radius) > spread(64*radius)/2
}

// overPole reports whether the cost falls to −∞ within the radius. Interval bounds can only rule that out, so
// it also closes in: round a pole, unlike any continuous place, ever smaller circles get no flatter.
func (c *classifier) overPole(at r2.Vec, radius float64) bool {
	if bounds, _, _ := c.cost.Enclose(plane.Square(at, radius)); !math.IsInf(bounds.Lo, -1) {
		return false
	}
	var first, relief float64
	for i := 0; i < 12 && radius > 4*Resolution(at); i++ {
		r := c.circle(at, radius)
		if relief = r.highest - min(r.rise, 0); i == 0 {
			first = relief
		}
		if r.rise < 0 {
			at = r.lowest
		}
		radius /= 2
	}
	return relief > first/2
}

const epsilon = 0x1p-52

// Resolution is about the distance from w to the next point that can be written down.
func Resolution(w r2.Vec) float64 { return epsilon * plane.Taxicab(w, r2.Vec{}) }
