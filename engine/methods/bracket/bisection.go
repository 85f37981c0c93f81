package bracket

import (
	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/engine/methods/symbol"
	"zigzag/surfaces/base/msg"
)

// Bisection halves a bracket by the sign of the slope at its middle.
var Bisection = &engine.Method{
	ID: "bisection", Name: msg.T("Bisection"),
	About:   msg.T("Takes the slope in the middle of a bracket, and keeps the half that lies downhill. Each step halves the bracket."),
	Rule:    `m = \tfrac{a + b}{2},\quad C'(m) > 0 \Rightarrow b \leftarrow m`,
	Symbols: []engine.Symbol{endsSymbol, symbol.Of(`m`, msg.T("the middle of the bracket")), symbol.Of(`C'`, msg.T("the slope of the cost"))},
	Origin:  "B. Bolzano (1817), Rein analytischer Beweis des Lehrsatzes…",
	Kind:    engine.Local, Variables: 1, IgnoresStart: true, Gradient: true, Trail: engine.Scattered,
	Search:   bisection,
	Readings: readings, Charts: charts,
	Layers: []*draw.Layer{bracketLayer, draw.Moves},
}

// bisection yields the middle. It needs no change of sign between the ends: without one, it closes
// on a minimum inside or on an end.
func bisection(s *engine.Search) {
	r := open(s)
	for {
		m := s.At(r2.Vec{X: (r.a + r.b) / 2})
		if s.Watched() {
			s.Draw(draw.Moves, draw.New(draw.Points, draw.Probe, m.W).Labelled(msg.Raw("m")).For("middle"))
			s.Explain(msg.T("The slope in the middle, {w}, is {slope}.", "w", m.W, "slope", m.Grad.X), r.equation(),
				draw.Eq(`\term{middle}{m} = (a + b)/2`, `m = @,\quad C'(m) = @`, m.W, m.Grad))
		}
		if !r.yield(m) {
			return
		}
		if m.Grad.X > 0 {
			r.keep(r.a, m.W.X)
		} else {
			r.keep(m.W.X, r.b)
		}
		if s.Watched() {
			explainHalving(s, m)
		}
	}
}

func explainHalving(s *engine.Search, m engine.Point) {
	if m.Grad.X > 0 {
		s.Explain(msg.T("The curve rose at the last middle, so the left half was kept."),
			draw.Eq(`C'(m) > 0 \ \Rightarrow\ b \leftarrow m`, `@ > 0,\quad b = @`, m.Grad.X, m.W))
	} else {
		s.Explain(msg.T("The curve did not rise at the last middle, so the right half was kept."),
			draw.Eq(`C'(m) \le 0 \ \Rightarrow\ a \leftarrow m`, `@ \le 0,\quad a = @`, m.Grad.X, m.W))
	}
}
