package samples

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/base/plane"
	"zigzag/surfaces/objective"
)

// Median returns the mean distance to a cloud of points with some outliers.
func Median(d Draw) (objective.Cost, *Set) {
	rows := d.rows(2)
	for i, row := range rows {
		centre, width := r2.Vec{X: -1.5, Y: -0.5}, 1.1
		if i%4 == 3 { // outliers, which pull the mean further than the median
			centre, width = r2.Vec{X: 3, Y: 3}, 0.6
		}
		row[0], row[1] = centre.X+width*row[0], centre.Y+width*row[1]
	}
	cost := &meanLoss{loss: distanceLoss{}, rows: rows}
	return meanDistance{cost}, &Set{Train: rows, One: cost.one, Model: MedianModel}
}

// meanDistance is the mean of distanceLoss, with a gradient that stays true on top of a row.
type meanDistance struct{ *meanLoss }

// Gradient gives the shortest subgradient on top of a row: it is zero if that row is the median,
// and otherwise its opposite is the steepest way down.
func (m meanDistance) Gradient(w r2.Vec) (float64, r2.Vec) {
	cost, grad := m.meanLoss.Gradient(w)
	for _, row := range m.rows {
		if Input(row) == w {
			grad = r2.Scale(max(0, 1-1/(float64(len(m.rows))*r2.Norm(grad))), grad)
		}
	}
	return cost, grad
}

// distanceLoss is ‖w − x‖ for the row x. At x itself it is given no slope and no curvature.
type distanceLoss struct{}

func (distanceLoss) at(row []float64, w r2.Vec) (float64, r2.Vec) {
	away := r2.Sub(w, Input(row))
	distance := r2.Norm(away)
	if distance == 0 {
		return 0, r2.Vec{}
	}
	return distance, r2.Scale(1/distance, away)
}

func (l distanceLoss) hessian(row []float64, w r2.Vec) plane.Sym {
	distance, unit := l.at(row, w)
	if distance == 0 {
		return plane.Sym{}
	}
	return plane.Outer(plane.Perpendicular(unit)).Scale(1 / distance)
}

func (distanceLoss) sweep(sums []float64, rows [][]float64, xs []float64, y float64) bool {
	if _, reach, ok := evenly(xs); !ok || reach+math.Abs(y) > 1e150 {
		return false
	}
	for _, row := range rows {
		x, across := row[0], (y-row[1])*(y-row[1])
		for i, w1 := range xs {
			sums[i] += math.Sqrt((w1-x)*(w1-x) + across)
		}
	}
	return true
}
