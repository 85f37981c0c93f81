package constrained

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/engine/methods/symbol"
	"zigzag/engine/verdict"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
	"zigzag/surfaces/base/plane"
)

var proximalSymbols = []engine.Symbol{
	symbol.W,
	symbol.Of(`g`, msg.T("the gradient of the cost without the lasso term")),
	symbol.Of(`\lambda`, msg.T("the weight of the lasso term")),
	symbol.Of(`\operatorname{soft}(z, \tau)`, msg.T("moves each coordinate of z towards 0 by τ, and stops at 0")),
}

// ISTA is the proximal gradient method for the lasso.
var ISTA = proximal(engine.Method{
	ID: "ista", Name: msg.T("ISTA"),
	About:   msg.T("Iterative soft thresholding takes a gradient step on the smooth part, and then shrinks each weight towards 0. A small weight becomes exactly 0."),
	Rule:    `w \leftarrow \operatorname{soft}(w - \eta g,\ \eta\lambda)`,
	Symbols: proximalSymbols,
	Origin:  "I. Daubechies, M. Defrise and C. De Mol (2004), An iterative thresholding algorithm for linear inverse problems with a sparsity constraint",
}, false)

// FISTA is ISTA with Nesterov's extrapolation.
var FISTA = proximal(engine.Method{
	ID: "fista", Name: msg.T("FISTA"),
	About: msg.T("Takes ISTA’s step from a point that is extrapolated along the last move. It arrives sooner in a long valley, but the cost may rise on the way."),
	Rule:  `w \leftarrow \operatorname{soft}(v - \eta g(v),\ \eta\lambda),\quad v = w + \tfrac{t_- - 1}{t}(w - w_-)`,
	Symbols: append([]engine.Symbol{
		symbol.Previous, symbol.Of(`t`, msg.T("starts at 1, and becomes (1 + √(1 + 4t²))/2 at each step")),
	}, proximalSymbols...),
	Origin: "A. Beck and M. Teboulle (2009), A fast iterative shrinkage-thresholding algorithm for linear inverse problems",
}, true)

func proximal(m engine.Method, extrapolates bool) *engine.Method {
	m.Kind, m.Gradient, m.Proximal = engine.Local, true, true
	m.Params, m.Hints, m.Advice = []*param.Param{etaParam}, etaHints, adviseOnEta
	m.Steps, m.StepsUnlessGiven = manySteps, "eta"
	m.Layers = []*draw.Layer{draw.Moves, draw.Models}
	m.Search = func(s *engine.Search) { proximalGradient(s, extrapolates) }
	m.AutoDefaults = func(p *engine.Problem, v param.Values) {
		lasso := p.Surface.Lasso
		suggestEta(p, v, 0.9, func(w, g r2.Vec, eta float64) r2.Vec {
			return soft(plane.Along(w, -eta, r2.Sub(g, lasso.Slope(w))), eta*lasso.Lambda)
		})
	}
	m.Optimality = func(p *engine.Problem, _ param.Values) verdict.Test {
		if p.Surface.Lasso.Lambda == 0 {
			return nil
		}
		return verdict.Lasso(p.Surface.Cost, p.Surface.Lasso.Lambda, p.OnCurve())
	}
	m.Remark = func(s *engine.Search) msg.Text {
		if s.Surface.Lasso.Lambda == 0 {
			return msg.T("The lasso’s λ is 0, so nothing is shrunk.")
		}
		return msg.Text{}
	}
	return &m
}

// soft moves each coordinate towards 0 by the threshold, and no further than 0.
func soft(z r2.Vec, threshold float64) r2.Vec {
	return r2.Sub(z, plane.Clamp(z, plane.Square(r2.Vec{}, threshold)))
}

// proximalStep is one step: from the extrapolated point v, by the smooth gradient there, to z and then to w.
type proximalStep struct {
	from, previous, v, grad, z, w r2.Vec
	eta, threshold, momentum      float64
}

func proximalGradient(s *engine.Search, extrapolates bool) {
	lasso := s.Surface.Lasso
	step := proximalStep{previous: s.Start, eta: s.Float("eta")}
	step.threshold = step.eta * lasso.Lambda
	p, t := s.At(s.Start), 1.0
	for s.Yield(&p) {
		step.from, step.v = p.W, plane.Along(p.W, step.momentum, r2.Sub(p.W, step.previous))
		at := p
		if extrapolates && s.K > 1 {
			at = s.At(step.v)
		}
		step.grad = r2.Sub(at.Grad, lasso.Slope(at.W))
		step.z = plane.Along(step.v, -step.eta, step.grad)
		step.w = soft(step.z, step.threshold)
		if s.Watched() {
			step.show(s)
		}
		step.previous = p.W
		if !extrapolates {
			p = s.At(step.w)
			continue
		}
		next := (1 + math.Sqrt(1+4*t*t)) / 2
		p, t, step.momentum = s.Peek(step.w), next, (t-1)/next
	}
}

func (p *proximalStep) show(s *engine.Search) {
	if norm := plane.Taxicab(p.w, r2.Vec{}); p.threshold > 0 {
		box := s.Surface.Domain
		bands := []r2.Vec{{X: -p.threshold, Y: box.Min.Y}, {X: p.threshold, Y: box.Max.Y}, {X: box.Min.X, Y: -p.threshold}, {X: box.Max.X, Y: p.threshold}}
		s.Draw(draw.Models,
			draw.New(draw.Area, draw.Model, r2.Vec{X: norm}, r2.Vec{Y: norm}, r2.Vec{X: -norm}, r2.Vec{Y: -norm}).Named(msg.T("equal lasso term")),
			draw.New(draw.Boxes, draw.Guide, bands[:2*s.Variables()]...).Named(msg.T("shrunk to 0")).For("shrink"))
	}
	gradient := draw.Eq(`z = w \term{gradient}{{}- \eta g}`, `@ - @ @ = @`, p.v, p.eta, p.grad, p.z)
	if p.momentum != 0 {
		gradient.Rule = `z = v \term{gradient}{{}- \eta g(v)}`
		s.Draw(draw.Moves, draw.New(draw.Arrows, draw.Memory, p.from, p.v).Named(msg.T("extrapolation")).For("memory"))
		s.Explain(msg.Text{}, draw.Eq(`v = w + \term{memory}{\tfrac{t_- - 1}{t}(w - w_-)}`, `@ + @ @ = @`, p.from, p.momentum, r2.Sub(p.from, p.previous), p.v))
	}
	s.Draw(draw.Moves, draw.New(draw.Arrows, draw.Gradient, p.v, p.z).Labelled(msg.Raw("−ηg")).For("gradient"))
	sentence := msg.T("After the gradient step, each weight is shrunk towards 0 by ηλ = {threshold}.", "threshold", p.threshold)
	if p.threshold > 0 {
		s.Draw(draw.Moves, draw.New(draw.Arrows, draw.Step, p.z, p.w).Named(msg.T("shrinkage")).For("shrink"))
		x, y := s.Surface.Axes()
		for i, zero := range [2]bool{p.w.X == 0, p.w.Y == 0 && !s.OnCurve()} {
			if name := [2]string{x, y}[i]; zero {
				sentence = msg.Sentences(sentence, msg.T("{weight} was within that of 0, so it becomes exactly 0.", "weight", name))
				s.Draw(draw.Moves, draw.New(draw.Points, draw.Active, p.w).Labelled(msg.Raw(name+" = 0")))
			}
		}
	}
	s.Explain(sentence, gradient, draw.Eq(`w \leftarrow \term{shrink}{\operatorname{soft}(z,\ \eta\lambda)}`, `@ \to @`, p.z, p.w))
}
