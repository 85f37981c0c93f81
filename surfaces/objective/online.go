package objective

import (
	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/base/plane"
	"zigzag/surfaces/interval"
)

// OnLine is a function of x alone. Its Hessian is C″·I, which acts on points as C″ does on numbers.
type OnLine struct{ Cost }

// Hessian returns C″·I.
func (c OnLine) Hessian(w r2.Vec) plane.Sym {
	curvature := c.Cost.Hessian(w).XX
	return plane.Sym{XX: curvature, YY: curvature}
}

// Enclose bounds the function along the line, however high the box is.
func (c OnLine) Enclose(box r2.Box) (value, dx, dy interval.Interval) {
	value, dx, _ = c.Cost.Enclose(plane.Interval(box.Min.X, box.Max.X))
	return value, dx, dy
}
