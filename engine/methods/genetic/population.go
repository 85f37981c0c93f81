package genetic

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
)

// individual is one member of a generation, with a record of how it was made.
type individual struct {
	genes genome
	// evaluatedAt is where cost was taken: the place of the genes, or where learning led from there.
	evaluatedAt r2.Vec
	cost        float64

	parent, mate int // rows of the generation before; mate only if crossed
	crossed      bool
	cut          int        // how many bits came from the parent, the rest being the mate's
	mix          [2]float64 // for real genes, how far each went towards the mate's
	crossedGenes genome     // the genes after crossing
	mutant       genome     // the genes after mutation, before any learning
}

// population makes each generation from the last. Its rows hold the elite, then the children in
// pairs, of which the last give way to the newcomers.
type population struct {
	*engine.Search
	coding            coding
	selector          selector
	parents, children []individual
	elite, renewed    int
	pc, pm            float64
	hybrid            string
	handling          handling
}

func newPopulation(s *engine.Search) *population {
	n := s.Int("pop")
	g := &population{
		Search: s, coding: codingOf(s.Values),
		selector: selector{
			scheme: s.Choice("selection"), entrants: s.Float("entrants"),
			weights: make([]float64, n), wheel: make([]float64, n), order: make([]ranked, n),
		},
		parents: make([]individual, n), children: make([]individual, n),
		elite: s.Int("elite"), pc: s.Float("pc"), pm: s.Float("pm"), hybrid: s.Choice("hybrid"),
	}
	g.coding.onCurve = s.OnCurve()
	g.renewed = int(math.Round(s.Float("renew") * float64(n-g.elite)))
	g.handling = handlingOf(s)
	for i := range g.children {
		g.children[i].mutant = g.newcomer()
	}
	return g
}

func (g *population) isNewcomer(row int) bool { return row >= len(g.children)-g.renewed }

func (g *population) place(genes genome) r2.Vec { return g.Across(g.coding.shares(genes)) }

func (g *population) evaluate() {
	for i := range g.children {
		child := &g.children[i]
		child.genes, child.evaluatedAt = child.mutant, g.place(child.mutant)
		child.cost = g.cost(child.evaluatedAt)
		// Under Lamarck the elite have had their learning, and pass unchanged.
		if g.hybrid == "baldwin" || g.hybrid == "lamarck" && (i >= g.elite || g.K == 0) {
			g.learn(child)
		}
	}
}

const (
	learningRounds = 4
	// learningStep is the first step of the local search, as a share of the domain.
	learningStep = 0.02
)

// learn runs a short compass search. It tries only places that genes can stand for, so that what
// Lamarck writes back is exactly what was evaluated.
func (g *population) learn(child *individual) {
	best, step := child.mutant, learningStep
	for range learningRounds {
		centre := best
		u, v := g.coding.shares(centre)
		step = max(step, 1/float64(g.coding.top()))
		for _, move := range []r2.Vec{{X: step}, {X: -step}, {Y: step}, {Y: -step}}[:2*g.coding.coordinates()] {
			genes := g.coding.encode(u+move.X, v+move.Y)
			w := g.place(genes)
			if cost := g.cost(w); cost < child.cost {
				best, child.evaluatedAt, child.cost = genes, w, cost
			}
		}
		if best == centre {
			step /= 3
		}
	}
	if g.hybrid == "lamarck" {
		child.genes = best
	}
}

func (g *population) reproduce() {
	g.selector.prepare(g.parents, g.elite > 0)
	for i := range g.children {
		parent := g.selector.pick(g.Rand())
		if i < g.elite {
			parent = g.selector.order[i].index
		}
		g.children[i] = individual{parent: parent, crossedGenes: g.parents[parent].genes}
	}
}

// cross pairs neighbouring rows, which were drawn independently. An odd one out stays as it is.
func (g *population) cross() {
	random := g.Rand()
	for i := g.elite; i+1 < len(g.children); i += 2 {
		a, b := &g.children[i], &g.children[i+1]
		chance, u, v := random.Float64(), random.Float64(), random.Float64()
		if chance >= g.pc {
			continue
		}
		a.crossed, a.mate, b.crossed, b.mate = true, b.parent, true, a.parent
		if g.coding.real {
			a.mix = [2]float64{(1+2*blendAlpha)*u - blendAlpha, (1+2*blendAlpha)*v - blendAlpha}
			b.mix = a.mix
			a.crossedGenes, b.crossedGenes = g.coding.blend(a.crossedGenes, b.crossedGenes, a.mix), g.coding.blend(b.crossedGenes, a.crossedGenes, a.mix)
			continue
		}
		a.cut = 1 + int(u*float64(g.coding.length()-1))
		b.cut = a.cut
		swap := (a.crossedGenes ^ b.crossedGenes) & g.coding.tail(a.cut)
		a.crossedGenes, b.crossedGenes = a.crossedGenes^swap, b.crossedGenes^swap
	}
}

// mutate lays the genes of all the rows end to end, and skips from each mutation to the next by
// a geometric draw: the same probabilities as a draw for every gene, in far less time.
func (g *population) mutate() {
	random, each := g.Rand(), g.coding.length()
	if g.coding.real {
		each = g.coding.coordinates()
	}
	for i := range g.children {
		if g.children[i].mutant = g.children[i].crossedGenes; g.isNewcomer(i) {
			g.children[i].mutant = g.newcomer()
		}
	}
	open, rate := g.children[g.elite:len(g.children)-g.renewed], -math.Log1p(-g.pm)
	skip := func() float64 { return math.Floor(random.ExpFloat64() / rate) }
	for at := skip(); g.pm > 0 && at < float64(len(open)*each); at += 1 + skip() {
		child, gene := &open[int(at)/each], int(at)%each
		if g.coding.real {
			child.mutant = g.coding.step(child.mutant, gene, random.NormFloat64())
		} else {
			child.mutant ^= g.coding.bit(gene)
		}
	}
}
