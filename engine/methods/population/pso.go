package population

import (
	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/engine/methods/symbol"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
	"zigzag/surfaces/base/plane"
)

// PSO is particle swarm optimisation (Kennedy and Eberhart, 1995), with Clerc's constants.
var PSO = &engine.Method{
	ID:    "pso",
	Name:  msg.T("Particle swarm"),
	About: msg.T("Each particle keeps some of its velocity, and is pulled towards the best point that it has seen and the best that the swarm has seen."),
	Rule:  `v \leftarrow \omega v + c_1 r_1 \odot (p - w) + c_2 r_2 \odot (g - w)`,
	Symbols: []engine.Symbol{
		symbol.W, symbol.Times,
		symbol.Of(`v`, msg.T("a particle’s velocity")),
		symbol.Of(`p,\ g`, msg.T("the best points of the particle and of the swarm")),
		symbol.Of(`r_1,\ r_2`, msg.T("uniform draws between 0 and 1")),
	},
	Origin: "J. Kennedy and R. Eberhart (1995), Particle swarm optimization",
	Kind:   engine.Global, IgnoresStart: true, Random: engine.Always, Trail: engine.NoTrail,
	Search: swarm,
	Params: []*param.Param{
		countParam("pop", "", msg.T("particles"), msg.T("The number of particles in the swarm."), 1, 30),
		{
			Key: "inertia", Symbol: "ω", Label: msg.T("inertia"), Help: msg.T("The share of its velocity that a particle keeps at each step."),
			Default: 0.73, Allowed: param.Between(0, 100), Slider: param.Span{Max: 1.2}, Main: true,
		}, {
			Key: "c1", Symbol: "c₁", Label: msg.T("own pull"), Help: msg.T("The pull towards the best point that the particle itself has seen."),
			Default: 1.5, Allowed: param.Between(0, 100), Slider: param.Span{Max: 4}, Main: true,
		}, {
			Key: "c2", Symbol: "c₂", Label: msg.T("swarm’s pull"), Help: msg.T("The pull towards the best point that any particle has seen."),
			Default: 1.5, Allowed: param.Between(0, 100), Slider: param.Span{Max: 4}, Main: true,
		},
	},
	Steps:    func(*engine.Problem, param.Values) int { return 60 },
	Work:     func(v param.Values) float64 { return 2 * v.Float("pop") },
	Readings: []*engine.Reading{engine.BestCost, engine.MeanCost},
	Charts:   []engine.Chart{engine.GenerationChart},
	Layers:   []*draw.Layer{draw.Population, velocityLayer, draw.Moves},
}

var velocityLayer = &draw.Layer{ID: "velocities", Label: msg.T("Velocities")}

// maxArrows bounds the velocities drawn, which would hide a large swarm.
const maxArrows = 100

type particle struct {
	member
	velocity r2.Vec
	best     member
	// The last move: where from, at what velocity, and what pulled on it.
	from, oldVelocity r2.Vec
	own, shared       pull
}

// pull draws a particle towards a point, by a random share of the gap along each axis.
type pull struct {
	strength   float64
	to, gap, r r2.Vec
}

func newPull(s *engine.Search, strength float64, from, to r2.Vec) pull {
	return pull{strength, to, r2.Sub(to, from), s.Uniform()}
}

func (p *pull) vector() r2.Vec { return r2.Scale(p.strength, plane.Times(p.r, p.gap)) }

func (p *pull) equation(rule string) draw.Equation {
	return draw.Eq(rule, `\begin{aligned}&@ @ \odot @\\ &= @\end{aligned}`, p.strength, p.r, p.gap, p.vector())
}

func swarm(s *engine.Search) {
	inertia, c1, c2 := s.Float("inertia"), s.Float("c1"), s.Float("c2")
	particles := make([]particle, s.Int("pop"))
	for i := range particles {
		m := randomMember(s)
		particles[i] = particle{member: m, best: m}
	}
	if s.Watched() {
		s.Draw(draw.Population, pointsMark(draw.Member, msg.T("particles"), particles))
		s.Explain(msg.T("The particles start at rest, at random places."))
	}
	swarmBest := particles[0].member
	for yield(s, particles) {
		if best := particles[fittest(particles)].member; best.cost < swarmBest.cost {
			swarmBest = best
		}
		for i := range particles {
			p := &particles[i]
			p.from, p.oldVelocity = p.w, p.velocity
			p.own, p.shared = newPull(s, c1, p.w, p.best.w), newPull(s, c2, p.w, swarmBest.w)
			p.member = score(s, s.Nearest(r2.Add(p.w, p.newVelocity(inertia))))
			// The velocity is the move really made, so a particle that hits the domain's edge slows down.
			if p.velocity = r2.Sub(p.w, p.from); p.cost < p.best.cost {
				p.best = p.member
			}
		}
		if s.Watched() {
			showSwarm(s, particles, inertia)
		}
	}
}

func (p *particle) newVelocity(inertia float64) r2.Vec {
	return r2.Add(r2.Scale(inertia, p.oldVelocity), r2.Add(p.own.vector(), p.shared.vector()))
}

func showSwarm(s *engine.Search, particles []particle, inertia float64) {
	velocities := draw.New(draw.Arrows, draw.Guide).Named(msg.T("velocities"))
	for _, p := range particles[:min(len(particles), maxArrows)] {
		velocities.At = append(velocities.At, p.from, p.w)
	}
	s.Draw(velocityLayer, velocities)
	s.Draw(draw.Population, pickable(pointsMark(draw.Member, msg.T("particles"), particles)))

	i := pickedMember(s, len(particles), 0)
	p := particles[i]
	kept := r2.Scale(inertia, p.oldVelocity)
	drawArrows(s, p.from,
		arrow{kept, draw.Memory, msg.T("inertia"), "inertia"},
		arrow{p.own.vector(), draw.Model, msg.T("own pull"), "own"},
		arrow{p.shared.vector(), draw.Gradient, msg.T("swarm’s pull"), "shared"})
	s.Draw(draw.Moves, draw.New(draw.Points, draw.Active, p.w).Named(msg.T("explained")),
		draw.New(draw.Points, draw.Model, p.own.to).Labelled(msg.Raw("p")).For("own"),
		draw.New(draw.Points, draw.Gradient, p.shared.to).Labelled(msg.Raw("g")).For("shared"))
	proposed := r2.Add(p.from, p.newVelocity(inertia))
	s.Explain(msg.T("Particle {i} kept some of its velocity, and was pulled at random strengths towards its own best point p and the swarm’s best point g.", "i", i+1),
		draw.Eq(`\term{inertia}{u_0} = \omega v`, `@ @ = @`, inertia, p.oldVelocity, kept),
		p.own.equation(`\term{own}{u_1} = c_1 r_1 \odot (p - w)`),
		p.shared.equation(`\term{shared}{u_2} = c_2 r_2 \odot (g - w)`),
		draw.Eq(`w' = w + (u_0 + u_1 + u_2)`, `@ + @ = @`, p.from, p.newVelocity(inertia), proposed))
	if proposed != p.w {
		s.Explain(msg.T("That is outside the domain, so it stopped at the edge, at {w}.", "w", p.w))
	}
}
