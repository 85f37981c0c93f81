package objective

import (
	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/base/plane"
	"zigzag/surfaces/formula"
)

// Compiled is a formula's program as a Cost.
type Compiled struct{ *formula.Program }

// Hessian returns the second derivatives at w.
func (c Compiled) Hessian(w r2.Vec) plane.Sym {
	xx, xy, yy := c.Curvature(w)
	return plane.Sym{XX: xx, XY: xy, YY: yy}
}

// FillRow is the Row of a cost that has no faster way than its Value.
func FillRow(value func(r2.Vec) float64, dst, xs []float64, y float64) {
	for i, x := range xs {
		dst[i] = value(r2.Vec{X: x, Y: y})
	}
}
