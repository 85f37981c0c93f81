package genetic

import (
	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/methods/units"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
	"zigzag/surfaces/base/plane"
	"zigzag/surfaces/feasible"
)

var constraintParams = []*param.Param{{
	Key: "constraints", Label: msg.T("constraints"), Main: true, Optional: true, NeedsConstraints: true,
	Help:    msg.T("Either the operators keep every individual feasible, or an infeasible one pays a penalty."),
	Choices: []param.Choice{{ID: "keep", Label: msg.T("keep feasible")}, {ID: "penalty", Label: msg.T("penalty")}},
}, {
	Key: "penalty", Label: msg.T("penalty weight"), Main: true, Optional: true, NeedsConstraints: true,
	Help:    msg.T("What an individual pays for lying a tenth of the domain outside, as a multiple of the usual rise of the cost."),
	Default: 1, Allowed: param.NonNegative, Slider: param.Span{Min: 0.001, Max: 100, Log: true},
	When: param.Condition{Key: "constraints", Is: []string{"penalty"}},
}}

// handling is how a population deals with constraints. Without any, it is the zero value.
type handling struct {
	// keeps says that no operator may make an infeasible individual.
	keeps, penalises bool
	// price is the penalty for a distance as long as the domain.
	price float64
	// undone counts the crossings and mutations that the last generation had undone.
	undone int
	// near is a box round the feasible set.
	near r2.Box
}

func handlingOf(s *engine.Search) handling {
	switch set := s.Surface.Feasible; {
	case set == nil:
		return handling{}
	case s.Choice("constraints") == "penalty":
		_, rise := units.CostRange(s.Problem)
		return handling{penalises: true, price: 10 * rise * s.Float("penalty")}
	case set.HasEquality() || len(set.Outline()) == 0: // no genes stand for a feasible point, so the engine's score decides
		return handling{}
	default:
		return handling{keeps: true, near: feasible.BoxRound(set.Outline(), 0)}
	}
}

func (g *population) isFeasible(genes genome) bool {
	return g.Surface.Feasible.Contains(g.place(genes))
}

// cost evaluates a place, with any penalty.
func (g *population) cost(w r2.Vec) float64 {
	score := g.Score(w)
	if !g.handling.penalises {
		return score
	}
	distance, _ := g.Surface.Feasible.Distance(w)
	return engine.Worst(g.TrueCost(w) + g.handling.price*min(distance, 10))
}

// newcomer draws a random individual. To keep it feasible, it draws again and again near the feasible set.
func (g *population) newcomer() genome {
	genes := g.coding.random(g.Rand())
	if !g.handling.keeps || g.isFeasible(genes) {
		return genes
	}
	domain, near := g.Surface.Domain, g.handling.near
	for tries := 0; tries < 200 && !g.isFeasible(genes); tries++ {
		w := r2.Add(near.Min, plane.Times(g.Uniform(), near.Size()))
		share := plane.Over(r2.Sub(w, domain.Min), domain.Size())
		genes = g.coding.encode(share.X, share.Y)
	}
	return genes
}

// undoInfeasibleCrossings gives a pair its parents' genes back if either child is infeasible.
func (g *population) undoInfeasibleCrossings() {
	g.handling.undone = 0
	for i := g.elite; g.handling.keeps && i+1 < len(g.children); i += 2 {
		pair := g.children[i : i+2]
		if pair[0].crossed && (!g.isFeasible(pair[0].crossedGenes) || !g.isFeasible(pair[1].crossedGenes)) {
			for k, child := range pair {
				pair[k] = individual{parent: child.parent, crossedGenes: g.parents[child.parent].genes}
			}
			g.handling.undone++
		}
	}
}

func (g *population) undoInfeasibleMutations() {
	for i := 0; g.handling.keeps && i < len(g.children)-g.renewed; i++ {
		if child := &g.children[i]; child.mutant != child.crossedGenes && !g.isFeasible(child.mutant) {
			child.mutant = child.crossedGenes
			g.handling.undone++
		}
	}
}

func (g *population) explainHandling() {
	switch {
	case g.handling.penalises:
		g.Explain(msg.T("An infeasible individual’s cost includes a penalty for its distance from the feasible set."))
	case g.handling.keeps && g.K == 0:
		g.Explain(msg.T("Each individual was drawn again until it was feasible."))
	case g.handling.keeps:
		g.Explain(msg.T("Crossings and mutations that were undone to keep every individual feasible: {n}.", "n", g.handling.undone))
	default:
		g.ExplainScores()
	}
}
