package msg

import (
	"math"
	"strconv"
	"strings"
)

var (
	trueMinus   = strings.NewReplacer("-", "−")
	superscript = strings.NewReplacer("-", "⁻", "0", "⁰", "1", "¹", "2", "²", "3", "³", "4", "⁴",
		"5", "⁵", "6", "⁶", "7", "⁷", "8", "⁸", "9", "⁹")
)

// Number writes x for a sentence, to four significant digits: 0.1818, −3.2×10⁻⁹.
func Number(x float64) string {
	switch {
	case math.IsNaN(x):
		return "—"
	case math.IsInf(x, 1):
		return "∞"
	case math.IsInf(x, -1):
		return "−∞"
	}
	mantissa, exponent := Scientific(x, 4)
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
	if exponent >= -4 && exponent < 6 {
		plain, _ := strconv.ParseFloat(rounded, 64)
		return strconv.FormatFloat(plain, 'f', -1, 64), 0
	}
	return strings.TrimSuffix(strings.TrimRight(mantissa, "0"), "."), exponent
}
