// Package leastsquares holds what is particular to a cost that is a sum of squares, ½‖r‖²: the
// matrix JᵀJ that stands in for its Hessian, and Levenberg and Marquardt's step.
package leastsquares

import (
	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/base/plane"
	"zigzag/surfaces/objective"
)

// Point is a place with its cost, its gradient Jᵀr, and JᵀJ.
type Point struct {
	W      r2.Vec
	Cost   float64
	Grad   r2.Vec
	Normal plane.Sym
}

// Linearise evaluates a sum of squares at w. Under a loss other than the square, JᵀJ has a weight
// for each row, as in iteratively reweighted least squares.
type Linearise func(w r2.Vec) Point

// Sum is a cost that may be a sum of squares.
type Sum interface {
	// Squares returns nil if it is not one.
	Squares() Linearise
}

// Of returns a cost as a sum of squares, or nil if it is not one.
func Of(cost objective.Cost) Linearise {
	if sum, ok := cost.(Sum); ok {
		return sum.Squares()
	}
	return nil
}

// Exact is the Linearise of a cost whose residuals are linear, so that JᵀJ is its Hessian.
func Exact(cost objective.Cost) Linearise {
	return func(w r2.Vec) Point {
		value, grad := cost.Gradient(w)
		return Point{w, value, grad, cost.Hessian(w)}
	}
}

// GaussNewton returns the undamped step. It is not finite if JᵀJ is singular.
func (p *Point) GaussNewton() r2.Vec {
	m := Marquardt{Scale: p.Diagonal()}
	return m.Direction(p, 0)
}

// Diagonal returns the diagonal of JᵀJ: how strongly the residuals depend on each weight.
func (p *Point) Diagonal() r2.Vec { return r2.Vec{X: p.Normal.XX, Y: p.Normal.YY} }
