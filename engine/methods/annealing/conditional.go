package annealing

import (
	"math"

	"zigzag/engine"
)

const (
	// firstPieces is how many pieces a slice starts in; each is halved at least once.
	firstPieces = 64
	// maxKnots and maxHalvings bound the refinement of a slice.
	maxKnots, maxHalvings = 600, 28
	// A piece is halved until its midpoint is less than maxDeviation × T from its chord. Its
	// halves then follow the cost four times closer still.
	maxDeviation = 0.08
	// A piece more than negligible × T above the lowest point is never drawn from in practice.
	negligible = 16
)

// conditional is the density exp(−C/T)/Z along one slice of the domain. The cost is taken as
// straight between knots, which are densest where the density changes fastest; as T falls to 0 they close
// in on the slice's least point.
type conditional struct {
	t      float64
	knots  []knot // in order of their making; next gives their order along the slice
	lowest int
	total  float64
	queue  []piece
}

type knot struct {
	x, cost float64
	next    int     // 0 after the last knot
	mass    float64 // of the piece that starts here
}

// piece is the stretch from a knot to the next.
type piece struct {
	knot, halvings int
	deviation      float64 // how far its parent's midpoint was from the chord
}

// fit places the knots for the cost between lo and hi at temperature t.
func (c *conditional) fit(cost func(x float64) float64, lo, hi, t float64) {
	*c = conditional{t: t, knots: c.knots[:0], queue: c.queue[:0]}
	for i := range firstPieces {
		x := lo + (hi-lo)*(float64(i)/firstPieces)
		c.add(knot{x: x, cost: cost(x), next: i + 1})
		c.queue = append(c.queue, piece{knot: i})
	}
	c.add(knot{x: hi, cost: cost(hi)})
	for i := 0; i < len(c.queue) && len(c.knots) < maxKnots; i++ {
		p := c.queue[i]
		a := c.knots[p.knot]
		b := c.knots[a.next]
		if p.halvings > 0 && !(min(a.cost, b.cost)-2*p.deviation < c.knots[c.lowest].cost+negligible*t) {
			continue
		}
		x := a.x + (b.x-a.x)/2
		middle := knot{x: x, cost: cost(x), next: a.next}
		c.knots[p.knot].next = len(c.knots)
		c.add(middle)
		deviation := math.Abs(middle.cost - (a.cost/2 + b.cost/2))
		if math.IsNaN(deviation) && engine.Finite(min(a.cost, b.cost)) { // the edge of where the cost has a value
			deviation = math.Inf(1)
		}
		rounding := 1e-15 * math.Abs(min(a.cost, b.cost, middle.cost))
		if deviation > max(maxDeviation*t, rounding) && p.halvings < maxHalvings {
			c.queue = append(c.queue, piece{p.knot, p.halvings + 1, deviation}, piece{len(c.knots) - 1, p.halvings + 1, deviation})
		}
	}
	c.integrate()
}

func (c *conditional) add(k knot) {
	if c.knots = append(c.knots, k); k.cost < c.knots[c.lowest].cost {
		c.lowest = len(c.knots) - 1
	}
}

// integrate finds the probability mass of each piece. One with no value at an end has none.
func (c *conditional) integrate() {
	floor := c.knots[c.lowest].cost
	for i := range c.knots {
		a := &c.knots[i]
		b := &c.knots[a.next]
		height, fall := (min(a.cost, b.cost)-floor)/c.t, math.Abs(b.cost-a.cost)/c.t
		if a.next == 0 || !(height < 2*negligible) {
			continue
		}
		if a.mass = (b.x - a.x) * math.Exp(-height); fall > 0 {
			a.mass *= -math.Expm1(-fall) / fall
		}
		c.total += a.mass
	}
}

// frozen reports whether the density is too narrow to draw from: all of it is at the least point.
func (c *conditional) frozen() bool { return !(c.total > 0) }

// quantile returns the point with the share u of the probability to its left.
func (c *conditional) quantile(u float64) float64 {
	rest := u * c.total
	for a := &c.knots[0]; a.next != 0; a = &c.knots[a.next] {
		if rest >= a.mass {
			rest -= a.mass
			continue
		}
		b := &c.knots[a.next]
		share := rest / a.mass
		// Working from the lower end keeps the exponential from overflowing.
		if b.cost < a.cost {
			a, b, share = b, a, 1-share
		}
		if fall := (b.cost - a.cost) / c.t; fall > 0 {
			share = min(-math.Log1p(share*math.Expm1(-fall))/fall, 1)
		}
		return a.x + share*(b.x-a.x)
	}
	return c.knots[c.lowest].x
}

// ordered returns the knots from left to right.
func (c *conditional) ordered() []knot {
	knots := []knot{c.knots[0]}
	for next := c.knots[0].next; next != 0; next = c.knots[next].next {
		knots = append(knots, c.knots[next])
	}
	return knots
}
