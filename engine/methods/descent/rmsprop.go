package descent

import (
	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/engine/methods/firstorder"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
	"zigzag/surfaces/base/plane"
)

// RMSProp keeps an exponential moving average of the squared gradients (Tieleman and Hinton, 2012).
var RMSProp = adaptiveMethod(engine.Method{
	ID: "rmsprop", Name: msg.T("RMSProp"),
	About:  msg.T("Divides each coordinate’s step by the root of an exponential moving average of its squared gradients. The steps stay about η long, so it ends in a jitter."),
	Rule:   `v \leftarrow \beta v + (1 - \beta) g^2,\quad w \leftarrow w - \frac{\eta\, g}{\sqrt{v} + \varepsilon}`,
	Search: func(s *engine.Search) { firstorder.Run(s, &rmsprop{beta: s.Float("beta"), eps: s.Float("eps")}, 0) },
	Params: []*param.Param{rateParam, squaresParam("beta", "β", 0.99), epsilonParam(1e-8)},
}, 0.1)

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
		s.Explain(msg.Text{}, draw.Eq(`v \leftarrow \beta v + (1 - \beta) g^2`, workedAverage,
			r.beta, m.From.V, 1-r.beta, plane.Times(m.Grad, m.Grad), m.To.V))
	}
	scaledTerms{m.Grad, m.To.V, "g", "v"}.report(s, m, r.eps)
}
