package constrained

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/engine/methods/symbol"
	"zigzag/engine/methods/units"
	"zigzag/engine/verdict"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
	"zigzag/surfaces/base/plane"
)

// Projected is gradient descent that returns to the feasible set after each step.
var Projected = &engine.Method{
	ID: "projected", Name: msg.T("Projected gradient"),
	About: msg.T("Takes a plain gradient step, and then goes back to the nearest feasible point. Along a boundary, only the part of the gradient that runs along it has any effect."),
	Rule:  `w \leftarrow \Pi_S(w - \eta g)`,
	Symbols: []engine.Symbol{
		symbol.W, symbol.G, symbol.Of(`\Pi_S`, msg.T("the nearest point of the feasible set")),
	},
	Origin: "A. A. Goldstein (1964), Convex programming in Hilbert space; E. S. Levitin and B. T. Polyak (1966)",
	Kind:   engine.Local, Gradient: true, Constrained: true,
	Search:       projectedGradient,
	Params:       []*param.Param{etaParam, adaptParam},
	AutoDefaults: suggestProjectedEta,
	Steps:        manySteps, StepsUnlessGiven: "eta",
	Work:     func(v param.Values) float64 { return 1 + min(v.Float(adaptParam.Key), 1) }, // an adapted η may be tried again
	Overhead: overhead(15),
	Hints:    etaHints,
	Remark:   remarkIfFree,
	Advice:   adviseOnEta,
	Layers:   []*draw.Layer{draw.Moves, draw.KKTLayer},
}

var etaParam = &param.Param{
	Key: "eta", Symbol: "η", Label: msg.T("step size"), Help: msg.T("The multiple of the gradient that each step subtracts."),
	Default: 0.1, Auto: true, Allowed: param.NonNegative, Slider: param.Span{Min: 1e-4, Max: 2, Log: true}, Main: true,
}

// manySteps lets a first-order method arrive in a long valley. The stop rule ends most runs far sooner.
func manySteps(p *engine.Problem, _ param.Values) int {
	return int(min(max(2e7/p.Price(1), 300), 20_000))
}

func adviseOnEta(p *engine.Problem, _ param.Values, o *engine.Outcome) msg.Text {
	if o.Symptom == verdict.Unstable || o.Symptom == verdict.Cycles || o.Symptom == verdict.Overshoots {
		return msg.T("Try a smaller η.")
	}
	if o.Symptom == verdict.Slow && plane.Skewed(p.Surface.Domain) && p.Surface.Feasible != nil {
		return msg.T("One η must serve two axes of very different scales: rescale a weight, or try SQP.")
	}
	return msg.Text{}
}

func etaHints(p *engine.Problem, _ param.Values) []engine.Hint {
	_, g := p.Surface.Gradient(p.Start)
	eta := p.Width() / 8 / r2.Norm(g)
	if e := p.Surface.Hessian(p.Start).Eigen(); max(e.Max, -e.Min) > 0 {
		eta = 1 / max(e.Max, -e.Min)
	}
	return []engine.Hint{{Key: "eta", Span: units.LogSpan(eta/300, eta*10)}}
}

func suggestProjectedEta(p *engine.Problem, v param.Values) {
	set := p.Surface.FeasibleSet()
	v.Suggest(adaptParam.Key, usualFixedSteps)
	suggestEta(p, v, 0.5, func(w, g r2.Vec, eta float64) r2.Vec {
		nearest, _ := set.Nearest(plane.Along(w, -eta, g))
		return nearest
	})
}

// suggestEta suggests a share of 1/λmax at the minima, or less if a trial of the step shows the need.
func suggestEta(p *engine.Problem, v param.Values, share float64, step func(w, g r2.Vec, eta float64) r2.Vec) {
	trial := *p
	trial.Start = step(p.Start, r2.Vec{}, 0)
	_, g := p.Surface.Gradient(trial.Start)
	eta, curvature := p.Width()/4/r2.Norm(g), 0.0
	for _, m := range p.Surface.FeasibleMinima() {
		// It is taken a little short of the minimum, which may be the tip of a cone.
		e := p.Surface.Hessian(plane.Along(m.W, 0.02, r2.Sub(trial.Start, m.W))).Eigen()
		curvature = max(curvature, e.Max)
	}
	// The lasso pulls the weights towards 0, where the logistic loss curves most.
	if set := p.Surface.Samples; p.Surface.Lasso.Lambda > 0 && set != nil && set.Fit != nil && set.Fit.Separable() {
		curvature = max(curvature, set.Fit.Cost.Hessian(r2.Vec{}).Eigen().Max)
	}
	limit := share / curvature
	// A gradient that mostly presses on a boundary makes a short move, however long it is.
	if limit < eta || !engine.Finite(eta) || engine.Finite(limit) && r2.Norm(r2.Sub(step(trial.Start, g, limit), trial.Start)) < p.Width()/2 {
		eta = limit
	}
	for halvings := 0; halvings < 20 && !descends(&trial, eta, step); halvings++ {
		eta /= 2
	}
	if eta > 0 {
		v.Suggest("eta", eta)
	}
}

// descends reports whether a few steps never raise the cost by more than a little of what they have gained.
func descends(p *engine.Problem, eta float64, step func(w, g r2.Vec, eta float64) r2.Vec) bool {
	w := p.Start
	first, g := p.Surface.Gradient(w)
	lowest := first
	for range int(min(max(50e3/p.Price(1), 4), 40)) {
		var cost float64
		w = step(w, g, eta)
		if cost, g = p.Surface.Gradient(w); !(cost-lowest <= 1e-3*(first-lowest)+1e-12*math.Abs(lowest)) {
			return false
		}
		lowest = min(lowest, cost)
	}
	return true
}

func projectedGradient(s *engine.Search) {
	eta, fixedSteps, set := s.Float("eta"), s.Int(adaptParam.Key), s.Surface.FeasibleSet()
	var adaptive *spectral
	p := s.At(s.Start)
	earlier, before := p, p
	for yield(s, &p) {
		// A run that overshoots keeps its η, since that is what there is to see.
		creeps := r2.Dot(r2.Sub(p.W, before.W), r2.Sub(before.W, earlier.W)) > 0
		if adaptive == nil && fixedSteps > 0 && s.K > fixedSteps && creeps && s.Surface.Drift == nil {
			adaptive = new(spectral)
			s.Mention(msg.T("It was still creeping at step {k}, so from there η followed the curvature.", "k", s.K-1))
		}
		var next engine.Point
		if adaptive != nil {
			if next, eta = adaptive.step(s, &before, &p, eta); s.Watched() {
				s.Explain(msg.T("The curvature along the last move sets η to {eta}.", "eta", eta))
			}
		} else if w, ok := set.Nearest(plane.Along(p.W, -eta, p.Grad)); ok {
			next = s.At(w)
		} else {
			s.Stall(noFeasiblePoint())
			return
		}
		if s.Watched() {
			showProjection(s, &p, eta, plane.Along(p.W, -eta, p.Grad), next.W)
		}
		earlier, before, p = before, p, next
	}
}

func showProjection(s *engine.Search, from *engine.Point, eta float64, free, w r2.Vec) {
	s.Draw(draw.Moves, draw.New(draw.Arrows, draw.Gradient, from.W, free).Labelled(msg.Raw("−ηg")).Named(msg.T("free step")).For("gradient"))
	sentence := msg.T("The free step stays feasible, so nothing is changed.")
	if w != free {
		sentence = msg.T("The free step leaves the feasible set, so it goes back to the nearest feasible point.")
		s.Draw(draw.Moves, draw.New(draw.Arrows, draw.Memory, free, w).Named(msg.T("the way back")).For("back"), draw.New(draw.Points, draw.Probe, free))
	}
	s.Explain(sentence,
		draw.Eq(`z = w \term{gradient}{{}- \eta g}`, `@ - @ @ = @`, from.W, eta, from.Grad, free),
		draw.Eq(`w \leftarrow \term{back}{\Pi_S(z)}`, `@ \to @`, free, w))
}
