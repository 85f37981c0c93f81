package constrained

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/engine/methods/symbol"
	"zigzag/engine/methods/units"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
	"zigzag/surfaces/feasible"
)

var (
	muReading = &engine.Reading{Key: "mu", Symbol: "μ", Label: msg.T("penalty weight")}
	tReading  = &engine.Reading{Key: "t", Symbol: "t", Label: msg.T("barrier weight")}
	excess    = symbol.Of(`c_i^+`, msg.T("by how much constraint i is missed"))

	muParam = &param.Param{
		Key: "mu", Symbol: "μ", Label: msg.T("first penalty weight"), Help: msg.T("The weight of the squared violations in the first free problem."),
		Default: 1, Auto: true, Allowed: param.Between(1e-100, 1e100), Slider: param.Span{Min: 0.01, Max: 100, Log: true}, Main: true,
	}
)

func growthParam(help msg.Text) *param.Param {
	return &param.Param{
		Key: "growth", Label: msg.T("factor"), Help: help,
		Default: 3, Allowed: param.Between(1, 1e6), Slider: param.Span{Min: 1, Max: 100, Log: true}, Main: true,
	}
}

// Penalty is the quadratic penalty method.
var Penalty = sequence(engine.Method{
	ID: "penalty", Name: msg.T("Quadratic penalty"),
	About:   msg.T("Each step solves a free problem that charges for the squared violations, and then raises the charge. It nears the solution from outside, in an ever steeper valley."),
	Rule:    `w \leftarrow \arg\min\ C + \tfrac{\mu}{2} \textstyle\sum_i (c_i^+)^2`,
	Symbols: []engine.Symbol{symbol.C, constraintSymbol, excess},
	Origin:  "R. Courant (1943), Variational methods for the solution of problems of equilibrium and vibrations",
	Params:  []*param.Param{muParam, growthParam(msg.T("What μ is multiplied by after each step."))},
	Search:  func(s *engine.Search) { penalise(s, false) },
}, muReading)

// AugmentedLagrangian is the method of multipliers.
var AugmentedLagrangian = sequence(engine.Method{
	ID: "auglag", Name: msg.T("Augmented Lagrangian"),
	About:   msg.T("A penalty that is shifted by estimates of the multipliers, which each step improves. It reaches the solution while the penalty weight stays moderate."),
	Rule:    `w \leftarrow \arg\min\ C + \tfrac{\mu}{2} \textstyle\sum_i ((c_i + \lambda_i/\mu)^+)^2,\quad \lambda_i \leftarrow (\lambda_i + \mu c_i)^+`,
	Symbols: []engine.Symbol{symbol.C, constraintSymbol, multiplierSymbol, symbol.Of(`x^+`, msg.T("max(x, 0) for an inequality, and x for an equality"))},
	Origin:  "M. R. Hestenes (1969), Multiplier and gradient methods; M. J. D. Powell (1969); R. T. Rockafellar (1973)",
	Params:  []*param.Param{muParam, growthParam(msg.T("What μ is multiplied by after a step that did not cut the violation to a quarter."))},
	Search:  func(s *engine.Search) { penalise(s, true) },
}, muReading)

// Barrier is the log barrier method.
var Barrier = sequence(engine.Method{
	ID: "barrier", Name: msg.T("Log barrier"),
	About:   msg.T("Each step solves a free problem whose cost rises without bound at the boundary, and then lowers that barrier. It follows the central path, and never leaves the inside."),
	Rule:    `w \leftarrow \arg\min\ C - t \textstyle\sum_i \ln(-c_i)`,
	Symbols: []engine.Symbol{symbol.C, constraintSymbol},
	Origin:  "K. R. Frisch (1955), The logarithmic potential method of convex programming; A. V. Fiacco and G. P. McCormick (1968)",
	Params: []*param.Param{{
		Key: "t", Symbol: "t", Label: msg.T("first barrier weight"), Help: msg.T("The weight of the barrier in the first free problem."),
		Default: 1, Auto: true, Allowed: muParam.Allowed, Slider: muParam.Slider, Main: true,
	}, growthParam(msg.T("What t is divided by after each step."))},
	Search: barrier,
}, tReading)

// sequence completes a method that solves one free problem a step. Its first setting is the weight.
func sequence(m engine.Method, weight *engine.Reading) *engine.Method {
	m.Kind, m.Gradient, m.Constrained, m.Remark = engine.Local, true, true, remarkIfFree
	m.Work, m.Overhead = func(param.Values) float64 { return 40 }, overhead(40)
	m.Readings = append([]*engine.Reading{weight, violation}, multipliers...)
	m.Charts = []engine.Chart{multiplierChart}
	if weight == muReading {
		m.Charts = append(m.Charts, violationChart)
	}
	m.Layers = []*draw.Layer{draw.Models, draw.Probes, draw.KKTLayer}
	m.AutoDefaults = func(p *engine.Problem, v param.Values) { v.Suggest(weight.Key, param.Round(firstWeight(p, weight), 2)) }
	m.Hints = func(p *engine.Problem, _ param.Values) []engine.Hint {
		return []engine.Hint{{Key: weight.Key, Span: units.Around(firstWeight(p, weight), 100)}}
	}
	return &m
}

// firstWeight chooses μ or t so that the first free problem has its minimum a visible way from the solution.
func firstWeight(p *engine.Problem, weight *engine.Reading) float64 {
	set, stretch := p.Surface.FeasibleSet().Even()
	if len(set.Pieces) == 0 {
		return 1
	}
	solution := p.Start
	if minima := p.Surface.FeasibleMinima(); len(minima) > 0 {
		solution = minima[0].W
	}
	way := set.Width() / 10
	slope := feasible.Steepest(stretch.Cost(p.Surface.Cost), stretch.To(solution), way/10)
	if weight == tReading {
		return slope * way
	}
	slopes, weights, weakest := set.Slopes(), balancingWeights(set), math.Inf(1)
	for i := range set.Pieces {
		weakest = min(weakest, slopes[i]*slopes[i]*weights[i])
	}
	return slope / way / weakest
}

// balancingWeights is 1 for each piece, but for one in very different units from the first. That
// gets a power of ten, without which no μ would suit both.
func balancingWeights(set *feasible.Set) (weights feasible.PerPiece) {
	slopes := set.Slopes()
	for i := range set.Pieces {
		if weights[i] = 1; max(slopes[0]/slopes[i], slopes[i]/slopes[0]) > 30 {
			weights[i] = math.Pow(10, 2*math.Round(math.Log10(slopes[0]/slopes[i])))
		}
	}
	return weights
}

func newFreeProblem(s *engine.Search) *freeProblem {
	set, _ := s.Surface.FeasibleSet().Even()
	return &freeProblem{cost: counted(s), set: set, weights: balancingWeights(set)}
}

// mostGrowth is the factor by which a weight may change before rounding leaves nothing to gain.
const mostGrowth = 1e30

func penalise(s *engine.Search, augmented bool) {
	f, growth := newFreeProblem(s), s.Float("growth")
	_, stretch := s.Surface.FeasibleSet().Even()
	f.mu = s.Float("mu")
	lastMiss, lastSlack, stuck := math.Inf(1), math.Inf(1), 0
	view := newSequenceView(s, f)
	view.augmented = augmented
	for p := s.At(s.Start); yield(s, &p); {
		from := stretch.To(p.W)
		// A free problem may have a minimum outside the set that no weight removes, or no value there.
		if view.restarted = stuck >= 3 || math.IsNaN(f.Value(from)); view.restarted {
			nearest, found := f.set.Nearest(from)
			if !found {
				s.Stall(noFeasiblePoint())
				return
			}
			from, stuck, f.shifts = nearest, 0, feasible.PerPiece{}
		}
		end, fled := f.minimise(from, view.begin(from))
		view.raised = false
		for tries := 0; fled && !f.set.FallsForEver(stretch.Cost(s.Now.Cost), from, r2.Sub(end.w, from)) && !f.set.Accepts(end.w) && tries < 12; tries++ {
			f.mu, view.raised = 10*f.mu, true
			end, fled = f.minimise(from, view.begin(from))
		}
		p = view.finish(&end, muReading, f.mu)

		miss, _ := f.set.Distance(end.w)
		if stuck++; miss < 0.99*lastMiss || miss < 1e-4 {
			stuck = 0
		}
		slack := f.slackness(&end)
		if augmented {
			f.shifts = end.estimates
		}
		if !augmented || slack > lastSlack/4 {
			f.mu = min(f.mu*growth, s.Float("mu")*mostGrowth)
		}
		lastMiss, lastSlack = miss, slack
	}
}

// slackness is the most by which a constraint is missed, or has room to spare though its multiplier
// is not zero, as a share of the domain.
func (f *freeProblem) slackness(p *freePoint) (most float64) {
	slopes := f.set.Slopes()
	for i := range f.set.Pieces {
		most = max(most, math.Abs(p.estimates[i]-f.shifts[i])/(f.mu*f.weights[i]*slopes[i]*f.set.Width()))
	}
	return most
}

func barrier(s *engine.Search) {
	f, growth := newFreeProblem(s), s.Float("growth")
	_, stretch := s.Surface.FeasibleSet().Even()
	p := s.At(s.Start)
	if !yield(s, &p) {
		return
	}
	if !s.Surface.FeasibleSet().HasInside(p.W) {
		s.Stall(msg.T("The barrier method needs a start strictly inside every inequality. Move the start into the unshaded region."))
		return
	}
	// An equality has no inside. It gets a penalty, which tightens as the barrier falls.
	f.t = s.Float("t")
	way := f.set.Width() / 10 * f.set.Slopes()[0]
	f.mu = f.t / way / way
	view := newSequenceView(s, f)
	for {
		from := stretch.To(p.W)
		end, _ := f.minimise(from, view.begin(from))
		if p = view.finish(&end, tReading, f.t); !yield(s, &p) {
			return
		}
		if f.t > s.Float("t")/mostGrowth {
			f.t, f.mu = f.t/growth, f.mu*growth
		}
	}
}
