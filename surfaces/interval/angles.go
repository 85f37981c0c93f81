package interval

import "math"

// Reaches reports whether a may hold phase + k·period for some whole k. If rounding leaves it open, it says yes.
func (a Interval) Reaches(phase, period float64) bool {
	first, last := (a.Lo-phase)/period, (a.Hi-phase)/period
	roundingError := libraryError * (1 + max(math.Abs(first), math.Abs(last)))
	return math.Ceil(first-roundingError) <= last+roundingError
}

// wave encloses sine or cosine, given where it has a crest.
func wave(f func(float64) float64, crest float64, a Interval) Interval {
	top, bottom := a.Reaches(crest, 2*math.Pi), a.Reaches(crest+math.Pi, 2*math.Pi)
	if top && bottom {
		return unit
	}
	p, q := f(a.Lo), f(a.Hi)
	// Reducing the angle to one turn costs an error in proportion to the angle.
	roundingError := libraryError * Abs(a).Hi
	result := loosen(Interval{min(p, q) - roundingError, max(p, q) + roundingError}, libraryError)
	if top {
		result.Hi = 1
	}
	if bottom {
		result.Lo = -1
	}
	return Meet(result, unit)
}

// Sin returns sin a.
func Sin(a Interval) Interval { return wave(math.Sin, math.Pi/2, a) }

// Cos returns cos a.
func Cos(a Interval) Interval { return wave(math.Cos, 0, a) }

// Tan returns tan a.
func Tan(a Interval) Interval {
	a = loosen(a, libraryError)
	if a.Reaches(math.Pi/2, math.Pi) {
		return Entire
	}
	return rising(math.Tan, a, Entire)
}

var halfTurn = loosen(Point(math.Pi), libraryError)

// Asin returns arcsin a.
func Asin(a Interval) Interval {
	// math.Asin works from 1 − a², whose rounding near ±1 counts as an error in a.
	return rising(math.Asin, Meet(loosen(a, libraryError), unit), Entire)
}

// Acos returns arccos a.
func Acos(a Interval) Interval { return Meet(Sub(Scale(0.5, halfTurn), Asin(a)), nonNegative) }

// Atan returns arctan a.
func Atan(a Interval) Interval { return rising(math.Atan, a, Entire) }

// Atan2 returns the angle of the point (x, y).
func Atan2(y, x Interval) Interval {
	switch {
	case y.IsEmpty() || x.IsEmpty():
		return Empty
	case x.Lo > 0:
		return Atan(Div(y, x))
	case y.Lo > 0:
		return Sub(Scale(0.5, halfTurn), Atan(Div(x, y)))
	case y.Hi < 0:
		return Neg(Atan2(Neg(y), x))
	}
	return Hull(halfTurn, Neg(halfTurn))
}
