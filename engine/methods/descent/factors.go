package descent

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/surfaces/base/msg"
)

var factorsLayer = &draw.Layer{ID: "factors", Label: msg.T("Factors |1 − ηλ|, in Views"), Off: true}

// showFactors plots |1 − ηλ| against η for both curvatures. The larger of the two sets the pace,
// so the best η is where they cross.
func showFactors(s *engine.Search, eta float64) {
	if !s.WantsPanels() || !s.Shows(factorsLayer) {
		return
	}
	panel := draw.Panel{ID: "factors", Title: msg.T("Each axis’s factor, against η")}
	e, curved := decayedSpectrum(s.Problem, s.Values)
	if !curved || !isBowl(e) || !engine.Finite(2*eta*e.Max) {
		panel.Note = msg.T("This picture needs a minimum that curves upwards along two axes.")
		s.Panel(panel)
		return
	}
	factor := func(lambda, eta float64) r2.Vec { return r2.Vec{X: eta, Y: math.Abs(1 - eta*lambda)} }
	larger := func(eta float64) r2.Vec { return r2.Vec{X: eta, Y: max(factor(e.Min, eta).Y, factor(e.Max, eta).Y)} }
	best, right := 2/(e.Min+e.Max), max(2.4/e.Max, 1.05*eta)
	line := func(lambda float64, group int, name string) draw.Mark {
		mark := draw.New(draw.Path, draw.Step, factor(lambda, 0), factor(lambda, min(1/lambda, right)), factor(lambda, right))
		mark.Group = group
		return mark.Named(msg.Raw(name))
	}
	top := larger(right).Y
	pace := []r2.Vec{larger(0), larger(best), larger(right)}
	panel.X, panel.Y, panel.Box = msg.Raw("η"), msg.Raw("|1 − ηλ|"), r2.NewBox(0, 0, right, top)
	panel.Marks = []draw.Mark{
		draw.New(draw.Area, draw.Guide, slices.Concat(pace, []r2.Vec{{Y: top}})...),
		draw.New(draw.Segments, draw.Theory, r2.Vec{Y: 1}, r2.Vec{X: right, Y: 1}).Named(msg.T("limit of stability")),
		line(e.Min, 1, "|1 − ηλmin|"), line(e.Max, 2, "|1 − ηλmax|"),
		draw.New(draw.Points, draw.Best, larger(best)).Named(msg.T("the best η")),
		draw.New(draw.Segments, draw.Guide, r2.Vec{X: eta}, larger(eta)),
		draw.New(draw.Points, draw.Active, larger(eta)).Named(msg.T("this η")),
	}
	panel.Note = msg.Sentences(msg.T("The larger factor sets the pace: {factor} at this η, and {least} at η = {best}.",
		"factor", msg.Number(larger(eta).Y), "least", msg.Number(larger(best).Y), "best", best), s.TheoryNote())
	s.Panel(panel)
}
