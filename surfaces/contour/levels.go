package contour

import "math"

// Levels are the contours chosen for one view.
type Levels struct {
	Costs []float64
	// Low and High are the heights that the view spans, poles aside.
	Low, High float64
}

const (
	fewest, most = 8, 44
	// The mean distance between lines, in pixels, stays above crowded; no lines are added below roomy.
	crowded, roomy = 6, 28
)

// Levels picks the contours for a view. Zoom is 1 when the domain fills a screen, and less when
// closer in; pixels is the size of a cell. Every view takes its levels from one ladder whose rungs
// halve, so a zoom adds or removes every other line and moves none.
func (s Scale) Levels(view *Grid, zoom, pixels float64) Levels {
	costs := view.sample()
	if len(costs) == 0 {
		return Levels{}
	}
	least, greatest := costs[0], costs[len(costs)-1]
	for _, v := range view.Values {
		if v < least {
			least = v
		} else if v > greatest {
			greatest = v
		}
	}
	// A surface that varies only by rounding is flat.
	noise := 1e-14 * max(math.Abs(costs[0]), math.Abs(costs[len(costs)-1]))
	if greatest-least <= 4*noise {
		return Levels{}
	}
	bottom, top := s.Height(least), s.Height(greatest)
	low, high := s.span(costs, bottom, top)

	step, slope := s.step*math.Exp2(math.Round(math.Log2(zoom))), s.slope(view)/pixels
	for i := 0; i < 200 && (high-low)/step < fewest && step > roomy*slope; i++ {
		step /= 2
	}
	for i := 0; i < 2000 && ((high-low)/step > most || step < crowded*slope); i++ {
		step *= 2
	}

	l := Levels{Low: max(low-2*step, bottom), High: min(high+2*step, top)}
	first, last := math.Floor(l.Low/step), least
	for i := range most + 6 {
		height := (first + float64(i)) * step
		cost := s.Cost(height)
		// A level that barely clears a plain would draw a ring where there is no slope to speak of.
		margin := 1e-6 * min(cost-s.Cost(height-step), s.Cost(height+step)-cost)
		clears := cost-least > margin && greatest-cost > margin
		if clears && height >= l.Low && height <= l.High && cost-last > 1e-14*math.Abs(cost) {
			l.Costs, last = append(l.Costs, cost), cost
		}
	}
	return l
}

// Relief maps the costs of a view to heights from 0 to 1, for a solid picture. It undoes the
// scale's power, so a bowl is a bowl and not a cone, while a huge range stays compressed.
func (s Scale) Relief(l Levels) func(cost float64) float64 {
	lift := func(height float64) float64 { return math.Copysign(math.Pow(math.Abs(height), 1/s.power), height) }
	low, high := lift(l.Low), lift(l.High)
	return func(cost float64) float64 {
		if low == high && !math.IsNaN(cost) {
			return 0
		}
		return min(max((lift(s.Height(cost))-low)/(high-low), 0), 1)
	}
}
