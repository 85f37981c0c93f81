package protocol

import (
	"math"
	"strconv"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
)

// Number is a float64 that is null in JSON when it is not finite.
type Number float64

// MarshalJSON writes the number exactly.
func (n Number) MarshalJSON() ([]byte, error) { return AppendNumber(nil, float64(n), Exact), nil }

// Exact asks AppendNumber for the fewest digits that read back as the same number.
const Exact = -1

// AppendNumber writes x as JSON, to so many significant digits.
func AppendNumber(out []byte, x float64, digits int) []byte {
	if !engine.Finite(x) {
		return append(out, "null"...)
	}
	return strconv.AppendFloat(out, x, 'g', digits, 64)
}

// Vec is x, y.
type Vec [2]float64

// Box is xmin, xmax, ymin, ymax.
type Box [4]float64

// NewBox lists a box's sides.
func NewBox(b r2.Box) Box { return Box{b.Min.X, b.Max.X, b.Min.Y, b.Max.Y} }

// MarshalJSON writes the sides as Numbers, so that an overflow cannot fail a whole reply.
func (b Box) MarshalJSON() ([]byte, error) {
	return Coordinates{[]r2.Vec{{X: b[0], Y: b[1]}, {X: b[2], Y: b[3]}}, Exact}.MarshalJSON()
}

// Coordinates are points as one flat list, with no more digits than can be seen.
type Coordinates struct {
	points []r2.Vec
	digits int
}

// MarshalJSON writes x, y, x, y, …, with null for what is not finite.
func (c Coordinates) MarshalJSON() ([]byte, error) {
	out := append(make([]byte, 0, 2+len(c.points)*2*(c.digits+4)), '[')
	for i, p := range c.points {
		if i > 0 {
			out = append(out, ',')
		}
		out = append(AppendNumber(out, p.X, c.digits), ',')
		out = AppendNumber(out, p.Y, c.digits)
	}
	return append(out, ']'), nil
}

// DigitsFor is how many significant digits place a point well within a pixel when b is in sight.
func DigitsFor(b r2.Box) int {
	size := b.Size()
	offset := max(math.Abs(b.Min.X/size.X), math.Abs(b.Min.Y/size.Y), 1)
	if !engine.Finite(offset) {
		return Exact
	}
	return min(5+int(math.Ceil(math.Log10(offset))), 17)
}
