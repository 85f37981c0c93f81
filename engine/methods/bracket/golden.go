package bracket

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/engine/methods/symbol"
	"zigzag/surfaces/base/msg"
)

// Golden is golden-section search.
var Golden = &engine.Method{
	ID: "golden", Name: msg.T("Golden section"),
	About: msg.T("Compares the cost at two points inside a bracket, and drops the part beyond the higher one. Each step takes one evaluation and no slope, and keeps 62% of the bracket."),
	Rule:  `c = b - \tfrac{b - a}{\varphi},\quad d = a + \tfrac{b - a}{\varphi}`,
	Symbols: []engine.Symbol{
		endsSymbol,
		symbol.Of(`c,\ d`, msg.T("the two points whose costs are compared")),
		symbol.Of(`\varphi`, msg.T("the golden ratio, 1.618…")),
	},
	Origin: "J. Kiefer (1953), Sequential minimax search for a maximum",
	Kind:   engine.Local, Variables: 1, IgnoresStart: true, Trail: engine.Scattered,
	Search:   golden,
	Readings: readings, Charts: charts,
	Layers: []*draw.Layer{bracketLayer, draw.Probes},
}

// golden yields the lower of the two inner points.
func golden(s *engine.Search) {
	r := open(s)
	try := func(x float64) engine.Point { return engine.Point{W: r2.Vec{X: x}, Cost: s.Value(r2.Vec{X: x})} }
	left := func() engine.Point { return try(r.b - (r.b-r.a)/math.Phi) }
	right := func() engine.Point { return try(r.a + (r.b-r.a)/math.Phi) }
	c, d := left(), right()
	for {
		lower, keepsLeft := d, isLower(c, d)
		if keepsLeft {
			lower = c
		}
		if s.Watched() {
			s.Draw(draw.Probes, draw.New(draw.Points, draw.Probe, c.W).Labelled(msg.Raw("c")).For("c"),
				draw.New(draw.Points, draw.Probe, d.W).Labelled(msg.Raw("d")).For("d"))
			s.Explain(msg.T("Of c and d, the lower is now {w}.", "w", lower.W), r.equation(),
				draw.Eq(`\term{c}{c} = b - (b - a)/\varphi`, `c = @,\quad C(c) = @`, c.W, c.Cost),
				draw.Eq(`\term{d}{d} = a + (b - a)/\varphi`, `d = @,\quad C(d) = @`, d.W, d.Cost))
		}
		if !r.yield(lower) {
			return
		}
		if s.Watched() {
			explainCut(s, c, d, keepsLeft)
		}
		if keepsLeft {
			r.keep(r.a, d.W.X)
			c, d = left(), c
		} else {
			r.keep(c.W.X, r.b)
			c, d = d, right()
		}
	}
}

// isLower counts a point with no value as the highest.
func isLower(c, d engine.Point) bool { return c.Cost < d.Cost || math.IsNaN(d.Cost) }

func explainCut(s *engine.Search, c, d engine.Point, keepsLeft bool) {
	if keepsLeft {
		s.Explain(msg.T("The cost was lower at c, so the part beyond d was dropped. The old c is the new d."),
			draw.Eq(`C(c) < C(d) \ \Rightarrow\ b \leftarrow d`, `@ < @,\quad b = @`, c.Cost, d.Cost, d.W))
	} else {
		s.Explain(msg.T("The cost was no lower at c, so the part before c was dropped. The old d is the new c."),
			draw.Eq(`C(c) \ge C(d) \ \Rightarrow\ a \leftarrow c`, `@ \ge @,\quad a = @`, c.Cost, d.Cost, c.W))
	}
}
