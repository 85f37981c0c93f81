package descent

import (
	"zigzag/engine"
	"zigzag/engine/methods/firstorder"
	"zigzag/engine/methods/symbol"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
	"zigzag/surfaces/base/plane"
)

// RMSProp keeps an exponential moving average of the squared gradients (Tieleman and Hinton, 2012).
var RMSProp = adaptiveMethod(engine.Method{
	ID: "rmsprop", Name: msg.T("RMSProp"),
	About: msg.T("Divides each coordinate’s step by the root of an exponential moving average of its squared gradients. The steps stay about η long, so it ends in a jitter."),
	Rule:  `v \leftarrow \beta v + (1 - \beta) g^2,\quad w \leftarrow w - \frac{\eta\, g}{\sqrt{v} + \varepsilon}`,
	Symbols: []engine.Symbol{
		symbol.W, symbol.G,
		symbol.Of(`v`, msg.T("the moving average of g², for each coordinate")),
	},
	Origin: "T. Tieleman and G. Hinton (2012), Neural Networks for Machine Learning, lecture 6.5",
	Params: []*param.Param{rateParam, squaresParam("beta", "β", 0.99), epsilonParam(1e-8)},
}, 0.1, firstorder.Spec{NewRule: func(s *engine.Search) firstorder.Rule {
	return &rmsprop{beta: s.Float("beta"), eps: s.Float("eps")}
}})

type rmsprop struct{ beta, eps float64 }

func (r *rmsprop) Step(eta float64, states []firstorder.State) {
	for i := range states {
		p := &states[i]
		p.V = movingAverage(p.V, plane.Times(p.Grad, p.Grad), r.beta)
		p.W = scaledStep(p.W, eta, p.Grad, p.V, r.eps)
	}
}

func (r *rmsprop) Report(s *engine.Search, m *firstorder.Move) {
	if s.Watched() {
		s.Explain(msg.Text{}, m.Eq(`v \leftarrow \beta v + (1 - \beta) #^2`, workedAverage,
			r.beta, m.From.V, 1-r.beta, plane.Times(m.Grad, m.Grad), m.To.V))
	}
	scaledTerms{m.From.W, m.Grad, m.To.V, "#", "v"}.report(s, m, r.eps)
}
