package descent

import (
	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/engine/methods/firstorder"
	"zigzag/engine/methods/symbol"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
	"zigzag/surfaces/base/plane"
)

// Adam keeps exponential moving averages of the gradient and of its square, and corrects both
// for starting at zero (Kingma and Ba, 2015).
var Adam = adaptiveMethod(engine.Method{
	ID: "adam", Name: msg.T("Adam"),
	About: msg.T("RMSProp with momentum: it steps along an exponential moving average of the gradients, each coordinate at its own scale."),
	Rule:  `w \leftarrow w - \frac{\eta\, \hat m}{\sqrt{\hat v} + \varepsilon}`,
	Symbols: []engine.Symbol{
		symbol.W, symbol.G,
		symbol.Of(`\hat m`, msg.T("the moving average of g, corrected for starting at zero")),
		symbol.Of(`\hat v`, msg.T("the moving average of g², corrected for starting at zero")),
	},
	Origin: "D. P. Kingma and J. Ba (2015), Adam: a method for stochastic optimization",
	Params: adamParams(),
}, 0.2, firstorder.Spec{NewRule: func(s *engine.Search) firstorder.Rule { return newAdam(s) }})

func adamParams() []*param.Param {
	return []*param.Param{
		rateParam,
		{
			Key: "beta1", Symbol: "β₁", Label: msg.T("momentum"), Help: msg.T("How much of the mean gradient each step keeps."),
			Default: 0.9, Allowed: belowOne, Slider: param.Span{Max: 0.99}, Main: true,
		},
		squaresParam("beta2", "β₂", 0.999), epsilonParam(1e-8),
	}
}

type adam struct {
	beta1, beta2, eps float64
	power1, power2    float64 // β₁ᵏ and β₂ᵏ after k steps
}

func newAdam(s *engine.Search) *adam {
	return &adam{beta1: s.Float("beta1"), beta2: s.Float("beta2"), eps: s.Float("eps"), power1: 1, power2: 1}
}

// corrections are the factors that turn m and v into m̂ and v̂.
func (r *adam) corrections() (m, v float64) { return 1 / (1 - r.power1), 1 / (1 - r.power2) }

func (r *adam) Step(eta float64, states []firstorder.State) {
	r.power1, r.power2 = nextPower(r.power1, r.beta1), nextPower(r.power2, r.beta2)
	correctM, correctV := r.corrections()
	for i := range states {
		p := &states[i]
		p.M, p.V = movingAverage(p.M, p.Grad, r.beta1), movingAverage(p.V, plane.Times(p.Grad, p.Grad), r.beta2)
		p.W = scaledStep(p.W, eta, r2.Scale(correctM, p.M), r2.Scale(correctV, p.V), r.eps)
	}
}

func (r *adam) Report(s *engine.Search, m *firstorder.Move) { r.report(s, m, m.From.W) }

// report takes the point at which Adam's own step began.
func (r *adam) report(s *engine.Search, m *firstorder.Move, w r2.Vec) {
	correctM, correctV := r.corrections()
	mHat, vHat := r2.Scale(correctM, m.To.M), r2.Scale(correctV, m.To.V)
	if s.Watched() {
		s.Explain(msg.Text{},
			m.Eq(`m \leftarrow \beta_1 m + (1 - \beta_1) #`, workedAverage, r.beta1, m.From.M, 1-r.beta1, m.Grad, m.To.M),
			m.Eq(`v \leftarrow \beta_2 v + (1 - \beta_2) #^2`, workedAverage, r.beta2, m.From.V, 1-r.beta2, plane.Times(m.Grad, m.Grad), m.To.V),
			draw.Eq(`\hat m = \frac{m}{1 - \beta_1^k},\quad \hat v = \frac{v}{1 - \beta_2^k}`, `@,\ @`, mHat, vHat))
	}
	scaledTerms{w, mHat, vHat, `\hat m`, `\hat v`}.report(s, m, r.eps)
}

// nextPower returns the next power of β. One that no longer matters beside 1 becomes 0, before it
// is a subnormal number, on which arithmetic is slow.
func nextPower(power, beta float64) float64 {
	if power < 1e-20 {
		return 0
	}
	return power * beta
}
