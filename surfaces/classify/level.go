package classify

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/base/plane"
	"zigzag/surfaces/interval"
)

// level names a place from which the cost neither rises nor falls in some direction. That may be
// a valley of minima, but also a plateau that falls away further off. Floor is a point
// that way, as low as rounding allows.
func (c *classifier) level(found Result, floor r2.Vec, radius float64) Result {
	size, away := plane.Taxicab(c.Domain.Max, c.Domain.Min), plane.Taxicab(found.At, c.Domain.Center())
	if away > 1e12*size { // every cost that levels off is flat to the last digit out here
		return Result{Shape: Plateau}
	}
	// Far from the domain, a valley that is level only one way is the tail of a slope, unless the
	// cost is certain not to depend on a coordinate there.
	_, dx, dy := c.cost.Enclose(plane.Square(floor, radius))
	mayBeTail := away > size && dx != (interval.Interval{}) && dy != (interval.Interval{})
	found.Shape = Valley
	for range maxCircles {
		// Circles of the domain's size lie close together, so as not to step over a narrow well.
		if radius = min(8*radius, 2*radius+size/64); radius > 2*(size+away) {
			break
		}
		r := c.circle(floor, radius)
		switch near := radius <= max(8*c.Reach, 1e-3*size); {
		case mayBeTail && (r.ties == 1 || r.rise < 0):
			return Result{Shape: Plateau}
		case r.rise == 0:
			continue
		case r.rise > 0 && near:
			found.Shape = FlatBowl
		case r.rise > 0:
		case -r.rise > 1e-6*r.highest && c.risesBetween(floor, r.lowest):
			// That is another basin. A far slighter fall would be this valley's own, round a bend.
		case near:
			return c.notMinimum(radius)
		default:
			return Result{Shape: Plateau}
		}
		break
	}
	return found
}

// risesBetween reports whether the cost rises on the straight way from a to b.
func (c *classifier) risesBetween(a, b r2.Vec) bool {
	base, baseError := c.measure(a, 0)
	direction, length := r2.Unit(r2.Sub(b, a)), r2.Norm(r2.Sub(b, a))
	for radius := length / 2; radius > length/1000; radius /= 2 {
		if !(c.rise(c.sample(a, radius, direction), base, baseError, radius) <= 0) {
			return true
		}
	}
	return false
}

// hidesSlope reports whether a partial derivative is too small for a circle to show, and yet not
// zero. Its bounds round the circle then exclude zero, or have underflowed, or are not exactly zero
// although every value computed (steepest is the largest) has rounded to it.
func hidesSlope(bounds interval.Interval, steepest float64) bool {
	reach := max(math.Abs(bounds.Lo), math.Abs(bounds.Hi))
	return bounds.Lo > 0 || bounds.Hi < 0 || reach > 0 && (reach < 1e-280 || steepest == 0)
}
