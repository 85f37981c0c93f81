// Package classify says what a cost is like at one point: a minimum, a saddle, a slope, a pole.
// It is the only place that decides this, for the verdicts of runs and for the minima of surfaces.
package classify

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/base/plane"
	"zigzag/surfaces/interval"
)

// Cost is a function of the plane with exact derivatives and interval bounds, as a surface is.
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
	Unknown Shape = iota // rounding hides the answer, or the budget ran out
	Slope
	Plateau
	KinkedSlope
	EdgeSlope // the way down is along the edge of where the cost has a value
	Jump      // the cost is not continuous there
	NoArea    // it has values only on a line or at a point, as x^x has where x < 0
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

// Scale says how closely to look. Lengths along x and y must be comparable.
type Scale struct {
	Domain r2.Box
	// Fine is the least distance worth looking at, and Reach the greatest that counts as near.
	Fine, Reach float64
	// Budget may be nil.
	Budget *Budget
}

// Result is what lies at or near a point.
type Result struct {
	Shape Shape
	// At is the minimum, saddle or maximum, Distance is how far it is from the point, and Drop is
	// about how much lower it is.
	At             r2.Vec
	Distance, Drop float64
}

// Point says what lies at or near w. Neither the units nor the offset of the cost or of the
// coordinates change the answer. A minimum, a saddle or a pole is named only on evidence.
func Point(cost Cost, w r2.Vec, scale Scale) (found Result) {
	found.Set(cost, w, &scale)
	return found
}

// Set is Point in place, for maps: to copy a Scale and a Result takes as long as to find a regular minimum.
func (r *Result) Set(cost Cost, w r2.Vec, scale *Scale) {
	var c classifier
	c.Domain, c.Fine, c.Reach, c.Budget, c.cost, c.w = scale.Domain, scale.Fine, scale.Reach, scale.Budget, cost, w
	var p point
	switch c.move(&p, w); {
	case math.IsInf(p.Cost, -1):
		*r = Result{Shape: Pole, At: w}
	case !finite(p.Cost):
		*r = Result{}
	case c.byCurvature(r, &p):
	case c.steadySlope(p):
		*r = Result{Shape: Slope}
	default:
		*r = c.byCircles()
	}
	c.report()
}

// RoundingError is how much rounding may have changed the cost at w.
func RoundingError(cost Cost, w r2.Vec) float64 {
	c := classifier{cost: cost}
	return c.costError(c.at(w), 0)
}

// classifier examines the cost round the point w.
type classifier struct {
	Scale
	cost Cost
	w    r2.Vec
	// evals is the work that has not been reported to the budget yet.
	evals int
}

// point is a place with its cost and gradient.
type point struct {
	W    r2.Vec
	Cost float64
	Grad r2.Vec
}

// found describes a stationary point or a minimum, as seen from w.
func (c *classifier) found(shape Shape, at r2.Vec) Result {
	from := c.at(c.w)
	// A large constant would hide a difference of costs, and a plateau a difference by the slope.
	drop := r2.Dot(from.Grad, r2.Sub(c.w, at)) / 2
	if byCost := from.Cost - c.at(at).Cost; !(math.Abs(drop) >= math.Abs(byCost)) {
		drop = byCost
	}
	return Result{Shape: shape, At: at, Distance: r2.Norm(r2.Sub(at, c.w)), Drop: drop}
}

// size is the domain's width plus its height.
func (c *classifier) size() float64 { return plane.Taxicab(c.Domain.Max, c.Domain.Min) }

func finite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }

func taxicab(v r2.Vec) float64 { return math.Abs(v.X) + math.Abs(v.Y) }
