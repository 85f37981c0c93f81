package plane

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"
)

// Sym is a symmetric 2×2 matrix, such as a Hessian. It is a value, so inner loops allocate nothing.
type Sym struct{ XX, XY, YY float64 }

// Identity is the unit matrix.
var Identity = Sym{XX: 1, YY: 1}

// Outer returns vvᵀ.
func Outer(v r2.Vec) Sym { return Sym{v.X * v.X, v.X * v.Y, v.Y * v.Y} }

// Add returns m + n.
func (m Sym) Add(n Sym) Sym { return Sym{m.XX + n.XX, m.XY + n.XY, m.YY + n.YY} }

// Scale returns f·m.
func (m Sym) Scale(f float64) Sym { return Sym{f * m.XX, f * m.XY, f * m.YY} }

// Apply returns m·v.
func (m Sym) Apply(v r2.Vec) r2.Vec { return r2.Vec{X: m.XX*v.X + m.XY*v.Y, Y: m.XY*v.X + m.YY*v.Y} }

// Form returns uᵀ·m·v.
func (m Sym) Form(u, v r2.Vec) float64 { return r2.Dot(u, m.Apply(v)) }

// Det returns the determinant.
func (m Sym) Det() float64 { return m.XX*m.YY - m.XY*m.XY }

// Inverse returns m⁻¹; ok is false when m is singular to working precision, or not finite.
func (m Sym) Inverse() (inverse Sym, ok bool) {
	// Scaling first keeps the determinant from overflowing or vanishing.
	size := max(math.Abs(m.XX), math.Abs(m.XY), math.Abs(m.YY))
	unit := Sym{m.XX / size, m.XY / size, m.YY / size}
	det := unit.Det()
	ok = math.Abs(det) > 4e-16*(math.Abs(unit.XX*unit.YY)+unit.XY*unit.XY)
	return Sym{unit.YY, -unit.XY, unit.XX}.Scale(1 / det / size), ok
}

// Eigen is the eigen-decomposition of a Sym: Min ≤ Max, with their unit axes.
type Eigen struct {
	Min, Max         float64
	MinAxis, MaxAxis r2.Vec
}

// Eigen decomposes m. NaN in gives NaN out.
func (m Sym) Eigen() Eigen {
	half := (m.XX - m.YY) / 2
	mean, radius := (m.XX+m.YY)/2, math.Hypot(half, m.XY)
	e := Eigen{Min: mean - radius, Max: mean + radius, MaxAxis: r2.Vec{X: 1}}
	// The eigenvalue nearer zero comes from the determinant, where subtraction would cancel.
	if mean > 0 {
		e.Min = min(m.XX/e.Max*m.YY-m.XY/e.Max*m.XY, e.Max)
	} else if mean < 0 {
		e.Max = max(m.XX/e.Min*m.YY-m.XY/e.Min*m.XY, e.Min)
	}
	if half < 0 {
		e.MaxAxis = r2.Unit(r2.Vec{X: m.XY, Y: radius - half})
	} else if radius > 0 {
		e.MaxAxis = r2.Unit(r2.Vec{X: radius + half, Y: m.XY})
	}
	e.MinAxis = Perpendicular(e.MaxAxis)
	return e
}

// Map returns the matrix with the same axes whose eigenvalues are f of these: f = √ gives m^½.
func (e Eigen) Map(f func(float64) float64) Sym {
	return Outer(e.MinAxis).Scale(f(e.Min)).Add(Outer(e.MaxAxis).Scale(f(e.Max)))
}
