package samples

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/base/plane"
	"zigzag/surfaces/objective"
)

// TrueWeights make the targets of a Regression at step 0.
var TrueWeights = r2.Vec{X: 1, Y: 2}

// inputAngle is the angle of the inputs' strongest axis.
const inputAngle = math.Pi / 6

// Input returns the first two entries of a row: the vector x of a LinearModel or a MedianModel.
func Input(row []float64) r2.Vec { return r2.Vec{X: row[0], Y: row[1]} }

func linearOutput(row []float64, w r2.Vec) float64 { return r2.Dot(w, Input(row)) }

func autocorrelation(rows [][]float64) (sum plane.Sym) {
	for _, row := range rows {
		sum = sum.Add(plane.Outer(Input(row)))
	}
	return sum.Scale(1 / float64(len(rows)))
}

// regressionRows whitens the draws before it stretches them, so that the eigenvalues of R are
// scale² and scale²/spread exactly, and not only on average.
func regressionRows(d Draw, noise, spread, scale float64) (train, validation [][]float64) {
	rows := d.rows(3)
	train, validation = splitRows(rows)
	whiten := autocorrelation(train).Eigen().Map(func(l float64) float64 { return 1 / math.Sqrt(l) })
	turn := r2.NewRotation(inputAngle, r2.Vec{})
	strong, weak := scale, scale/math.Sqrt(spread)
	for _, row := range rows {
		z := whiten.Apply(Input(row))
		x := turn.Rotate(r2.Vec{X: strong * z.X, Y: weak * z.Y})
		row[0], row[1], row[2] = x.X, x.Y, r2.Dot(TrueWeights, x)+noise*row[2]
	}
	return train, validation
}

// Regression is a linear filter's squared error over noisy samples, whose true weights may move.
type Regression struct {
	train, validation [][]float64
	fit, held         *squares
	correlation       plane.Sym
}

// NewRegression draws inputs whose autocorrelation has the eigenvalues scale² and scale²/spread.
func NewRegression(d Draw, noise, spread, scale, ridge float64) *Regression {
	train, validation := regressionRows(d, noise, spread, scale)
	return &Regression{train, validation, newSquares(train, ridge), newSquares(validation, 0), autocorrelation(train)}
}

// Moved returns the cost, its samples and its minimum once the true weights have moved by shift,
// which adds shiftᵀx to each target.
func (r *Regression) Moved(shift r2.Vec) (objective.Cost, *Set, r2.Vec) {
	cost := r.fit.shifted(shift)
	target := func(row []float64) float64 { return row[2] + linearOutput(row, shift) }
	one := func(i int, w r2.Vec) (float64, r2.Vec) {
		miss := linearOutput(r.train[i], w) - target(r.train[i])
		return cost.ridge.add(w, miss*miss/2, r2.Scale(miss, Input(r.train[i])))
	}
	return cost, &Set{
		Train: r.train, Validation: r.validation, Held: r.held.shifted(shift), One: one,
		Model: LinearModel, Predict: linearOutput, Target: target, Ridge: float64(cost.ridge), Autocorrelation: r.correlation,
	}, cost.minimum()
}
