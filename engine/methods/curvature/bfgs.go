package curvature

import (
	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/plane"
)

// BFGS is the method of Broyden, Fletcher, Goldfarb and Shanno.
var BFGS = quasiNewtonMethod("bfgs", msg.T("BFGS (quasi-Newton)"),
	msg.T("Learns the inverse Hessian from how the gradient changes, with no second derivatives. It forgives a rough line search, which makes it the usual choice."),
	"C. G. Broyden, R. Fletcher, D. Goldfarb and D. F. Shanno, independently (1970)",
	inverseUpdate{bfgs, `\begin{aligned}B \leftarrow{} &V^\top B V + \frac{s s^\top}{s^\top y}\\ V ={} &I - \frac{y s^\top}{s^\top y}\end{aligned}`}, 0.9)

// bfgs keeps the product form, which stays positive definite where the expanded one cancels.
func bfgs(b surfaces.Sym, s, y r2.Vec) surfaces.Sym {
	rho := 1 / r2.Dot(s, y)
	// In the plane, V = ρ·(s turned a right angle)(y turned a right angle)ᵀ.
	across, alongContour := r2.Scale(rho, plane.Perpendicular(s)), plane.Perpendicular(y)
	return surfaces.Outer(alongContour).Scale(b.Form(across, across)).Add(surfaces.Outer(s).Scale(rho))
}
