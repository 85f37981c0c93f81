package engine

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"
)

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
	if p.OnCurve() {
		return size.X
	}
	return math.Sqrt(size.X) * math.Sqrt(size.Y)
}

// Width is the longer side of the domain: the scale against which a move is long or short.
func (p *Problem) Width() float64 {
	size := p.Surface.Domain.Size()
	return max(size.X, size.Y)
}

// Contains reports whether w is in the domain.
func (p *Problem) Contains(w r2.Vec) bool {
	box := &p.Surface.Domain
	return w.X >= box.Min.X && w.X <= box.Max.X && w.Y >= box.Min.Y && w.Y <= box.Max.Y
}
