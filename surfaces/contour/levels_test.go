package contour

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"
)

func TestAVeryLargePictureGetsFewEnoughLevelsToReachItsTop(t *testing.T) {
	const side = 50
	grid := &Grid{Box: r2.NewBox(0, 0, 1, 1), Columns: side, Rows: side, Values: make([]float64, side*side)}
	for i := range grid.Values {
		grid.Values[i] = float64(i%side+i/side) / (2*side - 2)
	}
	costs := Fit(grid, Shape{Floor: math.NaN(), Centre: math.NaN()}).Levels(grid, 1.0/32, 400).Costs
	if len(costs) > most+4 || costs[0] > 0.1 || costs[len(costs)-1] < 0.9 {
		t.Errorf("the levels of costs from 0 to 1 are %v", costs)
	}
}
