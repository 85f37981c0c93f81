package descent

import (
	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/engine/methods/firstorder"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
	"zigzag/surfaces/base/plane"
)

// Adagrad sums all the squared gradients (Duchi, Hazan and Singer, 2011).
var Adagrad = adaptiveMethod(engine.Method{
	ID: "adagrad", Name: msg.T("AdaGrad"),
	About:  msg.T("Divides each coordinate’s step by the root of all its squared gradients so far. The step sizes only ever shrink."),
	Rule:   `v \leftarrow v + g^2,\quad w \leftarrow w - \frac{\eta\, g}{\sqrt{v} + \varepsilon}`,
	Search: func(s *engine.Search) { firstorder.Run(s, &adagrad{eps: s.Float("eps")}, 0) },
	Params: []*param.Param{rateParam, epsilonParam(1e-10)},
}, 1)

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
		s.Explain(msg.Text{}, draw.Eq(`v \leftarrow v + g^2`, `\begin{aligned}&@ + @\\ &= @\end{aligned}`,
			m.From.V, plane.Times(m.Grad, m.Grad), m.To.V))
	}
	scaledTerms{m.Grad, m.To.V, "g", "v"}.report(s, m, r.eps)
}
