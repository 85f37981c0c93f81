package classify

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/base/plane"
	"zigzag/surfaces/interval"
)

// hasPole reports whether the cost, which has the given bounds there, falls to −∞ within the
// radius. Bounds can only rule a pole out: those of sin(r)/r are infinite too. So it finds the
// place where they are infinite, and looks at ever smaller circles round it. The slope times the radius
// shrinks towards any point at which the cost is continuous, and does not towards a pole.
func (c *classifier) hasPole(at r2.Vec, radius float64, bounds interval.Interval) bool {
	if !math.IsInf(bounds.Lo, -1) {
		return false
	}
	finest, tries := max(4*Resolution(at), radius*0x1p-40), 160
	at, finest, ok := c.unboundedBox(at, radius, finest, &tries)
	if !ok {
		return false
	}
	var before, last float64
	for radius = max(4096*radius, 0x1p15*finest); radius >= 1024*finest; radius /= 16 {
		s := c.steepSample(at, radius)
		if math.IsInf(s.Cost, -1) {
			return true
		}
		_, dx, dy := c.enclose(s.W, Resolution(s.W))
		if s.outward() > 16*errorAlong(r2.Vec{X: dx.Hi - dx.Lo, Y: dy.Hi - dy.Lo}, s.direction) {
			before, last = last, s.outward()*radius
		}
	}
	return before > 0 && last > 0.85*before
}

// unboundedBox halves a square until it is no larger than finest, keeping a part that has no lower
// bound, and trying the lowest parts first. It fails if every part has one. When its tries run
// out, it returns the square that it has reached.
func (c *classifier) unboundedBox(centre r2.Vec, reach, finest float64, tries *int) (r2.Vec, float64, bool) {
	if reach <= finest || *tries <= 0 || c.exhausted() {
		return centre, max(reach, finest), true
	}
	var parts [4]point
	for i := range parts {
		parts[i] = c.at(plane.Along(centre, reach/2, r2.Vec{X: float64(i&1*2 - 1), Y: float64(i&2 - 1)}))
	}
	slices.SortFunc(parts[:], func(a, b point) int { return cmp.Compare(a.Cost, b.Cost) })
	for _, part := range &parts {
		*tries--
		if value, _, _ := c.enclose(part.W, reach/2+Resolution(part.W)); math.IsInf(value.Lo, -1) {
			if at, size, ok := c.unboundedBox(part.W, reach/2, finest, tries); ok {
				return at, size, true
			}
		}
	}
	return centre, reach, false
}

// steepSample returns the sample of a circle with the third steepest outward slope. Two may lie
// nearly on a line of poles, where the slope depends too much on how nearly.
func (c *classifier) steepSample(centre r2.Vec, radius float64) sample {
	var all [len(directions)]sample
	for i, d := range &directions {
		all[i] = c.sample(centre, radius, d)
	}
	slices.SortFunc(all[:], func(a, b sample) int { return cmp.Compare(b.outward(), a.outward()) })
	return all[2]
}
