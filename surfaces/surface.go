// Package surfaces is the library of two-dimensional costs.
package surfaces

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
	"zigzag/surfaces/base/plane"
	"zigzag/surfaces/formula"
	"zigzag/surfaces/objective"
	"zigzag/surfaces/samples"
)

// Cost is a function of the plane with exact derivatives.
type Cost = objective.Cost

// LevelPoint returns where Newton's step from w leads: on a quadratic, the one point at which the
// gradient vanishes. It needs a Hessian that is not singular.
func LevelPoint(c Cost, w r2.Vec) (level r2.Vec, ok bool) {
	inverse, ok := c.Hessian(w).Inverse()
	_, grad := c.Gradient(w)
	return r2.Sub(w, inverse.Apply(grad)), ok
}

// Surface is a cost, with what it takes to show and to search it. Once shared it never changes.
type Surface struct {
	Cost
	// ID is that of the library's entry; it is empty for a typed formula.
	ID     string
	Domain r2.Box
	Start  r2.Vec
	// TeX typesets the right-hand side of C = ….
	TeX string
	// Source is the cost as a formula that can be typed, and Letters its constants.
	// Source is empty for a surface made from samples.
	Source  string
	Letters []Letter
	// Quadratic says that the Hessian is the same everywhere, so that the theory is exact.
	Quadratic bool
	// Work is the price of one evaluation, in about nanoseconds.
	Work float64
	// Known lists the minima that are known in closed form or from the literature. They
	// need not be all of them.
	Known []r2.Vec

	// Samples is nil unless the cost is a mean over data.
	Samples *samples.Set
	// Drift gives the surface as it stands at a step. It is nil unless the surface moves.
	Drift func(step int) *Surface

	Restrictions

	variables formula.Variables

	found foundMinima
}

// Axes names the two coordinates of the picture. On samples they are weights, since x is the input there.
func (s *Surface) Axes() (x, y string) {
	if x, _ = s.variables.Labels(); s.IsCurve() {
		return x, "C"
	}
	if s.Samples != nil && s.variables == (formula.Variables{}) {
		return "w₁", "w₂"
	}
	return s.variables.Labels()
}

// Letter is a named constant of a formula.
type Letter struct {
	Name  string
	Value float64
}

// At returns the surface as it stands at a step.
func (s *Surface) At(step int) *Surface {
	if s.Drift == nil {
		return s
	}
	return s.Drift(step)
}

// Entry is a surface of the library, before its settings are chosen.
type Entry struct {
	ID     string
	Name   msg.Text
	About  msg.Text // one line
	Params []*param.Param
	// Build returns a new surface, whose Domain the caller may replace before sharing it.
	Build func(param.Values) *Surface
}

// square is a domain centred on the origin.
func square(reach float64) r2.Box { return plane.Square(r2.Vec{}, reach) }

func finite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }
