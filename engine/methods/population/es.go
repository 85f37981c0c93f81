package population

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/engine/methods/symbol"
	"zigzag/engine/methods/units"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
	"zigzag/surfaces/base/plane"
)

// ES is the self-adaptive evolution strategy (Schwefel, 1977), with a step size for each axis.
var ES = &engine.Method{
	ID:    "es",
	Name:  msg.T("Evolution strategy"),
	About: msg.T("μ parents have λ offspring by Gaussian mutation, and the best μ go on. Each carries its own step sizes, which mutate and are selected with it."),
	Rule:  `\sigma' = \sigma \odot e^{\xi},\quad w' = w + \sigma' \odot z`,
	Symbols: []engine.Symbol{
		symbol.W, symbol.Proposal, symbol.Times,
		symbol.Of(`\sigma,\ \sigma'`, msg.T("the step sizes of a parent and of its offspring")),
		symbol.Of(`\xi,\ z`, msg.T("Gaussian draws")),
	},
	Origin: "I. Rechenberg (1973), Evolutionsstrategie; H.-P. Schwefel (1977), Numerische Optimierung von Computer-Modellen mittels der Evolutionsstrategie",
	Kind:   engine.Global, Random: engine.Always, Trail: engine.Walk,
	Search: evolutionStrategy,
	Params: []*param.Param{
		withAutoDefault(countParam("mu", "μ", msg.T("parents"), msg.T("How many individuals survive each generation."), 1, 15)),
		withAutoDefault(countParam("lambda", "λ", msg.T("offspring"), msg.T("How many offspring are made in each generation."), 1, 15*offspringPerParent)),
		{
			Key: "plus", Label: msg.T("survivors"), Main: true,
			Help:    msg.T("Whether the parents always die, or compete with their offspring."),
			Choices: param.Switch(msg.T("(μ,λ): offspring only"), msg.T("(μ+λ): parents too")),
		},
		firstSigma, units.Aspect,
	},
	AutoDefaults: func(p *engine.Problem, v param.Values) {
		suggestSigma(p, v, 0.25) // self-adaptation narrows far more readily than it widens
		v.Suggest("mu", math.Ceil(v.Float("lambda")/offspringPerParent))
		v.Suggest("lambda", min(offspringPerParent*v.Float("mu"), maxMembers))
	},
	Check: func(v param.Values) error {
		if v.Choice("plus") == "0" && v.Int("mu") > v.Int("lambda") {
			return msg.T("{mu} parents cannot be chosen from {lambda} offspring: raise “lambda”, or set “plus” to 1.", "mu", v.Int("mu"), "lambda", v.Int("lambda"))
		}
		return nil
	},
	Steps:    func(*engine.Problem, param.Values) int { return 50 },
	Work:     func(v param.Values) float64 { return 3*v.Float("lambda") + 2*v.Float("mu") },
	Hints:    sigmaHints,
	Advice:   adviseOnStart,
	Readings: []*engine.Reading{engine.BestCost, engine.MeanCost, stepSize},
	Charts:   []engine.Chart{{ID: "step-size", Title: msg.T("Step size"), Log: true, Lines: []engine.Line{{Reading: stepSize}}}, engine.GenerationChart},
	Layers:   []*draw.Layer{draw.Population, draw.Moves, draw.Models},
}

func withAutoDefault(p *param.Param) *param.Param {
	p.Auto = true
	return p
}

const (
	// offspringPerParent is the customary number of offspring for each parent.
	offspringPerParent = 7
	// The learning rates 1/√(2n) and 1/√(2√n), for n = 2: one shared by the axes, one for each.
	sharedRate, ownRate = 0.5, 0.5946035575013605
)

// individual is a member with its own step sizes, and a record of how it was made.
type individual struct {
	member
	sigma r2.Vec
	// parent is an index into the generation before; it is −1 for a parent that competes itself.
	parent int
	xi, z  r2.Vec
}

func evolutionStrategy(s *engine.Search) {
	mu, lambda, plus := s.Int("mu"), s.Int("lambda"), s.Choice("plus") == "1"
	start, size := s.StartInside(), s.Surface.Domain.Size()
	bounded := func(sigma r2.Vec) r2.Vec { return r2.Vec{X: min(sigma.X, size.X), Y: min(sigma.Y, size.Y)} }
	parents, pool := make([]individual, mu), make([]individual, 0, mu+lambda)
	for i := range parents {
		parents[i] = individual{member: member{start.W, start.Cost}, sigma: bounded(r2.Scale(s.Float("sigma"), units.Axes(s.Values))), parent: -1}
	}
	if s.Watched() {
		s.Draw(draw.Models, parents[0].ellipse())
	}
	for going := s.Yield(&start); going; going = yield(s, parents) {
		pool = pool[:0]
		for range lambda {
			child := individual{parent: int(s.Rand().Float64() * float64(mu))}
			parent, shared := &parents[child.parent], sharedRate*s.Rand().NormFloat64()
			child.xi, child.z = plane.Along(r2.Vec{X: shared, Y: shared}, ownRate, s.Normal()), s.Normal()
			child.sigma = bounded(plane.Times(parent.sigma, r2.Vec{X: math.Exp(child.xi.X), Y: math.Exp(child.xi.Y)}))
			child.member = score(s, reflectIntoDomain(s, r2.Add(parent.w, plane.Times(child.sigma, child.z))))
			pool = append(pool, child)
		}
		if plus {
			pool = append(pool, parents...)
		}
		sortByCost(pool)
		if s.Watched() {
			showSelection(s, parents, pool)
		}
		for i := range parents {
			parents[i] = individual{member: pool[i].member, sigma: pool[i].sigma, parent: -1}
		}
		sigma := parents[0].sigma
		if s.OnCurve() {
			sigma.Y = sigma.X
		}
		s.Record(stepSize, math.Sqrt(sigma.X)*math.Sqrt(sigma.Y))
	}
}

func (p *individual) ellipse() draw.Mark {
	return draw.Ellipse(draw.Model, p.w, p.sigma.X, p.sigma.Y).Named(msg.T("a parent’s σ")).For("sigma")
}

// showSelection shows the sorted pool, whose first len(parents) members survive.
func showSelection(s *engine.Search, parents, pool []individual) {
	mu, offspring := len(parents), 0
	for _, survivor := range pool[:mu] {
		if survivor.parent >= 0 {
			offspring++
		}
	}
	s.Draw(draw.Population, pointsMark(draw.Rejected, msg.T("not selected"), pool[mu:]), pointsMark(draw.Parent, msg.T("parents"), parents),
		pickable(pointsMark(draw.Member, msg.T("selected"), pool[:mu])))
	if len(pool) == s.Int("lambda") {
		s.Explain(msg.T("The best {mu} of {lambda} offspring replace their parents, even if they are worse.", "mu", mu, "lambda", len(pool)))
	} else {
		s.Explain(msg.T("The best {mu} of the parents and their offspring go on. Offspring among them: {young}.", "mu", mu, "young", offspring))
	}
	rank := pickedMember(s, mu, 0)
	child := pool[rank]
	if child.parent < 0 {
		s.Draw(draw.Models, child.ellipse())
		s.Explain(msg.T("Survivor {rank} is a parent, unchanged.", "rank", rank+1))
		return
	}
	parent := parents[child.parent]
	proposed := r2.Add(parent.w, plane.Times(child.sigma, child.z))
	drawArrows(s, parent.w, arrow{r2.Sub(child.w, parent.w), draw.Step, msg.T("one mutation"), "move"})
	s.Draw(draw.Models, parent.ellipse())
	s.Explain(msg.T("Survivor {rank} first mutated its parent’s step sizes, then moved by them.", "rank", rank+1),
		draw.Eq(`\sigma' = \min(\term{sigma}{\sigma} \odot e^{\xi},\ w_{\max} - w_{\min})`, `@ \odot \exp @ \to @`, parent.sigma, child.xi, child.sigma),
		draw.Eq(`\term{move}{\Delta w} = \sigma' \odot z`, `z = @,\quad \Delta w = @`, child.z, r2.Sub(proposed, parent.w)),
		draw.Eq(`w' = w + \term{move}{\Delta w}`, `@ + \Delta w = @`, parent.w, proposed))
	explainReflection(s, proposed, child.w)
}

func explainReflection(s *engine.Search, proposed, landed r2.Vec) {
	if proposed != landed {
		s.Explain(msg.T("That is outside the domain, so it was reflected at the edge to {w}.", "w", landed))
	}
}
