// Package linktext reads and writes the values that several keys of a link have in common.
package linktext

import (
	"math"
	"strings"

	"golang.org/x/text/width"
	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
)

// Escape percent-encodes all but letters, digits, "." and "-", which is stricter than URLs need:
// Markdown and chat programs give meanings to *, _, ~ and brackets.
func Escape(s string) string {
	const hex = "0123456789ABCDEF"
	out := make([]byte, 0, 3*len(s))
	for _, c := range []byte(s) {
		if 'a' <= c|0x20 && c|0x20 <= 'z' || '0' <= c && c <= '9' || c == '.' || c == '-' {
			out = append(out, c)
		} else {
			out = append(out, '%', hex[c>>4], hex[c&15])
		}
	}
	return string(out)
}

// ParseNumbers reads a list of numbers in the given form, such as "x,y".
func ParseNumbers(key, form, typed string) ([]float64, error) {
	items := strings.Split(strings.Trim(width.Fold.String(typed), " ()[]"), ",")
	numbers := make([]float64, len(items))
	ok := len(items) == strings.Count(form, ",")+1
	for i := 0; ok && i < len(items); i++ {
		numbers[i], ok = param.ParseNumber(items[i])
	}
	if !ok {
		return nil, msg.T("“{key}” must be the numbers {form}, with a point for decimals, not “{typed}”.",
			"key", key, "form", form, "typed", msg.Quote(typed))
	}
	return numbers, nil
}

// FormatNumbers joins numbers with commas.
func FormatNumbers(numbers ...float64) string {
	items := make([]string, len(numbers))
	for i, x := range numbers {
		items[i] = param.Format(x)
	}
	return strings.Join(items, ",")
}

// ParseBox reads xmin,xmax,ymin,ymax.
func ParseBox(key, typed string) (r2.Box, error) {
	n, err := ParseNumbers(key, "xmin,xmax,ymin,ymax", typed)
	if err != nil {
		return r2.Box{}, err
	}
	return Box(key, [4]float64(n))
}

// Box makes a box from xmin, xmax, ymin, ymax, if it is one that can be drawn.
func Box(key string, n [4]float64) (r2.Box, error) {
	const largest, finest = 1e100, 1e-13
	for _, side := range [][2]float64{{n[0], n[1]}, {n[2], n[3]}} {
		size := max(math.Abs(side[0]), math.Abs(side[1]))
		switch {
		case side[0] >= side[1]:
			return r2.Box{}, msg.T("“{key}” is xmin,xmax,ymin,ymax, and each least value must be below its greatest.", "key", key)
		case size > largest:
			return r2.Box{}, msg.T("The numbers of “{key}” must lie within ±1e100.", "key", key)
		case side[1]-side[0] < max(finest*size, 1/largest):
			return r2.Box{}, msg.T("“{key}” is too narrow for its points to be told apart.", "key", key)
		}
	}
	return r2.Box{Min: r2.Vec{X: n[0], Y: n[2]}, Max: r2.Vec{X: n[1], Y: n[3]}}, nil
}

// FormatBox undoes ParseBox.
func FormatBox(b r2.Box) string { return FormatNumbers(b.Min.X, b.Max.X, b.Min.Y, b.Max.Y) }
