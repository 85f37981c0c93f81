package descent

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/engine/methods/firstorder"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
	"zigzag/surfaces/base/plane"
)

// The adaptive methods give each coordinate its own step size, η/(√v + ε), where v sums or averages that
// coordinate's squared gradients. They follow PyTorch's definitions.

var (
	belowOne  = param.Range{Max: 1, OpenMax: true}
	rateParam = &param.Param{
		Key: "eta", Symbol: "η", Label: msg.T("step size"), Help: msg.T("About how far a step moves each coordinate, whatever the slope."),
		Default: 0.1, Auto: true, Allowed: param.NonNegative, Slider: etaParam.Slider, Main: true,
	}
	scaleReadings = []*engine.Reading{
		{Key: "scale_x", Label: msg.T("step size for x")},
		{Key: "scale_y", Label: msg.T("step size for y")},
	}
)

func squaresParam(key, symbol string, usual float64) *param.Param {
	return &param.Param{
		Key: key, Symbol: symbol, Label: msg.T("memory of squares"), Help: msg.T("How much of the mean squared gradient each step keeps."),
		Default: usual, Allowed: belowOne, Slider: param.Span{Max: 0.999}, Main: key == "beta",
	}
}

func epsilonParam(usual float64) *param.Param {
	return &param.Param{
		Key: "eps", Symbol: "ε", Label: msg.T("least divisor"), Help: msg.T("Added to the divisor, so that it is never zero."),
		Default: usual, Auto: true, Allowed: param.NonNegative, Slider: param.Span{Min: 1e-12, Max: 1, Log: true},
	}
}

// adaptiveMethod completes a method whose default η is a share of a good first step.
func adaptiveMethod(m engine.Method, share float64) *engine.Method {
	m.Kind, m.Gradient = engine.Local, true
	m.AutoDefaults = func(p *engine.Problem, v param.Values) {
		cost, g := p.Surface.Gradient(p.Start)
		suggestPositive(v, "eta", share*diagonalStep(p, cost, g))
		if slope := r2.Norm(g); slope < 100*v.Float("eps") { // the usual ε would be larger than the gradient
			suggestPositive(v, "eps", slope*v.Float("eps"))
		}
	}
	m.Hints = func(p *engine.Problem, _ param.Values) []engine.Hint { return []engine.Hint{p.LengthHint("eta")} }
	m.Readings = scaleReadings
	m.Charts = []engine.Chart{{
		ID: "scales", Title: msg.T("Each coordinate’s step size"), Log: true,
		Lines: []engine.Line{{Reading: scaleReadings[0]}, {Reading: scaleReadings[1]}},
	}}
	m.Layers = []*draw.Layer{draw.Moves, draw.Models}
	m.Advice = overshooting
	return &m
}

// diagonalStep finds a length by which both coordinates can move downhill at once, as they do
// in an adaptive method's first step, with the cost lower both there and half way.
func diagonalStep(p *engine.Problem, cost float64, g r2.Vec) float64 {
	down := r2.Vec{X: divide(-g.X, math.Abs(g.X)), Y: divide(-g.Y, math.Abs(g.Y))}
	lower := func(step float64) bool { return p.Surface.Value(plane.Along(p.Start, step, down)) < cost }
	sides := plane.Units(p.Surface.Domain)
	shorter := min(sides.X, sides.Y)
	for step := p.Width() / 10; step > shorter/1e4; step /= 2 {
		if lower(step) && lower(step/2) {
			return step
		}
	}
	return shorter / 100
}

// divide takes 0/0 as 0: with ε = 0, a coordinate that has never had a slope stays where it is.
func divide(numerator, denominator float64) float64 {
	if numerator == 0 {
		return 0
	}
	return numerator / denominator
}

// movingAverage updates an exponential moving average, which keeps the share beta of its old value.
func movingAverage(old, value r2.Vec, beta float64) r2.Vec {
	return r2.Add(r2.Scale(beta, old), r2.Scale(1-beta, value))
}

// workedAverage takes β, the old average, 1 − β, the new value and the new average.
const workedAverage = `\begin{aligned}&@ @\\ &+ @ @\\ &= @\end{aligned}`

// scaledStep returns w − ηm/(√v + ε), coordinate by coordinate.
func scaledStep(w r2.Vec, eta float64, m, v r2.Vec, eps float64) r2.Vec {
	return r2.Vec{X: w.X - divide(eta*m.X, math.Sqrt(v.X)+eps), Y: w.Y - divide(eta*m.Y, math.Sqrt(v.Y)+eps)}
}

// scaledTerms are the m and v of a scaledStep, with their symbols in TeX.
type scaledTerms struct {
	m, v             r2.Vec
	mSymbol, vSymbol string
}

// report records each coordinate's step size, and shows the move if it is watched.
func (t scaledTerms) report(s *engine.Search, move *firstorder.Move, eps float64) {
	scale := r2.Vec{X: move.Eta / (math.Sqrt(t.v.X) + eps), Y: move.Eta / (math.Sqrt(t.v.Y) + eps)}
	s.Record(scaleReadings[0], scale.X)
	s.Record(scaleReadings[1], scale.Y)
	if !s.Watched() {
		return
	}
	from, to := &move.From, &move.To
	showScales(s, &from.Point, to.W, scale)
	s.Explain(msg.Sentences(msg.T("The step size is {x} for x and {y} for y.", "x", scale.X, "y", scale.Y), costChange(from.Cost, to.Cost)),
		draw.Eq(`\term{scale}{s} = \frac{\eta}{\sqrt{`+t.vSymbol+`} + \varepsilon}`, `s = \term{scale}{@}`, scale),
		draw.Eq(`w \leftarrow w \term{step}{{}- s \odot `+t.mSymbol+`}`,
			`\begin{aligned}&@\\ &\term{step}{{}- @ \odot @}\\ &= @\end{aligned}`, from.W, scale, t.m, to.W))
}

// showScales draws the move beside the plain downhill direction, and an ellipse whose axes are in
// the ratio of the two step sizes.
func showScales(s *engine.Search, p *engine.Point, next, scale r2.Vec) {
	size := s.Width() / 14
	if unit := size / max(scale.X, scale.Y); unit > 0 && engine.Finite(unit) {
		s.Draw(draw.Models, draw.Ellipse(draw.Model, p.W, unit*scale.X, unit*scale.Y).
			Named(msg.T("each coordinate’s scale")).For("scale"))
	}
	if tip := r2.Sub(p.W, r2.Scale(size, r2.Unit(p.Grad))); engine.Finite(tip.X + tip.Y) {
		s.Draw(draw.Moves, draw.New(draw.Arrows, draw.Gradient, p.W, tip).Labelled(msg.Raw("−g")).Named(msg.T("downhill direction")))
	}
	s.Draw(draw.Moves, draw.New(draw.Arrows, draw.Step, p.W, next).For("step"))
}
