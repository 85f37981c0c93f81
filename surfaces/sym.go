package surfaces

import (
	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/base/plane"
)

// The types of a cost's Hessian. They are declared in plane, which the packages below this one import.
type (
	Sym   = plane.Sym
	Eigen = plane.Eigen
)

// Identity is the unit matrix.
var Identity = plane.Identity

// Outer returns vvᵀ.
func Outer(v r2.Vec) Sym { return plane.Outer(v) }
