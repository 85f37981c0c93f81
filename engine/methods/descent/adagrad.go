package descent

import (
	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
	"zigzag/surfaces/base/plane"
)

// Adagrad sums all the squared gradients (Duchi, Hazan and Singer, 2011).
var Adagrad = adaptive(engine.Method{
	ID: "adagrad", Name: msg.T("AdaGrad"),
	About:  msg.T("Divides each coordinate’s step by the root of all its squared gradients so far. The step sizes only ever shrink."),
	Rule:   `v \leftarrow v + g^2,\quad w \leftarrow w - \frac{\eta\, g}{\sqrt{v} + \varepsilon}`,
	Search: adagrad,
	Params: []*param.Param{rateParam, epsilonParam(1e-10)},
}, 1)

func adagrad(s *engine.Search) {
	var v r2.Vec
	adapt(s, "g", "v", func(g r2.Vec) (_, _ r2.Vec) {
		old := v
		v = r2.Add(v, plane.Times(g, g))
		if s.Watched() {
			s.Explain(msg.Text{}, draw.Eq(`v \leftarrow v + g^2`, `\begin{aligned}&@ + @\\ &= @\end{aligned}`, old, plane.Times(g, g), v))
		}
		return g, v
	})
}
