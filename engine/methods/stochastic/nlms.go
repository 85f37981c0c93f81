package stochastic

import (
	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/engine/methods/firstorder"
	"zigzag/engine/methods/symbol"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
	"zigzag/surfaces/base/plane"
)

var etaReading = &engine.Reading{Key: "eta", Symbol: "η", Label: msg.T("step size")}

// NLMS is LMS with its step divided by the power of each input.
var NLMS = &engine.Method{
	ID: "nlms", Name: msg.T("Normalised LMS"),
	About:   msg.T("Moves straight towards the weights that fit each sample exactly, so it is stable however large the inputs are."),
	Rule:    `w \leftarrow w + \dfrac{\mu}{\varepsilon + \lVert x\rVert^2}\,(d - w^{\mathsf T}x)\,x`,
	Symbols: []engine.Symbol{symbol.W, symbol.Input, symbol.Target},
	Origin:  "J. Nagumo and A. Noda (1967), A learning method for system identification",
	Kind:    engine.Sampled, IgnoresLasso: true, Search: normalisedLMS,
	Params: []*param.Param{
		{
			Key: "mu", Symbol: "μ", Label: msg.T("normalised step"), Help: msg.T("The share of the way to the sample’s line that a step covers."),
			Default: 1, Allowed: param.NonNegative, Slider: param.Span{Min: 0.01, Max: 2.5, Log: true}, Main: true,
		},
		{
			Key: "eps", Symbol: "ε", Label: msg.T("guard"), Help: msg.T("Keeps a very small input from causing a very large step."),
			Default: 0.01, Auto: true, Allowed: param.NonNegative, Slider: param.Span{Min: 1e-6, Max: 10, Log: true},
		},
		firstorder.Order,
		{
			Key: "leak", Label: msg.T("leak under a ridge"),
			Help:    msg.T("The matched leak aims at the minimum that is drawn. The plain factor 1 − ηρ of leaky LMS pulls too hard here, since η is large for a small input."),
			Choices: []param.Choice{{ID: "matched", Label: msg.T("matched to the ridge")}, {ID: "plain", Label: msg.Raw("1 − ηρ")}},
		},
	},
	AutoDefaults: func(p *engine.Problem, v param.Values) {
		v.Suggest("eps", 0.01*p.Surface.Samples.Autocorrelation.Eigen().Max)
	},
	Needs: needsLinear, Steps: defaultSteps, Random: firstorder.OrderIsRandom, Gradient: true,
	Trail:    engine.Walk,
	Readings: []*engine.Reading{rowReading, errorReading, etaReading, targetReading, distanceReading},
	Charts:   []engine.Chart{distanceChart},
	Layers:   []*draw.Layer{draw.Moves, recentLayer, minimumLayer},
	Hints: func(*engine.Problem, param.Values) []engine.Hint {
		return []engine.Hint{{Key: "mu", Ticks: []engine.Tick{
			{Value: 1, Label: "1", Help: msg.T("Each step lands on the sample’s line, but for ε.")},
			{Value: 2, Label: "2", Help: msg.T("Above this, a step ends further from the sample’s line than it began.")},
		}}}
	},
	Advice: func(_ *engine.Problem, v param.Values, o *engine.Outcome) msg.Text {
		switch {
		case o.Status != engine.Diverged:
		case v.Float("mu") >= 2:
			return msg.T("NLMS is stable for μ between 0 and 2.")
		case v.Choice("leak") == "plain":
			return msg.T("The plain leak overshoots whenever ηρ is above 2: try a larger ε, or the matched leak.")
		}
		return msg.Text{}
	},
}

func normalisedLMS(s *engine.Search) {
	mu, eps, nextRow := s.Float("mu"), s.Float("eps"), firstorder.RowOrder(s, s.Rand())
	stepSize := func(x r2.Vec) float64 { return mu / (eps + r2.Norm2(x)) }
	leak := leakOf(s, stepSize)
	var recent recentSteps
	p := stepTo(s, s.Start)
	for s.Yield(&p) {
		s.Spend(1)
		u := sampleAt(s, nextRow(), p.W)
		eta := stepSize(u.x)
		corrected := plane.Along(u.w, eta*u.e, u.x)
		p = stepTo(s, leak.apply(u.w, corrected, eta))

		s.Record(etaReading, eta)
		recent.add(s, u.w)
		if s.Watched() {
			showProjection(s, u, eta, corrected)
			leak.show(s, u.w, corrected, eta, p.W)
			s.Explain(msg.Text{}, draw.Eq("", `w = @`, p.W))
		}
	}
}

func showProjection(s *engine.Search, u sample, eta float64, corrected r2.Vec) {
	line := u.line()
	s.Draw(draw.Moves, line, draw.New(draw.Segments, draw.Guide, corrected, u.projection()), stepArrow(u.w, corrected))
	if u.projection() != u.w {
		s.Draw(draw.Moves, draw.New(draw.Corners, draw.Guide, u.w, u.projection(), line.At[1]))
	}
	u.explain(s,
		msg.T("The weights head straight for the line on which training row {row} fits exactly, and cover {share}% of the way.",
			"row", u.row, "share", param.Round(100*eta*r2.Norm2(u.x), 3)),
		draw.Eq(`\eta = \dfrac{\mu}{\varepsilon + \lVert x\rVert^2}`, `\eta = \dfrac{@}{@ + @} = @`, s.Float("mu"), s.Float("eps"), r2.Norm2(u.x), eta),
		draw.Eq(`w \leftarrow w + \term{step}{\eta\,e\,x}`, `@ + @ @`, u.w, eta*u.e, u.x))
}
