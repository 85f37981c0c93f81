package contour

import (
	"iter"
	"math"
	"slices"
)

// Scale turns costs into heights, in which contours are evenly spaced:
//
//	height = asinh(((cost − Anchor) / unit)^power), odd about Anchor.
//
// A power of ½ makes a bowl a cone, and asinh compresses a huge range as a logarithm would. A scale
// belongs to a surface, not to a view, and follows the surface's settings continuously: that is
// why contours hold still under a pan and move smoothly under a slider.
type Scale struct {
	Anchor      float64
	unit, power float64
	// floored says that Anchor is the least cost in the domain.
	floored bool
	// whole says that the extreme costs are summits to be shown, not poles to be cut off.
	whole bool
	// step is the height between contours when the domain fills a screen.
	step float64
}

// Shape is what is known of a surface besides its samples.
type Shape struct {
	// Floor is the cost of the lowest minimum, or NaN.
	Floor float64
	// Centre is the cost where a quadratic's gradient vanishes; NaN for any other surface.
	Centre float64
}

const (
	// Across a domain there are so many levels, unless they would make more lines than homeLines.
	homeLevels, homeLines = 20, 50
	// medianHeight is where half of a round bowl's area lies below, as a share of its height.
	medianHeight = 0.58
	// unbent is how many times the range a unit must be for asinh to do nothing.
	unbent = 1e12
)

// Fit chooses the scale for a surface from a grid over its domain.
func Fit(domain *Grid, shape Shape) Scale {
	costs := domain.sample()
	s := Scale{unit: 1, power: 1, step: 0.25}
	if len(costs) == 0 {
		return s
	}
	low, median, top := costs[0], quantile(costs, 0.5), quantile(costs, 0.995)
	s.Anchor, s.floored = median, shape.Floor <= low+1e-3*(median-low)
	switch {
	case low+0.01*(top-low) < shape.Centre && shape.Centre < top-0.01*(top-low):
		// A saddle: a root would crowd the lines along its asymptotes, as if they were cliffs.
		s.Anchor, s.unit, s.floored = shape.Centre, math.Sqrt(unbent)*(top-low), false
	case !math.IsNaN(shape.Centre):
		s.Anchor, s.power, s.unit = shape.Centre, 0.5, unbent*(top-low)
	case s.floored:
		s.Anchor = min(shape.Floor, low)
		s.fitBasin(quantile(costs, 0.02)-s.Anchor, median-s.Anchor, top-s.Anchor)
	default:
		s.fitTails(costs)
	}
	// A lone hill or pit in a plain looks as heavy-tailed as a pole, but its own shape is what matters.
	for _, sign := range []float64{1, -1} {
		if cost, ok := domain.summit(sign, median); ok && (sign > 0 || !s.floored) {
			s.unit, s.whole = max(s.unit, math.Abs(cost-s.Anchor)/10), true
		}
	}
	if !(s.unit > 0 && s.unit < math.Inf(1)) {
		s.unit = min(max(math.Abs(top), math.Abs(low), 1e-300), 1e300)
	}
	from, to := s.span(costs, s.Height(low), s.Height(costs[len(costs)-1]))
	side := float64(max(domain.Columns, domain.Rows) - 1)
	if step := max((to-from)/homeLevels, s.slope(domain)*side/homeLines); step > 0 {
		s.step = step
	}
	return s
}

// fitBasin puts the median cost at medianHeight: by the power if that is enough, else by the unit.
func (s *Scale) fitBasin(low, median, top float64) {
	s.power, s.unit = min(max(math.Log(medianHeight)/math.Log(median/top), 0.5), 1), unbent*top
	if !(median > 0 && median < top) {
		s.power = 1
	}
	if s.power > 0.5 {
		return
	}
	from, to := math.Log(max(low/4, median*1e-12)), math.Log(top)+math.Log(unbent)
	for range 40 {
		middle := (from + to) / 2
		s.unit = math.Exp(middle)
		if math.Asinh(math.Sqrt(median/s.unit)) > medianHeight*math.Asinh(math.Sqrt(top/s.unit)) {
			from = middle
		} else {
			to = middle
		}
	}
}

// fitTails anchors a surface with no floor where its costs crowd, away from the longer tail. The
// unit shrinks as the tails grow, so a plane stays nearly linear.
func (s *Scale) fitTails(costs []float64) {
	bottom, top := quantile(costs, 0.05), quantile(costs, 0.95)
	if bottom == top {
		s.unit = costs[len(costs)-1] - costs[0]
		return
	}
	crowd := min(max((s.Anchor-bottom)/(top-bottom), 0.1), 0.9)
	width := quantile(costs, crowd+0.1) - quantile(costs, crowd-0.1)
	s.Anchor, s.unit = quantile(costs, crowd), width*(0.5+4000*math.Pow(width/(top-bottom), 4))
}

// Height rises with the cost, and is finite unless the cost is NaN.
func (s Scale) Height(cost float64) float64 {
	above := cost - s.Anchor
	return math.Copysign(math.Asinh(math.Pow(min(math.Abs(above)/s.unit, math.MaxFloat64), s.power)), above)
}

// Cost undoes Height.
func (s Scale) Cost(height float64) float64 {
	return s.Anchor + math.Copysign(s.unit*math.Pow(math.Sinh(math.Abs(height)), 1/s.power), height)
}

// span gives the heights of sorted costs, but for the few at each end that a pole might own.
func (s Scale) span(costs []float64, bottom, top float64) (from, to float64) {
	from, to = s.Height(quantile(costs, 0.01)), s.Height(quantile(costs, 0.99))
	if s.whole || from == to {
		return bottom, top
	}
	if s.floored && from >= 0 {
		from = max(bottom, 0)
	}
	return from, to
}

// summit finds the greatest sign·value, and reports whether it is the top of a round hill that
// is far larger than the other side of the median: not on the box's edge, and no spike.
func (g *Grid) summit(sign, median float64) (cost float64, ok bool) {
	at, rise, fall := 0, 0.0, 0.0
	for i, v := range g.Values {
		if above := sign * (v - median); above > rise {
			at, rise = i, above
		} else if -above > fall {
			fall = -above
		}
	}
	x, y := at%g.Columns, at/g.Columns
	if x == 0 || y == 0 || x == g.Columns-1 || y == g.Rows-1 || rise < 3*fall {
		return 0, false
	}
	for _, neighbour := range []int{at - 1, at + 1, at - g.Columns, at + g.Columns} {
		if !(sign*(g.Values[neighbour]-median) > rise/2) {
			return 0, false
		}
	}
	return g.Values[at], true
}

// slope is the mean rise in height across one cell. A pole or a jump counts as merely steep.
func (s Scale) slope(g *Grid) float64 {
	var rises []float64
	for i := range g.spread(600) {
		here := s.Height(g.Values[i])
		if rise := math.Hypot(s.Height(g.Values[i+1])-here, s.Height(g.Values[i+g.Columns])-here); rise >= 0 {
			rises = append(rises, rise)
		}
	}
	if len(rises) == 0 {
		return 0
	}
	slices.Sort(rises)
	sum, steep := 0.0, 2*quantile(rises, 0.75)
	for _, rise := range rises {
		sum += min(rise, steep)
	}
	return sum / float64(len(rises))
}

// sample sorts some thousands of the grid's finite values.
func (g *Grid) sample() []float64 {
	var costs []float64
	for i := range g.spread(2000) {
		if v := g.Values[i]; math.Abs(v) < 1e300 {
			costs = append(costs, v)
		}
	}
	slices.Sort(costs)
	return costs
}

// spread yields about so many nodes that have a neighbour to the right and above. Each row is
// shifted against the last, so that a periodic surface is not seen at one phase only.
func (g *Grid) spread(count int) iter.Seq[int] {
	stride := max(int(math.Sqrt(float64(len(g.Values)/count))), 1)
	return func(yield func(int) bool) {
		for y := 0; y < g.Rows-1; y += stride {
			for x := y / stride % stride; x < g.Columns-1; x += stride {
				if !yield(y*g.Columns + x) {
					return
				}
			}
		}
	}
}

func quantile(sorted []float64, share float64) float64 {
	return sorted[int(share*float64(len(sorted)-1)+0.5)]
}
