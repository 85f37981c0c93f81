package stochastic

import (
	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/engine/methods/firstorder"
	"zigzag/engine/methods/symbol"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
	"zigzag/surfaces/samples"
)

// SGD is stochastic gradient descent.
var SGD = firstorder.New(engine.Method{
	ID: "sgd", Name: msg.T("Stochastic gradient descent"),
	About: msg.T("Steps against the gradient of a few samples: a cheap, noisy estimate of the true gradient."),
	Rule:  `w \leftarrow w - \eta\,\hat g`,
	Symbols: []engine.Symbol{
		symbol.W,
		symbol.Of(`\hat g`, msg.T("the mean gradient of a batch of samples")),
	},
	Origin: "H. Robbins and S. Monro (1951), A stochastic approximation method",
	Kind:   engine.Sampled,
	Params: []*param.Param{etaParam, {
		Key: "batch", Label: msg.T("batch size"), Help: msg.T("How many samples each step averages; 0 takes them all."),
		Default: 1, Allowed: param.Between(0, samples.MaxRows), Slider: param.Span{Min: 1, Max: 200, Log: true}, Integer: true, Main: true,
	}, firstorder.Order},
	AutoDefaults: suggestEta, Needs: needsSamples, Steps: defaultSteps,
	Readings: []*engine.Reading{rowReading},
	Layers:   []*draw.Layer{draw.Moves},
	Hints:    func(p *engine.Problem, v param.Values) []engine.Hint { return etaHints(p, v.Int("batch") == 1) },
	Advice:   smallerEta,
}, firstorder.Spec{NewRule: func(*engine.Search) firstorder.Rule { return sgd{} }})

type sgd struct{ firstorder.PlainStep }

func (sgd) Report(s *engine.Search, m *firstorder.Move) {
	if len(m.Rows) > 0 {
		s.Record(rowReading, float64(m.Rows[0]))
	}
	if !s.Watched() {
		return
	}
	m.DrawParts(s, m.From.W, m.Eta, "−η")
	s.Draw(draw.Moves, stepArrow(m.From.W, m.To.W).Labelled(m.Label("−η")))
	if len(m.Rows) == 0 {
		s.Explain(msg.T("The batch is all the rows, so this is plain gradient descent."))
	}
	s.Explain(msg.Text{}, m.Eq(`w \leftarrow w \term{step}{{}- \eta\,#}`, `@ - @ @`, m.From.W, m.Eta, m.Grad), draw.Eq("", `w = @`, m.To.W))
}
