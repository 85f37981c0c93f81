package samples

import (
	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/base/plane"
	"zigzag/surfaces/leastsquares"
)

func (q *squares) Squares() leastsquares.Linearise { return leastsquares.Exact(q) }

// Squares returns nil unless the loss is the neuron's.
func (m *meanLoss) Squares() leastsquares.Linearise {
	if m.loss != (neuronLoss{}) {
		return nil
	}
	return func(w r2.Vec) leastsquares.Point {
		p := leastsquares.Point{W: w}
		p.Cost, p.Grad = m.Gradient(w)
		for _, row := range m.rows {
			_, slope := activate(row, w)
			p.Normal = p.Normal.Add(plane.Outer(r2.Vec{X: slope * row[0], Y: slope}))
		}
		p.Normal = p.Normal.Scale(1 / float64(len(m.rows))).Add(m.ridge.hessian())
		return p
	}
}
