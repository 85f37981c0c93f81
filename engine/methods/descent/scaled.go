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
		{Key: "scale_y", Label: msg.T("step size for y"), On: engine.InPlane},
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
func adaptiveMethod(m engine.Method, share float64, spec firstorder.Spec) *engine.Method {
	ownDefaults := m.AutoDefaults
	m.AutoDefaults = func(p *engine.Problem, v param.Values) {
		suggestPositive(v, "eta", share*diagonalStep(p))
		if _, g := p.Surface.Gradient(p.Start); r2.Norm(g) < 100*v.Float("eps") { // the usual ε would be larger than the gradient
			suggestPositive(v, "eps", r2.Norm(g)*v.Float("eps"))
		}
		if ownDefaults != nil {
			ownDefaults(p, v)
		}
	}
	m.Hints = rateHints
	m.Readings = scaleReadings
	m.Charts = []engine.Chart{{
		ID: "scales", Title: msg.T("Each coordinate’s step size"), Log: true,
		Lines: []engine.Line{{Reading: scaleReadings[0]}, {Reading: scaleReadings[1]}},
	}}
	m.Layers = []*draw.Layer{draw.Moves, draw.Models}
	m.Advice = overshooting
	return fullBatchMethod(m, spec, inLongValleys)
}

func rateHints(p *engine.Problem, _ param.Values) []engine.Hint {
	return []engine.Hint{p.LengthHint("eta")}
}

// diagonalStep finds a length by which both coordinates can move downhill at once, as they do
// in an adaptive method's first step, with the cost lower both there and half way.
func diagonalStep(p *engine.Problem) float64 {
	cost, g := p.Surface.Gradient(p.Start)
	down := r2.Scale(-1, signs(g))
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

// scaledTerms are the w, m and v of a scaledStep, with symbols in TeX as Move.Eq takes them.
type scaledTerms struct {
	w, m, v          r2.Vec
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
	if unit := s.Width() / markShare / max(scale.X, scale.Y); unit > 0 && engine.Finite(unit) && !s.OnCurve() {
		s.Draw(draw.Models, draw.Ellipse(draw.Model, from.W, unit*scale.X, unit*scale.Y).
			Named(msg.T("each coordinate’s scale")).For("scale"))
	}
	showDirections(s, move, t.w)
	size := msg.T("The step size is {x} for x and {y} for y.", "x", scale.X, "y", scale.Y)
	if s.OnCurve() {
		size = msg.T("The step size is {x}.", "x", scale.X)
	}
	s.Explain(msg.Sentences(size, costChange(from.Cost, to.Cost)),
		draw.Eq(`\term{scale}{s} = \frac{\eta}{\sqrt{`+t.vSymbol+`} + \varepsilon}`, `s = \term{scale}{@}`, scale),
		move.Eq(`w \leftarrow w \term{step}{{}- s \odot `+t.mSymbol+`}`,
			`\begin{aligned}&@\\ &\term{step}{{}- @ \odot @}\\ &= @\end{aligned}`, t.w, scale, t.m, to.W))
}

// markShare is the domain's width over the size of a mark that shows only a direction or a ratio.
const markShare = 14

// showDirections draws the move, which begins at from, beside the plain downhill direction.
func showDirections(s *engine.Search, m *firstorder.Move, from r2.Vec) {
	w, slope := m.From.W, r2.Norm(m.Grad)
	if m.Estimated() {
		slope = max(slope, r2.Norm(m.From.Grad), 2*s.Float("noise"))
	}
	scale := s.Width() / markShare / slope
	if tip := plane.Along(w, -scale, m.Grad); engine.Finite(tip.X+tip.Y) && !s.OnCurve() { // a curve has its tangent
		m.DrawParts(s, w, scale, "−")
		name := msg.T("downhill direction")
		if m.Estimated() {
			name = msg.T("the gradient used")
		}
		s.Draw(draw.Moves, draw.New(draw.Arrows, draw.Gradient, w, tip).Labelled(m.Label("−")).Named(name))
	}
	s.Draw(draw.Moves, draw.New(draw.Arrows, draw.Step, from, m.To.W).For("step"))
}
