package curvature

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/engine/methods/symbol"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
	"zigzag/surfaces/base/plane"
	"zigzag/surfaces/leastsquares"
)

// LevenbergMarquardt damps the Gauss–Newton step.
var LevenbergMarquardt = &engine.Method{
	ID: "lm", Name: msg.T("Levenberg–Marquardt"),
	About: msg.T("Gauss–Newton with a damping λ. A large λ gives a short step downhill, in each weight’s own units, and a small one the whole Gauss–Newton step. λ falls tenfold after a good step, and triples after a bad one."),
	Rule:  `(J^\top J + \lambda D)\, d = -J^\top r,\quad w \leftarrow w + d`,
	Symbols: []engine.Symbol{
		symbol.W, residualSymbol, jacobianSymbol, symbol.Direction,
		symbol.Of(`D`, msg.T("the diagonal of JᵀJ, but at least half of the last step’s D")),
	},
	Origin: "K. Levenberg (1944); D. W. Marquardt (1963), An algorithm for least-squares estimation of nonlinear parameters",
	Kind:   engine.Local, Gradient: true,
	Search: levenbergMarquardt,
	Params: []*param.Param{{
		Key: "lambda", Symbol: "λ", Label: msg.T("first damping"), Help: msg.T("The damping of the first trial: 0 is Gauss–Newton, and a large one is a short step downhill."),
		Default: leastsquares.FirstLambda, Allowed: param.Between(0, 1e12), Slider: param.Span{Min: 1e-4, Max: 1e4, Log: true}, Main: true,
	}},
	Needs:    needsSquares,
	Work:     func(param.Values) float64 { return 3 },
	Readings: []*engine.Reading{dampingReading, refusedReading},
	Charts:   []engine.Chart{{ID: "damping", Title: msg.T("Damping λ"), Log: true, Lines: []engine.Line{{Reading: dampingReading}}}},
	Layers:   []*draw.Layer{draw.Moves, draw.Models, draw.Probes},
}

var (
	dampingReading = &engine.Reading{Key: "lambda", Symbol: "λ", Label: msg.T("damping")}
	refusedReading = &engine.Reading{Key: "refused", Label: msg.T("trials refused")}
)

func levenbergMarquardt(s *engine.Search) {
	squares := leastsquares.Of(s.Now.Cost)
	at := func(w r2.Vec) leastsquares.Point {
		s.Spend(1)
		p := squares(w)
		s.See(w, p.Cost)
		return p
	}
	var refused []leastsquares.Trial
	refuse := func(t leastsquares.Trial) { refused = append(refused, t) }
	m, p := leastsquares.Marquardt{Cost: s.Now.Cost, Lambda: s.Float("lambda")}, at(s.Start)
	for s.Yield(&engine.Point{W: p.W, Cost: p.Cost, Grad: p.Grad}) {
		if s.Surface.Drift != nil { // a trial is compared with this point on the surface as it is now
			squares = leastsquares.Of(s.Now.Cost)
			p = at(p.W)
		}
		refused = refused[:0]
		kept, moved := m.Step(at, &p, refuse)
		if !moved {
			s.Stall(msg.T("No damping gives a step that lowers the cost."))
			return
		}
		s.Record(dampingReading, kept.Lambda)
		s.Record(refusedReading, float64(len(refused)))
		if s.Watched() {
			showDampedStep(s, &m, &p, &kept, refused)
		}
		p = kept.To
	}
}

func showDampedStep(s *engine.Search, m *leastsquares.Marquardt, from *leastsquares.Point, kept *leastsquares.Trial, refused []leastsquares.Trial) {
	showBothModels(s, from)
	if s.Shows(draw.Models) && !s.OnCurve() {
		s.Draw(draw.Models, dampingCurve(m, from).Named(msg.T("the step for every λ")).For("damping"))
	}
	if len(refused) > 0 {
		tried := draw.New(draw.Points, draw.Rejected).Named(msg.T("refused move"))
		for _, t := range refused {
			tried.At = append(tried.At, t.To.W)
		}
		s.Draw(draw.Probes, tried)
		s.Explain(whyRefused(refused[len(refused)-1].Result, kept.Lambda))
	}
	explainNormal(s, from, dampingSentence(m, from, kept))
	s.Explain(msg.T("The cost fell, so the next trial has λ = {lambda}.", "lambda", m.Lambda),
		draw.Eq(`\term{damping}{\lambda} D`, `\term{damping}{@} @`, kept.Lambda, plane.Sym{XX: m.Scale.X, YY: m.Scale.Y}),
		draw.Eq(`\term{step}{d} = -(\term{model}{J^\top J} + \term{damping}{\lambda} D)^{-1} g,\quad g = J^\top r`, `g = @,\quad \term{step}{d} = @`, from.Grad, kept.D))
	showWholeStep(s, from.W, kept.D, kept.To.W)
}

func whyRefused(result leastsquares.Result, lambda float64) msg.Text {
	switch result {
	case leastsquares.Saturated:
		return msg.T("A longer step went where one weight hardly matters any more, and could not come back, so λ rose to {lambda}.", "lambda", lambda)
	case leastsquares.OverPole:
		return msg.T("A longer step might have leapt over a pole, so λ rose to {lambda}.", "lambda", lambda)
	default:
		return msg.T("A longer step did not lower the cost, so λ rose to {lambda}.", "lambda", lambda)
	}
}

// dampingSentence says which of its two limits the step is near.
func dampingSentence(m *leastsquares.Marquardt, from *leastsquares.Point, kept *leastsquares.Trial) msg.Text {
	length := func(d r2.Vec) float64 { return math.Sqrt(plane.Sym{XX: m.Scale.X, YY: m.Scale.Y}.Form(d, d)) }
	switch {
	case length(kept.D) > 0.9*length(from.GaussNewton()):
		return msg.T("The damping is slight, so the step is nearly Gauss–Newton’s.")
	case kept.Lambda >= 3:
		return msg.T("The damping is strong, so the step is a short one downhill, in each weight’s own units.")
	}
	return msg.T("The damping turns the step from Gauss–Newton’s towards the way downhill, and shortens it.")
}

// dampingCurve joins the steps for every λ. It leaves w downhill, and ends at the Gauss–Newton point.
func dampingCurve(m *leastsquares.Marquardt, from *leastsquares.Point) draw.Mark {
	curve := draw.New(draw.Path, draw.Guide, from.W)
	for power := 3.0; power >= -12; power -= 0.25 {
		if w := r2.Add(from.W, m.Direction(from, math.Pow(10, power))); plane.Finite(w) {
			curve.At = append(curve.At, w)
		}
	}
	return curve
}
