package global

import (
	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/engine/methods/symbol"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
)

var gridLayer = &draw.Layer{ID: "grid", Label: msg.T("Grid"), NeedsPlane: true}

// Grid tries every point of a square grid.
var Grid = &engine.Method{
	ID:    "grid",
	Name:  msg.T("Grid search"),
	About: msg.T("Tries every point of an n × n grid and keeps the best. It is simple in two dimensions, and hopeless in twenty."),
	Rule:  `w_{ij} = w_{\min} + (i\,\Delta x,\ j\,\Delta y)`,
	Symbols: []engine.Symbol{
		symbol.Corners,
		symbol.Of(`w_{ij}`, msg.T("the point in column i and row j")),
		symbol.Of(`\Delta x,\ \Delta y`, msg.T("the spacing of the grid")),
	},
	Kind: engine.Global, IgnoresStart: true, Trail: engine.Scattered,
	Search: gridSearch,
	Params: []*param.Param{{
		Key: "n", Symbol: "n", Label: msg.T("points per side"), Help: msg.T("The number of grid points along each axis, edges included."),
		// 316² points are the most that fit in a run's steps.
		Default: 20, Allowed: param.Between(1, 316), Slider: param.Span{Min: 2, Max: 60}, Integer: true, Main: true,
	}},
	Steps:    gridPoints,
	Readings: []*engine.Reading{bestSoFar},
	Charts:   []engine.Chart{bestChart},
	Layers:   []*draw.Layer{gridLayer, draw.Moves},
}

func gridPoints(p *engine.Problem, v param.Values) int {
	if p.OnCurve() {
		return v.Int("n")
	}
	return v.Int("n") * v.Int("n")
}

func gridSearch(s *engine.Search) {
	n, all := s.Int("n"), gridPoints(s.Problem, s.Values)
	share := func(i int) float64 {
		if n == 1 {
			return 0.5
		}
		return float64(i) / float64(n-1)
	}
	for k := range all {
		i, j := k%n, k/n
		u := r2.Vec{X: share(i), Y: share(j)}
		if s.Watched() && s.OnCurve() {
			s.Explain(msg.T("This is point {k} of {all}.", "k", k+1, "all", all))
		} else if s.Watched() {
			lines := draw.New(draw.Segments, draw.Guide).Named(msg.T("the grid"))
			for line := range n {
				at := share(line)
				lines.At = append(lines.At, s.Across(at, 0), s.Across(at, 1), s.Across(0, at), s.Across(1, at))
				lines.Opacity = append(lines.Opacity, 0.3, 0.3)
			}
			s.Draw(gridLayer, lines)
			s.Explain(msg.T("Point {k} of {all} is in column {i} and row {j}.", "k", k+1, "all", all, "i", i+1, "j", j+1))
		}
		if !tryPoint(s, u, float64(n)) {
			return
		}
	}
	s.Finish(msg.T("Every point of the grid has been tried."))
}
