package constrained

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/plane"
	"zigzag/surfaces/contour"
	"zigzag/surfaces/feasible"
	"zigzag/surfaces/objective"
)

// sequenceView records and shows the steps of a method that solves one free problem a step.
type sequenceView struct {
	*engine.Search
	free    *freeProblem
	stretch objective.Stretch
	// inner holds Newton's iterates of the watched step, and central the central path once it is traced.
	inner, central []r2.Vec
	// restarted says that the step set out from a feasible point, and raised that its μ had to grow first.
	restarted, raised bool
	augmented         bool
}

func newSequenceView(s *engine.Search, f *freeProblem) *sequenceView {
	_, stretch := s.Surface.FeasibleSet().Even()
	return &sequenceView{Search: s, free: f, stretch: stretch}
}

// begin returns what collects the iterates of a search from w, or nil if nobody watches.
func (v *sequenceView) begin(w r2.Vec) func(r2.Vec) {
	if !v.Watched() {
		return nil
	}
	v.inner = []r2.Vec{v.stretch.From(w)}
	return func(w r2.Vec) { v.inner = append(v.inner, v.stretch.From(w)) }
}

// finish makes a step of the minimum of a free problem.
func (v *sequenceView) finish(end *freePoint, reading *engine.Reading, weight float64) engine.Point {
	p := v.At(v.stretch.From(end.w))
	v.Record(reading, weight)
	if recordEstimates(v.Search, p.W, &end.estimates); v.Watched() {
		v.show(end, p.W)
	}
	return p
}

func (v *sequenceView) show(end *freePoint, w r2.Vec) {
	// This copy counts no evaluation.
	f := *v.free
	f.cost = v.stretch.Cost(v.Now.Cost)
	if v.Shows(draw.Models) && v.OnCurve() {
		v.DrawGraph(draw.Models, v.graph(&f), draw.New(draw.Points, draw.Model, r2.Vec{X: w.X, Y: end.value}).For("free"))
	} else if v.Shows(draw.Models) {
		v.Draw(draw.Models, v.contours(&f, end))
		if f.t > 0 && len(f.set.Pieces) > 0 {
			v.Draw(draw.Models, draw.New(draw.Path, draw.Theory, v.centralPath(f)...).Named(msg.T("central path")))
		}
	}
	v.Draw(draw.Probes, draw.New(draw.Path, draw.Guide, v.inner...), draw.New(draw.Points, draw.Probe, v.inner[1:]...).Named(msg.T("Newton’s steps")))
	v.explain(end, w)
}

func (v *sequenceView) explain(end *freePoint, w r2.Vec) {
	f, set := v.free, v.Surface.FeasibleSet()
	sentence := msg.T("Newton’s method solved the free problem with μ = {mu}; its steps: {n}.", "mu", f.mu, "n", len(v.inner)-1)
	problem := draw.Eq(`w \leftarrow \arg\min\ \term{free}{C + \tfrac{\mu}{2} \textstyle\sum_i (c_i^+)^2}`, `\mu = @,\quad w = @`, f.mu, w)
	estimate := `\lambda_i \approx \mu\, c_i^+`
	switch {
	case f.t > 0:
		sentence = msg.T("Newton’s method solved the free problem with t = {t}; its steps: {n}.", "t", f.t, "n", len(v.inner)-1)
		problem = draw.Eq(`w \leftarrow \arg\min\ \term{free}{C - t \textstyle\sum_i \ln(-c_i)}`, `t = @,\quad w = @`, f.t, w)
		if estimate = `\lambda_i \approx -t / c_i`; set.HasEquality() {
			sentence = msg.Sentences(sentence, msg.T("An equality has no inside, so it gets a quadratic penalty with μ = {mu}.", "mu", f.mu))
		}
	case v.augmented:
		problem.Rule = `w \leftarrow \arg\min\ \term{free}{C + \tfrac{\mu}{2} \textstyle\sum_i ((c_i + \lambda_i/\mu)^+)^2}`
		estimate = `\lambda_i \leftarrow (\lambda_i + \mu\, c_i)^+`
	}
	if v.restarted {
		sentence = msg.Sentences(msg.T("It was making no way towards the feasible set, so it set out from the nearest feasible point."), sentence)
	}
	if v.raised {
		sentence = msg.Sentences(msg.T("The free problem had no minimum until μ was raised."), sentence)
	}
	for i, piece := range set.Pieces {
		if f.weights[i] != 1 && (f.t == 0 || piece.Equality) && (i == 0 || set.Pieces[i-1].Of != piece.Of) {
			sentence = msg.Sentences(sentence, msg.T("Constraint {i} is in other units, so its μ is multiplied by {factor}.", "i", piece.Of+1, "factor", f.weights[i]))
		}
	}
	v.Explain(sentence, append([]draw.Equation{problem}, estimatesEquation(set, estimate, &end.estimates)...)...)
}

// graph draws the free problem of a curve, more closely where it bends: at the ends of the set.
func (v *sequenceView) graph(f *freeProblem) draw.Mark {
	const pieces = 240
	window := v.Surface.Window()
	var xs []float64
	for i := range pieces + 1 {
		xs = append(xs, window.Min.X+window.Size().X*(1.5*float64(i)/pieces-0.25))
	}
	for _, end := range f.set.Outline() {
		for away := v.Width() / 100; away > 1e-9*v.Width(); away /= 4 {
			xs = append(xs, end.X-away, end.X+away)
		}
	}
	mark := draw.New(draw.Path, draw.Model).Named(msg.T("the free problem")).For("free")
	for _, x := range slices.Sorted(slices.Values(xs)) {
		if cost := f.Value(r2.Vec{X: x}); engine.Finite(cost) {
			mark.At = append(mark.At, r2.Vec{X: x, Y: min(cost, window.Max.Y+1e3*window.Size().Y)})
		} else if n := len(mark.At); n > 0 && plane.Finite(mark.At[n-1]) {
			mark.At = append(mark.At, draw.PenUp)
		}
	}
	return mark
}

// contours traces the free problem at levels that enclose set shares of the domain.
func (v *sequenceView) contours(f *freeProblem, end *freePoint) draw.Mark {
	side := int(min(max(math.Sqrt(4e5/(v.Surface.Work+f.set.Work)), 12), 64))
	box := f.set.Domain
	if outline := f.set.Outline(); f.t > 0 && len(outline) > 0 && !f.set.HasEquality() {
		box = feasible.BoxRound(outline, f.set.Width()/1000)
	}
	mark := draw.New(draw.Path, draw.Model).Named(msg.T("contours of the free problem")).For("free")
	noLimit := func(int) error { return nil }
	grid, _ := contour.Sample(f, box, side, side, noLimit)
	values := slices.DeleteFunc(slices.Clone(grid.Values), func(x float64) bool { return !engine.Finite(x) || x <= end.value })
	if slices.Sort(values); len(values) == 0 {
		return mark
	}
	var levels []float64
	for _, share := range []float64{0.004, 0.02, 0.06, 0.14, 0.28, 0.5} {
		levels = append(levels, values[int(share*float64(len(values)))])
	}
	traced, _ := contour.Trace(grid, slices.Compact(levels), contour.Options{Tolerance: 0.03, Field: f, Evaluations: 2 * side * side, Progress: noLimit})
	grid.Box = r2.Box{Min: v.stretch.From(box.Min), Max: v.stretch.From(box.Max)}
	mark.At = draw.Contours(draw.Model, grid, slices.Concat(traced.Above...)).At
	return mark
}

// centralPath follows the minimum of the barrier problem as t falls.
func (v *sequenceView) centralPath(f freeProblem) []r2.Vec {
	if v.central != nil {
		return v.central
	}
	const ratio = 1.4
	change := 4 * v.Float("t") / f.t
	f.t, f.mu = f.t*change, f.mu/change
	w := v.stretch.To(v.Start)
	for range int(min(1e6/v.Surface.Work, 40)) + 2 {
		end, fled := f.minimise(w, nil)
		if fled || !plane.Finite(end.w) {
			break
		}
		w, f.t, f.mu = end.w, f.t/ratio, f.mu*ratio
		v.central = append(v.central, v.stretch.From(w))
	}
	return v.central
}
