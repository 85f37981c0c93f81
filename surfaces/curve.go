package surfaces

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
	"zigzag/surfaces/base/plane"
	"zigzag/surfaces/formula"
	"zigzag/surfaces/leastsquares"
	"zigzag/surfaces/objective"
)

// A curve is a cost in one variable. It is a Surface whose domain is flat, so that all which
// searches the plane searches it too: the number x is held as the point (x, 0), the slope as the
// gradient (C′, 0), and the second derivative as the matrix C″·I, which acts on points as C″ does on numbers.

// TypedCurve makes a curve of a formula that does not use its second variable.
func TypedCurve(f *formula.Formula, letters []Letter) *Surface {
	s := fromFormula(f, letters)
	s.Cost, s.Domain = curveCost{objective.OnLine{Cost: s.Cost}}, plane.Interval(-5, 5)
	s.Start = goodStart(s.Cost, s.Domain)
	return s
}

type curveCost struct{ objective.OnLine }

func (c curveCost) Squares() leastsquares.Linearise {
	linearise := leastsquares.Of(c.Cost)
	if linearise == nil {
		return nil
	}
	return func(w r2.Vec) leastsquares.Point {
		p := linearise(w)
		p.Normal.YY = p.Normal.XX
		return p
	}
}

// IsCurve reports whether the cost has one variable.
func (s *Surface) IsCurve() bool { return plane.Flat(s.Domain) }

// Drawn returns where the picture shows a point: on a curve, at the height of its cost.
func (s *Surface) Drawn(w r2.Vec) r2.Vec {
	if s.IsCurve() {
		w.Y = s.Value(w) + 0*w.X
	}
	return w
}

// Window is the box that the whole picture shows: the domain or, for a curve, the domain by a range of costs.
func (s *Surface) Window() r2.Box {
	if !s.IsCurve() {
		return s.Domain
	}
	s.found.windowOnce.Do(func() {
		low, high := costsToShow(s.Cost, s.Domain)
		if minima := s.Minima(); len(minima) > 0 {
			low = min(low, minima[0].Cost)
		}
		if minima := s.FeasibleMinima(); s.Feasible != nil && len(minima) > 0 { // it may lie high up on a wall
			low, high = min(low, minima[0].Cost), max(high, minima[0].Cost+(minima[0].Cost-low)/2)
		}
		// Models and labels need room below the curve and above it.
		s.found.window = s.Domain
		s.found.window.Min.Y, s.found.window.Max.Y = roundOutwards(low-0.15*(high-low), high+0.1*(high-low))
	})
	return s.found.window
}

// Phrase writes the points of a sentence as numbers if the surface is a curve.
func (s *Surface) Phrase(t msg.Text) msg.Text {
	if !s.IsCurve() {
		return t
	}
	name, _ := s.Axes()
	return t.InOneVariable(name)
}

// sampleCurve returns the costs at evenly spaced points. They miss round numbers, where poles lie.
func sampleCurve(cost Cost, domain r2.Box) (xs, costs []float64) {
	const samples = 400
	xs, costs = make([]float64, samples), make([]float64, samples)
	for i := range xs {
		xs[i] = domain.Min.X + domain.Size().X*(float64(i)+0.4817)/samples
	}
	cost.Row(costs, xs, 0)
	return xs, costs
}

// costsToShow returns the range of a curve's costs, without the tips of poles and steep walls.
func costsToShow(cost Cost, domain r2.Box) (low, high float64) {
	_, costs := sampleCurve(cost, domain)
	costs = slices.DeleteFunc(costs, func(c float64) bool { return !(math.Abs(c) < 1e98) })
	if len(costs) == 0 {
		return -1, 1
	}
	slices.Sort(costs)
	low, high = costs[0], costs[len(costs)-1]
	if lower, upper := costs[len(costs)/20], costs[len(costs)*17/20]; upper > lower {
		if high = min(high, upper+(upper-lower)/2); low < lower-4*(upper-lower) {
			low = lower - (upper-lower)/2
		}
	}
	if least := max(1e-11*math.Abs(low), 1e-90); high-low < least { // level, as far as a screen can tell
		pad := max(math.Abs(low)/10, 1)
		return low - pad, high + pad
	}
	return low, high
}

// roundOutwards widens a range a little, to ends with few digits.
func roundOutwards(low, high float64) (from, to float64) {
	step := math.Pow(10, math.Floor(math.Log10((high-low)/20)))
	from, _ = roundSpan(math.Floor(low/step)*step, step)
	_, to = roundSpan(math.Ceil(high/step)*step, step)
	return from, to
}

// frameCurve returns a domain that shows a curve's minima and the hills between them, and little
// of where the formula has no value.
func (s *Surface) frameCurve(minima []r2.Vec) r2.Box {
	box := s.Domain
	if len(minima) > 0 {
		byX := func(a, b r2.Vec) int { return int(math.Copysign(1, a.X-b.X)) }
		first, last := slices.MinFunc(minima, byX), slices.MaxFunc(minima, byX)
		half := 0.8 * (last.X - first.X)
		if half == 0 && !plane.Holds(plane.Grow(box, 0.95), first) {
			half = s.reachRound(first, box.Size().X/2).X
		}
		if half > 0 {
			box = plane.Interval(roundSpan((first.X+last.X)/2, half))
		}
	}
	xs, costs := sampleCurve(s.Cost, box)
	if first := slices.IndexFunc(costs, finite); first >= 0 {
		last := len(costs) - 1
		for !finite(costs[last]) {
			last--
		}
		if width := xs[last] - xs[first]; width > 0 && width < 0.8*box.Size().X {
			from, to := roundSpan((xs[first]+xs[last])/2, 0.55*width)
			box = plane.Interval(max(from, box.Min.X), min(to, box.Max.X))
		}
	}
	if !drawable(r2.Box{Min: box.Min, Max: r2.Vec{X: box.Max.X, Y: 1}}) {
		return s.Domain
	}
	return box
}

// curveStart picks a round number high on the curve and in its picture, from which descent has a
// way to go. It prefers a place that curves upwards, where Newton's step leads downhill too.
func curveStart(cost Cost, domain r2.Box, suits func(r2.Vec) bool) r2.Vec {
	const places = 79
	low, high := costsToShow(cost, domain)
	width := domain.Size().X
	best, leastMisfit := domain.Center(), math.Inf(1)
	for i := 1.0; i < places; i++ {
		w := r2.Vec{X: param.RoundWithin(domain.Min.X+width*i/places, width/200)}
		value, grad := cost.Gradient(w)
		misfit := math.Abs((value-low)/(high-low) - 0.8)
		if slope := math.Abs(grad.X) * width / (high - low); !(slope > 0.2 && slope < 50) {
			misfit++
		}
		if !(cost.Hessian(w).XX >= 0) {
			misfit += 0.7
		}
		if i > places/2 { // on a phone, the plot's buttons cover the top right
			misfit += 0.45
		}
		if min(i, places-i) < 4 { // at the very edge it is hard to take hold of
			misfit += 0.5
		}
		if misfit < leastMisfit && suits(w) {
			best, leastMisfit = w, misfit
		}
	}
	return best
}
