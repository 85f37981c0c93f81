package stochastic

import (
	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/engine/methods/firstorder"
	"zigzag/engine/methods/symbol"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
)

// LMS is Widrow and Hoff's least-mean-squares filter. With a ridge it is leaky LMS.
var LMS = firstorder.New(engine.Method{
	ID: "lms", Name: msg.T("LMS filter"),
	About:   msg.T("Least mean squares corrects the weights along each input, in proportion to its error. It never settles, so it can follow a moving minimum."),
	Rule:    `w \leftarrow w + \eta\,(d - w^{\mathsf T}x)\,x`,
	Symbols: []engine.Symbol{symbol.W, symbol.Input, symbol.Target},
	Origin:  "B. Widrow and M. E. Hoff (1960), Adaptive switching circuits",
	Kind:    engine.Sampled, IgnoresLasso: true,
	Params:       []*param.Param{etaParam, firstorder.Order},
	AutoDefaults: suggestEta, Needs: needsLinear, Steps: defaultSteps,
	Readings: []*engine.Reading{rowReading, measuredReading, predictedReading, targetReading, errorReading, distanceReading},
	Charts:   []engine.Chart{misadjustmentChart, distanceChart},
	Layers:   []*draw.Layer{draw.Moves, minimumLayer},
	Hints:    func(p *engine.Problem, _ param.Values) []engine.Hint { return etaHints(p, true) },
	Advice:   smallerEta, Steady: steadyLMS,
}, firstorder.Spec{NewRule: func(s *engine.Search) firstorder.Rule {
	reportDistance(s, s.Start)
	return &lms{}
}})

// lms is gradient descent on the squared error of one sample, whose gradient is −e·x.
type lms struct {
	firstorder.PlainStep
	excess misadjustment
}

func (r *lms) Report(s *engine.Search, m *firstorder.Move) {
	u := sampleAt(s, m.Rows[0], m.From.W)
	reportDistance(s, m.To.W)
	r.excess.measure(s, m.To.W, m.Eta)
	if s.Watched() {
		showCorrection(s, u, m)
	}
}

func showCorrection(s *engine.Search, u sample, m *firstorder.Move) {
	to, eta, ridge := m.To.W, m.Eta, s.Now.Samples.Ridge
	s.Draw(draw.Moves, u.line(), stepArrow(u.w, to))
	what := msg.T("Training row {row} has the error {e}, so the weights move along its input by η times that.", "row", u.row, "e", u.e)
	update := draw.Eq(`w \leftarrow w + \term{step}{\eta\,e\,x}`, `@ + @ \cdot @ @`, u.w, eta, u.e, u.x)
	if ridge > 0 {
		what = msg.Sentences(what, msg.T("The ridge also makes them leak towards the origin."))
		update = draw.Eq(`w \leftarrow (1 - \eta\rho)\,w + \term{step}{\eta\,e\,x}`, `@ @ + @ @`, 1-eta*ridge, u.w, eta*u.e, u.x)
	}
	if s.Float("noise") > 0 || s.Float("decay") > 0 {
		m.DrawParts(s, u.w, eta, "−η")
		update = m.Eq(`w \leftarrow w \term{step}{{}- \eta\,#}`, `@ - @ @`, u.w, eta, m.Grad)
	}
	u.explain(s, what, update, draw.Eq("", `w = @`, to))
}
