package engine

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/base/plane"
	"zigzag/surfaces/interval"
)

// level names a place from which the cost neither rises nor falls in some direction. That may be
// a valley of minima, but also a plateau that falls away further off. Floor is a point
// that way, as low as rounding allows.
func (v *survey) level(found site, floor r2.Vec, radius float64) site {
	size, away := plane.Taxicab(v.domain.Max, v.domain.Min), plane.Taxicab(found.at, v.domain.Center())
	if away > 1e12*size { // every cost that levels off is flat to the last digit out here
		return site{shape: plateau}
	}
	// Far from the domain, a valley that is level only one way is the tail of a slope, unless the
	// cost is certain not to depend on a coordinate there.
	_, dx, dy := v.cost.Enclose(plane.Square(floor, radius))
	mayBeTail := away > size && dx != (interval.Interval{}) && dy != (interval.Interval{})
	found.shape = valley
	for range maxRings {
		// Rings of the domain's size lie close together, so as not to step over a narrow well.
		if radius = min(8*radius, 2*radius+size/64); radius > 2*(size+away) {
			break
		}
		r := v.ring(floor, radius)
		switch near := radius <= max(8*v.limit, nearly*size); {
		case mayBeTail && (r.ties == 1 || r.rise < 0):
			return site{shape: plateau}
		case r.rise == 0:
			continue
		case r.rise > 0 && near:
			found.shape = flatBowl
		case r.rise > 0:
		case -r.rise > 1e-6*r.highest && v.barred(floor, r.lowest):
			// That is another basin. A far slighter fall would be this valley's own, round a bend.
		case near:
			return v.notMinimum(radius)
		default:
			return site{shape: plateau}
		}
		break
	}
	return found
}

// barred reports whether the cost rises on the straight way from a to b.
func (v *survey) barred(a, b r2.Vec) bool {
	base, baseDoubt := v.measure(a, 0)
	direction, length := r2.Unit(r2.Sub(b, a)), r2.Norm(r2.Sub(b, a))
	for radius := length / 2; radius > length/1000; radius /= 2 {
		if !(v.rise(v.spoke(a, radius, direction), base, baseDoubt, radius) <= 0) {
			return true
		}
	}
	return false
}

// hidesSlope reports whether a partial derivative is too small for a ring to show, and yet not
// zero. Its bounds round the ring then exclude zero, or have underflowed, or are not exactly zero
// although every value computed (steepest is the largest) has rounded to it.
func hidesSlope(bounds interval.Interval, steepest float64) bool {
	reach := max(math.Abs(bounds.Lo), math.Abs(bounds.Hi))
	return bounds.Lo > 0 || bounds.Hi < 0 || reach > 0 && (reach < 1e-280 || steepest == 0)
}
