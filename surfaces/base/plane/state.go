package plane

import "gonum.org/v1/gonum/spatial/r2"

// Point is a place with its cost and, for a method that uses one, its gradient.
type Point struct {
	W    r2.Vec
	Cost float64
	Grad r2.Vec
}

// State is what a first-order method knows about one start. It is declared here so that a cost
// can evaluate many of them in place.
type State struct {
	Point
	// M and V are the method's memory, such as the last move or Adam's two moments. They begin at zero.
	M, V r2.Vec
}
