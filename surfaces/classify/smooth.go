package classify

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/base/plane"
)

// threeDirections leave no half-plane empty, and lie along no likely kink.
var threeDirections = [3]r2.Vec{{X: 0.9553, Y: 0.2955}, {X: -0.7336, Y: 0.6796}, {X: -0.2217, Y: -0.9751}}

// byCurvature finds the stationary point that the Hessian at p points to. It accepts it only if
// Newton's step leads to the same place from all round, which a kink or an inflection prevents.
func (c *classifier) byCurvature(found *Result, p *point) bool {
	hessian := c.hessian(p.W)
	inverse, ok := hessian.Inverse()
	if !ok {
		return false
	}
	step := inverse.Apply(p.Grad)
	at, distance, shape := r2.Sub(p.W, step), r2.Norm(step), shapeOf(hessian)
	radius := c.Fine
	if !(2*distance < radius) { // as a branch, so that the evaluations need not wait for the distance
		radius = max(2*distance, radius)
	}
	var q point
	for _, d := range c.fewDirections() {
		c.move(&q, plane.Along(p.W, radius, d))
		if !(plane.Taxicab(r2.Sub(q.W, inverse.Apply(q.Grad)), at) <= radius/8) {
			return false
		}
		// The slope explains most differences, which is quicker to see.
		if !(math.Abs(p.Cost-q.Cost) < taxicab(q.Grad)*plane.Taxicab(p.W, q.W)) && (c.jumpsDown(p, &q) || c.jumpsDown(&q, p)) {
			return false
		}
	}
	found.Shape, found.At, found.Distance, found.Drop = shape, at, distance, r2.Dot(p.Grad, step)/2
	return true
}

// shapeOf names a stationary point by its Hessian, which must not be singular.
func shapeOf(hessian plane.Sym) Shape {
	switch unit := hessian.Scale(1 / math.Abs(hessian.XX)); {
	case !(unit.Det() > 0):
		return Saddle
	case unit.XX > 0:
		return Bowl
	}
	return Maximum
}

// steadySlope reports whether the gradient is much the same all round p, so that it vanishes nowhere near.
func (c *classifier) steadySlope(p point) bool {
	for _, d := range c.fewDirections() {
		q := c.at(plane.Along(p.W, 2*c.Reach, d))
		if !(plane.Taxicab(q.Grad, p.Grad) < taxicab(p.Grad)/2) {
			return false
		}
		if r2.Dot(p.Grad, d) < 0 && c.jumpsDown(&q, &p) { // the way down ends at a wall
			return false
		}
	}
	return true
}

// jumpsDown reports whether the cost drops from p to q by a jump: by far more than their slopes
// explain, where interval bounds do not show it to be continuous.
func (c *classifier) jumpsDown(p, q *point) bool { return p.Cost > q.Cost && c.fallIsJump(p, q) }

func (c *classifier) fallIsJump(p, q *point) bool {
	distance := plane.Taxicab(p.W, q.W)
	if !(p.Cost-q.Cost > 16*(taxicab(p.Grad)+taxicab(q.Grad))*distance+64*epsilon*math.Abs(p.Cost)) {
		return false
	}
	_, dx, dy := c.enclose(plane.Midpoint(p.W, q.W), distance/2)
	return (!bounded(dx) || !bounded(dy)) && p.Cost-q.Cost > 4*min(c.costError(*p, distance), c.costError(*q, distance))
}

// regularMinimum finds, within the radius of w, a minimum whose Hessian is not singular. However
// badly scaled such a minimum is, Newton's steps to it shrink fast, and the curvature is steady.
func (c *classifier) regularMinimum(w r2.Vec, radius float64) (r2.Vec, bool) {
	limit := 2 * radius
	for i := range 8 {
		step, hessian := c.newtonStep(w)
		length := r2.Norm(step)
		if !(length < limit) {
			break
		}
		if w = r2.Sub(w, step); length < radius/1000 {
			axes := hessian.Eigen()
			if c.onLine() {
				axes.MinAxis = bothWays[0]
			}
			steady := func(side float64) bool {
				return math.Abs(c.hessian(plane.Along(w, side*radius/16, axes.MinAxis)).Form(axes.MinAxis, axes.MinAxis)-axes.Min) < axes.Min/2
			}
			return w, steady(1) && steady(-1)
		}
		if i > 0 { // the first step may only reach the floor of a narrow valley
			limit = length / 2
		}
	}
	return w, false
}

// newtonLimit guesses where Newton's method would end, if its steps from w shrink by a steady
// factor, as they do towards the minimum of x⁴. The guess must be within reach.
func (c *classifier) newtonLimit() (r2.Vec, bool) {
	w := c.w
	var steps [3]r2.Vec
	for i := range steps {
		steps[i], _ = c.newtonStep(w)
		w = r2.Sub(w, steps[i])
	}
	ratio := r2.Dot(steps[2], steps[1]) / r2.Norm2(steps[1])
	limit := plane.Along(w, -ratio/(1-ratio), steps[2])
	return limit, ratio > 0.4 && ratio < 0.96 && r2.Norm(r2.Sub(limit, c.w)) <= c.Reach
}

// newtonStep returns H⁻¹g at w, and H. The step is NaN if H is singular.
func (c *classifier) newtonStep(w r2.Vec) (r2.Vec, plane.Sym) {
	hessian := c.hessian(w)
	inverse, ok := hessian.Inverse()
	if !ok {
		return r2.Vec{X: math.NaN()}, hessian
	}
	return inverse.Apply(c.at(w).Grad), hessian
}

// nearestStationary follows Newton's method from w, which also converges to a stationary point
// whose Hessian is singular. It fails if it leaves the radius, as it does down an asymptote.
func (c *classifier) nearestStationary(radius float64) (p point, ok bool) {
	p = c.at(c.w)
	for i := 0; i < 100 && !c.exhausted(); i++ {
		axes, noise := c.hessian(p.W).Eigen(), c.gradientError(p)
		along := func(axis r2.Vec, curvature float64) r2.Vec {
			if slope := r2.Dot(p.Grad, axis); !(math.Abs(slope) <= errorAlong(noise, axis)) {
				return r2.Scale(slope/curvature, axis)
			}
			return r2.Vec{}
		}
		step := r2.Add(along(axes.MinAxis, axes.Min), along(axes.MaxAxis, axes.Max))
		if p = c.at(r2.Sub(p.W, step)); !(r2.Norm(r2.Sub(p.W, c.w)) <= radius) {
			break
		}
		if r2.Norm(step) < c.Fine/64 {
			return p, true
		}
	}
	return p, false
}

// saddle finds a saddle, an inflection or a maximum within the radius of w. The evidence is a
// point with a way down, at which the slope is far less than on either side. On a plateau the slope
// is small too, but it goes on shrinking on the side away from the fall.
func (c *classifier) saddle(radius float64) (Result, bool) {
	p, ok := c.nearestStationary(radius)
	if !ok {
		return Result{}, false
	}
	if regular := new(Result); c.byCurvature(regular, &p) {
		return c.found(regular.Shape, regular.At), regular.Shape != Bowl
	}
	slope := taxicab(p.Grad) + taxicab(c.gradientError(p))
	for radius := c.Fine; radius < c.size()/50 && !c.exhausted(); radius *= 8 {
		r := c.circle(p.W, radius)
		switch {
		case !(r.rise <= 0) || r.holed || r.jumps:
			return Result{}, false
		case r.rise == 0 || 4*slope >= min(r.lowest.steepness(), c.opposite(&r, p.W, radius).steepness()):
		case !r.slopesUp:
			return c.found(Maximum, p.W), true
		default:
			return c.found(FlatSaddle, p.W), true
		}
	}
	return Result{}, false
}

// kinked reports whether the gradient jumps near w: it then differs as much round a small circle
// as round a larger one.
func (c *classifier) kinked(w r2.Vec, radius float64) bool {
	spread := func(radius float64) float64 {
		var g [3]r2.Vec
		for i, d := range &threeDirections {
			g[i] = c.at(plane.Along(w, radius, d)).Grad
		}
		return plane.Taxicab(g[0], g[1]) + plane.Taxicab(g[1], g[2]) + plane.Taxicab(g[2], g[0])
	}
	return spread(4*radius) > spread(64*radius)/2
}
