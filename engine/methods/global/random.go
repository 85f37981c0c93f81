package global

import (
	"math"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/engine/methods/symbol"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
)

// Random tries points drawn uniformly from the domain.
var Random = &engine.Method{
	ID:    "random",
	Name:  msg.T("Random search"),
	About: msg.T("Tries points drawn uniformly from the domain and keeps the best. It is the baseline that any global method must beat."),
	Rule:  `w = w_{\min} + u \odot (w_{\max} - w_{\min})`,
	Symbols: []engine.Symbol{
		symbol.W, symbol.Corners, symbol.Times,
		symbol.Of(`u`, msg.T("uniform draws between 0 and 1")),
	},
	Origin: "S. H. Brooks (1958), A discussion of random methods for seeking maxima",
	Kind:   engine.Global, IgnoresStart: true, Random: engine.Always, Trail: engine.Scattered,
	Search:   randomSearch,
	Steps:    func(*engine.Problem, param.Values) int { return 399 }, // as many points as the usual grid
	Readings: []*engine.Reading{bestSoFar},
	Charts:   []engine.Chart{bestChart},
	Layers:   []*draw.Layer{draw.Moves},
}

var oneDraw, twoDraws = msg.T("A uniform random number u places the point."), msg.T("Two uniform random numbers u place the point.")

func randomSearch(s *engine.Search) {
	for {
		side, how := math.Sqrt(float64(s.K+1)), twoDraws
		if s.OnCurve() {
			side, how = float64(s.K+1), oneDraw
		}
		if s.Watched() {
			s.Explain(how)
		}
		if !tryPoint(s, s.Uniform(), side) {
			return
		}
	}
}
