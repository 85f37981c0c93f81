package classify

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/base/plane"
)

// In one variable the domain is flat, and there are only two ways to go from a point.

var bothWays = []r2.Vec{{X: 1}, {X: -1}}

func (c *classifier) onLine() bool { return plane.Flat(c.Domain) }

// fewDirections returns directions that leave no side of a point unseen.
func (c *classifier) fewDirections() []r2.Vec {
	if c.onLine() {
		return bothWays
	}
	return threeDirections[:]
}

// sides is a circle in one variable: the two points that lie the radius from the centre.
func (c *classifier) sides(centre r2.Vec, radius float64) circle {
	o := c.origin(centre, radius)
	r := circle{rise: math.NaN(), highest: math.Inf(-1), faintest: math.Inf(1)}
	for _, d := range bothWays {
		s := c.sample(centre, radius, d)
		if math.IsNaN(s.Cost) {
			r.holed = true
			// The cost may still fall on the way to the edge.
			if s = c.lastValue(centre, radius, d); math.Abs(s.W.X-centre.X) < radius/4 {
				continue
			}
		}
		if finite(s.Cost) {
			r.highest, r.steepest.X = max(r.highest, s.Cost-o.Cost), max(r.steepest.X, math.Abs(s.Grad.X))
			r.slopesUp = r.slopesUp || s.outward() > 0
			r.jumps = r.jumps || c.jumpsDown(&s.point, &o.point) && !c.isCusp(&o, d) || c.jumpsDown(&o.point, &s.point)
		}
		r.dips[r.count] = s
		r.count++
	}
	for _, s := range r.dips[:r.count] {
		c.offer(&r, &o, s)
	}
	return r
}

// lastValue returns the furthest point along d, within the radius, at which the cost has a value.
func (c *classifier) lastValue(centre r2.Vec, radius float64, d r2.Vec) sample {
	inside, outside := 0.0, radius
	for range 6 {
		if middle := (inside + outside) / 2; math.IsNaN(c.sample(centre, middle, d).Cost) {
			outside = middle
		} else {
			inside = middle
		}
	}
	s := c.sample(centre, inside, d)
	s.onEdge = true
	return s
}

// isCusp reports whether a steep rise from the centre fades as the distance shrinks, as that of a jump does not.
func (c *classifier) isCusp(o *origin, d r2.Vec) bool {
	rise := func(radius float64) float64 { return c.sample(o.W, radius, d).Cost - o.Cost }
	return rise(o.radius/4096) < 0.75*rise(o.radius)
}
