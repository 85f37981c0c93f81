package surfaces

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/formula"
)

// Typed makes a surface of a formula, given a value for each of its letters.
func Typed(f *formula.Formula, letters []Letter) *Surface {
	program := compile(f, letters)
	s := &Surface{
		Cost: compiled{program}, Domain: square(5),
		TeX: f.TeX(), Source: f.Source(), Letters: letters,
		Quadratic: program.Quadratic(), Work: program.Work(),
	}
	s.Start = goodStart(s.Cost, s.Domain)
	return s
}

func compile(f *formula.Formula, letters []Letter) *formula.Program {
	values := map[string]float64{}
	for _, letter := range letters {
		values[letter.Name] = letter.Value
	}
	return f.Compile(values)
}

// compiled is a formula's program as a Cost.
type compiled struct{ *formula.Program }

func (c compiled) Hessian(w r2.Vec) Sym {
	xx, xy, yy := c.Curvature(w)
	return Sym{xx, xy, yy}
}

func square(half float64) r2.Box { return r2.NewBox(-half, -half, half, half) }

func finite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }
