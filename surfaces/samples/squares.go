package samples

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/base/plane"
)

// squares is ½ mean (d − wᵀx)² over any number of rows, reduced by QR to the three rows of an
// upper triangle. Unlike ½wᵀRw − pᵀw + c it is a sum of squares, so nothing cancels near the minimum.
type squares struct {
	triangle [3][3]float64
	ridge    penalty
}

func newSquares(rows [][]float64, ridge float64) *squares {
	q := &squares{ridge: penalty(ridge)}
	weight := 1 / math.Sqrt(float64(len(rows)))
	for _, row := range rows {
		q.absorb([3]float64{weight * row[0], weight * row[1], weight * row[2]})
	}
	return q
}

// absorb folds one more row into the triangle, by Givens rotations.
func (q *squares) absorb(row [3]float64) {
	for i := range q.triangle {
		pivot := &q.triangle[i]
		size := math.Hypot(pivot[i], row[i])
		if size == 0 {
			continue
		}
		cos, sin := pivot[i]/size, row[i]/size
		for j := i; j < len(row); j++ {
			pivot[j], row[j] = cos*pivot[j]+sin*row[j], cos*row[j]-sin*pivot[j]
		}
	}
}

// shifted returns the cost with byᵀx added to every target.
func (q squares) shifted(by r2.Vec) *squares {
	for i := range q.triangle {
		q.triangle[i][2] += linearOutput(q.triangle[i][:], by)
	}
	return &q
}

// minimum is the closed-form solution (R + ρI)⁻¹p. The penalty is the error of two more rows.
func (q squares) minimum() r2.Vec {
	if root := math.Sqrt(float64(q.ridge)); root > 0 {
		q.absorb([3]float64{root, 0, 0})
		q.absorb([3]float64{0, root, 0})
	}
	t := &q.triangle
	y := t[1][2] / t[1][1]
	return r2.Vec{X: (t[0][2] - t[0][1]*y) / t[0][0], Y: y}
}

func (q *squares) Value(w r2.Vec) float64 {
	cost, _ := q.Gradient(w)
	return cost
}

func (q *squares) Gradient(w r2.Vec) (float64, r2.Vec) {
	t := &q.triangle
	a, b, c := t[0][0]*w.X+t[0][1]*w.Y-t[0][2], t[1][1]*w.Y-t[1][2], t[2][2]
	return q.ridge.add(w, (a*a+b*b+c*c)/2, r2.Vec{X: a * t[0][0], Y: a*t[0][1] + b*t[1][1]})
}

func (q *squares) Hessian(r2.Vec) plane.Sym {
	return plane.Outer(Input(q.triangle[0][:])).Add(plane.Outer(Input(q.triangle[1][:]))).Add(q.ridge.hessian())
}

func (q *squares) Row(dst, xs []float64, y float64) {
	for i, x := range xs {
		dst[i], _ = q.Gradient(r2.Vec{X: x, Y: y})
	}
}
