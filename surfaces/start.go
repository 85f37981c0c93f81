package surfaces

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/base/param"
	"zigzag/surfaces/base/plane"
	"zigzag/surfaces/objective"
)

// StartIn returns a start inside a domain: the surface's own if that is inside and has a value,
// or else a good one.
func (s *Surface) StartIn(domain r2.Box) r2.Vec {
	if plane.Holds(domain, s.Start) && finite(s.Value(s.Start)) {
		return s.Start
	}
	return goodStart(s.Cost, domain)
}

// goodStart picks a point well out from the centre, off the axes and diagonals, and neither on a
// flat nor on a cliff: there, descent has a way to go and can be seen to go it.
func goodStart(cost Cost, domain r2.Box) r2.Vec {
	if plane.Flat(domain) {
		return curveStart(cost, domain, func(r2.Vec) bool { return true })
	}
	candidates, stretch := startCandidates(domain), objective.Even(domain)
	slopes := make([]float64, len(candidates))
	var heights []float64
	best := candidates[0]
	for i, w := range slices.Backward(candidates) {
		if value, grad := cost.Gradient(w); finite(value) {
			best, slopes[i] = w, r2.Norm(stretch.From(grad))
			heights = append(heights, value)
		}
	}
	if len(heights) == 0 {
		return best
	}
	// The relief leaves out the extremes, so that a pole or a wall does not set the scale.
	slices.Sort(heights)
	relief := heights[len(heights)/2] - heights[len(heights)/50]
	typical := relief / r2.Norm(stretch.Box(domain).Size())
	leastMisfit := math.Inf(1)
	for i, slope := range slopes {
		misfit := math.Abs(math.Log10(slope / max(typical, math.SmallestNonzeroFloat64) / 10))
		if misfit <= 1 {
			return candidates[i]
		}
		if misfit < leastMisfit {
			best, leastMisfit = candidates[i], misfit
		}
	}
	return best
}

// startCandidates lists round numbers on rings that close in on the centre of the domain.
func startCandidates(domain r2.Box) []r2.Vec {
	directions := []r2.Vec{
		{X: -1, Y: 0.7}, {X: 1, Y: 0.7}, {X: -1, Y: -0.7}, {X: 1, Y: -0.7},
		{X: -0.4, Y: 1}, {X: 0.4, Y: 1}, {X: -0.4, Y: -1}, {X: 0.4, Y: -1},
	}
	centre, half := domain.Center(), r2.Scale(0.5, domain.Size())
	var candidates []r2.Vec
	for _, reach := range []float64{0.76, 0.62, 0.48, 0.34, 0.26, 0.18, 0.12, 0.06, 0.02, 0.94} {
		for _, d := range directions {
			candidates = append(candidates, r2.Vec{
				X: param.RoundWithin(centre.X+reach*d.X*half.X, half.X/100),
				Y: param.RoundWithin(centre.Y+reach*d.Y*half.Y, half.Y/100),
			})
		}
	}
	return candidates
}
