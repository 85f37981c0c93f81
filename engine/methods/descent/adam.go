package descent

import (
	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
	"zigzag/surfaces/base/plane"
)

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

func adam(s *engine.Search) {
	beta1, beta2 := s.Float("beta1"), s.Float("beta2")
	var m, v r2.Vec
	power1, power2 := 1.0, 1.0
	adapt(s, `\hat m`, `\hat v`, func(g r2.Vec) (mHat, vHat r2.Vec) {
		oldM, oldV := m, v
		m, v = blend(m, g, beta1), blend(v, plane.Times(g, g), beta2)
		power1, power2 = fade(power1, beta1), fade(power2, beta2)
		mHat, vHat = r2.Scale(1/(1-power1), m), r2.Scale(1/(1-power2), v)
		if s.Watched() {
			s.Explain(msg.Text{},
				draw.Eq(`m \leftarrow \beta_1 m + (1 - \beta_1) g`, workedBlend, beta1, oldM, 1-beta1, g, m),
				draw.Eq(`v \leftarrow \beta_2 v + (1 - \beta_2) g^2`, workedBlend, beta2, oldV, 1-beta2, plane.Times(g, g), v),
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
