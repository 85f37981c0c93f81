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
	densityLayer     = &draw.Layer{ID: "density", Label: msg.T("Boltzmann density"), Off: true}
)

const (
	// bins is the number of bars in a histogram of visits.
	bins = 40
	// warmest is how much hotter than now a visit may have been and still count. Older ones
	// followed another density, and would never settle on today's; but the latest few always count.
	warmest, fewestVisits = 1.5, 30
	// reach is the share of an edge's band that a histogram fills.
	reach = 0.65
)

// ensemble shows a chain as physics does: its visits, against the density that they should follow.
type ensemble struct {
	// lawless says that the chain follows no Boltzmann density, so that none is claimed.
	lawless bool
	visits  []visit // those that count, oldest first
	counts  [2][bins]float64
	field   field
}

type visit struct {
	t   float64
	bin [2]uint8
}

// visit counts the chain's place after a step at temperature t, and shows it if it is watched.
func (e *ensemble) visit(s *engine.Search, w r2.Vec, t float64) {
	if !s.Observed() {
		return
	}
	for len(e.visits) >= fewestVisits && e.visits[0].t > warmest*t {
		e.count(e.visits[0], -1)
		e.visits = e.visits[1:]
	}
	box := s.Surface.Domain
	latest := visit{t: t}
	for a := range axis(2) {
		latest.bin[a] = uint8(min(bins*((a.of(w)-a.of(box.Min))/a.of(box.Size())), bins-1))
	}
	e.visits = append(e.visits, latest)
	e.count(latest, 1)
	e.show(s, t)
}

func (e *ensemble) count(v visit, change float64) {
	e.counts[0][v.bin[0]] += change
	e.counts[1][v.bin[1]] += change
}

// show draws the ensemble at temperature t, if the step is watched.
func (e *ensemble) show(s *engine.Search, t float64) {
	if !s.Watched() {
		return
	}
	var law *density
	if !e.lawless && (s.Shows(densityLayer) || s.Shows(visitLayer)) {
		law = e.field.density(s.Now, s.Surface.Domain, t)
	}
	if law != nil && s.Shows(densityLayer) {
		s.Draw(densityLayer, law.marks(s.Surface.Domain)...)
	}
	for a, edge := range [2]draw.Edge{draw.Bottom, draw.Left} {
		for _, mark := range e.histogram(s.Surface.Domain, axis(a), law) {
			mark.Edge = edge
			s.Draw(visitLayer, mark)
		}
	}
	s.Draw(temperatureLayer, draw.New(draw.Label, draw.Step, s.Across(0.66, 0.95)).Labelled(msg.T("T = {t}", "t", t)))
	s.DrawBest(temperatureLayer, "")
	if e.lawless {
		s.Panel(draw.Panel{ID: "density", Title: msg.T("Boltzmann density"),
			Note: msg.T("Each move is judged by one sample, so the visits do not follow exp(−C/T), and no density is drawn.")})
	}
}

// histogram draws the shares of the visits along one axis, and the law's marginal on the same
// scale.
func (e *ensemble) histogram(box r2.Box, a axis, law *density) []draw.Mark {
	var visited, expected [bins]float64
	for i, count := range e.counts[a] {
		visited[i] = count / float64(max(len(e.visits), 1))
	}
	if law != nil {
		expected = law.marginal(a)
	}
	tallest := max(slices.Max(visited[:]), slices.Max(expected[:])) / reach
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
	if law == nil {
		return []draw.Mark{bars}
	}
	return []draw.Mark{bars, curve}
}
