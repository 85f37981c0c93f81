package plane

import "gonum.org/v1/gonum/spatial/r2"

// Point is a place with its cost and, for a method that uses one, its gradient.
type Point struct {
	W    r2.Vec
	Cost float64
	Grad r2.Vec
}

// Set copies number by number: a copy of the whole would wait for the stores that made q.
func (p *Point) Set(q *Point) {
	p.W.X, p.W.Y, p.Cost, p.Grad.X, p.Grad.Y = q.W.X, q.W.Y, q.Cost, q.Grad.X, q.Grad.Y
}

// State is what a first-order method knows about one start. It is declared here so that a cost
// can evaluate many of them in place.
type State struct {
	Point
	// M and V are the method's memory, such as the last move or Adam's two moments. They begin at zero.
	M, V r2.Vec
}

// Margins is a quick test that a step is steeper than some slope, and within some radius of the
// origin. The zero Margins allows nothing.
type Margins struct{ SlopeSquared, RadiusSquared float64 }

// Allow reports whether a step passes the test. Its gradient may still not be finite.
func (m Margins) Allow(w, grad r2.Vec) bool {
	return (grad.X*grad.X > m.SlopeSquared || grad.Y*grad.Y > m.SlopeSquared) && w.X*w.X+w.Y*w.Y < m.RadiusSquared
}
