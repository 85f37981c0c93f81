package descent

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

var betaParam = &param.Param{
	Key: "beta", Symbol: "β", Label: msg.T("momentum"), Help: msg.T("The share of the last move that each step repeats."),
	Default: 0.9, Allowed: param.NonNegative, Slider: param.Span{Max: 0.99}, Main: true,
}

func momentumDefaults(p *engine.Problem, v param.Values) { suggestStepSize(p, v, StepSize(p)/2) }

// heavyBall is the rule of both momentum methods. A state's M is its last move.
type heavyBall struct {
	beta  float64
	modes *modes
}

// carried is where the share β of the last move leads.
func (r *heavyBall) carried(p *firstorder.State) r2.Vec { return plane.Along(p.W, r.beta, p.M) }

func (r *heavyBall) Step(eta float64, states []firstorder.State) {
	for i := range states {
		p := &states[i]
		next := r2.Sub(r.carried(p), r2.Scale(eta, p.Grad))
		p.M, p.W = r2.Sub(next, p.W), next
	}
}

func (r *heavyBall) Report(s *engine.Search, m *firstorder.Move) { r.report(s, m, false) }

func (r *heavyBall) report(s *engine.Search, m *firstorder.Move, lookAhead bool) {
	if r.modes.record(s, m.To.W, m.Eta); !s.Watched() {
		return
	}
	p, next, lastMove, eta, beta, g := &m.From, &m.To, m.From.M, m.Eta, r.beta, m.Grad
	carry, push := r2.Scale(beta, lastMove), r2.Scale(-eta, g)
	carried := r2.Add(p.W, carry)
	m.DrawParts(s, carried, eta, "−η")
	s.Draw(draw.Moves, gradientArrow(carried, next.W).Labelled(m.Label("−η")).Named(msg.T("gradient step")))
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
			m.Eq(`w \leftarrow \term{ahead}{a} \term{gradient}{{}- \eta #(a)}`,
				`\begin{aligned}&\term{ahead}{@} \term{gradient}{{}- @ @}\\ &= @\end{aligned}`, carried, eta, g, next.W))
		return
	}
	s.Explain(msg.Text{},
		m.Eq(`\term{gradient}{-\eta #}`, `-@ @ = \term{gradient}{@}`, eta, g, push),
		m.Eq(`w \leftarrow w \term{gradient}{{}- \eta #} + \term{memory}{\beta \Delta w}`,
			`\begin{aligned}&@ + \term{gradient}{@}\\ &+ \term{memory}{@} = @\end{aligned}`, p.W, push, carry, next.W))
}

// momentumHints marks the limit of stability, whose formula is given, and the best η and β.
func momentumHints(limit stability, formula string, best func(surfaces.Eigen) (eta, beta float64)) func(*engine.Problem, param.Values) []engine.Hint {
	return func(p *engine.Problem, v param.Values) []engine.Hint {
		e, ok := decayedSpectrum(p, v)
		if !ok {
			return []engine.Hint{etaHint(p, 0)}
		}
		// The slider is fitted to the highest limit of any β, so that it stays still while β moves.
		widest := max(limit(0), limit(1)) / e.Max
		edge := engine.Tick{Value: limit(v.Float("beta")) / e.Max, Label: formula, Help: msg.T("The limit of stability: any larger η diverges.")}
		if !isBowl(e) {
			return []engine.Hint{noteDecay(etaHint(p, widest, edge), v)}
		}
		eta, beta := best(e)
		hint := etaHint(p, widest, engine.Tick{Value: eta, Label: "η*", Help: msg.T("The best step size, together with the best momentum β*.")}, edge)
		if hint = noteDecay(hint, v); hint.Ticks == nil {
			return []engine.Hint{hint}
		}
		return []engine.Hint{hint, {Key: "beta", Ticks: []engine.Tick{
			{Value: beta, Label: "β*", Help: msg.T("The best momentum, together with the best step size η*.")},
		}}}
	}
}
