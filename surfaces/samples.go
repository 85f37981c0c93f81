package surfaces

import (
	"math/rand/v2"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
)

var sampled = []*Entry{regression, neuron, mixture, median}

// MaxSamples is the most rows that a surface may be made from.
const MaxSamples = 10_000

// Model says what the weights mean to the rows.
type Model int

// The models.
const (
	LinearModel  Model = iota // rows [x1, x2, d], and the output wᵀx
	NeuronModel               // rows [x, d], and the output tanh(w1·x + w2)
	MixtureModel              // rows [x], from unit Gaussians with means w1 and w2
	MedianModel               // rows [x, y], and w is a point among them
)

// Samples is the data behind a cost that is a mean over rows.
type Samples struct {
	// Train and Validation hold the rows as they are at step 0, even on a surface that drifts.
	Train, Validation [][]float64
	// Held is the cost over the validation rows, without the ridge; it is nil when there are none.
	Held Cost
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
	Autocorrelation Sym
}

var (
	dataParam = &param.Param{
		Key: "data", Label: msg.T("data seed"), Help: msg.T("Each number draws a different set of samples."),
		Default: 1, Allowed: param.Between(0, 1<<53-1), Slider: param.Span{Min: 1, Max: 50}, Integer: true,
	}
	noiseParam = &param.Param{
		Key: "noise", Symbol: "σ", Label: msg.T("noise"), Help: msg.T("The standard deviation of the noise in the targets."),
		Default: 0.3, Allowed: param.Between(0, 1e6), Slider: param.Span{Max: 2}, Main: true,
	}
	ridgeParam = &param.Param{
		Key: "ridge", Symbol: "ρ", Label: msg.T("ridge"),
		Help:    msg.T("The weight of the penalty ½‖w‖², which pulls the minimum towards the origin."),
		Allowed: param.Between(0, 1e12), Slider: param.Span{Max: 1},
	}
)

func countParam(least, usual float64, help msg.Text) *param.Param {
	return &param.Param{
		Key: "n", Symbol: "n", Label: msg.T("samples"), Help: help, Default: usual, Integer: true,
		Allowed: param.Between(least, MaxSamples), Slider: param.Span{Min: 5, Max: MaxSamples, Log: true},
	}
}

// splitCountParam is "n" for a surface with a validation set.
func splitCountParam(usual float64) *param.Param {
	return countParam(heldEvery, usual, msg.T("The number of samples: four in five train, and the fifth validates."))
}

// heldEvery is the period of the validation rows. Interleaving them keeps each row in its set as n grows.
const heldEvery = 5

// drawRows returns n rows of standard normal draws, which depend on the data seed alone: no other
// setting reshuffles them, and a larger n only adds rows. It is part of the link format.
func drawRows(v param.Values, width int) [][]float64 {
	random := rand.New(rand.NewPCG(uint64(v.Float("data")), 0x5a4d504c4553))
	rows := make([][]float64, v.Int("n"))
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
		if (i+1)%heldEvery == 0 {
			validation = append(validation, row)
		} else {
			train = append(train, row)
		}
	}
	return train, validation
}

func ridgeTeX(ridge float64) string {
	if ridge == 0 {
		return ""
	}
	return ` + \tfrac{\rho}{2}\lVert w\rVert^2`
}
