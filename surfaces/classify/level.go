package classify

import (
	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/base/plane"
	"zigzag/surfaces/interval"
)

// level names a place from which the cost neither rises nor falls in some direction, on the circle
// r. That may be a valley of minima, but also a slope that rounding hides, so it looks further out.
func (c *classifier) level(at r2.Vec, radius float64, first *circle) Result {
	size, away := c.size(), plane.Taxicab(at, c.Domain.Center())
	r, floor := *first, first.lowest.W
	// Far from the domain, a valley that is level only one way is the tail of a slope, unless the
	// cost is certain not to depend on a coordinate there.
	_, dx, dy := c.enclose(floor, radius)
	farOut := away > size && dx != (interval.Interval{}) && (c.onLine() || dy != (interval.Interval{}))
	tail, endExamined := false, false
	if farOut { // the circles below are too far apart to meet the domain, where the slope would show
		back := c.circle(floor, r2.Norm(r2.Sub(floor, c.Domain.Center())))
		tail = back.ties < 2
	}
	for {
		inner, noise, hidden := radius, r.hidden, r.hidden/r.highest
		// Circles of the domain's size lie close together, so as not to step over a narrow well.
		if radius = min(8*radius, 2*radius+size/64); radius > 2*(size+away) {
			return c.valley(at, tail, hidden)
		}
		if c.exhausted() {
			return Result{}
		}
		r = c.circle(floor, radius)
		if r.ties == 1 && finite(r.faintest) && !tail && !endExamined {
			tail, endExamined = c.endsGradually(floor, inner, radius, &r), true
		}
		switch near := radius <= max(8*c.Reach, size/1000); {
		case farOut && (r.ties == 1 || r.rise < 0):
			return Result{Shape: Plateau}
		case r.rise == 0:
		case r.rise > 0 && near && !r.jumps:
			return c.minimum(at, radius, &r)
		case r.rise > 0 && r.faintest < 1e6: // it comes slowly out of rounding both ways, so the minimum may be anywhere between
			return Result{Shape: Plateau}
		case !(r.rise < 0):
			return c.valley(at, tail, hidden)
		case -r.rise > max(1e-6*r.highest, 1e4*noise) && c.risesBetween(floor, r.lowest.W):
			// That is another basin. A fall that the last circle may have hidden would be this
			// valley's own, round a bend.
			return c.valley(at, tail, hidden)
		case near || r.lowest.kink > 0 && c.kinked(c.w, c.Fine):
			return c.notMinimum(radius)
		default:
			return Result{Shape: Plateau}
		}
	}
}

// valley names a floor that stayed level as far as it was followed. Hidden is the slope that
// rounding may hide along it, as a share of the slope of its sides.
func (c *classifier) valley(at r2.Vec, tail bool, hidden float64) Result {
	switch {
	case tail:
		return Result{Shape: Plateau}
	case hidden > 1e-4 && finite(hidden):
		return Result{}
	}
	return c.found(Valley, at)
}

// endsGradually examines a floor that is level both ways at the inner radius, and only one way on
// the outer circle r. A level floor ends at one place, as that of max(x, 0)² does, and is far from
// rounding just past it. A slope that dies away, as that of tanh x does, comes out of rounding slowly.
func (c *classifier) endsGradually(centre r2.Vec, inner, outer float64, r *circle) bool {
	for faintest := r.faintest; faintest > 1000 && !c.exhausted(); {
		middle := (inner + outer) / 2
		if outer < 1.005*inner {
			return false
		}
		if r := c.circle(centre, middle); r.ties < 2 && finite(r.faintest) {
			outer, faintest = middle, r.faintest
		} else {
			inner = middle
		}
	}
	return true
}

// risesBetween reports whether the cost rises on the straight way from a to b.
func (c *classifier) risesBetween(a, b r2.Vec) bool {
	direction, length := r2.Unit(r2.Sub(b, a)), r2.Norm(r2.Sub(b, a))
	o := c.origin(a, 0)
	for o.radius = length / 2; o.radius > length/1000; o.radius /= 2 {
		if rise, _ := c.rise(&o, c.sample(a, o.radius, direction)); !(rise <= 0) {
			return true
		}
	}
	return false
}
