package surfaces

import (
	"sync"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/base/plane"
	"zigzag/surfaces/formula"
	"zigzag/surfaces/leastsquares"
)

// squaresOf returns a function that takes a formula apart into squares when it is first called.
func squaresOf(f *formula.Formula, values map[string]float64, whole *formula.Program) func() leastsquares.Linearise {
	return sync.OnceValue(func() leastsquares.Linearise {
		residuals, _ := f.Residuals(values)
		if len(residuals) == 0 {
			return nil
		}
		return func(w r2.Vec) leastsquares.Point {
			p := leastsquares.Point{W: w}
			p.Cost, p.Grad = whole.Gradient(w)
			for _, residual := range residuals {
				_, grad := residual.Gradient(w)
				p.Normal = p.Normal.Add(plane.Outer(grad).Scale(2)) // the formula is Σr², without the ½
			}
			return p
		}
	})
}

func (c compiled) Squares() leastsquares.Linearise { return c.squares() }
