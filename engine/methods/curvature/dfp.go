package curvature

import (
	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces"
	"zigzag/surfaces/base/msg"
)

// DFP is the method of Davidon, Fletcher and Powell. It corrects a poor estimate only slowly, so
// it asks more of a Wolfe search than BFGS does.
var DFP = quasiNewtonMethod("dfp", msg.T("DFP (quasi-Newton)"),
	msg.T("Learns the inverse Hessian from how the gradient changes, with no second derivatives. The first such method, by Davidon, Fletcher and Powell; it needs an accurate line search."),
	"W. C. Davidon (1959), Variable metric method for minimization; R. Fletcher and M. J. D. Powell (1963), A rapidly convergent descent method for minimization",
	inverseUpdate{dfp, `B \leftarrow B + \frac{s s^\top}{s^\top y} - \frac{B y y^\top B}{y^\top B y}`}, 0.1)

func dfp(b surfaces.Sym, s, y r2.Vec) surfaces.Sym {
	by := b.Apply(y)
	return b.Add(surfaces.Outer(by).Scale(-1 / r2.Dot(y, by))).Add(surfaces.Outer(s).Scale(1 / r2.Dot(s, y)))
}
