package samples

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/base/plane"
	"zigzag/surfaces/objective"
)

// Neuron returns the squared error of tanh(w1·x + w2) over noisy samples.
func Neuron(d Draw, noise, ridge float64) (objective.Cost, *Set) {
	rows := d.rows(2)
	for _, row := range rows {
		row[1] = neuronOutput(row, r2.Vec{X: 1.2, Y: -0.5}) + noise*row[1]
	}
	train, validation := splitRows(rows)
	cost := &meanLoss{neuronLoss{}, train, penalty(ridge)}
	return cost, &Set{
		Train: train, Validation: validation, Held: &meanLoss{loss: neuronLoss{}, rows: validation}, One: cost.one,
		Model: NeuronModel, Predict: neuronOutput, Target: func(row []float64) float64 { return row[1] }, Ridge: ridge,
	}
}

func neuronOutput(row []float64, w r2.Vec) float64 {
	output, _ := activate(row, w)
	return output
}

// activate returns tanh(w1·x + w2) and its slope. The slope is not taken as 1 − tanh², which
// rounds to zero long before the neuron's gradient does.
func activate(row []float64, w r2.Vec) (output, slope float64) {
	z := w.X*row[0] + w.Y
	e := math.Exp(-2 * math.Abs(z))
	share := 1 / (1 + e)
	return math.Copysign((1-e)*share, z), 4 * e * share * share
}

// neuronLoss is ½(d − tanh(w1·x + w2))² for the row [x, d].
type neuronLoss struct{}

func (neuronLoss) at(row []float64, w r2.Vec) (float64, r2.Vec) {
	output, slope := activate(row, w)
	miss := output - row[1]
	return miss * miss / 2, r2.Scale(miss*slope, r2.Vec{X: row[0], Y: 1})
}

func (neuronLoss) hessian(row []float64, w r2.Vec) plane.Sym {
	output, slope := activate(row, w)
	return plane.Outer(r2.Vec{X: row[0], Y: 1}).Scale(slope * (slope - 2*output*(output-row[1])))
}

// sweep uses tanh z = 1 − 2/(1 + e²ᶻ).
func (neuronLoss) sweep(sums []float64, rows [][]float64, xs []float64, y float64) bool {
	spacing, reach, ok := evenly(xs)
	if !ok || reach*widestInput(rows)+math.Abs(y) > 170 {
		return false
	}
	for _, row := range rows {
		e, ratio, top := math.Exp(2*(xs[0]*row[0]+y)), math.Exp(2*spacing*row[0]), 1-row[1]
		for i := range sums {
			miss := top - 2/(1+e)
			sums[i] += miss * miss / 2
			e *= ratio
		}
	}
	return true
}
