package surfaces

import (
	"zigzag/surfaces/formula"
	"zigzag/surfaces/leastsquares"
	"zigzag/surfaces/objective"
)

// Typed makes a surface of a formula, given a value for each of its letters.
func Typed(f *formula.Formula, letters []Letter) *Surface {
	s := fromFormula(f, letters)
	s.Domain = square(5)
	s.Start = goodStart(s.Cost, s.Domain)
	return s
}

func fromFormula(f *formula.Formula, letters []Letter) *Surface {
	values := valuesOf(letters)
	program := f.Compile(values)
	return &Surface{
		Cost: compiled{objective.Compiled{Program: program}, squaresOf(f, values, program)}, TeX: f.TeX(), Source: f.Source(), Letters: letters,
		Quadratic: program.Quadratic(), Work: program.Work(), variables: f.Variables(),
	}
}

func valuesOf(letters []Letter) map[string]float64 {
	values := map[string]float64{}
	for _, letter := range letters {
		values[letter.Name] = letter.Value
	}
	return values
}

// compiled is a formula's program as a Cost.
type compiled struct {
	objective.Compiled
	squares func() leastsquares.Linearise
}
