// Package population holds the methods that move a population of real-valued points.
package population

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/engine/methods/units"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
)

// maxMembers is the size of the largest population.
const maxMembers = 1000

var stepSize = &engine.Reading{Key: "sigma", Symbol: "σ", Label: msg.T("step size σ")}

func countParam(key, symbol string, label, help msg.Text, least, usual float64) *param.Param {
	return &param.Param{
		Key: key, Symbol: symbol, Label: label, Help: help, Default: usual, Integer: true, Main: true,
		Allowed: param.Between(least, maxMembers), Slider: param.Span{Min: least, Max: maxMembers, Log: true},
	}
}

var firstSigma = &param.Param{
	Key: "sigma", Symbol: "σ", Label: msg.T("first step size"),
	Help:    msg.T("The standard deviation of the first offspring about the start. It then adapts, but never beyond the size of the domain."),
	Default: 1, Auto: true, Allowed: param.Positive, Slider: param.Span{Min: 0.01, Max: 10, Log: true}, Main: true,
}

// suggestSigma suggests a share of the domain's side.
func suggestSigma(p *engine.Problem, v param.Values, share float64) {
	units.SuggestAspect(p, v, "sigma")
	v.Suggest("sigma", share*units.MeanSide(p, v))
}

func sigmaHints(p *engine.Problem, v param.Values) []engine.Hint {
	return units.Hints(p, "sigma", units.LogSpan(units.MeanSide(p, v)/1000, units.MeanSide(p, v)))
}

func adviseOnStart(p *engine.Problem, _ param.Values, _ *engine.Outcome) msg.Text {
	return p.MovedStart()
}

// member is a point with its cost, which is +Inf where there is no value.
type member struct {
	w    r2.Vec
	cost float64
}

func (m member) self() member { return m }

// anyMember is any method's kind of member.
type anyMember interface{ self() member }

func score(s *engine.Search, w r2.Vec) member { return member{w, s.Score(w)} }

func randomMember(s *engine.Search) member {
	return score(s, s.Across(s.Rand().Float64(), s.Rand().Float64()))
}

// reflectIntoDomain reflects a point that has left the domain back into it. Unlike stopping it at the
// edge, this does not collect points there.
func reflectIntoDomain(s *engine.Search, w r2.Vec) r2.Vec {
	box := s.Surface.Domain
	fold := func(x, lo, hi float64) float64 {
		if x >= lo && x <= hi {
			return x
		}
		return lo + math.Abs(math.Remainder(x-lo, 2*(hi-lo)))
	}
	return s.Nearest(r2.Vec{X: fold(w.X, box.Min.X, box.Max.X), Y: fold(w.Y, box.Min.Y, box.Max.Y)})
}

func fittest[M anyMember](members []M) (best int) {
	for i := range members {
		if members[i].self().cost < members[best].self().cost {
			best = i
		}
	}
	return best
}

func sortByCost[M anyMember](members []M) {
	slices.SortFunc(members, func(a, b M) int { return cmp.Compare(a.self().cost, b.self().cost) })
}

// yield reports a generation by its best member.
func yield[M anyMember](s *engine.Search, members []M) bool {
	best := members[fittest(members)].self()
	if s.Recording() {
		s.RecordGeneration(len(members), func(i int) float64 { return members[i].self().cost })
	}
	if s.Watched() {
		s.Explain(msg.Text{}, draw.Eq(`w = \arg\min_i C(w_i)`, `w = @,\quad C = @`, best.w, best.cost))
		s.DrawBest(draw.Population, "")
	}
	return s.Yield(&engine.Point{W: best.w, Cost: best.cost})
}

func pointsMark[M anyMember](role draw.Role, name msg.Text, members []M) draw.Mark {
	mark := draw.New(draw.Points, role).Named(name)
	for i := range members {
		mark.At = append(mark.At, members[i].self().w)
	}
	return mark
}

func pickable(mark draw.Mark) draw.Mark {
	mark.Pickable = true
	return mark
}

// pickedMember returns the one of n members that is pointed at, or else the given one.
func pickedMember(s *engine.Search, n, usual int) int {
	if i, ok := s.Picked(); ok && i < n {
		return i
	}
	return usual
}

// drawArrows draws vectors head to tail from a point, each tied to its term of the equations.
func drawArrows(s *engine.Search, from r2.Vec, arrows ...arrow) {
	for _, a := range arrows {
		to := r2.Add(from, a.by)
		s.Draw(draw.Moves, draw.New(draw.Arrows, a.role, from, to).Named(a.name).For(a.term))
		from = to
	}
}

type arrow struct {
	by   r2.Vec
	role draw.Role
	name msg.Text
	term string
}
