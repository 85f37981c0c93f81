// Package descent holds the methods that step along the gradient with no search for a minimum.
package descent

import (
	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/engine/methods/firstorder"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
)

// GD is gradient descent with a fixed step size.
var GD = &engine.Method{
	ID: "gd", Name: msg.T("Gradient descent"),
	About: msg.T("Steps downhill by a fixed multiple of the gradient. The steepest direction limits the step size, and the flattest sets the pace."),
	Rule:  `w \leftarrow w - \eta g`,
	Kind:  engine.Local, Gradient: true,
	Search: func(s *engine.Search) { firstorder.Run(s, &gd{modes: newModes(s, 0, 0)}, 0) },
	Params: []*param.Param{etaParam},
	AutoDefaults: func(p *engine.Problem, v param.Values) {
		if e, ok := spectrum(p); ok && p.Surface.Quadratic && isBowl(e) {
			v.Suggest("eta", 1.8/(e.Min+e.Max)) // just short of the best, and safely stable
		} else {
			suggestEta(p, v)
		}
	},
	Readings: modeReadings, Charts: modeCharts,
	Layers: []*draw.Layer{draw.Moves},
	Hints:  gdHints,
	Advice: stability(plainLimit).advice("2/λmax"),
	Border: stability(plainLimit).border,
}

type gd struct {
	firstorder.PlainStep
	modes *modes
}

func (r *gd) Report(s *engine.Search, m *firstorder.Move) {
	r.modes.record(s, m.To.W)
	if s.Watched() {
		s.Draw(draw.Moves, gradientArrow(m.From.W, m.To.W))
		s.Explain(costChange(m.From.Cost, m.To.Cost),
			draw.Eq(`w \leftarrow w \term{gradient}{{}- \eta g}`, workedStep, m.From.W, m.Eta, m.Grad, m.To.W))
		explainModes(s, r.modes)
	}
}

func explainModes(s *engine.Search, m *modes) {
	if m == nil {
		return
	}
	s.Explain(msg.Sentences(msg.T("Along each eigen-axis, theory multiplies the distance by 1 − ηλ."), s.TheoryNote()),
		draw.Eq(`1 - \eta\lambda_{\min}`, `1 - @ \cdot @ = @`, m.eta, m.Min, 1-m.eta*m.Min),
		draw.Eq(`1 - \eta\lambda_{\max}`, `1 - @ \cdot @ = @`, m.eta, m.Max, 1-m.eta*m.Max))
}

func gdHints(p *engine.Problem, _ param.Values) []engine.Hint {
	e, ok := spectrum(p)
	if !ok {
		return []engine.Hint{etaHint(p, 0)}
	}
	ticks := []engine.Tick{
		{Value: 1 / e.Max, Label: "1/λmax", Help: msg.T("The steepest mode vanishes in one step. Any larger η zig-zags.")},
		{Value: 2 / e.Max, Label: "2/λmax", Help: msg.T("The limit of stability: any larger η diverges.")},
	}
	if isBowl(e) && e.Min < e.Max*(1-1e-9) {
		ticks = append(ticks,
			engine.Tick{Value: 2 / (e.Min + e.Max), Label: "2/(λmin+λmax)", Help: msg.T("The best fixed step size: both modes shrink equally fast.")},
			engine.Tick{Value: 1 / e.Min, Label: "1/λmin", Help: msg.T("The flattest mode vanishes in one step, whatever becomes of the steepest.")})
	}
	return []engine.Hint{etaHint(p, 2/e.Max, ticks...)}
}

func plainLimit(float64) float64 { return 2 }
