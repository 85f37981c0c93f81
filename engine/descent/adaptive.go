package descent

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/surfaces/msg"
	"zigzag/surfaces/param"
)

// The adaptive methods give each coordinate its own step size, η/(√v + ε), where v gathers that
// coordinate's squared gradients. They follow PyTorch's definitions.

// Adagrad sums all the squared gradients (Duchi, Hazan and Singer, 2011).
var Adagrad = adaptive(engine.Method{
	ID: "adagrad", Name: msg.T("AdaGrad"),
	About:  msg.T("Divides each coordinate’s step by the root of all its squared gradients so far. The step sizes only ever shrink."),
	Rule:   `v \leftarrow v + g^2,\quad w \leftarrow w - \frac{\eta\, g}{\sqrt{v} + \varepsilon}`,
	Search: adagrad,
	Params: []*param.Param{rateParam, epsilonParam(1e-10)},
}, 1)

// RMSProp keeps a fading mean of them (Tieleman and Hinton, 2012).
var RMSProp = adaptive(engine.Method{
	ID: "rmsprop", Name: msg.T("RMSProp"),
	About:  msg.T("Divides each coordinate’s step by the root of a fading mean of its squared gradients. The steps stay about η long, so it ends in a jitter."),
	Rule:   `v \leftarrow \beta v + (1 - \beta) g^2,\quad w \leftarrow w - \frac{\eta\, g}{\sqrt{v} + \varepsilon}`,
	Search: rmsprop,
	Params: []*param.Param{rateParam, squaresParam("beta", "β", 0.99), epsilonParam(1e-8)},
}, 0.1)

// Adam keeps fading means of the gradient too, and corrects both for starting at zero (Kingma and Ba, 2015).
var Adam = adaptive(engine.Method{
	ID: "adam", Name: msg.T("Adam"),
	About:  msg.T("RMSProp with momentum: it steps along a fading mean of the gradients, each coordinate at its own scale."),
	Rule:   `w \leftarrow w - \frac{\eta\, \hat m}{\sqrt{\hat v} + \varepsilon}`,
	Search: adam,
	Params: []*param.Param{
		rateParam,
		{
			Key: "beta1", Symbol: "β₁", Label: msg.T("momentum"), Help: msg.T("How much of the mean gradient each step keeps."),
			Default: 0.9, Allowed: belowOne, Slider: param.Span{Max: 0.99}, Main: true,
		},
		squaresParam("beta2", "β₂", 0.999), epsilonParam(1e-8),
	},
}, 0.2)

var (
	belowOne  = param.Range{Max: 1, OpenMax: true}
	rateParam = &param.Param{
		Key: "eta", Symbol: "η", Label: msg.T("step size"), Help: msg.T("About how far a step moves each coordinate, whatever the slope."),
		Default: 0.1, Suited: true, Allowed: param.NonNegative, Slider: etaParam.Slider, Main: true,
	}
	scaleReadings = []*engine.Reading{
		{Key: "scale_x", Label: msg.T("step size for x")},
		{Key: "scale_y", Label: msg.T("step size for y")},
	}
)

func squaresParam(key, symbol string, standard float64) *param.Param {
	return &param.Param{
		Key: key, Symbol: symbol, Label: msg.T("memory of squares"), Help: msg.T("How much of the mean squared gradient each step keeps."),
		Default: standard, Allowed: belowOne, Slider: param.Span{Max: 0.999}, Main: key == "beta",
	}
}

func epsilonParam(standard float64) *param.Param {
	return &param.Param{
		Key: "eps", Symbol: "ε", Label: msg.T("least divisor"), Help: msg.T("Added to the divisor, so that it is never zero."),
		Default: standard, Suited: true, Allowed: param.NonNegative, Slider: param.Span{Min: 1e-12, Max: 1, Log: true},
	}
}

// adaptive completes a method whose default η is a share of a good first stride.
func adaptive(m engine.Method, share float64) *engine.Method {
	m.Kind, m.Gradient = engine.Local, true
	m.Suit = func(p *engine.Problem, v param.Values) {
		cost, g := p.Surface.Gradient(p.Start)
		suggestPositive(v, "eta", share*diagonalStride(p, cost, g))
		if slope := r2.Norm(g); slope < 100*v.Float("eps") { // the usual ε would swamp the gradient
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

// diagonalStride finds a length by which both coordinates can move downhill at once, as they do
// in an adaptive method's first step, with the cost lower both there and half way.
func diagonalStride(p *engine.Problem, cost float64, g r2.Vec) float64 {
	down := r2.Vec{X: divide(-g.X, math.Abs(g.X)), Y: divide(-g.Y, math.Abs(g.Y))}
	lower := func(stride float64) bool { return p.Surface.Value(r2.Add(p.Start, r2.Scale(stride, down))) < cost }
	longest := p.Width() / 10
	for stride := longest; stride > longest/1e3; stride /= 2 {
		if lower(stride) && lower(stride/2) {
			return stride
		}
	}
	return longest / 10
}

// divide takes 0/0 as 0: with ε = 0, a coordinate that has never had a slope stays where it is.
func divide(over, under float64) float64 {
	if over == 0 {
		return 0
	}
	return over / under
}

func squared(g r2.Vec) r2.Vec { return r2.Vec{X: g.X * g.X, Y: g.Y * g.Y} }

func blend(old, fresh r2.Vec, keep float64) r2.Vec {
	return r2.Add(r2.Scale(keep, old), r2.Scale(1-keep, fresh))
}

const workedBlend = `\begin{aligned}&@ @\\ &+ @ @\\ &= @\end{aligned}`

func adagrad(s *engine.Search) {
	var v r2.Vec
	adapt(s, "g", "v", func(g r2.Vec) (_, _ r2.Vec) {
		old := v
		v = r2.Add(v, squared(g))
		if s.Watched() {
			s.Explain(msg.Text{}, draw.Eq(`v \leftarrow v + g^2`, `\begin{aligned}&@ + @\\ &= @\end{aligned}`, old, squared(g), v))
		}
		return g, v
	})
}

func rmsprop(s *engine.Search) {
	beta := s.Float("beta")
	var v r2.Vec
	adapt(s, "g", "v", func(g r2.Vec) (_, _ r2.Vec) {
		old := v
		v = blend(v, squared(g), beta)
		if s.Watched() {
			s.Explain(msg.Text{}, draw.Eq(`v \leftarrow \beta v + (1 - \beta) g^2`, workedBlend, beta, old, 1-beta, squared(g), v))
		}
		return g, v
	})
}

func adam(s *engine.Search) {
	beta1, beta2 := s.Float("beta1"), s.Float("beta2")
	var m, v r2.Vec
	power1, power2 := 1.0, 1.0
	adapt(s, `\hat m`, `\hat v`, func(g r2.Vec) (mHat, vHat r2.Vec) {
		oldM, oldV := m, v
		m, v = blend(m, g, beta1), blend(v, squared(g), beta2)
		power1, power2 = fade(power1, beta1), fade(power2, beta2)
		mHat, vHat = r2.Scale(1/(1-power1), m), r2.Scale(1/(1-power2), v)
		if s.Watched() {
			s.Explain(msg.Text{},
				draw.Eq(`m \leftarrow \beta_1 m + (1 - \beta_1) g`, workedBlend, beta1, oldM, 1-beta1, g, m),
				draw.Eq(`v \leftarrow \beta_2 v + (1 - \beta_2) g^2`, workedBlend, beta2, oldV, 1-beta2, squared(g), v),
				draw.Eq(`\hat m = \frac{m}{1 - \beta_1^k},\quad \hat v = \frac{v}{1 - \beta_2^k}`, `@,\ @`, mHat, vHat))
		}
		return mHat, vHat
	})
}

// fade returns the next power of β. One that no longer matters beside 1 is dropped, before it
// becomes a subnormal number, on which arithmetic is slow.
func fade(power, beta float64) float64 {
	if power < 1e-20 {
		return 0
	}
	return power * beta
}

// adapt is the loop of the adaptive methods. Moments takes in a gradient and returns the direction
// m and the squares v, whose symbols are given.
func adapt(s *engine.Search, mSymbol, vSymbol string, moments func(g r2.Vec) (m, v r2.Vec)) {
	eta, eps := s.Float("eta"), s.Float("eps")
	p := s.At(s.Start)
	for s.Yield(&p) {
		m, v := moments(p.Grad)
		scale := r2.Vec{X: eta / (math.Sqrt(v.X) + eps), Y: eta / (math.Sqrt(v.Y) + eps)}
		d := r2.Vec{X: -divide(eta*m.X, math.Sqrt(v.X)+eps), Y: -divide(eta*m.Y, math.Sqrt(v.Y)+eps)}
		next := s.At(r2.Add(p.W, d))
		s.Record(scaleReadings[0], scale.X)
		s.Record(scaleReadings[1], scale.Y)
		if s.Watched() {
			showScales(s, &p, next.W, scale)
			s.Explain(msg.Sentences(msg.T("The step size is {x} for x and {y} for y.", "x", scale.X, "y", scale.Y), costChange(p.Cost, next.Cost)),
				draw.Eq(`\term{scale}{s} = \frac{\eta}{\sqrt{`+vSymbol+`} + \varepsilon}`, `s = \term{scale}{@}`, scale),
				draw.Eq(`w \leftarrow w \term{step}{{}- s \odot `+mSymbol+`}`,
					`\begin{aligned}&@\\ &\term{step}{{}- @ \odot @}\\ &= @\end{aligned}`, p.W, scale, m, next.W))
		}
		p = next
	}
}

// showScales draws the move beside the plain downhill direction, and an ellipse whose axes are in
// the ratio of the two step sizes.
func showScales(s *engine.Search, p *engine.Point, next, scale r2.Vec) {
	size := s.Width() / 14
	if unit := size / max(scale.X, scale.Y); unit > 0 && engine.Finite(unit) {
		s.Draw(draw.Models, draw.New(draw.Ellipses, draw.Model, p.W, r2.Vec{X: unit * scale.X}, r2.Vec{Y: unit * scale.Y}).
			Named(msg.T("each coordinate’s scale")).For("scale"))
	}
	if tip := r2.Sub(p.W, r2.Scale(size, r2.Unit(p.Grad))); engine.Finite(tip.X + tip.Y) {
		s.Draw(draw.Moves, draw.New(draw.Arrows, draw.Gradient, p.W, tip).Labelled(msg.Raw("−g")).Named(msg.T("downhill direction")))
	}
	s.Draw(draw.Moves, draw.New(draw.Arrows, draw.Step, p.W, next).For("step"))
}
