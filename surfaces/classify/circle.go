package classify

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/base/plane"
)

// circle is what the cost does on a circle. Heights are measured from the cost at its centre.
// A dip is a local minimum of the cost along the circle: a valley's floor crosses it at one.
type circle struct {
	lowest sample
	// rise is the height of the lowest point: 0 if rounding could account for it, and NaN if no
	// point has a value.
	rise    float64
	highest float64
	// ties counts the dips that are level with the centre, and hidden is the greatest height that
	// rounding may hide at one of them.
	ties   int
	hidden float64
	// faintest is the least height or depth of a dip that is no tie, as a multiple of its rounding
	// error. It is +Inf if there is none.
	faintest float64
	// steepest holds the greatest size of each partial derivative.
	steepest r2.Vec
	// holed says that part of the circle has no value, and jumps that the cost jumps along it.
	holed, jumps bool
	// slopesUp says that the cost is rising outwards at some sample.
	slopesUp bool

	dips  [len(directions) / 2]sample
	count int
}

// sample is one point of a circle.
type sample struct {
	point
	direction r2.Vec
	// turn is the slope along the circle, anticlockwise; it is NaN where there is no value.
	turn float64
	// kink is the size of the gradient's jump, if the point is on a kink.
	kink float64
	// onEdge says that the cost has no value just beyond the point.
	onEdge bool
}

// outward is the slope away from the centre.
func (s sample) outward() float64 { return r2.Dot(s.Grad, s.direction) }

func (s sample) steepness() float64 { return math.Abs(s.outward()) }

// directions are those of a circle's samples, turned so that none lies along an axis or a diagonal.
var directions = func() (all [16]r2.Vec) {
	for i := range all {
		all[i].Y, all[i].X = math.Sincos(0.1 + 2*math.Pi*float64(i)/float64(len(all)))
	}
	return all
}()

func (c *classifier) sample(centre r2.Vec, radius float64, direction r2.Vec) sample {
	p := c.at(plane.Along(centre, radius, direction))
	return sample{point: p, direction: direction, turn: r2.Cross(direction, p.Grad) + 0*p.Cost}
}

// origin is the centre of a circle, with the error of its cost, and the radius.
type origin struct {
	point
	costError, radius float64
}

func (c *classifier) origin(centre r2.Vec, radius float64) origin {
	p := c.at(centre)
	// The centre may be a dip of an earlier circle, and so a rounding away from a valley's floor.
	return origin{p, c.costError(p, radius), radius}
}

// circle finds the lowest point of a circle. Between its samples it follows the slope along the
// circle, and so finds a way down however narrow.
func (c *classifier) circle(centre r2.Vec, radius float64) circle {
	if c.onLine() {
		return c.sides(centre, radius)
	}
	o := c.origin(centre, radius)
	r := circle{rise: math.NaN(), highest: math.Inf(-1), faintest: math.Inf(1)}
	a := c.sample(centre, radius, directions[0])
	first, least := a, a
	for i := 1; i <= len(directions); i++ {
		b := first
		if i < len(directions) {
			b = c.sample(centre, radius, directions[i])
		}
		if b.Cost < least.Cost || math.IsNaN(least.Cost) {
			least = b
		}
		if finite(b.Cost) {
			r.highest = max(r.highest, b.Cost-o.Cost)
			r.steepest = r2.Vec{X: max(r.steepest.X, math.Abs(b.Grad.X)), Y: max(r.steepest.Y, math.Abs(b.Grad.Y))}
			r.slopesUp = r.slopesUp || b.outward() > 0
			r.jumps = r.jumps || c.jumpsDown(&a.point, &b.point)
		}
		r.holed = r.holed || math.IsNaN(b.Cost)
		if (a.turn < 0 && !(b.turn < 0) || b.turn > 0 && math.IsNaN(a.turn)) && r.count < len(r.dips) {
			r.dips[r.count] = c.dip(&o, a, b)
			c.offer(&r, &o, r.dips[r.count])
			r.count++
		}
		a = b
	}
	// The slope at a mere sample says nothing, so it counts only if it is plainly lower or there is no dip.
	if r.count == 0 && !math.IsNaN(least.Cost) || least.Cost < o.Cost-4*o.costError {
		c.offer(&r, &o, least)
	}
	return r
}

// offer takes a candidate for the circle's lowest point into account.
func (c *classifier) offer(r *circle, o *origin, s sample) {
	rise, noise := s.Cost-o.Cost, 0.0
	// Bounds are costly. A smooth dip that is nearly as high as the whole circle needs none.
	if plain := s.kink == 0 && !s.onEdge && rise > max(r.highest/1000, 1e6*o.costError); !plain {
		rise, noise = c.rise(o, s)
	}
	if !(rise >= r.rise) {
		r.rise, r.lowest = rise, s
	}
	if rise == 0 {
		r.ties, r.hidden = r.ties+1, max(r.hidden, noise)
	} else if finite(rise) {
		r.faintest = min(r.faintest, math.Abs(rise/noise), math.MaxFloat64)
	}
}

// rise is the height of a sample above the centre, or 0, and its rounding error. Where the costs
// are too close to tell apart, as under a large constant, the outward slope still can.
func (c *classifier) rise(o *origin, s sample) (rise, noise float64) {
	if !finite(s.Cost) {
		return s.Cost, 0
	}
	value, dx, dy := c.enclose(s.W, misplacement(s.W, o.radius))
	rise, noise = s.Cost-o.Cost, o.costError+width(value, s.Cost)
	slopeNoise := errorAlong(r2.Vec{X: width(dx, s.Grad.X), Y: width(dy, s.Grad.Y)}, s.direction)
	switch {
	case s.kink > 0: // the bounds take in both sides, and say nothing
		slopeNoise = s.kink * (1e-12 + 4*Resolution(s.W)/o.radius)
	case s.onEdge && !bounded(dx): // the slope may be infinite there, as that of a square root is
		slopeNoise = math.Inf(1)
	}
	switch bySlope, slopeNoise := s.outward()*o.radius/2, slopeNoise*o.radius/2; {
	case math.Abs(rise) > noise && bySlope/rise > slopeNoise/noise: // they agree, and the slope is the surer
		return rise, rise * slopeNoise / bySlope
	case math.Abs(rise) > noise:
		return rise, noise
	case math.Abs(bySlope) > slopeNoise:
		return bySlope, slopeNoise
	default:
		return 0, min(noise, slopeNoise)
	}
}

// opposite returns the dip across the circle from its lowest point, or else the point straight across.
func (c *classifier) opposite(r *circle, centre r2.Vec, radius float64) sample {
	for _, s := range r.dips[:r.count] {
		if r2.Dot(s.direction, r.lowest.direction) < -0.9 {
			return s
		}
	}
	return c.sample(centre, radius, r2.Scale(-1, r.lowest.direction))
}

// dip finds the lowest point between two samples, or the edge of a hole between them. It takes
// secant steps while they work, as they do where the cost is smooth, and otherwise bisects.
func (c *classifier) dip(o *origin, a, b sample) sample {
	from, chord, spread := a.direction, r2.Sub(b.direction, a.direction), plane.Taxicab(a.Grad, b.Grad)
	// t runs from 0 at the first a to 1 at the first b. The secant goes through the last two points.
	low, high := 0.0, 1.0
	t0, turn0, t1, turn1 := low, a.turn, high, b.turn
	resolution := misplacement(a.W, o.radius) / o.radius
	for i, nextSecant := 0, 0; i < 80 && high-low > resolution/4; i++ {
		t := t1 - turn1*(t1-t0)/(turn1-turn0)
		secant := i >= nextSecant && t > low && t < high
		if !secant {
			t = (low + high) / 2
		}
		s := c.sample(o.W, o.radius, unit(plane.Along(from, t, chord)))
		if curvature := (s.turn - turn1) / (t - t1); secant && curvature > 0 && math.Abs(s.turn) < min(math.Abs(turn0), math.Abs(turn1))/4 {
			// A dip that is plainly higher than the centre need not be placed exactly.
			rest, rise := math.Abs(s.turn)/curvature, s.Cost-o.Cost
			if rest < resolution/2 || rise > 1e6*o.costError && rise > 64*math.Abs(s.turn)*o.radius {
				return s
			}
		} else if secant {
			nextSecant = 2*i + 3
		}
		t0, turn0, t1, turn1 = t1, turn1, t, s.turn
		if s.turn < 0 || math.IsNaN(s.turn) && math.IsNaN(a.turn) {
			a, low = s, t
		} else {
			b, high = s, t
		}
	}
	lower := a
	if math.IsNaN(a.turn) || b.Cost < a.Cost || b.Cost == a.Cost && b.turn < -a.turn {
		lower = b
	}
	lower.onEdge = math.IsNaN(a.turn + b.turn)
	if kink := plane.Taxicab(a.Grad, b.Grad); kink > spread/8 && finite(kink) && !lower.onEdge {
		// The slope along a kink is that of the blend of its sides which has none across it.
		lower.Grad, lower.kink = plane.Along(a.Grad, a.turn/(a.turn-b.turn), r2.Sub(b.Grad, a.Grad)), kink
	}
	return lower
}

// unit is r2.Unit for a vector of moderate length, at a fraction of the price.
func unit(d r2.Vec) r2.Vec { return r2.Scale(1/math.Sqrt(r2.Norm2(d)), d) }
