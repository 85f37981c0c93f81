// Package samples makes the costs that are a mean over rows of data.
package samples

import (
	"math/rand/v2"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/base/plane"
	"zigzag/surfaces/objective"
)

// MaxRows is the most rows that a surface may be made from.
const MaxRows = 10_000

// Model says what the weights mean to the rows.
type Model int

// The models.
const (
	LinearModel  Model = iota // rows [x1, x2, d], and the output wᵀx
	NeuronModel               // rows [x, d], and the output tanh(w1·x + w2)
	MixtureModel              // rows [x], from unit Gaussians with means w1 and w2
	MedianModel               // rows [x, y], and w is a point among them
	FittedModel               // rows [x, y], and the output of Set.Fit
)

// Set is the data behind a cost that is a mean over rows.
type Set struct {
	// Train and Validation hold the rows as they are at step 0, even on a surface that drifts.
	Train, Validation [][]float64
	// Held is the cost over the validation rows, without the ridge; it is nil when there are none.
	Held objective.Cost
	// One returns the cost of one training row and its gradient. Their means over the rows are
	// the surface's cost and gradient.
	One func(row int, w r2.Vec) (float64, r2.Vec)

	Model Model
	// Predict gives the model's output for a row, and Target the output wanted of it at this step.
	// Both are nil where rows have no target.
	Predict func(row []float64, w r2.Vec) float64
	Target  func(row []float64) float64
	// Ridge weighs the penalty ½‖w‖².
	Ridge float64
	// Autocorrelation is R, the mean of xxᵀ over the training rows of a LinearModel.
	Autocorrelation plane.Sym
	// Fit is nil unless the rows are points that a typed model is fitted to. Each row then ends in its x and y.
	Fit *Fitted
}

// HeldEvery is the period of the validation rows. Interleaving them keeps each row in its set as n grows.
const HeldEvery = 5

// Draw chooses a set of random rows.
type Draw struct {
	Seed uint64
	Rows int
}

// rows returns standard normal draws, which depend on the seed alone: no other setting reshuffles
// them, and asking for more rows only adds to them. It is part of the link format.
func (d Draw) rows(width int) [][]float64 {
	random := rand.New(rand.NewPCG(d.Seed, 0x5a4d504c4553))
	rows := make([][]float64, d.Rows)
	cells := make([]float64, len(rows)*width)
	for i := range cells {
		cells[i] = random.NormFloat64()
	}
	for i := range rows {
		rows[i] = cells[i*width : (i+1)*width : (i+1)*width]
	}
	return rows
}

func splitRows(rows [][]float64) (train, validation [][]float64) {
	for i, row := range rows {
		if (i+1)%HeldEvery == 0 {
			validation = append(validation, row)
		} else {
			train = append(train, row)
		}
	}
	return train, validation
}
