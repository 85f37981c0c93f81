// Package auxiliary holds the methods that minimise, at each step, a simpler function that
// touches the cost at w and lies above it. The cost can then never rise.
package auxiliary

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/plane"
)

var (
	boundReading = &engine.Reading{Key: "bound", Symbol: "A", Label: msg.T("least value of the auxiliary function")}
	// How far the auxiliary function falls in a step, and how far the cost does.
	promisedReading = &engine.Reading{Key: "promised", Symbol: "−ΔA", Label: msg.T("fall of the auxiliary function")}
	fallReading     = &engine.Reading{Key: "fall", Symbol: "−ΔC", Label: msg.T("fall of the cost")}

	fallChart = engine.Chart{
		ID: "fall", Title: msg.T("The cost falls at least as far as its auxiliary function"), Log: true,
		Lines: []engine.Line{{Reading: fallReading}, {Reading: promisedReading, Predicted: true}},
	}
)

// bound is an auxiliary function: a bowl, with its axes along the coordinates, that has the cost's
// value and gradient at one point.
type bound struct {
	touch     engine.Point
	curvature r2.Vec // along each coordinate
	// local says that it is known to lie above the cost only between touch and its own minimum.
	local bool
}

func (b bound) value(w r2.Vec) float64 {
	d := r2.Sub(w, b.touch.W)
	return b.touch.Cost + r2.Dot(b.touch.Grad, d) + (b.curvature.X*d.X*d.X+b.curvature.Y*d.Y*d.Y)/2
}

// along returns the point a share t of the way from where the bound touches to another.
func (b bound) along(to r2.Vec, t float64) r2.Vec {
	return plane.Along(b.touch.W, t, r2.Sub(to, b.touch.W))
}

// finishStep finishes a step to the bound's minimum, next. It reports false if the cost is no lower
// there, which only rounding or a kink can cause.
func finishStep(s *engine.Search, b bound, next engine.Point) bool {
	if !(next.Cost < b.touch.Cost) {
		s.Stall(msg.T("The auxiliary function’s minimum no longer lowers the cost by more than rounding."))
		return false
	}
	promised := -r2.Dot(b.touch.Grad, r2.Sub(next.W, b.touch.W)) / 2
	s.Record(boundReading, b.touch.Cost-promised)
	s.Record(promisedReading, promised)
	s.Record(fallReading, b.touch.Cost-next.Cost)
	if s.Watched() {
		b.show(s, next.W, promised)
		s.Draw(draw.Moves, draw.New(draw.Arrows, draw.Step, b.touch.W, next.W).For("step"))
		if s.WantsPanels() {
			s.Panel(b.profile(s, next))
		}
	}
	return true
}

// show draws the bound, whose minimum lies at centre and so deep below where it touches. On a curve
// it is solid only along the step, where it is known to lie above the cost.
func (b bound) show(s *engine.Search, centre r2.Vec, depth float64) {
	if !s.OnCurve() {
		s.Draw(draw.Models, b.contours(centre, depth).For("bound"))
		return
	}
	s.DrawParabola(draw.Model, &b.touch, b.curvature.X, msg.T("auxiliary function"), "bound")
	checked := draw.Parabola(s.Now.Drawn(b.touch.W), b.touch.Grad.X, b.curvature.X, 0, centre.X-b.touch.W.X)
	s.DrawGraph(draw.Models, draw.New(draw.Path, draw.Memory, checked...).Named(msg.T("checked to lie above the cost")).For("bound"))
}

// guarantee is the chain of inequalities that keeps the cost from rising.
func (b bound) guarantee(next engine.Point) draw.Equation {
	return draw.Eq(`C(w_{+}) \le \term{bound}{A(w_{+})} \le A(w) = C(w)`, `@ \le @ \le @`, next.Cost, b.value(next.W), b.touch.Cost)
}

// contours draws the bound on the plot, from its contour through the touching point inwards. A local
// bound gets only short arcs across the step.
func (b bound) contours(centre r2.Vec, depth float64) draw.Mark {
	ellipses := draw.New(draw.Ellipses, draw.Model).Named(msg.T("auxiliary function"))
	arcs := draw.New(draw.Path, draw.Model).Named(msg.T("local bound"))
	for _, share := range []float64{1, 0.5} {
		// A coordinate with no curvature has straight contours, drawn as a very long ellipse.
		semiAxis := func(curvature float64) float64 { return share * min(math.Sqrt(2*depth/curvature), 1e6) }
		ellipses.At = append(ellipses.At, centre, r2.Vec{X: semiAxis(b.curvature.X)}, r2.Vec{Y: semiAxis(b.curvature.Y)})
		for _, angle := range floats.Span(make([]float64, 9), -0.4, 0.4) {
			arcs.At = append(arcs.At, r2.Rotate(b.along(centre, 1-share), angle, centre))
		}
		arcs.At = append(arcs.At, draw.PenUp)
	}
	if b.local {
		return arcs
	}
	return ellipses
}

// profile draws the bound over the cost along the line of the step, which runs from 0 to 1.
func (b bound) profile(s *engine.Search, next engine.Point) draw.Panel {
	const perStep = 24
	first, last := -perStep/2, 5*perStep/2
	cost := draw.New(draw.Path, draw.Curve).Named(msg.T("cost"))
	above := draw.New(draw.Path, draw.Model).Named(msg.T("auxiliary function")).For("bound")
	note := msg.T("The auxiliary function touches the cost at the old point and lies above it everywhere, so going to its minimum lowers the cost.")
	if b.local {
		first, last = -perStep/4, 3*perStep/2
		above = above.Named(msg.T("local bound"))
		note = msg.T("This is only a local bound: it was checked against the cost along the step, and is drawn only there.")
	}
	low := next.Cost
	for i := first; i <= last; i++ {
		t := float64(i) / perStep
		w := b.along(next.W, t)
		c := b.touch.Cost // which another evaluation might round differently
		if i != 0 {
			c = s.Now.Value(w)
		}
		cost.At = append(cost.At, r2.Vec{X: t, Y: c})
		if c < low && engine.Finite(c) {
			low = c
		}
		if !b.local || i >= 0 && i <= perStep {
			above.At = append(above.At, r2.Vec{X: t, Y: b.value(w)})
		}
	}
	touch, least, landed := r2.Vec{Y: b.touch.Cost}, r2.Vec{X: 1, Y: b.value(next.W)}, r2.Vec{X: 1, Y: next.Cost}
	height := b.touch.Cost - low
	return draw.Panel{
		ID: "bound", Title: msg.T("The auxiliary function along the step"), X: msg.T("share of the step"), Y: msg.T("cost"),
		Box: r2.NewBox(cost.At[0].X, low-height/8, float64(last)/perStep, b.touch.Cost+height/2),
		Marks: []draw.Mark{
			cost, above, draw.New(draw.Segments, draw.Guide, least, landed), draw.New(draw.Points, draw.Model, least),
			draw.New(draw.Points, draw.Step, touch).Labelled(msg.Raw("w")),
			draw.New(draw.Points, draw.Step, landed).Labelled(msg.Raw("w₊")).For("step"),
		},
		Note: note,
	}
}
