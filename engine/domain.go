package engine

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine/draw"
	"zigzag/surfaces/msg"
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

// Nearest returns the point of the domain that is nearest to w.
func (p *Problem) Nearest(w r2.Vec) r2.Vec {
	box := &p.Surface.Domain
	return r2.Vec{X: within(w.X, box.Min.X, box.Max.X), Y: within(w.Y, box.Min.Y, box.Max.Y)}
}

func within(x, lo, hi float64) float64 {
	if x < lo {
		return lo
	}
	if x > hi {
		return hi
	}
	return x
}

// Across returns the point that lies the shares u and v of the way across the domain.
func (p *Problem) Across(u, v float64) r2.Vec {
	box := &p.Surface.Domain
	return p.Nearest(r2.Vec{X: box.Min.X + u*(box.Max.X-box.Min.X), Y: box.Min.Y + v*(box.Max.Y-box.Min.Y)})
}

// Breadth is the domain's side, or the geometric mean of its sides where they differ.
func (p *Problem) Breadth() float64 {
	size := p.Surface.Domain.Size()
	return math.Sqrt(size.X) * math.Sqrt(size.Y)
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
