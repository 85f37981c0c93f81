package samples

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/base/plane"
	"zigzag/surfaces/interval"
)

// loss is the cost of a single row.
type loss interface {
	at(row []float64, w r2.Vec) (float64, r2.Vec)
	hessian(row []float64, w r2.Vec) plane.Sym
	enclose(row []float64, x, y interval.Interval) enclosure
	// sweep adds the rows' losses at each (xs[i], y) to sums, sharing work along the line.
	// It reports false, with nothing added, where that would overflow or xs does not allow it.
	sweep(sums []float64, rows [][]float64, xs []float64, y float64) bool
}

// penalty is the cost ½ρ‖w‖², by its weight ρ.
type penalty float64

// add returns a cost and its gradient with the penalty's.
func (p penalty) add(w r2.Vec, cost float64, grad r2.Vec) (float64, r2.Vec) {
	pull := r2.Scale(float64(p), w)
	return cost + r2.Dot(pull, w)/2, r2.Add(grad, pull)
}

func (p penalty) hessian() plane.Sym { return plane.Identity.Scale(float64(p)) }

// meanLoss is the mean of a loss over rows, plus a penalty.
type meanLoss struct {
	loss  loss
	rows  [][]float64
	ridge penalty
}

func (m *meanLoss) one(row int, w r2.Vec) (float64, r2.Vec) {
	cost, grad := m.loss.at(m.rows[row], w)
	return m.ridge.add(w, cost, grad)
}

func (m *meanLoss) Value(w r2.Vec) float64 {
	cost, _ := m.Gradient(w)
	return cost
}

func (m *meanLoss) Gradient(w r2.Vec) (cost float64, grad r2.Vec) {
	for _, row := range m.rows {
		c, g := m.loss.at(row, w)
		cost, grad = cost+c, r2.Add(grad, g)
	}
	n := float64(len(m.rows))
	return m.ridge.add(w, cost/n, r2.Scale(1/n, grad))
}

func (m *meanLoss) Hessian(w r2.Vec) (sum plane.Sym) {
	for _, row := range m.rows {
		sum = sum.Add(m.loss.hessian(row, w))
	}
	return sum.Scale(1 / float64(len(m.rows))).Add(m.ridge.hessian())
}

func (m *meanLoss) Row(dst, xs []float64, y float64) {
	dst = dst[:len(xs)]
	clear(dst)
	swept := m.loss.sweep(dst, m.rows, xs, y)
	for i, x := range xs {
		if w := (r2.Vec{X: x, Y: y}); swept {
			dst[i], _ = m.ridge.add(w, dst[i]/float64(len(m.rows)), r2.Vec{})
		} else {
			dst[i] = m.Value(w)
		}
	}
}

// evenly returns the spacing of xs and their greatest size, if they are evenly spaced to within
// rounding. Along such a line an exponential is a geometric sequence: a product, not a call of Exp.
func evenly(xs []float64) (spacing, reach float64, ok bool) {
	if len(xs) < 2 {
		return 0, 0, false
	}
	first, last := xs[0], xs[len(xs)-1]
	spacing, reach = (last-first)/float64(len(xs)-1), max(math.Abs(first), math.Abs(last))
	for i, x := range xs {
		if !(math.Abs(first+float64(i)*spacing-x) <= 1e-14*reach) {
			return 0, 0, false
		}
	}
	return spacing, reach, true
}

// widestInput is the greatest size of the rows' first entries.
func widestInput(rows [][]float64) (widest float64) {
	for _, row := range rows {
		widest = max(widest, math.Abs(row[0]))
	}
	return widest
}
