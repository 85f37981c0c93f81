package engine

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/interval"
)

// ring is what the cost does on a circle, measured from the cost at its centre.
type ring struct {
	lowest r2.Vec
	// rise is the height of the lowest point, and exactly 0 if rounding could account for it.
	rise    float64
	highest float64
	// holed says that part of the circle has no value, and flat that no part of it slopes.
	holed, flat bool
}

// spoke is one point of a ring.
type spoke struct {
	Point
	direction r2.Vec
	// turn is the slope along the ring, anticlockwise; it is NaN where there is no value.
	turn float64
}

// compass holds the directions of the spokes, turned so that none lies along an axis or a diagonal.
var compass = func() (directions [16]r2.Vec) {
	for i := range directions {
		directions[i].Y, directions[i].X = math.Sincos(0.1 + 2*math.Pi*float64(i)/float64(len(directions)))
	}
	return directions
}()

// ring finds the lowest point of a circle. Between its spokes it follows the slope along the
// circle, and so finds a way down however narrow.
func (v *survey) ring(centre r2.Vec, radius float64) ring {
	at := func(direction r2.Vec) spoke {
		w := along(centre, radius, direction)
		cost, grad := v.cost.Gradient(w)
		return spoke{Point{w, cost, grad}, direction, r2.Cross(direction, grad) + 0*cost}
	}
	base := v.cost.Value(centre)
	baseBounds, _, _ := v.cost.Enclose(square(centre, resolution(centre)))
	r := ring{lowest: centre, rise: math.Inf(1), highest: math.Inf(-1), flat: true}
	offer := func(s spoke) {
		if rise := v.rise(s, base, doubt(baseBounds, base), radius); rise < r.rise {
			r.rise, r.lowest = rise, s.W
		}
	}

	a := at(compass[0])
	least := a
	for i := 1; i <= len(compass); i++ {
		b := at(compass[i%len(compass)])
		if Finite(b.Cost) {
			r.highest = max(r.highest, b.Cost-base)
		}
		if b.Cost < least.Cost || math.IsNaN(least.Cost) {
			least = b
		}
		r.holed = r.holed || math.IsNaN(b.Cost)
		r.flat = r.flat && b.Grad == r2.Vec{}
		if a.turn < 0 && !(b.turn < 0) || b.turn > 0 && math.IsNaN(a.turn) {
			offer(dip(a, b, at))
		}
		a = b
	}
	offer(least)
	return r
}

// dip bisects to the lowest point between two spokes, or to the edge of a hole between them.
func dip(a, b spoke, at func(direction r2.Vec) spoke) spoke {
	for range 52 {
		middle := at(unit(r2.Add(a.direction, b.direction)))
		if middle.W == a.W || middle.W == b.W {
			break
		}
		if middle.turn < 0 || math.IsNaN(middle.turn) && math.IsNaN(a.turn) {
			a = middle
		} else {
			b = middle
		}
	}
	if math.IsNaN(a.turn) || b.Cost < a.Cost || b.Cost == a.Cost && b.turn < -a.turn {
		return b
	}
	return a
}

// unit is r2.Unit for a vector of moderate length, at a fraction of the price.
func unit(d r2.Vec) r2.Vec { return r2.Scale(1/math.Sqrt(r2.Norm2(d)), d) }

// rise is the height of a spoke above the centre. Where the costs are too close to tell apart, as
// under a large constant, the outward slope still can.
func (v *survey) rise(s spoke, base, baseDoubt, radius float64) float64 {
	if !Finite(s.Cost) {
		return s.Cost
	}
	value, dx, dy := v.cost.Enclose(square(s.W, resolution(s.W)+epsilon*radius))
	if rise := s.Cost - base; math.Abs(rise) > baseDoubt+doubt(value, s.Cost) {
		return rise
	}
	outward := r2.Dot(s.Grad, s.direction)
	if math.Abs(outward) > math.Abs(s.direction.X)*doubt(dx, s.Grad.X)+math.Abs(s.direction.Y)*doubt(dy, s.Grad.Y) {
		return outward * radius / 2
	}
	return 0
}

// doubt is how much rounding may have changed x, whose bounds are given.
func doubt(bounds interval.Interval, x float64) float64 {
	if width := bounds.Hi - bounds.Lo; Finite(width) {
		return width
	}
	return 16 * epsilon * math.Abs(x)
}

// level names a place from which the cost neither rises nor falls in some direction. That may be
// a valley of minima, but also a plateau that falls away further off, or more gently than numbers show.
func (v *survey) level(found site, radius float64) site {
	reach := 4 * (taxicab(v.domain.Max, v.domain.Min) + taxicab(found.at, v.domain.Center()))
	found.shape = valley
	flat := true
	for range maxRings {
		if radius *= 8; radius > reach {
			break
		}
		r := v.ring(found.at, radius)
		flat = flat && r.flat
		if r.rise < 0 && !v.barred(found.at, r.lowest) {
			if radius <= 8*v.limit {
				return v.notMinimum(radius)
			}
			return site{shape: plateau}
		}
		if r.rise > 0 && radius <= 8*v.limit {
			found.shape = flatBowl
		}
		if r.rise != 0 {
			break
		}
	}
	if bounds, _, _ := v.cost.Enclose(v.domain); flat && !(bounds.Hi-bounds.Lo <= 16*epsilon*math.Abs(bounds.Hi)+1e-300) {
		return site{shape: plateau}
	}
	for _, source := range append(v.domain.Vertices(), v.start, v.domain.Center()) {
		if v.fades(source, found.at, r2.Vec{X: 1}) || v.fades(source, found.at, r2.Vec{Y: 1}) {
			return site{shape: plateau}
		}
	}
	return found
}

// barred reports whether the cost rises on the straight way from a to b.
func (v *survey) barred(a, b r2.Vec) bool {
	base := v.cost.Value(a)
	bounds, _, _ := v.cost.Enclose(square(a, resolution(b)))
	for t := 0.5; t > 1e-3; t /= 2 {
		if !(v.cost.Value(along(a, t, r2.Sub(b, a))) <= base+4*doubt(bounds, base)) {
			return true
		}
	}
	return false
}

// fades reports whether, on the way from source to w, the slope along an axis dwindles until it
// is lost to underflow or rounding. A slope that truly ends is either large until it does, or
// grows by orders of magnitude just outside.
func (v *survey) fades(source, w, axis r2.Vec) bool {
	slopeAt := func(t float64) float64 {
		_, grad := v.cost.Gradient(along(w, t, r2.Sub(source, w)))
		return math.Abs(r2.Dot(grad, axis))
	}
	dead, alive := 0.0, 1.0
	if slopeAt(dead) != 0 || !(slopeAt(alive) > 0) {
		return false
	}
	for range 45 {
		if middle := (dead + alive) / 2; slopeAt(middle) == 0 {
			dead = middle
		} else {
			alive = middle
		}
	}
	last, relief := slopeAt(alive), math.Abs(v.cost.Value(source)-v.cost.Value(w))
	return dead > 0 && slopeAt(alive+1e-6) < 100*last && (last < 1e-290 || last*taxicab(source, w) < 1e-12*relief)
}
