// Package interval is arithmetic on intervals, rounded outwards so that its bounds are proofs.
// A function's result holds its value at every point of its arguments where it has one.
package interval

import "math"

// Interval is the closed stretch from Lo to Hi. Either end may be infinite.
type Interval struct{ Lo, Hi float64 }

var (
	// Entire is the whole line: it says nothing.
	Entire = Interval{math.Inf(-1), math.Inf(1)}
	// Empty is the result of a function that has no value anywhere in its argument.
	Empty = Interval{math.NaN(), math.NaN()}

	nonNegative = Interval{0, math.Inf(1)}
	unit        = Interval{-1, 1}
)

// Point is the interval that holds x alone.
func Point(x float64) Interval { return Interval{x, x} }

// Around is the least interval certain to hold a number that was rounded to x.
func Around(x float64) Interval { return Interval{down(x), up(x)} }

// IsEmpty reports whether a holds no number.
func (a Interval) IsEmpty() bool { return !(a.Lo <= a.Hi) }

// Contains reports whether x is in a.
func (a Interval) Contains(x float64) bool { return a.Lo <= x && x <= a.Hi }

// Meet returns what a and b have in common.
func Meet(a, b Interval) Interval {
	if both := (Interval{max(a.Lo, b.Lo), min(a.Hi, b.Hi)}); !both.IsEmpty() {
		return both
	}
	return Empty
}

// Hull returns the least interval that holds both a and b.
func Hull(a, b Interval) Interval {
	switch {
	case a.IsEmpty():
		return b
	case b.IsEmpty():
		return a
	}
	return Interval{min(a.Lo, b.Lo), max(a.Hi, b.Hi)}
}

// up steps past x by at least one unit in the last place.
func up(x float64) float64 {
	if x < -math.MaxFloat64 {
		return -math.MaxFloat64
	}
	size := math.Abs(x)
	if size < 0x1p-970 { // adding the least normal number covers underflow without the cost of subnormal arithmetic
		size = 0x1p-970
	}
	return x + size*0x1p-52
}

func down(x float64) float64 { return -up(-x) }

// sumUp rounds a + b upwards. A sum of zero is always exact, and keeping it so keeps signs.
func sumUp(a, b float64) float64 {
	if sum := a + b; sum != 0 {
		return up(sum)
	}
	return 0
}

// Neg returns −a.
func Neg(a Interval) Interval { return Interval{-a.Hi, -a.Lo} }

// Add returns a + b.
func Add(a, b Interval) Interval {
	sum := Interval{-sumUp(-a.Lo, -b.Lo), sumUp(a.Hi, b.Hi)}
	if sum.IsEmpty() && !a.IsEmpty() && !b.IsEmpty() { // ∞ − ∞
		return Entire
	}
	return sum
}

// Sub returns a − b.
func Sub(a, b Interval) Interval { return Add(a, Neg(b)) }

// productUp rounds a·b upwards, for two ends of intervals: zero times an infinite end is zero.
func productUp(a, b float64) float64 {
	if a == 0 || b == 0 {
		return 0
	}
	return up(a * b)
}

// greatestProduct rounds upwards the greatest of a·b. The signs tell which ends give it.
func greatestProduct(a, b Interval) float64 {
	if a.Hi <= 0 {
		a, b = Neg(a), Neg(b)
	}
	switch {
	case b.Hi <= 0:
		if a.Lo >= 0 {
			return productUp(a.Lo, b.Hi)
		}
		return productUp(a.Lo, b.Lo)
	case a.Lo >= 0 || b.Lo >= 0:
		return productUp(a.Hi, b.Hi)
	}
	return max(productUp(a.Lo, b.Lo), productUp(a.Hi, b.Hi))
}

// Mul returns a·b.
func Mul(a, b Interval) Interval {
	if a.IsEmpty() || b.IsEmpty() {
		return Empty
	}
	if a.Hi < 0 {
		a, b = Neg(a), Neg(b)
	}
	switch { // most intervals keep one sign, and need no more calls
	case a.Lo > 0 && b.Lo > 0:
		return Interval{0 - up(-a.Lo*b.Lo), up(a.Hi * b.Hi)}
	case a.Lo > 0 && b.Hi < 0:
		return Interval{0 - up(-a.Hi*b.Lo), up(a.Lo * b.Hi)}
	}
	return Interval{0 - greatestProduct(Neg(a), b), greatestProduct(a, b)} // 0 − 0 is not −0
}

// Scale returns f·a.
func Scale(f float64, a Interval) Interval { return Mul(Point(f), a) }

// Div returns a/b.
func Div(a, b Interval) Interval { return Mul(a, reciprocal(b)) }

func reciprocal(a Interval) Interval {
	switch {
	case a.Lo == 0 && a.Hi > 0:
		return Interval{max(0, down(1/a.Hi)), math.Inf(1)}
	case a.Hi == 0 && a.Lo < 0:
		return Neg(reciprocal(Neg(a)))
	case a.Contains(0):
		return Entire
	}
	return Interval{down(1 / a.Hi), up(1 / a.Lo)}
}

// Abs returns |a|.
func Abs(a Interval) Interval { return Interval{max(a.Lo, -a.Hi, 0), max(-a.Lo, a.Hi)} }

// Sqr returns a², which unlike a·a is never negative.
func Sqr(a Interval) Interval {
	size := Abs(a)
	return Interval{max(0, down(size.Lo*size.Lo)), productUp(size.Hi, size.Hi)}
}

// Min returns the lesser of a and b.
func Min(a, b Interval) Interval { return Interval{min(a.Lo, b.Lo), min(a.Hi, b.Hi)} }

// Max returns the greater of a and b.
func Max(a, b Interval) Interval { return Interval{max(a.Lo, b.Lo), max(a.Hi, b.Hi)} }
