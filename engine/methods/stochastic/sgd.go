package stochastic

import (
	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/engine/methods/firstorder"
	"zigzag/surfaces"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
	"zigzag/surfaces/base/plane"
)

var (
	batchNormReading = &engine.Reading{Key: "estimate", Symbol: "‖ĝ‖", Label: msg.T("size of the batch’s gradient")}
	trueNormReading  = &engine.Reading{Key: "exact", Symbol: "‖g‖", Label: msg.T("size of the true gradient")}
)

// SGD is stochastic gradient descent.
var SGD = &engine.Method{
	ID: "sgd", Name: msg.T("Stochastic gradient descent"),
	About: msg.T("Steps against the gradient of a few samples: a cheap, noisy estimate of the true gradient."),
	Rule:  `w \leftarrow w - \eta\,\hat g`, Kind: engine.Sampled,
	Search: func(s *engine.Search) { firstorder.Run(s, sgd{}, s.Int("batch")) },
	Params: []*param.Param{etaParam, {
		Key: "batch", Label: msg.T("batch size"), Help: msg.T("How many samples each step averages."),
		Default: 1, Allowed: param.Between(1, surfaces.MaxSamples), Slider: param.Span{Min: 1, Max: 200, Log: true}, Integer: true, Main: true,
	}, firstorder.Order},
	AutoDefaults: suggestEta, Needs: needsSamples, Steps: defaultSteps, Random: firstorder.OrderIsRandom, Gradient: true,
	Overhead: func(v param.Values) float64 { return 25 * v.Float("batch") },
	Readings: []*engine.Reading{rowReading, batchNormReading, trueNormReading},
	Charts: []engine.Chart{{
		ID: "estimate", Title: msg.T("The batch’s gradient beside the true one"), Log: true,
		Lines: []engine.Line{{Reading: batchNormReading}, {Reading: trueNormReading}},
	}},
	Layers: []*draw.Layer{draw.Moves},
	Hints:  func(p *engine.Problem, v param.Values) []engine.Hint { return etaHints(p, v.Int("batch") == 1) },
	Advice: smallerEta,
}

type sgd struct{ firstorder.PlainStep }

func (sgd) Report(s *engine.Search, m *firstorder.Move) {
	s.Record(rowReading, float64(m.Rows[0]))
	s.Record(batchNormReading, r2.Norm(m.Grad))
	s.Record(trueNormReading, r2.Norm(m.From.Grad))
	if s.Watched() {
		showBatchStep(s, m.Rows, m.From.Point, m.Grad, m.To.W)
	}
}

func showBatchStep(s *engine.Search, batch []int, from engine.Point, estimate, to r2.Vec) {
	eta := s.Float("eta")
	s.Use(batch...)
	s.Draw(draw.Moves,
		draw.New(draw.Arrows, draw.Theory, from.W, r2.Sub(from.W, r2.Scale(eta, from.Grad))).
			Labelled(msg.Raw("−ηg")).Named(msg.T("the true gradient’s step")).For("true"),
		stepArrow(from.W, to).Labelled(msg.Raw("−ηĝ")))
	s.Panel(gradientsPanel(s.Now.Samples, from, estimate))

	what := msg.T("The step follows the gradient of training row {row} alone.", "row", batch[0])
	rule := `\hat g = \nabla \term{sample}{C_i}(w)`
	if len(batch) > 1 {
		what = msg.T("The step follows the mean gradient of {n} training rows, the first of which is row {row}.", "n", len(batch), "row", batch[0])
		rule = `\hat g = \operatorname{mean}_{i \in B} \nabla \term{sample}{C_i}(w)`
	}
	if r2.Dot(estimate, from.Grad) < 0 {
		what = msg.Sentences(what, msg.T("This time that points uphill on the whole cost."))
	}
	s.Explain(what,
		draw.Eq(rule, `\hat g = @,\quad \term{true}{g} = @`, estimate, from.Grad),
		draw.Eq(`w \leftarrow w \term{step}{{}- \eta\,\hat g}`, `@ - @ @`, from.W, eta, estimate),
		draw.Eq("", `w = @`, to))
}

// gradientsPanel shows the true gradient as the mean of the rows' gradients, at a scale that the plot cannot give them.
func gradientsPanel(data *surfaces.Samples, p engine.Point, estimate r2.Vec) draw.Panel {
	tips := draw.New(draw.Points, draw.Train).Named(msg.T("each sample’s gradient"))
	for row := range draw.Shown(data.Train) {
		_, grad := data.One(row, p.W)
		tips.At = append(tips.At, grad)
	}
	return draw.Panel{
		ID: "gradients", Title: msg.T("The batch’s gradient beside the true one"), X: msg.Raw("∂C/∂w₁"), Y: msg.Raw("∂C/∂w₂"),
		Box: squareAround(append([]r2.Vec{estimate}, tips.At...)), Square: true,
		Marks: []draw.Mark{
			tips,
			draw.New(draw.Arrows, draw.Theory, r2.Vec{}, p.Grad).Labelled(msg.Raw("g")).For("true"),
			draw.New(draw.Arrows, draw.Step, r2.Vec{}, estimate).Labelled(msg.Raw("ĝ")).For("step"),
		},
		Note: msg.T("The true gradient g is the mean of the samples’ gradients. At the minimum it vanishes, but they need not."),
	}
}

// squareAround is a box centred on the origin that holds the points.
func squareAround(points []r2.Vec) r2.Box {
	half := 1e-300
	for _, point := range points {
		if size := 1.1 * r2.Norm(point); size > half && size < 1e300 {
			half = size
		}
	}
	return plane.Square(r2.Vec{}, half)
}
