// Package genetic holds the genetic algorithm.
package genetic

import (
	"math"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/engine/methods/symbol"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
)

// GA is the genetic algorithm (Holland, 1975; Goldberg, 1989).
var GA = &engine.Method{
	ID:    "ga",
	Name:  msg.T("Genetic algorithm"),
	About: msg.T("Breeds a population of bit strings. In each generation the fitter reproduce more often, pairs swap their tails at a random cut, and a few bits flip."),
	Rule:  `P_i = f_i \big/ \textstyle\sum_j f_j,\quad f_i = C_{\max} - C_i`,
	Symbols: []engine.Symbol{
		symbol.Of(`C_i,\ f_i`, msg.T("the cost and the fitness of individual i")),
		symbol.Of(`C_{\max}`, msg.T("the highest cost in the generation")),
		symbol.Of(`P_i`, msg.T("the chance that individual i is drawn as a parent")),
	},
	Origin: "J. H. Holland (1975), Adaptation in Natural and Artificial Systems",
	Kind:   engine.Global, IgnoresStart: true, Random: engine.Always, Trail: engine.NoTrail,
	Search: evolve,
	Params: append(params, constraintParams...), Constrained: true,
	AutoDefaults: func(_ *engine.Problem, v param.Values) {
		if v.Choice("coding") == "real" { // two genes, where there were thirty-two
			v.Suggest("pm", 0.1)
		}
	},
	Check: func(v param.Values) error {
		if v.Int("elite") > v.Int("pop") {
			return msg.T("An “elite” of {elite} does not fit in a population of {pop}.", "elite", v.Int("elite"), "pop", v.Int("pop"))
		}
		return nil
	},
	Steps: func(*engine.Problem, param.Values) int { return 100 },
	Work: func(v param.Values) float64 {
		// Breeding an individual takes about as long as evaluating it, and so does each flip.
		each := 2 + v.Float("pm")*v.Float("bits")
		if v.Choice("hybrid") != "none" {
			each += 4 * learningRounds
		}
		return each * v.Float("pop")
	},
	Hints: func(p *engine.Problem, v param.Values) []engine.Hint {
		if v.Choice("coding") == "real" {
			return []engine.Hint{{Key: "pm", Span: param.Span{Max: 1}}}
		}
		return []engine.Hint{{Key: "pm", Ticks: []engine.Tick{
			{Value: 1 / float64(p.Variables()) / v.Float("bits"), Label: "1/L", Help: msg.T("On average one bit of each individual flips.")},
		}}}
	},
	Advice: func(_ *engine.Problem, v param.Values, o *engine.Outcome) msg.Text {
		if v.Int("elite") == 0 && o.Last.Cost > o.Best.Cost {
			return msg.T("The best individual was lost on the way: the last generation’s best costs {cost}. An elite of 1 would keep it.", "cost", o.Last.Cost)
		}
		return msg.Text{}
	},
	Phases:   []msg.Text{msg.T("evaluate"), msg.T("reproduce"), msg.T("cross"), msg.T("mutate")},
	Readings: []*engine.Reading{engine.BestCost, engine.MeanCost, diversity, topShare},
	Charts: []engine.Chart{
		engine.GenerationChart,
		{ID: "diversity", Title: msg.T("Diversity and takeover"), Lines: []engine.Line{{Reading: diversity}, {Reading: topShare}}},
	},
	Layers: []*draw.Layer{draw.Population, familyLayer},
}

var (
	diversity = &engine.Reading{Key: "diversity", Label: msg.T("diversity")}
	topShare  = &engine.Reading{Key: "share", Label: msg.T("largest selection share")}
)

const maxIndividuals = 1000

var params = []*param.Param{
	{
		Key: "pop", Label: msg.T("population"), Help: msg.T("The number of individuals in a generation."),
		Default: 50, Allowed: param.Between(1, maxIndividuals), Slider: param.Span{Min: 2, Max: maxIndividuals, Log: true}, Integer: true, Main: true,
	}, {
		Key: "bits", Label: msg.T("bits per coordinate"), Help: msg.T("Each coordinate takes one of 2ᵇ values, evenly spaced across the domain."),
		Default: 16, Allowed: param.Between(1, 32), Slider: param.Span{Min: 1, Max: 32}, Integer: true,
		When: param.Condition{Key: "coding", Is: []string{"binary", "gray"}},
	}, {
		Key: "pc", Label: msg.T("crossover chance"), Help: msg.T("The chance that a pair is crossed; otherwise both pass on as they are."),
		Default: 0.7, Allowed: param.Probability, Slider: param.Span{Max: 1}, Main: true,
	}, {
		Key: "pm", Label: msg.T("mutation chance"), Help: msg.T("The chance that each bit flips or, with real coding, that each coordinate takes a Gaussian step."),
		Default: 0.01, Auto: true, Follows: "coding", Allowed: param.Probability, Slider: param.Span{Max: 0.1}, Main: true,
	}, {
		Key: "selection", Label: msg.T("selection"), Main: true,
		Help: msg.T("How parents are drawn: in proportion to how far each costs less than the worst, in proportion to rank, or as the best of a few."),
		Choices: []param.Choice{
			{ID: "roulette", Label: msg.T("roulette")}, {ID: "rank", Label: msg.T("rank")}, {ID: "tournament", Label: msg.T("tournament")},
		},
	}, {
		Key: "entrants", Label: msg.T("tournament size"), Help: msg.T("How many individuals are drawn for each tournament."),
		Default: 3, Allowed: param.Between(1, 10), Slider: param.Span{Min: 1, Max: 10}, Integer: true,
		When: param.Condition{Key: "selection", Is: []string{"tournament"}},
	}, {
		Key: "elite", Label: msg.T("elite"), Help: msg.T("How many of the best pass unchanged into the next generation."),
		Allowed: param.Between(0, maxIndividuals), Slider: param.Span{Max: 10}, Integer: true,
	}, {
		Key: "renew", Label: msg.T("share renewed"), Help: msg.T("The share of each generation, the elite aside, that is replaced by random newcomers."),
		Allowed: param.Probability, Slider: param.Span{Max: 1},
	}, {
		Key: "coding", Label: msg.T("coding"),
		Help: msg.T("How genes stand for a point. In Gray code neighbouring values differ by one bit; real genes are blended and take Gaussian steps."),
		Choices: []param.Choice{
			{ID: "binary", Label: msg.T("binary")}, {ID: "gray", Label: msg.T("Gray code")}, {ID: "real", Label: msg.T("real numbers")},
		},
	}, {
		Key: "hybrid", Label: msg.T("learning"),
		Help: msg.T("Gives each individual a short local search. Under Lamarck its children inherit what it finds; under Baldwin that only sets its fitness."),
		Choices: []param.Choice{
			{ID: "none", Label: msg.T("none")}, {ID: "lamarck", Label: msg.T("Lamarck")}, {ID: "baldwin", Label: msg.T("Baldwin")},
		},
	},
}

func evolve(s *engine.Search) {
	g := newPopulation(s)
	g.evaluate()
	for g.yield() {
		g.parents, g.children = g.children, g.parents
		g.reproduce()
		g.cross()
		g.undoInfeasibleCrossings()
		g.mutate()
		g.undoInfeasibleMutations()
		g.evaluate()
	}
}

// yield reports the generation by its best member.
func (g *population) yield() bool {
	best := &g.children[fittest(g.children)]
	if g.Recording() {
		g.RecordGeneration(len(g.children), func(i int) float64 { return g.children[i].cost })
		g.Record(diversity, g.spread())
		if g.K > 0 {
			g.Record(topShare, g.selector.share(fittest(g.parents)))
		}
	}
	if g.Watched() {
		g.show()
		g.explainHandling()
	}
	return g.Yield(&engine.Point{W: best.evaluatedAt, Cost: best.cost})
}

func fittest(generation []individual) (best int) {
	for i := range generation {
		if generation[i].cost < generation[best].cost {
			best = i
		}
	}
	return best
}

// spread measures diversity as the standard deviation of the places that the genes stand for:
// about 1 when they are scattered over the domain, and exactly 0 when all are alike.
func (g *population) spread() float64 {
	u0, v0 := g.coding.shares(g.children[0].genes)
	var su, sv, squares float64
	for i := range g.children {
		u, v := g.coding.shares(g.children[i].genes)
		u, v = u-u0, v-v0
		su, sv, squares = su+u, sv+v, squares+u*u+v*v
	}
	n := float64(len(g.children))
	return math.Sqrt(12 / float64(g.coding.coordinates()) * max(squares/n-(su*su+sv*sv)/(n*n), 0))
}
