package interval

import "math"

// libraryError bounds the relative error of the math package's functions, which is a few units
// in the last place, with room to spare.
const libraryError = 0x1p-48

// loosen widens a by a share of each end's size.
func loosen(a Interval, share float64) Interval {
	return Interval{
		down(a.Lo * (1 - math.Copysign(share, a.Lo))),
		up(a.Hi * (1 + math.Copysign(share, a.Hi))),
	}
}

// rising encloses an increasing function whose values lie in image.
func rising(f func(float64) float64, a, image Interval) Interval {
	return Meet(loosen(Interval{f(a.Lo), f(a.Hi)}, libraryError), image)
}

// Sqrt returns √a.
func Sqrt(a Interval) Interval { return rising(math.Sqrt, Meet(a, nonNegative), nonNegative) }

// Cbrt returns the real cube root of a.
func Cbrt(a Interval) Interval { return rising(math.Cbrt, a, Entire) }

// Exp returns eᵃ.
func Exp(a Interval) Interval { return rising(math.Exp, a, nonNegative) }

// Log returns the natural logarithm of a.
func Log(a Interval) Interval { return rising(math.Log, Meet(a, nonNegative), Entire) }

// Sinh returns sinh a.
func Sinh(a Interval) Interval { return rising(math.Sinh, a, Entire) }

// Cosh returns cosh a.
func Cosh(a Interval) Interval { return rising(math.Cosh, Abs(a), Interval{1, math.Inf(1)}) }

// Tanh returns tanh a.
func Tanh(a Interval) Interval { return rising(math.Tanh, a, unit) }

// Asinh returns the inverse of sinh at a.
func Asinh(a Interval) Interval { return rising(math.Asinh, a, Entire) }

// Acosh returns the inverse of cosh at a.
func Acosh(a Interval) Interval {
	return rising(math.Acosh, Meet(a, Interval{1, math.Inf(1)}), nonNegative)
}

// Atanh returns the inverse of tanh at a.
func Atanh(a Interval) Interval { return rising(math.Atanh, Meet(a, unit), Entire) }

// Erf returns the error function of a.
func Erf(a Interval) Interval { return rising(math.Erf, a, unit) }

// Pow returns aᵇ. A negative base has a power only where the exponent is whole.
func Pow(a, b Interval) Interval {
	if b.IsEmpty() {
		return Empty
	}
	result := positivePow(Meet(a, nonNegative), b)
	first, last := math.Ceil(b.Lo), math.Floor(b.Hi)
	if a.Lo >= 0 || first > last {
		return result
	}
	size := positivePow(Meet(Neg(a), nonNegative), Interval{first, last})
	switch {
	case first < last:
		return Hull(result, Hull(size, Neg(size)))
	case math.Mod(first, 2) == 0:
		return Hull(result, size)
	}
	return Hull(result, Neg(size))
}

// positivePow needs only the corners: for a ≥ 0, aᵇ is monotonic in each argument.
func positivePow(a, b Interval) Interval {
	if a.IsEmpty() {
		return Empty
	}
	corners := Empty
	for _, base := range [...]float64{math.Abs(a.Lo), math.Abs(a.Hi)} {
		for _, exponent := range [...]float64{b.Lo, b.Hi} {
			// The error of math.Pow grows with the exponent, and with the logarithm of the base.
			share := min(0.5, libraryError*(64+math.Abs(exponent)))
			corners = Hull(corners, loosen(Point(math.Pow(base, exponent)), share))
		}
	}
	return Meet(corners, nonNegative)
}
