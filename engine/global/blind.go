// Package global holds the searches of the whole domain that need neither a temperature nor a population.
package global

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/surfaces/msg"
	"zigzag/surfaces/param"
)

var (
	bestSoFar = &engine.Reading{Key: "best", Label: msg.T("best so far")}
	bestChart = engine.Chart{ID: "best", Title: msg.T("Best cost so far"), Lines: []engine.Line{{Reading: bestSoFar}}}
	gridLayer = &draw.Layer{ID: "grid", Label: msg.T("Grid")}
)

// Grid tries every point of a square grid.
var Grid = &engine.Method{
	ID:    "grid",
	Name:  msg.T("Grid search"),
	About: msg.T("Tries every point of an n × n grid and keeps the best. It is simple in two dimensions, and hopeless in twenty."),
	Rule:  `w_{ij} = w_{\min} + (i\,\Delta x,\ j\,\Delta y)`,
	Kind:  engine.Global, IgnoresStart: true, Trail: engine.Scattered,
	Search: gridSearch,
	Params: []*param.Param{{
		Key: "n", Symbol: "n", Label: msg.T("points per side"), Help: msg.T("The number of grid points along each axis, edges included."),
		// 316² points are the most that fit in a run's steps.
		Default: 20, Allowed: param.Between(1, 316), Slider: param.Span{Min: 2, Max: 60}, Integer: true, Main: true,
	}},
	Steps:    func(v param.Values) int { return v.Int("n") * v.Int("n") },
	Readings: []*engine.Reading{bestSoFar},
	Charts:   []engine.Chart{bestChart},
	Layers:   []*draw.Layer{gridLayer, draw.Moves},
}

// Random tries points drawn uniformly from the domain.
var Random = &engine.Method{
	ID:    "random",
	Name:  msg.T("Random search"),
	About: msg.T("Tries points drawn uniformly from the domain and keeps the best. It is the baseline that any global method must beat."),
	Rule:  `w = w_{\min} + u \odot (w_{\max} - w_{\min})`,
	Kind:  engine.Global, IgnoresStart: true, Random: engine.Always, Trail: engine.Scattered,
	Search:   randomSearch,
	Steps:    func(param.Values) int { return 399 }, // as many points as the usual grid
	Readings: []*engine.Reading{bestSoFar},
	Charts:   []engine.Chart{bestChart},
	Layers:   []*draw.Layer{draw.Moves},
}

func gridSearch(s *engine.Search) {
	n := s.Int("n")
	share := func(i int) float64 {
		if n == 1 {
			return 0.5
		}
		return float64(i) / float64(n-1)
	}
	for k := range n * n {
		i, j := k%n, k/n
		u := r2.Vec{X: share(i), Y: share(j)}
		if s.Watched() {
			lines := draw.New(draw.Segments, draw.Guide).Named(msg.T("the grid"))
			for line := range n {
				at := share(line)
				lines.At = append(lines.At, s.Across(at, 0), s.Across(at, 1), s.Across(0, at), s.Across(1, at))
				lines.Opacity = append(lines.Opacity, 0.3, 0.3)
			}
			s.Draw(gridLayer, lines)
			s.Explain(msg.T("Point {k} of {all} is in column {i} and row {j}.", "k", k+1, "all", n*n, "i", i+1, "j", j+1))
		}
		if !try(s, u, float64(n)) {
			return
		}
	}
	s.Finish(msg.T("Every point of the grid has been tried."))
}

func randomSearch(s *engine.Search) {
	for {
		if s.Watched() {
			s.Explain(msg.T("Two uniform random numbers u place the point."))
		}
		if !try(s, uniform(s), math.Sqrt(float64(s.K+1))) {
			return
		}
	}
}

func uniform(s *engine.Search) r2.Vec { return r2.Vec{X: s.Rand().Float64(), Y: s.Rand().Float64()} }

// try makes a step of the point that lies the shares u across the domain, in a search with so
// many points a side.
func try(s *engine.Search, u r2.Vec, side float64) bool {
	record := s.Seen().Cost
	w := s.Across(u.X, u.Y)
	p := engine.Point{W: w, Cost: s.Score(w)}
	if s.Watched() {
		verdict := msg.T("It is no better than the best so far.")
		if p.Cost < record {
			verdict = msg.T("It is the best so far.")
		}
		s.Explain(verdict,
			draw.Eq(`\term{point}{w} = w_{\min} + u \odot (w_{\max} - w_{\min})`, `u = @,\quad w = @`, u, w),
			draw.Eq(`\term{best}{C^*} \leftarrow \min(C^*,\ C(w))`, `\min(@,\ @) = @`, record, p.Cost, s.Seen().Cost))
		s.Draw(draw.Moves, draw.New(draw.Points, draw.Active, w).Named(msg.T("the point tried")).For("point"))
		s.Panel(dimensionsPanel(side))
	}
	return yield(s, p)
}

// yield makes a step of p, with the best point so far recorded and marked.
func yield(s *engine.Search, p engine.Point) bool {
	s.See(p.W, p.Cost)
	if best := s.Seen(); engine.Finite(best.Cost) {
		s.Record(bestSoFar, best.Cost)
		if s.Watched() {
			s.Draw(draw.Moves, draw.New(draw.Points, draw.Best, best.W).Named(msg.T("best so far")).For("best"))
		}
	}
	return s.Yield(&p)
}

// dimensionsPanel shows what a search this fine would cost with more weights than two.
func dimensionsPanel(side float64) draw.Panel {
	const most, example = 20, 10
	digits := math.Log10(side)
	counts := draw.New(draw.Path, draw.Step)
	for d := 1.0; d <= most; d++ {
		counts.At = append(counts.At, r2.Vec{X: d, Y: d * digits})
	}
	marks := []draw.Mark{counts, draw.New(draw.Points, draw.Active, counts.At[1]).Labelled(msg.T("here"))}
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
