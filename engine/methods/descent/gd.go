// Package descent holds the methods that step along the gradient with no search for a minimum.
package descent

import (
	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/engine/methods/firstorder"
	"zigzag/engine/methods/symbol"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
)

// GD is gradient descent with a fixed step size.
var GD = fullBatchMethod(engine.Method{
	ID: "gd", Name: msg.T("Gradient descent"),
	About:   msg.T("Steps downhill by a fixed multiple of the gradient. The steepest direction limits the step size, and the flattest sets the pace."),
	Rule:    `w \leftarrow w - \eta g`,
	Symbols: []engine.Symbol{symbol.W, symbol.G},
	Origin:  "A. Cauchy (1847), Méthode générale pour la résolution des systèmes d’équations simultanées",
	Params:  []*param.Param{etaParam},
	AutoDefaults: func(p *engine.Problem, v param.Values) {
		if e, ok := spectrum(p); ok && p.Surface.Quadratic && isBowl(e) {
			suggestStepSize(p, v, 1.8/(e.Min+e.Max)) // just short of the best, and safely stable
		} else {
			suggestEta(p, v)
		}
	},
	Readings: modeReadings, Charts: modeCharts,
	Layers: []*draw.Layer{draw.Moves, factorsLayer},
	Hints:  gdHints,
	Advice: stability(plainLimit).advice("2/λmax"),
	Border: stability(plainLimit).border,
}, firstorder.Spec{NewRule: newGD}, inLongValleys)

type gd struct {
	firstorder.PlainStep
	modes *modes
}

func newGD(s *engine.Search) firstorder.Rule {
	if s.Watched() {
		showFactors(s, s.Float("eta"))
	}
	return gd{modes: newModes(s, 0, 0)}
}

func (r gd) Report(s *engine.Search, m *firstorder.Move) {
	r.modes.record(s, m.To.W, m.Eta)
	if s.Watched() {
		m.DrawParts(s, m.From.W, m.Eta, "−η")
		s.Draw(draw.Moves, gradientArrow(m.From.W, m.To.W).Labelled(m.Label("−η")))
		s.Explain(costChange(m.From.Cost, m.To.Cost),
			m.Eq(`w \leftarrow w \term{gradient}{{}- \eta #}`, workedStep, m.From.W, m.Eta, m.Grad, m.To.W))
		showFactors(s, m.Eta)
		if !m.Estimated() {
			explainModes(s, r.modes, m.Eta)
		}
	}
}

func explainModes(s *engine.Search, m *modes, eta float64) {
	if m == nil {
		return
	}
	s.Explain(msg.Sentences(msg.T("Along each eigen-axis, theory multiplies the distance by 1 − ηλ."), s.TheoryNote()),
		draw.Eq(`1 - \eta\lambda_{\min}`, `1 - @ \cdot @ = @`, eta, m.Min, 1-eta*m.Min),
		draw.Eq(`1 - \eta\lambda_{\max}`, `1 - @ \cdot @ = @`, eta, m.Max, 1-eta*m.Max))
}

func gdHints(p *engine.Problem, v param.Values) []engine.Hint {
	e, ok := decayedSpectrum(p, v)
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
	return []engine.Hint{noteDecay(etaHint(p, 2/e.Max, ticks...), v)}
}

func plainLimit(float64) float64 { return 2 }
