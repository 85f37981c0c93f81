package global

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/surfaces/base/msg"
)

// tryPoint yields the point that lies the shares u across the domain. Side is the number of points
// along each axis of a grid that is as fine as the search.
func tryPoint(s *engine.Search, u r2.Vec, side float64) bool {
	bestCost := s.Seen().Cost
	w := s.Across(u.X, u.Y)
	p := engine.Point{W: w, Cost: s.Score(w)}
	if s.Watched() {
		result := msg.T("It is no better than the best so far.")
		if p.Cost < bestCost {
			result = msg.T("It is the best so far.")
		}
		s.Explain(result,
			draw.Eq(`\term{point}{w} = w_{\min} + u \odot (w_{\max} - w_{\min})`, `u = @,\quad w = @`, u, w),
			draw.Eq(`\term{best}{C^*} \leftarrow \min(C^*,\ C(w))`, `\min(@,\ @) = @`, bestCost, p.Cost, s.Seen().Cost))
		s.Draw(draw.Moves, draw.New(draw.Points, draw.Active, w).Named(msg.T("the point tried")).For("point"))
		s.Panel(dimensionsPanel(side, s.Variables()))
	}
	return yield(s, p)
}

// dimensionsPanel shows what a search this fine would cost with more weights than it has.
func dimensionsPanel(side float64, weights int) draw.Panel {
	const most, example = 20, 10
	digits := math.Log10(side)
	counts := draw.New(draw.Path, draw.Step)
	for d := 1.0; d <= most; d++ {
		counts.At = append(counts.At, r2.Vec{X: d, Y: d * digits})
	}
	marks := []draw.Mark{counts, draw.New(draw.Points, draw.Active, counts.At[weights-1]).Labelled(msg.T("here"))}
	top := max(most*digits, 15) * 1.08
	level := func(seconds float64, label msg.Text) {
		y := math.Log10(seconds * 1e6)
		marks = append(marks, draw.New(draw.Segments, draw.Guide, r2.Vec{Y: y}, r2.Vec{X: most + 1, Y: y}),
			draw.New(draw.Label, draw.Guide, r2.Vec{X: most - 3, Y: y}).Labelled(label))
	}
	level(1, msg.T("a second"))
	level(365.25*24*3600, msg.T("a year"))
	return draw.Panel{
		ID: "dimensions", Title: msg.T("The same search in D dimensions"), X: msg.Raw("D"), Y: msg.Raw("log₁₀ nᴰ"),
		Box: r2.NewBox(0, 0, most+1, top), Marks: marks,
		Note: msg.T("With n = {n} points per side, 10 dimensions would take {count} evaluations. The lines assume a million a second.",
			"n", side, "count", math.Pow(side, example)),
	}
}
