package classify

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/interval"
)

// maxCircles bounds the descent, which needs about two circles for each factor of four in distance.
const maxCircles = 60

// byCircles descends from circle to circle, which needs no smoothness, until a higher circle
// encloses it or it has gone too far.
func (c *classifier) byCircles() Result {
	if value, _, _ := c.enclose(c.w, c.Fine); c.hasPole(c.w, c.Fine, value) {
		return Result{Shape: Pole, At: c.w}
	}
	if c.Fine > c.size()/1000 { // so far out, even the smallest circle could step over a way down
		return Result{}
	}
	if at, ok := c.newtonLimit(); ok { // a short cut to a smooth flat minimum
		radius := max(c.Fine, r2.Norm(r2.Sub(at, c.w))/8)
		if r := c.circle(at, radius); r.rise > 0 {
			return c.enclosed(at, radius, &r)
		}
	}
	at, radius := c.w, c.Fine
	for i := 0; i < maxCircles && !c.exhausted(); i++ {
		r := c.circle(at, radius)
		switch {
		case r.rise < 0:
			if at, radius = r.lowest.W, min(8*radius, c.Reach); r2.Norm(r2.Sub(at, c.w)) > 1.5*c.Reach {
				return c.notMinimum(c.Reach)
			}
		case radius > max(c.Fine, r2.Norm(r2.Sub(at, c.w))/8):
			radius /= 4
		default:
			return c.enclosed(at, radius, &r)
		}
	}
	return c.notMinimum(c.Reach)
}

// enclosed names the place at, from which the circle r of that radius shows no way down.
func (c *classifier) enclosed(at r2.Vec, radius float64, r *circle) Result {
	value, dx, dy := c.enclose(at, radius)
	switch {
	case math.IsNaN(r.rise):
		return Result{Shape: NoArea}
	case c.hasPole(at, radius, value):
		return Result{Shape: Pole, At: at}
	case r.jumps:
		return Result{Shape: Jump}
	case !r.holed && (hidesSlope(dx, r.steepest.X) || hidesSlope(dy, r.steepest.Y)):
		return Result{Shape: Plateau}
	case r.rise == 0:
		return c.level(at, radius, r)
	}
	return c.minimum(at, radius, r)
}

// minimum names the minimum inside the circle r, all of which is higher than its centre.
func (c *classifier) minimum(at r2.Vec, radius float64, r *circle) Result {
	switch {
	case c.exhausted():
		return Result{}
	case r.holed:
		return c.found(EdgeBowl, at)
	case c.kinked(at, radius):
		return c.found(KinkedBowl, at)
	}
	if exact, ok := c.regularMinimum(at, radius); ok {
		return c.found(Bowl, exact)
	}
	return c.found(FlatBowl, at)
}

// notMinimum names a place that has a way down within the radius.
func (c *classifier) notMinimum(radius float64) Result {
	if c.exhausted() {
		return Result{}
	}
	for _, d := range &directions {
		if math.IsNaN(c.sample(c.w, radius, d).Cost) {
			return Result{Shape: EdgeSlope}
		}
	}
	if c.kinked(c.w, c.Fine) {
		return Result{Shape: KinkedSlope}
	}
	if found, ok := c.saddle(radius); ok {
		return found
	}
	if c.at(c.w).Grad == (r2.Vec{}) {
		return Result{Shape: Plateau}
	}
	return Result{Shape: Slope}
}

// hidesSlope reports whether a partial derivative is too small for a circle to show, and yet not
// zero. Its bounds round the circle then exclude zero, or have underflowed, or are not exactly zero
// although every value computed (steepest is the largest) has rounded to it.
func hidesSlope(bounds interval.Interval, steepest float64) bool {
	reach := max(math.Abs(bounds.Lo), math.Abs(bounds.Hi))
	return bounds.Lo > 0 || bounds.Hi < 0 || reach > 0 && finite(reach) && (reach < 1e-280 || steepest == 0)
}
