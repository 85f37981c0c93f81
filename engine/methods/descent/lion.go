package descent

import (
	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/engine/methods/firstorder"
	"zigzag/engine/methods/symbol"
	"zigzag/engine/verdict"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
)

// Lion steps by the sign of a momentum.
var Lion = fullBatchMethod(engine.Method{
	ID: "lion", Name: msg.T("Lion"),
	About: msg.T("Moves each coordinate by exactly η, by the sign of a blend of the gradient and its moving average. Every step is diagonal, so it needs a schedule to settle."),
	Rule:  `\begin{aligned}w &\leftarrow w - \eta\left(\operatorname{sign}(\beta_1 m + (1 - \beta_1) g) + \delta w\right)\\ m &\leftarrow \beta_2 m + (1 - \beta_2) g\end{aligned}`,
	Symbols: []engine.Symbol{
		symbol.W, symbol.G,
		symbol.Of(`m`, msg.T("the moving average of g")),
	},
	Origin: "X. Chen and others (2023), Symbolic discovery of optimization algorithms",
	Params: []*param.Param{
		rateParam,
		{
			Key: "beta1", Symbol: "β₁", Label: msg.T("momentum"), Help: msg.T("The weight of the mean gradient in the blend whose sign is taken."),
			Default: 0.9, Allowed: belowOne, Slider: param.Span{Max: 0.99}, Main: true,
		}, {
			Key: "beta2", Symbol: "β₂", Label: msg.T("memory of gradients"), Help: msg.T("How much of the mean gradient each step keeps."),
			Default: 0.99, Allowed: belowOne, Slider: param.Span{Max: 0.999},
		},
		decoupledDecayParam(0),
	},
	AutoDefaults: func(p *engine.Problem, v param.Values) { suggestPositive(v, "eta", 0.05*diagonalStep(p)) },
	Hints:        rateHints,
	Layers:       []*draw.Layer{draw.Moves},
	Advice: func(_ *engine.Problem, _ param.Values, o *engine.Outcome) msg.Text {
		if o.Symptom != verdict.Overshoots && o.Symptom != verdict.Cycles {
			return msg.Text{}
		}
		return msg.T("Its steps never get shorter than η: try a schedule, such as cosine.")
	},
}, firstorder.Spec{
	NewRule: func(s *engine.Search) firstorder.Rule {
		return &lion{beta1: s.Float("beta1"), beta2: s.Float("beta2"), decay: s.Float("decay")}
	},
	DecoupledDecay: true,
}, everywhere)

type lion struct{ beta1, beta2, decay float64 }

func (r *lion) Step(eta float64, states []firstorder.State) {
	for i := range states {
		p := &states[i]
		p.W = r2.Sub(r2.Scale(1-eta*r.decay, p.W), r2.Scale(eta, signs(movingAverage(p.M, p.Grad, r.beta1))))
		p.M = movingAverage(p.M, p.Grad, r.beta2)
	}
}

func signs(v r2.Vec) r2.Vec { return r2.Vec{X: sign(v.X), Y: sign(v.Y)} }

// sign leaves 0 and NaN as they are.
func sign(x float64) float64 {
	switch {
	case x > 0:
		return 1
	case x < 0:
		return -1
	}
	return x
}

func (r *lion) Report(s *engine.Search, m *firstorder.Move) {
	if !s.Watched() {
		return
	}
	from, blend := showDecay(s, m, r.decay), movingAverage(m.From.M, m.Grad, r.beta1)
	showDirections(s, m, from)
	s.Explain(msg.Sentences(msg.T("Only the signs of the blend c count, so each coordinate with a slope moves by η."), costChange(m.From.Cost, m.To.Cost)),
		m.Eq(`c = \beta_1 m + (1 - \beta_1) #`, workedAverage, r.beta1, m.From.M, 1-r.beta1, m.Grad, blend),
		draw.Eq(`w \leftarrow w \term{step}{{}- \eta \operatorname{sign}(c)}`,
			`\begin{aligned}&@ \term{step}{{}- @ @}\\ &= @\end{aligned}`, from, m.Eta, signs(blend), m.To.W),
		m.Eq(`m \leftarrow \beta_2 m + (1 - \beta_2) #`, workedAverage, r.beta2, m.From.M, 1-r.beta2, m.Grad, m.To.M))
}
