// Package objective says what a cost is, for the packages that make or examine one.
package objective

import (
	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/base/plane"
	"zigzag/surfaces/interval"
)

// Cost is a function of the plane with exact derivatives. It is NaN where it has no value, and
// safe for concurrent use.
type Cost interface {
	Value(w r2.Vec) float64
	// Gradient returns the value too, which comes almost free with it.
	Gradient(w r2.Vec) (float64, r2.Vec)
	Hessian(w r2.Vec) plane.Sym
	// Row fills dst with the values at (xs[i], y): the fast way to cover a grid.
	Row(dst, xs []float64, y float64)
	// Enclose returns intervals certain to hold every value, and each partial derivative, that
	// the cost takes in the box.
	Enclose(box r2.Box) (value, dx, dy interval.Interval)
}
