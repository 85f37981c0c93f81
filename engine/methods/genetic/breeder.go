package genetic

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
)

// individual is one member of a generation, with the story of its making.
type individual struct {
	genes genome
	// found is where cost was taken: the place of the genes, or where learning led from there.
	found r2.Vec
	cost  float64

	parent, mate int // rows of the generation before; mate only if crossed
	crossed      bool
	cut          int        // how many bits came from the parent, the rest being the mate's
	mix          [2]float64 // for real genes, how far each went towards the mate's
	blended      genome     // the genes after crossing
	born         genome     // the genes after mutation, before any learning
}

// breeder makes each generation from the last. Its rows hold the elite, then the children in
// pairs, of which the last give way to the newcomers.
type breeder struct {
	*engine.Search
	coding            coding
	lottery           lottery
	parents, children []individual
	elite, renewed    int
	pc, pm            float64
	hybrid            string
}

func newBreeder(s *engine.Search) *breeder {
	n := s.Int("pop")
	g := &breeder{
		Search: s, coding: codingOf(s.Values),
		lottery: lottery{
			scheme: s.Choice("selection"), entrants: s.Float("entrants"),
			weights: make([]float64, n), wheel: make([]float64, n), order: make([]ranked, n),
		},
		parents: make([]individual, n), children: make([]individual, n),
		elite: s.Int("elite"), pc: s.Float("pc"), pm: s.Float("pm"), hybrid: s.Choice("hybrid"),
	}
	g.renewed = int(math.Round(s.Float("renew") * float64(n-g.elite)))
	for i := range g.children {
		g.children[i].born = g.coding.random(s.Rand())
	}
	return g
}

func (g *breeder) isNewcomer(row int) bool { return row >= len(g.children)-g.renewed }

func (g *breeder) place(genes genome) r2.Vec { return g.Across(g.coding.shares(genes)) }

func (g *breeder) evaluate() {
	for i := range g.children {
		child := &g.children[i]
		child.genes, child.found = child.born, g.place(child.born)
		child.cost = g.Score(child.found)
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
func (g *breeder) learn(child *individual) {
	best, step := child.born, learningStep
	for range learningRounds {
		centre := best
		u, v := g.coding.shares(centre)
		step = max(step, 1/float64(g.coding.top()))
		for _, move := range [4]r2.Vec{{X: step}, {X: -step}, {Y: step}, {Y: -step}} {
			genes := g.coding.encode(u+move.X, v+move.Y)
			w := g.place(genes)
			if cost := g.Score(w); cost < child.cost {
				best, child.found, child.cost = genes, w, cost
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

func (g *breeder) reproduce() {
	g.lottery.prepare(g.parents, g.elite > 0)
	for i := range g.children {
		parent := g.lottery.spin(g.Rand())
		if i < g.elite {
			parent = g.lottery.order[i].index
		}
		g.children[i] = individual{parent: parent, blended: g.parents[parent].genes}
	}
}

// cross pairs neighbouring rows, which were drawn independently. An odd one out stays as it is.
func (g *breeder) cross() {
	random := g.Rand()
	for i := g.elite; i+1 < len(g.children); i += 2 {
		a, b := &g.children[i], &g.children[i+1]
		lot, u, v := random.Float64(), random.Float64(), random.Float64()
		if lot >= g.pc {
			continue
		}
		a.crossed, a.mate, b.crossed, b.mate = true, b.parent, true, a.parent
		if g.coding.real {
			a.mix = [2]float64{(1+2*overshoot)*u - overshoot, (1+2*overshoot)*v - overshoot}
			b.mix = a.mix
			a.blended, b.blended = g.coding.blend(a.blended, b.blended, a.mix), g.coding.blend(b.blended, a.blended, a.mix)
			continue
		}
		a.cut = 1 + int(u*float64(g.coding.length()-1))
		b.cut = a.cut
		swap := (a.blended ^ b.blended) & g.coding.tail(a.cut)
		a.blended, b.blended = a.blended^swap, b.blended^swap
	}
}

// mutate lays the genes of all the rows end to end, and skips from each mutation to the next by
// a geometric draw: the same odds as a draw for every gene, at a hundredth of the price.
func (g *breeder) mutate() {
	random, each := g.Rand(), g.coding.length()
	if g.coding.real {
		each = 2
	}
	for i := range g.children {
		if g.children[i].born = g.children[i].blended; g.isNewcomer(i) {
			g.children[i].born = g.coding.random(random)
		}
	}
	open, hazard := g.children[g.elite:len(g.children)-g.renewed], -math.Log1p(-g.pm)
	skip := func() float64 { return math.Floor(random.ExpFloat64() / hazard) }
	for at := skip(); g.pm > 0 && at < float64(len(open)*each); at += 1 + skip() {
		child, gene := &open[int(at)/each], int(at)%each
		if g.coding.real {
			child.born = g.coding.step(child.born, gene, random.NormFloat64())
		} else {
			child.born ^= g.coding.bit(gene)
		}
	}
}
