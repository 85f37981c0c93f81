package constrained

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/engine/methods/symbol"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
	"zigzag/surfaces/base/plane"
)

var dualityGap = &engine.Reading{Key: "gap", Symbol: "gᵀ(w − s)", Label: msg.T("Frank–Wolfe gap")}

// FrankWolfe is the conditional gradient method, with Wolfe's away steps.
var FrankWolfe = &engine.Method{
	ID: "frank-wolfe", Name: msg.T("Frank–Wolfe"),
	About: msg.T("Moves towards the feasible point of the domain that is lowest on the tangent plane. It needs a convex set but no projection, and zig-zags towards a minimum on an edge."),
	Rule:  `s = \arg\min_{v \in S} g^\top v,\quad w \leftarrow w + \gamma\,(s - w)`,
	Symbols: []engine.Symbol{
		symbol.W, symbol.G, setSymbol, symbol.Of(`\gamma`, msg.T("the share of the way that the step goes")),
	},
	Origin: "M. Frank and P. Wolfe (1956), An algorithm for quadratic programming; J. Guélat and P. Marcotte (1986), Some comments on Wolfe’s ‘away step’",
	Kind:   engine.Local, Gradient: true, Constrained: true,
	Search: frankWolfe,
	Params: []*param.Param{{
		Key: "search", Label: msg.T("step length"), Help: msg.T("How far each step goes: to the lowest cost on the way, or a share that shrinks with the step’s number."), Main: true,
		Choices: []param.Choice{{ID: "exact", Label: msg.T("line search")}, {ID: "harmonic", Label: msg.Raw("2/(k + 2)")}},
	}, {
		Key: "plain", Label: msg.T("plain steps"), Main: true,
		Help:    msg.T("After this many steps it may also step away from the highest point, or along its last two steps, which ends the zig-zag."),
		Default: 40, Allowed: param.Between(0, engine.MaxSteps), Slider: param.Span{Max: 300}, Integer: true,
		When: param.Condition{Key: "search", Is: []string{"exact"}},
	}},
	Steps: func(p *engine.Problem, v param.Values) int { return max(manySteps(p, v)/4, 300) },
	Work:  func(param.Values) float64 { return 8 }, Overhead: overhead(25),
	Remark:   remarkIfFree,
	Readings: []*engine.Reading{dualityGap},
	Charts:   []engine.Chart{{ID: "gap", Title: msg.T("Frank–Wolfe gap"), Log: true, Lines: []engine.Line{{Reading: dualityGap}}}},
	Layers:   []*draw.Layer{draw.Moves, draw.Models, draw.KKTLayer},
}

// frankWolfeStep is one step from a point along d, by the share gamma.
type frankWolfeStep struct {
	from       engine.Point
	lowest, d  r2.Vec
	gap, gamma float64
	// away says that it moves away from the highest point, and not towards the lowest.
	away bool
	// parallel says that it goes on along the sum of the last two steps.
	parallel bool
}

func frankWolfe(s *engine.Search) {
	set := s.Surface.FeasibleSet()
	exact, plainSteps := s.Choice("search") == "exact", s.Int("plain")
	p := s.At(s.Start)
	if !yield(s, &p) || !enterConvexSet(s, &p) {
		return
	}
	earlier, before := p.W, p.W
	for k := 0; ; k++ {
		step := frankWolfeStep{from: p, gamma: 1}
		step.lowest, _ = set.Lowest(p.Grad)
		step.d = r2.Sub(step.lowest, p.W)
		step.gap = -r2.Dot(p.Grad, step.d)
		// Two steps of a zig-zag add up to the valley's direction (the method of parallel tangents).
		if valley := r2.Sub(p.W, earlier); exact && k >= max(plainSteps, 2) && k%3 == 2 && r2.Dot(p.Grad, valley) < 0 && set.Exit(p.W, valley) > 1e-3 {
			step.d, step.gamma, step.parallel = valley, set.Exit(p.W, valley), true
		} else if exact && k >= plainSteps {
			if back := r2.Sub(p.W, set.Highest(p.W, p.Grad)); -r2.Dot(p.Grad, back) > step.gap {
				if room := set.Exit(p.W, back); room > 0 {
					step.d, step.gamma, step.away = back, room, true
				}
			}
		}
		if exact {
			p, step.gamma = lowestOnSegment(s, &step.from, step.d, step.gamma)
		} else {
			step.gamma = 2 / float64(k+2)
			p = s.At(plane.Along(p.W, step.gamma, step.d))
		}
		earlier, before = before, step.from.W
		if exact && !step.parallel && p.W == step.from.W && s.Surface.Drift == nil {
			s.Stall(stallOfFrankWolfe(s, p.W))
			return
		}
		if s.Record(dualityGap, step.gap); s.Watched() {
			step.show(s, p.W)
		}
		if !yield(s, &p) {
			return
		}
	}
}

func stallOfFrankWolfe(s *engine.Search, w r2.Vec) msg.Text {
	if !plane.Holds(plane.Grow(s.Surface.Domain, 1-1e-9), w) {
		return msg.T("At step {k} the edge of the domain stopped it: Frank–Wolfe looks no further. Try a larger domain.", "k", s.K-1)
	}
	return msg.T("At step {k} the gap had closed.", "k", s.K-1)
}

// enterConvexSet moves p into the set and the domain, as a step of its own if it is outside. It
// reports whether the method can go on.
func enterConvexSet(s *engine.Search, p *engine.Point) bool {
	set := s.Surface.FeasibleSet()
	if a, b, hollow := set.Hollow(); hollow {
		s.Stall(msg.T("Frank–Wolfe needs a convex feasible set, and this one is not: the straight way from {a} to {b} leaves it.", "a", a, "b", b))
		return false
	}
	if _, found := set.Lowest(p.Grad); !found {
		s.Stall(msg.T("Frank–Wolfe looks only inside the domain, and no point of the domain meets the constraints."))
		return false
	}
	if set.InDomain().Contains(p.W) {
		return true
	}
	nearest, _ := set.InDomain().Nearest(p.W)
	if s.Watched() {
		showRestoration(s, msg.T("Frank–Wolfe must set out from a feasible point in the domain, so it first moves to the nearest one."), p.W, nearest)
	}
	*p = s.At(nearest)
	return yield(s, p)
}

// lowestOnSegment finds a minimum of the cost at from + γ·d, for γ up to the limit. It follows the
// slope by false position, since near a solution rounding hides the differences of the costs.
func lowestOnSegment(s *engine.Search, from *engine.Point, d r2.Vec, limit float64) (best engine.Point, gamma float64) {
	first := r2.Dot(from.Grad, d)
	if best = *from; !(first < 0) {
		return best, 0
	}
	rounding := 1e-13 * (math.Abs(from.Cost) + r2.Norm(plane.Times(from.Grad, from.W)))
	low, high, lowSlope, highSlope, side := 0.0, limit, first, math.NaN(), 0
	var p engine.Point
	for t, tries := limit, 0; tries < 60 && t > low; tries++ {
		s.Move(&p, plane.Along(from.W, t, d))
		slope := r2.Dot(p.Grad, d)
		isLower := p.Cost <= best.Cost+rounding || p.Cost <= from.Cost+1e-6*math.Abs(first)*limit && t < 1e-5*limit
		switch {
		case isLower && (math.Abs(slope) <= -1e-6*first || slope < 0 && t == limit):
			return p, t
		case isLower && slope < 0:
			if best, gamma, low, lowSlope = p, t, t, slope; side < 0 {
				highSlope /= 2 // the Illinois rule, without which one end may never move
			}
			side = -1
		default:
			if high, highSlope = t, slope; side > 0 {
				lowSlope /= 2
			}
			side = 1
		}
		if t = low + (high-low)*lowSlope/(lowSlope-highSlope); !(highSlope > 0 && t > low && t < high) || tries%4 == 3 {
			t = (low + high) / 2
		}
	}
	return best, gamma
}

func (f *frankWolfeStep) show(s *engine.Search, to r2.Vec) {
	w, g := f.from.W, f.from.Grad
	s.Draw(draw.Moves, draw.New(draw.Segments, draw.Guide, w, f.lowest).For("gap"))
	if level := plane.Along(f.lowest, s.Breadth(), r2.Unit(plane.Perpendicular(g))); plane.Finite(level) {
		s.Draw(draw.Models, draw.New(draw.Lines, draw.Model, f.lowest, level).Named(msg.T("level on the tangent plane")).For("lowest"))
	}
	s.Draw(draw.Moves, draw.New(draw.Points, draw.Parent, f.lowest).Labelled(msg.Raw("s")).Named(msg.T("lowest on the tangent plane")).For("lowest"),
		draw.New(draw.Arrows, draw.Step, w, to).For("step"))
	sentence := msg.T("Of the feasible points in the domain, s is lowest on the tangent plane, so the step heads for it.")
	move := draw.Eq(`w \leftarrow w + \term{step}{\gamma\,(s - w)}`, `@ + @ @ = @`, w, f.gamma, f.d, to)
	if f.away {
		sentence = msg.T("Moving away from a, the highest point on the tangent plane, promises more than moving towards s.")
		move.Rule = `w \leftarrow w + \term{step}{\gamma\,(w - a)}`
		highest := r2.Sub(w, f.d)
		s.Draw(draw.Moves, draw.New(draw.Segments, draw.Guide, highest, w), draw.New(draw.Points, draw.Uphill, highest).Labelled(msg.Raw("a")))
	}
	if f.parallel {
		sentence = msg.T("The last two steps zig-zagged, so this one goes on along their sum, d.")
		move.Rule = `w \leftarrow w + \term{step}{\gamma\,d}`
		s.Draw(draw.Moves, draw.New(draw.Segments, draw.Guide, r2.Sub(w, f.d), w))
	}
	s.Explain(msg.Sentences(sentence, msg.T("If the cost is convex, it was within the gap, {gap}, of its least value there.", "gap", f.gap)),
		draw.Eq(`\term{lowest}{s} = \arg\min_{v \in S} g^\top v`, `s = @`, f.lowest),
		draw.Eq(`\term{gap}{g^\top (w - s)}`, `@^\top @ = @`, g, r2.Sub(w, f.lowest), f.gap), move)
}
