package descent

import (
	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
	"zigzag/surfaces/base/plane"
)

// RMSProp keeps a fading mean of them (Tieleman and Hinton, 2012).
var RMSProp = adaptive(engine.Method{
	ID: "rmsprop", Name: msg.T("RMSProp"),
	About:  msg.T("Divides each coordinate’s step by the root of a fading mean of its squared gradients. The steps stay about η long, so it ends in a jitter."),
	Rule:   `v \leftarrow \beta v + (1 - \beta) g^2,\quad w \leftarrow w - \frac{\eta\, g}{\sqrt{v} + \varepsilon}`,
	Search: rmsprop,
	Params: []*param.Param{rateParam, squaresParam("beta", "β", 0.99), epsilonParam(1e-8)},
}, 0.1)

func rmsprop(s *engine.Search) {
	beta := s.Float("beta")
	var v r2.Vec
	adapt(s, "g", "v", func(g r2.Vec) (_, _ r2.Vec) {
		old := v
		v = blend(v, plane.Times(g, g), beta)
		if s.Watched() {
			s.Explain(msg.Text{}, draw.Eq(`v \leftarrow \beta v + (1 - \beta) g^2`, workedBlend, beta, old, 1-beta, plane.Times(g, g), v))
		}
		return g, v
	})
}
