package samples

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"
)

// TwoClasses draws normal inputs x, each with y = 1 at the odds whose logarithm is truth.X·x + truth.Y.
func TwoClasses(d Draw, truth r2.Vec) []r2.Vec {
	points := make([]r2.Vec, d.Rows)
	for i, row := range d.rows(2) {
		points[i].X = row[0]
		if uniform := math.Erfc(row[1]/math.Sqrt2) / 2; uniform < Sigmoid(truth.X*row[0]+truth.Y) {
			points[i].Y = 1
		}
	}
	return points
}
