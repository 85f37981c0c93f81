package param

import (
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/width"
)

// Fold reduces a name as people type it (any case, full-width, padded) to its plain form.
func Fold(typed string) string {
	if utf8.RuneCountInString(typed) < len(typed) { // folding allocates, and ASCII needs none
		typed = width.Fold.String(typed)
	}
	return strings.ToLower(strings.TrimSpace(typed))
}

// ParseNumber reads a finite decimal number, in plain or full-width characters.
func ParseNumber(typed string) (float64, bool) {
	plain := strings.ReplaceAll(Fold(typed), "−", "-")
	x, err := strconv.ParseFloat(plain, 64)
	if err != nil || strings.ContainsAny(plain, "xn_") { // hexadecimal, NaN, Inf, 1_000
		return 0, false
	}
	if x == 0 {
		return 0, true // −0 would give one experiment two links
	}
	return x, true
}

// Format writes x in the shortest form that reads back exactly: 0.18, 100000, 1e6, 1e-8.
func Format(x float64) string {
	size := math.Abs(x)
	if x == 0 {
		return "0"
	}
	if size >= 1e-4 && size < 1e6 {
		return strconv.FormatFloat(x, 'f', -1, 64)
	}
	mantissa, power, _ := strings.Cut(strconv.FormatFloat(x, 'e', -1, 64), "e")
	exponent, _ := strconv.Atoi(power)
	return mantissa + "e" + strconv.Itoa(exponent)
}

// Round keeps so many significant digits of x, so that a computed default reads as if typed.
func Round(x float64, digits int) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'e', digits-1, 64), 64)
	return rounded
}

// RoundWithin returns the number of fewest digits that is within tolerance of x.
func RoundWithin(x, tolerance float64) float64 {
	for digits := 1; digits < 17; digits++ {
		if rounded := Round(x, digits); math.Abs(rounded-x) <= tolerance {
			return rounded
		}
	}
	return x
}
