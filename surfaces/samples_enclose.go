package surfaces

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/interval"
)

func nonNegative() (value, dx, dy interval.Interval) {
	whole := interval.Interval{Lo: math.Inf(-1), Hi: math.Inf(1)}
	return interval.Interval{Hi: whole.Hi}, whole, whole
}

func (*squares) Enclose(r2.Box) (value, dx, dy interval.Interval)  { return nonNegative() }
func (*meanLoss) Enclose(r2.Box) (value, dx, dy interval.Interval) { return nonNegative() }
