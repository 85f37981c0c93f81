package engine

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine/draw"
	"zigzag/surfaces/base/msg"
)

// Worst turns a cost that is not a finite number into +Inf, which loses every comparison.
func Worst(cost float64) float64 {
	if Finite(cost) {
		return cost
	}
	return math.Inf(1)
}

// Score is Value for global methods, to which a point with no value is the worst of all.
func (s *Search) Score(w r2.Vec) float64 {
	s.Spend(1)
	cost := Worst(s.Now.Value(w))
	s.See(w, cost)
	return cost
}

// StartInside scores the first point of a global method that sets out from the start. A start
// outside the domain gives way to the nearest point inside, and step 0 says so.
func (s *Search) StartInside() Point {
	w := s.Nearest(s.Start)
	p := Point{W: w, Cost: s.Score(w)}
	if w != s.Start && s.Watched() {
		s.Explain(s.MovedStart(), draw.Eq(s.method.Rule, `w_0 = @,\quad C(w_0) = @`, p.W, p.Cost))
	}
	return p
}

// MovedStart says that StartInside has moved the start. It is empty if the start is in the domain.
func (p *Problem) MovedStart() msg.Text {
	if p.Contains(p.Start) {
		return msg.Text{}
	}
	return msg.T("The start {start} is outside the domain, so the search sets out from the nearest point inside, {w}.",
		"start", p.Start, "w", p.Nearest(p.Start))
}

// Uniform draws each coordinate uniformly from [0, 1), x first.
func (s *Search) Uniform() r2.Vec {
	return s.Confine(r2.Vec{X: s.Rand().Float64(), Y: s.Rand().Float64()})
}

// Normal draws each coordinate from the standard normal distribution, x first.
func (s *Search) Normal() r2.Vec {
	return s.Confine(r2.Vec{X: s.Rand().NormFloat64(), Y: s.Rand().NormFloat64()})
}

// DrawBest marks the lowest point seen so far, if there is one, and ties it to a term unless that is empty.
func (s *Search) DrawBest(layer *draw.Layer, term string) {
	if s.Shows(layer) && Finite(s.seen.Cost) {
		s.Draw(layer, draw.New(draw.Points, draw.Best, s.seen.W).Named(msg.T("best so far")).For(term))
	}
}

// Seen returns the lowest point in the domain that a global method has evaluated so far.
// Its cost is +Inf if there is none.
func (s *Search) Seen() Point { return s.seen }
