package descent

import (
	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/engine/methods/firstorder"
	"zigzag/engine/methods/symbol"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
)

// AdamW is Adam with decoupled weight decay, as PyTorch defines it.
var AdamW = adaptiveMethod(engine.Method{
	ID: "adamw", Name: msg.T("AdamW"),
	About: msg.T("Adam with decoupled weight decay: it shrinks both weights by the same share. Adam’s own decay goes through the gradient, so a steep coordinate hardly feels it."),
	Rule:  `w \leftarrow (1 - \eta\delta)\,w - \frac{\eta\, \hat m}{\sqrt{\hat v} + \varepsilon}`,
	Symbols: []engine.Symbol{
		symbol.W, symbol.G,
		symbol.Of(`\hat m`, msg.T("the moving average of g, corrected for starting at zero")),
		symbol.Of(`\hat v`, msg.T("the moving average of g², corrected for starting at zero")),
	},
	Origin: "I. Loshchilov and F. Hutter (2019), Decoupled weight decay regularization",
	Params: append(adamParams(), decoupledDecayParam(0.01)),
	AutoDefaults: func(p *engine.Problem, v param.Values) {
		// The decay keeps the weights within ±1/δ, which must be far outside the domain.
		box := p.Surface.Domain
		v.Suggest("decay", min(0.01, 0.1/max(box.Max.X, box.Max.Y, -box.Min.X, -box.Min.Y)))
	},
}, 0.2, firstorder.Spec{
	NewRule:        func(s *engine.Search) firstorder.Rule { return &adamW{*newAdam(s), s.Float("decay")} },
	DecoupledDecay: true,
})

// decoupledDecayParam declares the setting "decay". A default other than 0 depends on the domain.
func decoupledDecayParam(usual float64) *param.Param {
	return &param.Param{
		Key: "decay", Symbol: "δ", Label: msg.T("weight decay"), Help: msg.T("Each step shrinks the weights by the share ηδ, apart from the gradient."),
		Default: usual, Auto: usual != 0, Allowed: param.NonNegative, Slider: param.Span{Max: 1}, Main: usual != 0,
	}
}

type adamW struct {
	adam
	decay float64
}

func (r *adamW) Step(eta float64, states []firstorder.State) {
	for i := range states {
		states[i].W = r2.Scale(1-eta*r.decay, states[i].W)
	}
	r.adam.Step(eta, states)
}

func (r *adamW) Report(s *engine.Search, m *firstorder.Move) {
	r.report(s, m, showDecay(s, m, r.decay))
}

// showDecay returns the point that decoupled decay leads to, and shows that part of a watched step.
func showDecay(s *engine.Search, m *firstorder.Move, decay float64) r2.Vec {
	shrunk := r2.Scale(1-m.Eta*decay, m.From.W)
	if s.Watched() && decay > 0 {
		s.Draw(draw.Moves, draw.New(draw.Arrows, draw.Model, m.From.W, shrunk).Named(msg.T("weight decay")).For("decay"))
		s.Explain(msg.T("The decay first shrinks both weights by {percent}%, whatever the gradient.", "percent", param.Round(100*m.Eta*decay, 3)),
			draw.Eq(`w \leftarrow \term{decay}{(1 - \eta\delta)}\,w`, `\term{decay}{@} @ = @`, 1-m.Eta*decay, m.From.W, shrunk))
	}
	return shrunk
}
