package msg

import (
	"math"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/spatial/r2"
)

var (
	trueMinus   = strings.NewReplacer("-", "−")
	superscript = strings.NewReplacer("-", "⁻", "0", "⁰", "1", "¹", "2", "²", "3", "³", "4", "⁴",
		"5", "⁵", "6", "⁶", "7", "⁷", "8", "⁸", "9", "⁹")
)

const (
	usualDigits = 4
	// Numbers that agree to mostDigits differ only by rounding.
	mostDigits = 13
)

// Number writes x for a sentence, to four significant digits: 0.1818, −3.2×10⁻⁹.
func Number(x float64) string { return Digits(x, usualDigits) }

// Digits is Number with any count of significant digits. Trailing zeros are left out.
func Digits(x float64, digits int) string {
	switch {
	case math.IsNaN(x):
		return "—"
	case math.IsInf(x, 1):
		return "∞"
	case math.IsInf(x, -1):
		return "−∞"
	}
	mantissa, exponent := Scientific(x, digits)
	if exponent == 0 {
		return trueMinus.Replace(mantissa)
	}
	return trueMinus.Replace(mantissa) + "×10" + superscript.Replace(strconv.Itoa(exponent))
}

// Scientific splits a finite x, rounded to so many significant digits, into a mantissa and a
// power of ten. The power is 0 for a number that reads better without one.
func Scientific(x float64, digits int) (mantissa string, exponent int) {
	if x == 0 {
		return "0", 0
	}
	rounded := strconv.FormatFloat(x, 'e', digits-1, 64)
	mantissa, power, _ := strings.Cut(rounded, "e")
	exponent, _ = strconv.Atoi(power)
	if exponent >= -4 && exponent < max(6, digits) {
		plain, _ := strconv.ParseFloat(rounded, 64)
		return strconv.FormatFloat(plain, 'f', -1, 64), 0
	}
	return strings.TrimSuffix(strings.TrimRight(mantissa, "0"), "."), exponent
}

// Place is a point for a sentence. Each coordinate keeps enough digits to be right to Within.
type Place struct {
	W, Within r2.Vec
	// Variable, unless empty, names the only coordinate of a point of a curve.
	Variable string
}

// PlaceWithin is the Within of a bare point, which so keeps its first decimal: (2024.5, 12345.6).
const PlaceWithin = 0.05

// placeOf reads a gap's value as a place, if it is one.
func placeOf(value any) (Place, bool) {
	if w, ok := value.(r2.Vec); ok {
		return Place{W: w, Within: r2.Vec{X: PlaceWithin, Y: PlaceWithin}}, true
	}
	p, ok := value.(Place)
	return p, ok
}

// write gives the place with at least so many digits.
func (p Place) write(digits int) string {
	x := Digits(p.W.X, max(digits, digitsWithin(p.W.X, p.Within.X)))
	if p.Variable != "" {
		return p.Variable + " = " + x
	}
	return "(" + x + ", " + Digits(p.W.Y, max(digits, digitsWithin(p.W.Y, p.Within.Y))) + ")"
}

// digitsWithin is the count of digits that gives x to within a distance. A number too large for that
// keeps the usual few.
func digitsWithin(x, within float64) int {
	digits := math.Floor(math.Log10(math.Abs(x))) + 1 + math.Ceil(-math.Log10(2*within)-1e-9)
	if !(digits > usualDigits && digits <= mostDigits) {
		return usualDigits
	}
	return int(digits)
}

// digitsAmong is the count of digits that tells a number or a point from the others of its
// sentence, so that "0.2 is past 0.2" is never written. Args alternate names and values.
func digitsAmong(value any, args []any) int {
	most := usualDigits
	for i := 1; i < len(args); i += 2 {
		if a, ok := value.(float64); ok {
			if b, ok := args[i].(float64); ok && a != b && math.Abs(a-b) < 0.01*math.Abs(a) {
				most = max(most, digitsApart(func(n int) bool { return Digits(a, n) != Digits(b, n) }))
			}
		} else if a, ok := placeOf(value); ok {
			if b, ok := placeOf(args[i]); ok && a.W != b.W {
				most = max(most, digitsApart(func(n int) bool { return a.write(n) != b.write(n) }))
			}
		}
	}
	return most
}

func digitsApart(differ func(digits int) bool) int {
	for digits := usualDigits; digits <= mostDigits; digits++ {
		if differ(digits) {
			return digits
		}
	}
	return usualDigits
}
