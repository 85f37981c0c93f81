package classify

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/base/plane"
	"zigzag/surfaces/interval"
)

// circle is what the cost does on a circle, measured from the cost at its centre.
type circle struct {
	lowest r2.Vec
	// rise is the height of the lowest point, and exactly 0 if rounding could account for it.
	rise    float64
	highest float64
	// ties counts the dips that are level with the centre.
	ties int
	// steepest holds the greatest size of each partial derivative.
	steepest r2.Vec
	// holed says that part of the circle has no value.
	holed bool
}

// sample is one point of a circle.
type sample struct {
	point
	direction r2.Vec
	// turn is the slope along the circle, anticlockwise; it is NaN where there is no value.
	turn float64
	// jump is the size of the gradient's jump, if the point is on a kink.
	jump float64
}

// sixteenDirections holds the directions of the samples, turned so that none lies along an axis or a diagonal.
var sixteenDirections = func() (directions [16]r2.Vec) {
	for i := range directions {
		directions[i].Y, directions[i].X = math.Sincos(0.1 + 2*math.Pi*float64(i)/float64(len(directions)))
	}
	return directions
}()

// circle finds the lowest point of a circle. Between its samples it follows the slope along the
// circle, and so finds a way down however narrow.
func (c *classifier) circle(centre r2.Vec, radius float64) circle {
	c.circles++
	at := func(direction r2.Vec) sample { return c.sample(centre, radius, direction) }
	// The centre may be the lowest point of an earlier circle, and so a rounding away from a valley's floor.
	base, baseError := c.measure(centre, radius)
	r := circle{lowest: centre, rise: math.Inf(1), highest: math.Inf(-1)}
	offer := func(s sample) {
		rise := c.rise(s, base, baseError, radius)
		if rise < r.rise {
			r.rise, r.lowest = rise, s.W
		}
		if rise == 0 {
			r.ties++
		}
	}

	a := at(sixteenDirections[0])
	least := a
	for i := 1; i <= len(sixteenDirections); i++ {
		b := at(sixteenDirections[i%len(sixteenDirections)])
		if finite(b.Cost) {
			r.highest = max(r.highest, b.Cost-base)
		}
		if b.Cost < least.Cost || math.IsNaN(least.Cost) {
			least = b
		}
		r.holed = r.holed || math.IsNaN(b.Cost)
		r.steepest = r2.Vec{X: max(r.steepest.X, math.Abs(b.Grad.X)), Y: max(r.steepest.Y, math.Abs(b.Grad.Y))}
		if a.turn < 0 && !(b.turn < 0) || b.turn > 0 && math.IsNaN(a.turn) {
			offer(dip(a, b, at))
		}
		a = b
	}
	// The slope at a mere sample says nothing, so it counts only if it is plainly lower or there is no dip.
	if math.IsInf(r.rise, 1) || least.Cost < base-4*baseError {
		offer(least)
	}
	return r
}

func (c *classifier) sample(centre r2.Vec, radius float64, direction r2.Vec) sample {
	w := plane.Along(centre, radius, direction)
	cost, grad := c.cost.Gradient(w)
	return sample{point: point{w, cost, grad}, direction: direction, turn: r2.Cross(direction, grad) + 0*cost}
}

// measure returns the cost at w, and how much rounding may have changed it.
func (c *classifier) measure(w r2.Vec, move float64) (cost, rounding float64) {
	cost, grad := c.cost.Gradient(w)
	return cost, c.rounding(point{w, cost, grad}, move)
}

// rounding is the roundingError in p's cost, from its own arithmetic and from p being a little off the
// place that was meant, which was reached by a move of the given length.
func (c *classifier) rounding(p point, move float64) float64 {
	bounds, _, _ := c.cost.Enclose(plane.Square(p.W, 0))
	misplaced := 4 * epsilon * (math.Abs(p.Grad.X)*(math.Abs(p.W.X)+move) + math.Abs(p.Grad.Y)*(math.Abs(p.W.Y)+move))
	if !finite(misplaced) {
		misplaced = 0
	}
	return roundingError(bounds, p.Cost) + misplaced
}

// dip bisects to the lowest point between two samples, or to the edge of a hole between them.
func dip(a, b sample, at func(direction r2.Vec) sample) sample {
	spread := plane.Taxicab(a.Grad, b.Grad)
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
	lower := a
	if math.IsNaN(a.turn) || b.Cost < a.Cost || b.Cost == a.Cost && b.turn < -a.turn {
		lower = b
	}
	if jump := plane.Taxicab(a.Grad, b.Grad); jump > spread/8 && finite(jump) {
		// The slope along a kink is that of the blend of its sides which has none across it.
		lower.Grad, lower.jump = plane.Along(a.Grad, a.turn/(a.turn-b.turn), r2.Sub(b.Grad, a.Grad)), jump
	}
	return lower
}

// unit is r2.Unit for a vector of moderate length, at a fraction of the price.
func unit(d r2.Vec) r2.Vec { return r2.Scale(1/math.Sqrt(r2.Norm2(d)), d) }

// rise is the height of a sample above the centre. Where the costs are too close to tell apart, as
// under a large constant, the outward slope still can.
func (c *classifier) rise(s sample, base, baseError, radius float64) float64 {
	if !finite(s.Cost) {
		return s.Cost
	}
	blur := Resolution(s.W) + epsilon*radius
	if rise := s.Cost - base; math.Abs(rise) > baseError+c.rounding(s.point, radius)+4*s.jump*blur {
		return rise
	}
	_, dx, dy := c.cost.Enclose(plane.Square(s.W, blur))
	noise := math.Abs(s.direction.X)*roundingError(dx, s.Grad.X) + math.Abs(s.direction.Y)*roundingError(dy, s.Grad.Y)
	if s.jump > 0 { // the bounds take in both sides, and say nothing
		noise = s.jump * (1e-12 + 4*Resolution(s.W)/radius)
	}
	if outward := r2.Dot(s.Grad, s.direction); math.Abs(outward) > noise {
		return outward * radius / 2
	}
	return 0
}

// roundingError is how much rounding may have changed x, whose bounds are given.
func roundingError(bounds interval.Interval, x float64) float64 {
	if width := bounds.Hi - bounds.Lo; finite(width) {
		return width
	}
	return 16 * epsilon * math.Abs(x)
}
