package descent

import (
	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/methods/firstorder"
	"zigzag/engine/methods/symbol"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
	"zigzag/surfaces/base/plane"
)

// Adagrad sums all the squared gradients (Duchi, Hazan and Singer, 2011).
var Adagrad = adaptiveMethod(engine.Method{
	ID: "adagrad", Name: msg.T("AdaGrad"),
	About: msg.T("Divides each coordinate’s step by the root of all its squared gradients so far. The step sizes only ever shrink."),
	Rule:  `v \leftarrow v + g^2,\quad w \leftarrow w - \frac{\eta\, g}{\sqrt{v} + \varepsilon}`,
	Symbols: []engine.Symbol{
		symbol.W, symbol.G,
		symbol.Of(`v`, msg.T("the sum of g² so far, for each coordinate")),
	},
	Origin: "J. Duchi, E. Hazan and Y. Singer (2011), Adaptive subgradient methods for online learning and stochastic optimization",
	Params: []*param.Param{rateParam, epsilonParam(1e-10)},
}, 1, firstorder.Spec{NewRule: func(s *engine.Search) firstorder.Rule { return &adagrad{eps: s.Float("eps")} }})

type adagrad struct{ eps float64 }

func (r *adagrad) Step(eta float64, states []firstorder.State) {
	for i := range states {
		p := &states[i]
		p.V = r2.Add(p.V, plane.Times(p.Grad, p.Grad))
		p.W = scaledStep(p.W, eta, p.Grad, p.V, r.eps)
	}
}

func (r *adagrad) Report(s *engine.Search, m *firstorder.Move) {
	if s.Watched() {
		s.Explain(msg.Text{}, m.Eq(`v \leftarrow v + #^2`, `\begin{aligned}&@ + @\\ &= @\end{aligned}`,
			m.From.V, plane.Times(m.Grad, m.Grad), m.To.V))
	}
	scaledTerms{m.From.W, m.Grad, m.To.V, "#", "v"}.report(s, m, r.eps)
}
