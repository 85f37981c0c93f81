package annealing

import (
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/surfaces/base/msg"
)

var (
	temperatureLayer = &draw.Layer{ID: "temperature", Label: msg.T("Temperature and best point")}
	visitLayer       = &draw.Layer{ID: "visits", Label: msg.T("Histograms of visits")}
	densityLayer     = &draw.Layer{ID: "density", Label: msg.T("Boltzmann density"), Off: true, NeedsPlane: true}
)

const (
	// bins is the number of bars in a histogram of visits.
	bins = 40
	// maxTemperatureRatio is how much hotter than now a visit may have been and still count. Hotter
	// visits followed another density. The latest minVisits always count.
	maxTemperatureRatio, minVisits = 1.5, 30
	// histogramHeight is the share of an edge's band that a histogram fills.
	histogramHeight = 0.65
)

// visitStats counts a chain's visits, to show them against the density that they should follow.
type visitStats struct {
	// perSample says that moves are judged by single samples, so the chain follows no Boltzmann density.
	perSample bool
	visits    []visit // those that count, oldest first
	counts    [2][bins]float64
	grid      costGrid
}

type visit struct {
	t   float64
	bin [2]uint8
}

// visit counts the chain's place after a step at temperature t, and shows it if it is watched.
func (e *visitStats) visit(s *engine.Search, w r2.Vec, t float64) {
	if !s.Observed() {
		return
	}
	for len(e.visits) >= minVisits && e.visits[0].t > maxTemperatureRatio*t {
		e.count(e.visits[0], -1)
		e.visits = e.visits[1:]
	}
	box := s.Surface.Domain
	latest := visit{t: t}
	for a := range axis(s.Variables()) {
		latest.bin[a] = uint8(min(bins*((a.of(w)-a.of(box.Min))/a.of(box.Size())), bins-1))
	}
	e.visits = append(e.visits, latest)
	e.count(latest, 1)
	e.show(s, t)
}

func (e *visitStats) count(v visit, change float64) {
	e.counts[0][v.bin[0]] += change
	e.counts[1][v.bin[1]] += change
}

// show draws the histograms and the density at temperature t, if the step is watched.
func (e *visitStats) show(s *engine.Search, t float64) {
	if !s.Watched() {
		return
	}
	if s.OnCurve() {
		e.showOnCurve(s, t)
		return
	}
	var expectedDensity *density
	if !e.perSample && (s.Shows(densityLayer) || s.Shows(visitLayer)) {
		expectedDensity = e.grid.density(s.Now, s.Surface.Domain, t)
	}
	if expectedDensity != nil && s.Shows(densityLayer) {
		s.Draw(densityLayer, expectedDensity.marks(s.Surface.Domain)...)
	}
	for a, edge := range [2]draw.Edge{draw.Bottom, draw.Left} {
		for _, mark := range e.histogram(s.Surface.Domain, axis(a), expectedDensity) {
			mark.Edge = edge
			s.Draw(visitLayer, mark)
		}
	}
	s.Draw(temperatureLayer, draw.New(draw.Label, draw.Step, s.Across(0.66, 0.95)).Labelled(msg.T("T = {t}", "t", t)))
	s.DrawBest(temperatureLayer, "")
	if e.perSample {
		s.Panel(draw.Panel{ID: "density", Title: msg.T("Boltzmann density"),
			Note: msg.T("Each move is judged by one sample, so the visits do not follow exp(−C/T), and no density is drawn.")})
	}
}

// histogram draws the shares of the visits along one axis, and the density's marginal on the same
// scale.
func (e *visitStats) histogram(box r2.Box, a axis, expectedDensity *density) []draw.Mark {
	var visited, expected [bins]float64
	for i, count := range e.counts[a] {
		visited[i] = count / float64(max(len(e.visits), 1))
	}
	if expectedDensity != nil {
		expected = expectedDensity.marginal(a)
	}
	tallest := max(slices.Max(visited[:]), slices.Max(expected[:])) / histogramHeight
	if tallest == 0 {
		return nil
	}
	x := func(bin float64) float64 { return a.of(box.Min) + bin/bins*a.of(box.Size()) }
	bars := draw.New(draw.Area, draw.Member, r2.Vec{X: x(0)}).Named(msg.T("recent visits"))
	curve := draw.New(draw.Path, draw.Theory).Named(msg.T("Boltzmann marginal"))
	for i := range bins {
		at, height := float64(i), visited[i]/tallest
		bars.At = append(bars.At, r2.Vec{X: x(at), Y: height}, r2.Vec{X: x(at + 1), Y: height})
		curve.At = append(curve.At, r2.Vec{X: x(at + 0.5), Y: expected[i] / tallest})
	}
	bars.At = append(bars.At, r2.Vec{X: x(bins)})
	if expectedDensity == nil {
		return []draw.Mark{bars}
	}
	return []draw.Mark{bars, curve}
}
