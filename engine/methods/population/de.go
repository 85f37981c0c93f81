package population

import (
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/engine/methods/symbol"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
	"zigzag/surfaces/base/plane"
)

// DE is differential evolution in its rand/1/bin form (Storn and Price, 1997).
var DE = &engine.Method{
	ID:    "de",
	Name:  msg.T("Differential evolution"),
	About: msg.T("Each member is challenged by a trial point: one other member plus a multiple of the difference of two more. The steps shrink and turn with the population itself."),
	Rule:  `v = a + F\,(b - c)`,
	Symbols: []engine.Symbol{
		symbol.Of(`a,\ b,\ c`, msg.T("three other members, drawn at random")),
		symbol.Of(`v`, msg.T("the mutant, from which the trial point is made")),
	},
	Origin: "R. Storn and K. Price (1997), Differential evolution – a simple and efficient heuristic for global optimization over continuous spaces",
	Kind:   engine.Global, IgnoresStart: true, Random: engine.Always, Trail: engine.NoTrail,
	Search: differentialEvolution,
	Params: []*param.Param{
		countParam("pop", "", msg.T("population"), msg.T("The number of individuals in a generation."), 4, 30),
		{
			Key: "f", Symbol: "F", Label: msg.T("difference weight"), Help: msg.T("The multiple of the difference of two members that is added to a third."),
			Default: 0.6, Auto: true, Allowed: param.Between(0, 100), Slider: param.Span{Max: 2}, Main: true,
		}, {
			Key: "cr", Label: msg.T("crossover chance"), Help: msg.T("The chance that a trial takes both its coordinates from the mutant; otherwise it keeps one of the member’s."),
			Default: 0.9, Allowed: param.Probability, Slider: param.Span{Max: 1}, Main: true,
		},
	},
	AutoDefaults: func(p *engine.Problem, v param.Values) {
		if p.Surface.Feasible != nil { // the members crowd into a small set, and with short differences they stop early
			v.Suggest("f", 0.8)
		}
	},
	Steps: func(p *engine.Problem, _ param.Values) int {
		if p.Surface.Feasible != nil { // at a boundary half the trials are wasted
			return 200
		}
		return 60
	},
	Work:     func(v param.Values) float64 { return 2 * v.Float("pop") },
	Readings: []*engine.Reading{engine.BestCost, engine.MeanCost},
	Charts:   []engine.Chart{engine.GenerationChart},
	Layers:   []*draw.Layer{draw.Population, draw.Moves, draw.Probes},
}

// challenge is a member of the population, with the trial point that it was last compared with.
type challenge struct {
	member
	target, trial member
	donors        [3]int // a, b and c
	mutant, mixed r2.Vec
}

func differentialEvolution(s *engine.Search) {
	f, cr, random := s.Float("f"), s.Float("cr"), s.Rand()
	now, before := make([]challenge, s.Int("pop")), make([]challenge, s.Int("pop"))
	for i := range now {
		now[i].member = randomMember(s)
	}
	if s.Watched() {
		s.Draw(draw.Population, pointsMark(draw.Member, msg.T("individuals"), now))
		s.Explain(msg.T("The population starts at random places."))
	}
	for yield(s, now) {
		now, before = before, now
		for i := range now {
			c := &now[i]
			c.target, c.donors = before[i].member, drawDonors(random, len(now), i)
			c.mutant = plane.Along(before[c.donors[0]].w, f, r2.Sub(before[c.donors[1]].w, before[c.donors[2]].w))
			c.mixed = c.mutant
			if keepX, u := random.IntN(2) == 0, random.Float64(); u >= cr && keepX {
				c.mixed.X = c.target.w.X
			} else if u >= cr {
				c.mixed.Y = c.target.w.Y
			}
			if s.OnCurve() { // one coordinate always comes from the mutant, and there is no other
				c.mixed = c.mutant
			}
			c.member, c.trial = c.target, score(s, reflectIntoDomain(s, c.mixed))
			if c.won() {
				c.member = c.trial
			}
		}
		if s.Watched() {
			showChallenges(s, now, before)
		}
	}
}

// won gives a tie to the trial, so that the population can drift across a plateau.
func (c *challenge) won() bool { return c.trial.cost <= c.target.cost }

// drawDonors draws three different members of n, none of them the given one.
func drawDonors(random *rand.Rand, n, not int) (drawn [3]int) {
	taken := append(make([]int, 0, 4), not)
	for i := range drawn {
		drawn[i] = random.IntN(n - len(taken))
		for _, skipped := range taken {
			if drawn[i] >= skipped {
				drawn[i]++
			}
		}
		taken = append(taken, drawn[i])
		slices.Sort(taken)
	}
	return drawn
}

func showChallenges(s *engine.Search, now, before []challenge) {
	lost := draw.New(draw.Points, draw.Rejected).Named(msg.T("trials that lost"))
	for _, c := range now {
		if !c.won() {
			lost.At = append(lost.At, c.trial.w)
		}
	}
	s.Draw(draw.Probes, lost)
	s.Draw(draw.Population, pickable(pointsMark(draw.Member, msg.T("individuals"), now)))

	i := pickedMember(s, len(now), fittest(now))
	one := now[i]
	a, b, c := before[one.donors[0]].w, before[one.donors[1]].w, before[one.donors[2]].w
	drawArrows(s, c, arrow{r2.Sub(b, c), draw.Memory, msg.Raw("b − c"), "difference"})
	drawArrows(s, a, arrow{r2.Sub(one.mutant, a), draw.Step, msg.Raw("F (b − c)"), "scaled"})
	for j, w := range [3]r2.Vec{a, b, c} {
		s.Draw(draw.Moves, draw.New(draw.Points, draw.Parent, w).Labelled(msg.Raw("abc"[j:j+1])))
	}
	s.Draw(draw.Moves, draw.New(draw.Segments, draw.Guide, one.target.w, one.trial.w),
		draw.New(draw.Label, draw.Step, one.trial.w).Labelled(msg.Raw("u")).For("trial"),
		draw.New(draw.Points, draw.Active, one.target.w).Named(msg.T("challenged")).For("holder"))

	s.Explain(msg.T("Trials that replaced their member: {won} of {n}. The trial u of member {i} was made as below.", "won", len(now)-len(lost.At), "n", len(now), "i", i+1),
		draw.Eq(`\term{difference}{d} = b - c`, `@ - @ = @`, b, c, r2.Sub(b, c)),
		draw.Eq(`v = a + \term{scaled}{F d}`, `@ + @\,d = @`, a, s.Float("f"), one.mutant),
		draw.Eq(`\term{trial}{u}_j \in \{v_j,\ \term{holder}{w}_j\}`, `w = @,\quad u = @`, one.target.w, one.mixed))
	explainReflection(s, one.mixed, one.trial.w)
	outcome, comparison := msg.T("It costs more, so the member stays."), `@ > @`
	if one.won() {
		outcome, comparison = msg.T("It costs no more, so it replaces the member."), `@ \le @`
	}
	s.Explain(outcome, draw.Eq(`C(u) \le C(w) \ \Rightarrow\ w \leftarrow u`, comparison, one.trial.cost, one.target.cost))
}
