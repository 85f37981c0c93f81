package descent

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/engine/methods/symbol"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
)

// Bold is gradient descent with step management, known as the bold driver.
var Bold = &engine.Method{
	ID: "bold", Name: msg.T("Step management"),
	About:   msg.T("The “bold driver” tunes its own step size. If the cost fell, it keeps the move and grows η gently; if not, it undoes the move and cuts η sharply."),
	Rule:    `w \leftarrow w - \eta g \iff C(w - \eta g) < C(w)`,
	Symbols: []engine.Symbol{symbol.W, symbol.G, symbol.C},
	Origin:  "R. Battiti (1989), Accelerated backpropagation learning: two optimization methods",
	Kind:    engine.Local, Gradient: true,
	Search: boldDriver,
	Params: []*param.Param{
		{
			Key: "eta", Symbol: "η", Label: msg.T("first step size"), Help: msg.T("The step size to begin with."),
			Default: 0.1, Auto: true, Allowed: param.NonNegative, Slider: etaParam.Slider, Main: true,
		},
		{
			Key: "up", Label: msg.T("growth"), Help: msg.T("What η is multiplied by after a move that lowered the cost."),
			Default: 1.1, Allowed: param.Range{Min: 1, Max: math.Inf(1)}, Slider: param.Span{Min: 1, Max: 2}, Main: true,
		},
		{
			Key: "down", Label: msg.T("cut"), Help: msg.T("What η is multiplied by after a move that is undone."),
			Default: 0.5, Allowed: fraction, Slider: param.Span{Min: 0.05, Max: 0.95}, Main: true,
		},
	},
	AutoDefaults: suggestEta,
	Hints:        func(p *engine.Problem, _ param.Values) []engine.Hint { return []engine.Hint{etaHint(p, 0)} },
	Readings:     []*engine.Reading{etaReading, keptReading},
	Charts:       []engine.Chart{{ID: "eta", Title: msg.T("Step size η"), Log: true, Lines: []engine.Line{{Reading: etaReading}}}},
	Layers:       []*draw.Layer{draw.Moves, draw.Probes},
}

var (
	fraction    = param.Range{Max: 1, OpenMin: true, OpenMax: true}
	etaReading  = &engine.Reading{Key: "eta", Symbol: "η", Label: msg.T("step size")}
	keptReading = &engine.Reading{Key: "accepted", Label: msg.T("move kept")}
)

const shownUndone = 30

func boldDriver(s *engine.Search) {
	eta, up, down := s.Float("eta"), s.Float("up"), s.Float("down")
	var undone []r2.Vec // pairs: from, to
	p := s.At(s.Start)
	for s.Yield(&p) {
		w := r2.Sub(p.W, r2.Scale(eta, p.Grad))
		if w == p.W {
			s.Stall(msg.T("With η = {eta}, the step is too small to move the point.", "eta", eta))
			return
		}
		trial := s.At(w)
		next, factor, kept := trial, up, 1.0
		if !(trial.Cost < p.Cost) {
			next, factor, kept = p, down, 0
			if s.Observed() && engine.Finite(w.X+w.Y) {
				undone = append(undone[max(0, len(undone)-2*shownUndone):], p.W, w)
			}
		}
		s.Record(etaReading, eta)
		s.Record(keptReading, kept)
		if s.Watched() {
			showUndone(s, undone)
			showBold(s, &p, &trial, eta, factor)
		}
		p, eta = next, min(eta*factor, math.MaxFloat64)
	}
}

// showUndone draws the undone moves so far, the older the fainter.
func showUndone(s *engine.Search, undone []r2.Vec) {
	if len(undone) == 0 {
		return
	}
	moves, ends := draw.New(draw.Segments, draw.Rejected, undone...), draw.New(draw.Points, draw.Rejected).Named(msg.T("undone move"))
	for i := 1; i < len(undone); i += 2 {
		ends.At = append(ends.At, undone[i])
		ends.Opacity = append(ends.Opacity, 0.3+0.7*float64(i+1)/float64(len(undone)))
	}
	moves.Opacity = ends.Opacity
	s.Draw(draw.Probes, moves, ends)
}

func showBold(s *engine.Search, p, trial *engine.Point, eta, factor float64) {
	arrow := gradientArrow(p.W, trial.W)
	proposal := draw.Eq(`w' = w \term{gradient}{{}- \eta g}`, workedStep, p.W, eta, p.Grad, trial.W)
	if trial.Cost < p.Cost {
		s.Explain(msg.T("The cost fell, so the move is kept and η grows to {eta}.", "eta", eta*factor), proposal,
			draw.Eq(`C(w') < C(w)`, `@ < @`, trial.Cost, p.Cost))
	} else {
		arrow.Role = draw.Rejected
		s.Explain(msg.T("The cost did not fall, so the move is undone and η is cut to {eta}.", "eta", eta*factor), proposal,
			draw.Eq(`C(w') \ge C(w)`, `@ \ge @`, trial.Cost, p.Cost))
	}
	s.Draw(draw.Moves, arrow)
	s.Explain(msg.Text{}, draw.Eq(`\eta \leftarrow `+param.Format(factor)+`\,\eta`, `@ \cdot @ = @`, factor, eta, eta*factor))
}
