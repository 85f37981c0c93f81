package descent

import (
	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/surfaces"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
)

var betaParam = &param.Param{
	Key: "beta", Symbol: "β", Label: msg.T("momentum"), Help: msg.T("The share of the last move that each step repeats."),
	Default: 0.9, Allowed: param.NonNegative, Slider: param.Span{Max: 0.99}, Main: true,
}

func suitCoasting(p *engine.Problem, v param.Values) { suggestPositive(v, "eta", StepSize(p)/2) }

func coast(s *engine.Search, lookAhead bool) {
	eta, beta, ahead := s.Float("eta"), s.Float("beta"), 0.0
	if lookAhead {
		ahead = beta
	}
	modes := newModes(s, eta, beta, ahead)
	p := s.At(s.Start)
	var lastMove r2.Vec
	for s.Yield(&p) {
		carried := r2.Add(p.W, r2.Scale(beta, lastMove))
		g := p.Grad
		var next engine.Point
		if lookAhead {
			// The method asks only for the gradient ahead. The step's own point is there for display.
			if s.K > 1 {
				g = s.At(carried).Grad
			}
			next = s.Peek(r2.Sub(carried, r2.Scale(eta, g)))
		} else {
			next = s.At(r2.Sub(carried, r2.Scale(eta, g)))
		}
		if modes != nil {
			modes.record(s, next.W)
		}
		if s.Watched() {
			showCoasting(s, &p, &next, lastMove, g, lookAhead)
		}
		lastMove, p = r2.Sub(next.W, p.W), next
	}
}

func showCoasting(s *engine.Search, p, next *engine.Point, lastMove, g r2.Vec, lookAhead bool) {
	eta, beta := s.Float("eta"), s.Float("beta")
	carry, push := r2.Scale(beta, lastMove), r2.Scale(-eta, g)
	carried := r2.Add(p.W, carry)
	s.Draw(draw.Moves, gradientArrow(carried, next.W).Named(msg.T("gradient step")))
	if carried != p.W {
		s.Draw(draw.Moves, draw.New(draw.Arrows, draw.Memory, p.W, carried).
			Labelled(msg.Raw("βΔw")).Named(msg.T("share of the last move")).For("memory"))
	}
	switch {
	case carried == p.W:
		s.Explain(msg.T("No earlier move carries over, so this is a plain gradient step."))
	case lookAhead:
		s.Draw(draw.Moves, draw.New(draw.Points, draw.Active, carried).Named(msg.T("look-ahead point a")).For("ahead"))
		s.Explain(msg.T("Momentum leads to {ahead}, and the gradient there corrects the move.", "ahead", carried))
	case r2.Dot(carry, push) < 0:
		s.Explain(msg.T("The gradient pulls against the last move, and brakes it."))
	default:
		s.Explain(msg.T("The gradient pulls with the last move, and adds to it."))
	}
	s.Explain(costChange(p.Cost, next.Cost), draw.Eq(`\term{memory}{\beta \Delta w} = \beta (w - w_-)`, `@ @ = \term{memory}{@}`, beta, lastMove, carry))
	if lookAhead {
		s.Explain(msg.Text{},
			draw.Eq(`\term{ahead}{a} = w + \term{memory}{\beta \Delta w}`, `a = \term{ahead}{@}`, carried),
			draw.Eq(`w \leftarrow \term{ahead}{a} \term{gradient}{{}- \eta g(a)}`,
				`\begin{aligned}&\term{ahead}{@} \term{gradient}{{}- @ @}\\ &= @\end{aligned}`, carried, eta, g, next.W))
		return
	}
	s.Explain(msg.Text{},
		draw.Eq(`\term{gradient}{-\eta g}`, `-@ @ = \term{gradient}{@}`, eta, g, push),
		draw.Eq(`w \leftarrow w \term{gradient}{{}- \eta g} + \term{memory}{\beta \Delta w}`,
			`\begin{aligned}&@ + \term{gradient}{@}\\ &+ \term{memory}{@} = @\end{aligned}`, p.W, push, carry, next.W))
}

func coastingHints(limit stability, formula string, best func(surfaces.Eigen) (eta, beta float64)) func(*engine.Problem, param.Values) []engine.Hint {
	return func(p *engine.Problem, v param.Values) []engine.Hint {
		e, ok := spectrum(p)
		if !ok {
			return []engine.Hint{etaHint(p, 0)}
		}
		// The slider is fitted to the highest limit of any β, so that it stays still while β moves.
		widest := max(limit(0), limit(1)) / e.Max
		edge := engine.Tick{Value: limit(v.Float("beta")) / e.Max, Label: formula, Help: msg.T("The limit of stability: any larger η diverges.")}
		if !isBowl(e) {
			return []engine.Hint{etaHint(p, widest, edge)}
		}
		eta, beta := best(e)
		hint := etaHint(p, widest, engine.Tick{Value: eta, Label: "η*", Help: msg.T("The best step size, together with the best momentum β*.")}, edge)
		if hint.Ticks == nil {
			return []engine.Hint{hint}
		}
		return []engine.Hint{hint, {Key: "beta", Ticks: []engine.Tick{
			{Value: beta, Label: "β*", Help: msg.T("The best momentum, together with the best step size η*.")},
		}}}
	}
}
