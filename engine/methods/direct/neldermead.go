// Package direct holds the local methods that follow no gradient direction.
package direct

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

// NelderMead is the simplex method, with ties settled as in Lagarias and others (1998).
var NelderMead = &engine.Method{
	ID: "nelder-mead", Name: msg.T("Nelder–Mead"),
	About: msg.T("Rolls a triangle downhill by comparing costs alone: it reflects the worst corner, and stretches or shrinks to fit the valley."),
	Rule:  `w_3 \leftarrow c + t\,(c - w_3),\quad t \in \{1, 2, \tfrac12, -\tfrac12\}`,
	Symbols: []engine.Symbol{
		symbol.Of(`w_3`, msg.T("the worst corner of the triangle")),
		symbol.Of(`c`, msg.T("the midpoint of the other two corners")),
		symbol.Of(`t`, msg.T("1 reflects, 2 expands, ±½ contracts")),
	},
	Origin: "J. A. Nelder and R. Mead (1965), A simplex method for function minimization",
	Kind:   engine.Local, Variables: 2,
	Search: nelderMead,
	Params: []*param.Param{{
		Key: "size", Label: msg.T("first size"), Help: msg.T("The length of the first triangle’s two short sides."),
		Default: 1, Auto: true, Allowed: param.Positive, Slider: param.Span{Min: 0.01, Max: 10, Log: true}, Main: true,
	}, units.Aspect},
	AutoDefaults: func(p *engine.Problem, v param.Values) {
		units.SuggestAspect(p, v, "size")
		v.Suggest("size", units.LongerSide(p, v)/10)
	},
	Hints:    units.LengthHints("size"),
	Work:     func(param.Values) float64 { return 3 },
	Readings: []*engine.Reading{extentReading},
	Charts:   []engine.Chart{{ID: "size", Title: msg.T("Size of the simplex"), Log: true, Lines: []engine.Line{{Reading: extentReading}}}},
	Layers:   []*draw.Layer{simplexLayer, draw.Moves, draw.Probes},
}

var (
	extentReading = &engine.Reading{Key: "size", Label: msg.T("size of the simplex")}
	simplexLayer  = &draw.Layer{ID: "simplex", Label: msg.T("Simplex")}
)

type vertex struct {
	w    r2.Vec
	cost float64
}

// simplex holds the vertices from best to worst.
type simplex [3]vertex

// move is what a step does to the simplex. All but shrink put the worst vertex at c + t(c − w₃).
type move int

const (
	reflect move = iota
	expand
	contractOutside
	contractInside
	shrink
)

var coefficients = [...]float64{reflect: 1, expand: 2, contractOutside: 0.5, contractInside: -0.5}

func nelderMead(s *engine.Search) {
	size, aspect := s.Float("size"), units.Axes(s.Values).Y
	collapsed := 1e-10 * min(size, size*aspect, s.Width(), 1)
	p := engine.Point{W: s.Start, Cost: s.Value(s.Start)}
	x := simplex{{p.W, p.Cost}, evaluate(s, r2.Add(p.W, r2.Vec{X: size})), evaluate(s, r2.Add(p.W, r2.Vec{Y: size * aspect}))}
	x.sort()
	s.Record(extentReading, max(size, size*aspect))
	if s.Watched() {
		s.Draw(simplexLayer, x.area())
	}
	for s.Yield(&p) {
		if s.Surface.Drift != nil { // the old costs are those of another surface
			x = simplex{evaluate(s, x[0].w), evaluate(s, x[1].w), evaluate(s, x[2].w)}
			x.sort()
		}
		if x.extent() <= collapsed+1e-15*(math.Abs(p.W.X)+math.Abs(p.W.Y)) {
			s.Stall(msg.T("The simplex has shrunk to a point."))
			return
		}
		before := x
		m, reflected, other := x.step(s)
		x.sort()
		if s.Recording() {
			s.Record(extentReading, x.extent())
		}
		if s.Watched() {
			showSimplex(s, &before, &x, m, reflected, other)
		}
		p.W, p.Cost = x[0].w, x[0].cost
	}
}

// evaluate treats a point with no value as the worst.
func evaluate(s *engine.Search, w r2.Vec) vertex {
	cost := s.Value(w)
	if math.IsNaN(cost) {
		cost = math.Inf(1)
	}
	return vertex{w, cost}
}

// step makes one move. It also returns the reflected point, and the other that it tried, if any.
func (x *simplex) step(s *engine.Search) (m move, reflected, other vertex) {
	centre := plane.Midpoint(x[0].w, x[1].w)
	away := r2.Sub(centre, x[2].w)
	reflected = evaluate(s, r2.Add(centre, away))
	switch {
	case reflected.cost < x[0].cost:
		m = expand
	case reflected.cost < x[1].cost:
		x[2] = reflected
		return reflect, reflected, reflected
	case reflected.cost < x[2].cost:
		m = contractOutside
	default:
		m = contractInside
	}
	other = evaluate(s, plane.Along(centre, coefficients[m], away))
	switch {
	case m == expand && other.cost >= reflected.cost:
		m, x[2] = reflect, reflected
	case m == contractOutside && other.cost > reflected.cost, m == contractInside && other.cost >= x[2].cost:
		m, x[1], x[2] = shrink, evaluate(s, plane.Midpoint(x[0].w, x[1].w)), evaluate(s, plane.Midpoint(x[0].w, x[2].w))
	default:
		x[2] = other
	}
	return m, reflected, other
}

// sort keeps tied vertices in their order.
func (x *simplex) sort() {
	if x[1].cost < x[0].cost {
		x[0], x[1] = x[1], x[0]
	}
	if x[2].cost < x[1].cost {
		if x[1], x[2] = x[2], x[1]; x[1].cost < x[0].cost {
			x[0], x[1] = x[1], x[0]
		}
	}
}

// extent is the greater taxicab distance from the best vertex to the others.
func (x *simplex) extent() float64 {
	return max(plane.Taxicab(x[1].w, x[0].w), plane.Taxicab(x[2].w, x[0].w))
}

func (x *simplex) area() draw.Mark {
	return draw.New(draw.Area, draw.Model, x[0].w, x[1].w, x[2].w).Named(msg.T("simplex"))
}

func (m move) describe() (name, why msg.Text) {
	switch m {
	case expand:
		return msg.T("expand"), msg.T("Expand: the reflected point was the best yet, and twice as far was better still.")
	case contractOutside:
		return msg.T("contract outside"), msg.T("Contract outside: the reflected point beat only the worst corner, so the new corner goes half as far.")
	case contractInside:
		return msg.T("contract inside"), msg.T("Contract inside: the reflected point beat no corner, so the worst one moves half way in.")
	case shrink:
		return msg.T("shrink"), msg.T("Shrink: neither reflecting nor contracting helped, so two corners move half way to the best.")
	}
	return msg.T("reflect"), msg.T("Reflect: the worst corner flips across the opposite side.")
}

func showSimplex(s *engine.Search, before, after *simplex, m move, reflected, other vertex) {
	best, second, worst := before[0].w, before[1].w, before[2].w
	centre := plane.Midpoint(best, second)
	name, why := m.describe()
	s.Draw(simplexLayer, draw.New(draw.Path, draw.Guide, best, second, worst, best).Named(msg.T("simplex before the move")), after.area())
	s.Explain(why,
		draw.Eq(`C(w_1) \le C(w_2) \le C(w_3)`, `@ \le @ \le @`, before[0].cost, before[1].cost, before[2].cost),
		draw.Eq(`c = \tfrac12 (w_1 + w_2)`, `c = @,\ w_3 = @`, centre, worst))

	arrows := []r2.Vec{worst, other.w}
	refused := draw.New(draw.Points, draw.Rejected).Named(msg.T("tried but not kept"))
	const worked = `\term{move}{@},\ C = @`
	if m == reflect {
		arrows[1] = reflected.w
		s.Explain(msg.Text{}, draw.Eq(`\term{move}{c + (c - w_3)}`, worked, reflected.w, reflected.cost))
	} else {
		refused.At = append(refused.At, reflected.w)
		s.Explain(msg.Text{}, draw.Eq(`c + (c - w_3)`, `@,\ C = @`, reflected.w, reflected.cost))
	}
	switch {
	case m == shrink:
		arrows = []r2.Vec{worst, plane.Midpoint(best, worst), second, centre}
		refused.At = append(refused.At, other.w)
		s.Explain(msg.Text{}, draw.Eq(`\term{move}{w_i \leftarrow \tfrac12 (w_1 + w_i)}`, `\term{move}{@,\ @}`, centre, arrows[1]))
	case m != reflect:
		factor := [...]string{expand: "+ 2", contractOutside: `+ \tfrac12`, contractInside: `- \tfrac12`}[m]
		s.Explain(msg.Text{}, draw.Eq(`\term{move}{c `+factor+` (c - w_3)}`, worked, other.w, other.cost))
	case other != reflected:
		refused.At = append(refused.At, other.w)
		s.Explain(msg.T("Twice as far was tried too, and was no better."), draw.Eq(`c + 2 (c - w_3)`, `@,\ C = @`, other.w, other.cost))
	}
	s.Explain(msg.Text{}, draw.Eq(`w = \arg\min_i C(w_i)`, `w = @`, after[0].w))
	s.Draw(draw.Moves, draw.New(draw.Arrows, draw.Active, arrows...).Labelled(name).For("move"))
	if len(refused.At) > 0 {
		s.Draw(draw.Probes, refused)
	}
}
