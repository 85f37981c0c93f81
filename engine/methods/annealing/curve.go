package annealing

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/surfaces/base/msg"
)

// The band of a curve's picture in which the density hangs over the chain, as shares of its height.
const bandBottom, bandHeight = 0.66, 0.27

// showOnCurve draws the chain as a ball on the curve, under its density and the histogram of its visits.
func (e *visitStats) showOnCurve(s *engine.Search, t float64) {
	window := s.Surface.Window()
	at := func(across, up float64) r2.Vec {
		return r2.Vec{X: window.Min.X + across*window.Size().X, Y: window.Min.Y + (bandBottom+up*bandHeight)*window.Size().Y}
	}
	s.DrawGraph(temperatureLayer, draw.New(draw.Label, draw.Step, at(0.5, 1.1)).Labelled(msg.T("T = {t}", "t", t)))
	s.DrawBest(temperatureLayer, "")
	if !s.Shows(visitLayer) {
		return
	}
	// Both are in shares of the visits for each bar's width.
	density := curveDensity(s, t)
	tallest := max(slices.Max(density), slices.Max(e.counts[0][:])/float64(max(len(e.visits), 1)), math.SmallestNonzeroFloat64)
	bars := draw.New(draw.Area, draw.Member, at(0, 0)).Named(msg.T("recent visits"))
	for i, count := range e.counts[0] {
		height := count / float64(max(len(e.visits), 1)) / tallest
		bars.At = append(bars.At, at(float64(i)/bins, height), at(float64(i+1)/bins, height))
	}
	bars.At = append(bars.At, at(1, 0))
	line := draw.New(draw.Path, draw.Density).Named(msg.Raw("exp(−C/T)/Z"))
	for i, share := range density {
		// Only the ends of a stretch with no density are needed.
		if i == 0 || i == len(density)-1 || max(density[i-1], share, density[i+1]) > tallest/500 {
			line.At = append(line.At, at((float64(i)+0.5)/float64(len(density)), share/tallest))
		}
	}
	s.DrawGraph(visitLayer, bars, line)
}

// curveDensity returns exp(−C/T)/Z, times the width of a bar, averaged over each of some equal cells.
// A cold density is narrower than a cell, so each is sampled many times.
func curveDensity(s *engine.Search, t float64) []float64 {
	const cellsPerBar = 5
	cells := make([]float64, cellsPerBar*bins)
	perCell := int(min(max(refineBudget/10/(s.Now.Work+20)/float64(len(cells)), 1), 16))
	xs, costs := make([]float64, perCell*len(cells)), make([]float64, perCell*len(cells))
	for i := range xs {
		xs[i] = s.Across((float64(i)+0.5)/float64(len(xs)), 0).X
	}
	s.Now.Row(costs, xs, 0)
	lowest := math.Inf(1)
	for i := range costs {
		costs[i] = engine.Worst(costs[i])
		lowest = min(lowest, costs[i])
	}
	if !engine.Finite(lowest) {
		return cells
	}
	total := 0.0
	for i, cost := range costs {
		mass := acceptProbability(cost-lowest, t)
		cells[i/perCell], total = cells[i/perCell]+mass, total+mass
	}
	for i := range cells {
		cells[i] *= cellsPerBar / total
	}
	return cells
}
