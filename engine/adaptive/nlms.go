package adaptive

import (
	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/surfaces"
	"zigzag/surfaces/msg"
	"zigzag/surfaces/param"
)

var etaReading = &engine.Reading{Key: "eta", Symbol: "η", Label: msg.T("step size")}

// NLMS is LMS with its step divided by the power of each input.
var NLMS = &engine.Method{
	ID: "nlms", Name: msg.T("Normalised LMS"),
	About: msg.T("Moves straight towards the weights that fit each sample exactly, so it is stable however large the inputs are."),
	Rule:  `w \leftarrow w + \dfrac{\mu}{\varepsilon + \lVert x\rVert^2}\,(d - w^{\mathsf T}x)\,x`, Kind: engine.Sampled, Search: normalisedLMS,
	Params: []*param.Param{
		{
			Key: "mu", Symbol: "μ", Label: msg.T("normalised step"), Help: msg.T("The share of the way to the sample’s line that a step covers."),
			Default: 1, Allowed: param.Positive, Slider: param.Span{Min: 0.01, Max: 2.5, Log: true}, Main: true,
		},
		{
			Key: "eps", Symbol: "ε", Label: msg.T("guard"), Help: msg.T("Keeps a very small input from causing a very large step."),
			Default: 0.01, Suited: true, Allowed: param.NonNegative, Slider: param.Span{Min: 1e-6, Max: 10, Log: true},
		},
		orderParam,
	},
	Suit: func(p *engine.Problem, v param.Values) {
		v.Suggest("eps", 0.01*p.Surface.Samples.Autocorrelation.Eigen().Max)
	},
	Needs: needsLinear, Steps: usualSteps, Random: orderIsRandom, Gradient: true,
	Trail:    engine.Walk,
	Readings: []*engine.Reading{rowReading, errorReading, etaReading, targetReading, distanceReading},
	Charts:   []engine.Chart{distanceChart},
	Layers:   []*draw.Layer{draw.Moves, cloudLayer, minimumLayer},
	Hints: func(*engine.Problem, param.Values) []engine.Hint {
		return []engine.Hint{{Key: "mu", Ticks: []engine.Tick{
			{Value: 1, Label: "1", Help: msg.T("Each step lands on the sample’s line, but for ε.")},
			{Value: 2, Label: "2", Help: msg.T("Above this, a step ends further from the sample’s line than it began.")},
		}}}
	},
	Advice: func(_ *engine.Problem, v param.Values, o *engine.Outcome) msg.Text {
		if o.Status == engine.Diverged && v.Float("mu") >= 2 {
			return msg.T("NLMS is stable for μ between 0 and 2.")
		}
		return msg.Text{}
	},
}

func normalisedLMS(s *engine.Search) {
	mu, eps, deal := s.Float("mu"), s.Float("eps"), dealer(s)
	stepSize := func(x r2.Vec) float64 { return mu / (eps + r2.Norm2(x)) }
	leak := leakFor(s.Now.Samples, stepSize)
	var recent cloud
	p := arrive(s, s.Start)
	for s.Yield(&p) {
		u := take(s, deal(), p.W)
		eta := stepSize(u.x)
		corrected := r2.Add(u.w, r2.Scale(eta*u.e, u.x))
		p = arrive(s, leak.Apply(corrected))

		s.Record(etaReading, eta)
		recent.add(s, u.w)
		if s.Watched() {
			showProjection(s, u, eta, corrected, leak, p.W)
		}
	}
}

// leakFor returns the matrix that shrinks the weights after each correction, so that they settle
// about the minimum with the ridge. LMS's factor 1 − ηρ will not do: η is huge for a small input,
// which would pull far too hard, or diverge. Along an axis of R with eigenvalue λ the corrections
// pull with the mean strength a of η·(axisᵀx)², so the leak that matches ρ is ρa/λ.
func leakFor(data *surfaces.Samples, stepSize func(x r2.Vec) float64) surfaces.Sym {
	if data.Ridge == 0 {
		return surfaces.Identity
	}
	var pull surfaces.Sym
	for _, row := range data.Train {
		x := surfaces.Input(row)
		pull = pull.Add(surfaces.Outer(x).Scale(stepSize(x) / float64(len(data.Train))))
	}
	shrink := func(axis r2.Vec, eigenvalue float64) surfaces.Sym {
		return surfaces.Outer(axis).Scale(1 / (1 + data.Ridge*pull.Form(axis, axis)/eigenvalue))
	}
	modes := data.Autocorrelation.Eigen()
	return shrink(modes.MinAxis, modes.Min).Add(shrink(modes.MaxAxis, modes.Max))
}

func showProjection(s *engine.Search, u sample, eta float64, corrected r2.Vec, leak surfaces.Sym, to r2.Vec) {
	line := u.line()
	s.Draw(draw.Moves, line, draw.New(draw.Segments, draw.Guide, corrected, u.foot()), stepArrow(u.w, corrected))
	if u.foot() != u.w {
		s.Draw(draw.Moves, draw.New(draw.Corners, draw.Guide, u.w, u.foot(), line.At[1]))
	}
	u.explain(s,
		msg.T("The weights head straight for the line on which training row {row} fits exactly, and cover {share}% of the way.",
			"row", u.row, "share", param.Round(100*eta*r2.Norm2(u.x), 3)),
		draw.Eq(`\eta = \dfrac{\mu}{\varepsilon + \lVert x\rVert^2}`, `\eta = \dfrac{@}{@ + @} = @`, s.Float("mu"), s.Float("eps"), r2.Norm2(u.x), eta),
		draw.Eq(`w \leftarrow w + \term{step}{\eta\,e\,x}`, `@ + @ @`, u.w, eta*u.e, u.x))
	if s.Now.Samples.Ridge > 0 {
		s.Draw(draw.Moves, draw.New(draw.Arrows, draw.Memory, corrected, to).Named(msg.T("the leak")).For("leak"))
		s.Explain(msg.T("Then they leak towards the origin, by a fixed matrix L that matches the ridge."),
			draw.Eq(`w \leftarrow \term{leak}{L}\,w`, `@ @`, leak, corrected))
	}
	s.Explain(msg.Text{}, draw.Eq("", `w = @`, to))
}
