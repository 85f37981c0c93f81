package direct

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/engine/methods/linesearch"
	"zigzag/engine/methods/symbol"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
)

// Coordinate is coordinate descent, or parameter partition.
var Coordinate = &engine.Method{
	ID: "coordinate", Name: msg.T("Coordinate descent"),
	About: msg.T("Parameter partition: holds one coordinate still and improves the other, by turns. The path is a staircase, which can stick on a slanting kink."),
	Rule:  `x \leftarrow \arg\min_x C(x, y),\quad y \leftarrow \arg\min_y C(x, y)`,
	Symbols: []engine.Symbol{
		symbol.C,
		symbol.Of(`x,\ y`, msg.T("the two coordinates")),
	},
	Kind: engine.Local, Variables: 2, Gradient: true,
	Search: coordinateDescent,
	Params: []*param.Param{{
		Key: "mode", Label: msg.T("each step"), Help: msg.T("Whether a step takes the lowest point of the whole slice, or any lower point."),
		Choices: []param.Choice{{ID: "exact", Label: msg.T("minimises the slice")}, {ID: "improve", Label: msg.T("only lowers the cost")}},
		Main:    true,
	}},
	Work: func(v param.Values) float64 {
		if v.Choice("mode") == "exact" {
			return scanPoints + 3*linesearch.Exact.Work
		}
		return 4
	},
	Layers: []*draw.Layer{draw.Moves, sliceLayer, nestedLayer},
}

var sliceLayer = &draw.Layer{ID: "slice", Label: msg.T("Slice")}

// scanPoints is how many points of a slice are looked at, to find its local minima.
const scanPoints = 201

// slice is the line through a point along one coordinate.
type slice struct {
	s         *engine.Search
	ray       *linesearch.Ray
	through   engine.Point
	axis      r2.Vec // (1, 0) or (0, 1)
	unbounded bool
	nested    *nestedMinima // found when it is first drawn
}

func (l *slice) of(w r2.Vec) float64 { return r2.Dot(w, l.axis) }

func (l *slice) at(position float64) r2.Vec {
	if l.axis.X == 1 {
		return r2.Vec{X: position, Y: l.through.W.Y}
	}
	return r2.Vec{X: l.through.W.X, Y: position}
}

func coordinateDescent(s *engine.Search) {
	exact := s.Choice("mode") == "exact"
	line := slice{s: s, ray: linesearch.NewRay(s)}
	axes, steps := [2]r2.Vec{{X: 1}, {Y: 1}}, [2]float64{s.Width() / 10, s.Width() / 10}
	p := s.At(s.Start)
	line.showNested(&p)
	for stuck := 0; s.Yield(&p); {
		if stuck == 2 {
			s.Stall(msg.T("Neither coordinate alone can lower the cost."))
			return
		}
		i := (s.K - 1) % 2
		line.through, line.axis = p, axes[i]
		if exact {
			p = line.lowestPoint()
		} else {
			p = line.improve(&steps[i])
		}
		if line.unbounded {
			line.ray.End(linesearch.Unbounded)
			return
		}
		if stuck++; p.W != line.through.W {
			stuck = 0
		}
		if s.Watched() {
			line.showNested(&p)
			line.show(&p, exact)
		}
	}
}

// pointDownhill points the ray downhill along the slice, and reports whether there is a slope to follow.
func (l *slice) pointDownhill(p *engine.Point) bool {
	return l.ray.Reset(p, r2.Scale(math.Copysign(1, -l.of(p.Grad)), l.axis))
}

// reached returns the point that a search from p led to.
func (l *slice) reached(p *engine.Point, result linesearch.Result) engine.Point {
	l.unbounded = l.unbounded || result == linesearch.Unbounded
	if result == linesearch.Moved {
		return l.ray.To.Point
	}
	return *p
}

// improve halves a step until it lowers the cost. The next begins at twice that length.
func (l *slice) improve(step *float64) engine.Point {
	if !l.pointDownhill(&l.through) {
		return l.through
	}
	result := l.ray.Backtrack(*step, 0.5)
	if result == linesearch.Moved {
		*step = 2 * l.ray.Alpha(&l.ray.To)
	}
	return l.reached(&l.through, result)
}

// localMinimum returns the nearest minimum downhill of p, which may lie beyond the domain.
func (l *slice) localMinimum(p engine.Point) engine.Point {
	if !l.pointDownhill(&p) {
		return p
	}
	return l.reached(&p, l.ray.Search(linesearch.Exact))
}

// lowestPoint scans the slice across the domain, and refines every local minimum that might be the lowest.
func (l *slice) lowestPoint() engine.Point {
	s := l.s
	best := l.localMinimum(l.through)
	if s.Surface.Quadratic && s.Now.Hessian(best.W).Form(l.axis, l.axis) > 0 {
		return best // a parabola has only one minimum
	}
	lo, hi := l.of(s.Surface.Domain.Min), l.of(s.Surface.Domain.Max)
	position := func(i int) float64 { return lo + (hi-lo)*float64(i-1)/(scanPoints-1) }
	var costs [scanPoints + 2]float64
	costs[0], costs[scanPoints+1] = math.Inf(1), math.Inf(1)
	for i := 1; i <= scanPoints; i++ {
		costs[i] = evaluate(s, l.at(position(i))).cost
	}
	for i := 1; i <= scanPoints; i++ {
		left, cost, right := costs[i-1], costs[i], costs[i+1]
		// Skip a sample that is no local minimum, or is too high for the minimum near it to be the lowest.
		if !(cost < left && cost <= right) || cost-4*(max(left, right)-cost) > best.Cost {
			continue
		}
		// Another minimum must be lower than the nearest one by more than rounding.
		if p := l.localMinimum(s.Peek(l.at(position(i)))); p.Cost < best.Cost-1e-12*math.Abs(best.Cost) {
			best = p
		}
	}
	return best
}

func (l *slice) show(to *engine.Point, exact bool) {
	s, from := l.s, &l.through
	moving, held := "x", "y"
	if l.axis.X == 0 {
		moving, held = held, moving
	}
	old, now := l.of(from.W), l.of(to.W)
	lo, hi := min(l.of(s.Surface.Domain.Min), old, now), max(l.of(s.Surface.Domain.Max), old, now)
	s.Draw(sliceLayer, draw.New(draw.Lines, draw.Guide, l.at(lo), l.at(hi)).Named(msg.T("slice")))
	profile := linesearch.Profile{
		Title: msg.T("Cost along the slice"), Axis: msg.Raw(moving), At: l.at, Lo: lo, Hi: hi,
		From: r2.Vec{X: old, Y: from.Cost}, To: r2.Vec{X: now, Y: to.Cost},
	}
	// High costs at the domain's edges are cut off, or the minima would look flat.
	highest := to.Cost
	for share := 0.2; share < 0.8; share += 0.013 {
		if cost := s.Now.Value(l.at(lo + (hi-lo)*share)); cost > highest {
			highest = cost
		}
	}
	profile.MaxCost = to.Cost + 1.6*(highest-to.Cost)
	profile.Show(s)

	rule := draw.Eq(`\term{step}{`+moving+`} \leftarrow \arg\min_`+moving+` C(x, y)`, `@ \to \term{step}{@}`, old, now)
	sentence := msg.T("With {held} held still, {moving} moves to the lowest point of the slice.", "held", held, "moving", moving)
	if !exact {
		rule = draw.Eq(`\term{step}{`+moving+`} \leftarrow `+moving+` + \delta`, `@ + @ = \term{step}{@}`, old, now-old, now)
		sentence = msg.T("With {held} held still, {moving} moves downhill by a step that is halved until the cost falls.", "held", held, "moving", moving)
	}
	if to.W == from.W {
		sentence = msg.T("With {held} held still, no move of {moving} lowers the cost.", "held", held, "moving", moving)
	} else {
		s.Draw(draw.Moves, draw.New(draw.Arrows, draw.Step, from.W, to.W).For("step"))
	}
	s.Explain(sentence, rule, draw.Eq(`C(w_+) \le C(w)`, `C @ = @ \le @`, to.W, to.Cost, from.Cost))
}
