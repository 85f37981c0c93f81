package samples

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/base/plane"
	"zigzag/surfaces/formula"
	"zigzag/surfaces/objective"
)

// Fit is a model of y as a function of x, with the points that it is to pass through.
type Fit struct {
	Model  *formula.ModelProgram
	Points []r2.Vec
	Loss   Loss
	// Standardise gives the model x in standard deviations from its mean over the training rows.
	Standardise bool
	// Holdout is the share of the points that validate, up to ½. They are evenly spread over the
	// list, so that a point stays in its set when another is moved or added.
	Holdout float64
	Ridge   float64
	// Columns names x and y for a picture. Either may be empty.
	Columns [2]string
}

// Fitted is a Fit as a cost.
type Fitted struct {
	Fit
	Cost objective.Cost
	Set  *Set
	// Work is the price of one evaluation, in about nanoseconds.
	Work float64
	// Quadratic says that the cost is, and Known then holds its minimum if it has only one.
	Quadratic bool
	Known     []r2.Vec
	// Baseline is the cost of a model that ignores x, or 1 if that is 0.
	Baseline float64
	// The model's input is (x − Shift)/Scale.
	Shift, Scale float64

	train *fitCost
}

// PointOf returns the x and y of a row of a Fit.
func PointOf(row []float64) r2.Vec { return Input(row[len(row)-2:]) }

// AsGiven returns rows of the set without the numbers that a Fit has put before x and y.
func (s *Set) AsGiven(rows [][]float64) (given [][]float64) {
	if s.Fit == nil {
		return rows
	}
	for _, row := range rows {
		given = append(given, row[len(row)-2:])
	}
	return given
}

// Build makes the cost.
func (f Fit) Build() *Fitted {
	var train, validation [][]float64
	cells := make([]float64, 0, 2*len(f.Points))
	for i, p := range f.Points {
		cells = append(cells, p.X, p.Y)
		heldAmong := func(n int) int { return int(float64(n)*f.Holdout + 1e-9) }
		if row := cells[2*i : 2*i+2 : 2*i+2]; heldAmong(i+1) > heldAmong(i) {
			validation = append(validation, row)
		} else {
			train = append(train, row)
		}
	}
	b := &Fitted{Fit: f, Scale: 1}
	if f.Standardise {
		if b.Shift, b.Scale = meanAndSpread(columnOf(train, 0)); b.Scale == 0 {
			b.Scale = 1
		}
	}
	b.train = b.costOver(train, f.Ridge)
	b.Cost, b.Work, b.Baseline = b.train, b.train.work(), cmp.Or(b.train.baseline(), 1)
	b.Set = &Set{
		Train: train, Validation: validation, One: b.train.one, Model: FittedModel, Ridge: f.Ridge, Fit: b,
		Predict: func(row []float64, w r2.Vec) float64 { return b.Predict(w, row[0]) },
		Target:  func(row []float64) float64 { return row[1] },
	}
	if len(validation) > 0 {
		b.Set.Held = b.costOver(validation, 0)
	}
	if f.Model.Linear() && f.Loss.Kind == Squared {
		b.asLinearFilter()
	}
	return b
}

func (b *Fitted) input(x float64) float64 { return (x - b.Shift) / b.Scale }

func (b *Fitted) costOver(rows [][]float64, ridge float64) *fitCost {
	c := &fitCost{model: b.Model, loss: b.Loss, inputs: columnOf(rows, 0), targets: columnOf(rows, 1), ridge: penalty(ridge)}
	for i, x := range c.inputs {
		c.inputs[i] = b.input(x)
	}
	return c
}

// Predict returns what the weights expect y to be at x. Under the logistic loss, that is a probability.
func (b *Fitted) Predict(w r2.Vec, x float64) float64 {
	m := b.Model.Value(w, b.input(x))
	if b.Loss.Kind == Logistic {
		return Sigmoid(m)
	}
	return m
}

// Sensitivity is the mean of ‖∇m‖² over the training rows: the power of the input, if the model is linear.
func (b *Fitted) Sensitivity(w r2.Vec) float64 {
	plain := *b.train
	plain.loss = Loss{}
	normal := plain.linearise(w).Normal
	return normal.XX + normal.YY
}

// asLinearFilter restates the squared error of a model that is linear in its weights as a
// LinearModel, whose inputs are the model's two derivatives. Its cost then takes no pass over the
// rows, and the adaptive filters can run on it.
func (b *Fitted) asLinearFilter() {
	restate := func(rows [][]float64) (restated [][]float64) {
		cells := make([]float64, 0, 5*len(rows))
		for i, row := range rows {
			offset, x := b.Model.Gradient(r2.Vec{}, b.input(row[0]))
			cells = append(cells, x.X, x.Y, row[1]-offset, row[0], row[1])
			restated = append(restated, cells[5*i:5*i+5:5*i+5])
		}
		return restated
	}
	train, validation := restate(b.Set.Train), restate(b.Set.Validation)
	r := &Regression{train, validation, newSquares(train, b.Ridge), newSquares(validation, 0), autocorrelation(train)}
	cost, set, minimum := r.Moved(r2.Vec{})
	b.Cost, b.Work, b.Quadratic = cost, 8, true
	if _, regular := r.correlation.Inverse(); !regular || !plane.Finite(minimum) {
		return
	}
	if len(validation) == 0 {
		set.Held = nil
	}
	set.Fit, b.Set, b.Known = b, set, []r2.Vec{minimum}
}

// Separable reports whether a logistic model that is linear in its weights can put every training
// row on its own side of a boundary, or on it. Larger weights are then always better.
func (b *Fitted) Separable() bool { return b.train.Separable() }

// Separable lets a verdict ask the cost itself. A cost that adds a term to this one does not pass it on.
func (c *fitCost) Separable() bool {
	if c.loss.Kind != Logistic || !c.model.Linear() || c.ridge > 0 {
		return false
	}
	// Each row asks the weights to move along a vector. Some move suits all if they lie in one half-plane.
	var asks []r2.Vec
	for i, x := range c.inputs {
		if _, grad := c.model.Gradient(r2.Vec{}, x); grad != (r2.Vec{}) {
			asks = append(asks, r2.Scale(2*c.targets[i]-1, grad))
		}
	}
	if len(asks) == 0 {
		return false
	}
	suits := func(move r2.Vec) bool {
		side := func(ask r2.Vec) float64 { return float64(ask.X*move.X) + float64(ask.Y*move.Y) } // not fused, so that a tie is 0
		return !slices.ContainsFunc(asks, func(ask r2.Vec) bool { return !(side(ask) >= 0) }) &&
			slices.ContainsFunc(asks, func(ask r2.Vec) bool { return side(ask) > 0 })
	}
	// The edge of that half-plane lies along the vector that is turned furthest from the first, one way or the other.
	for _, turn := range [...]float64{1, -1} {
		edge := asks[0]
		for _, ask := range asks {
			if turn*r2.Cross(asks[0], ask) >= 0 && turn*r2.Cross(edge, ask) > 0 {
				edge = ask
			}
		}
		if suits(r2.Scale(-turn, r2.Vec{X: -edge.Y, Y: edge.X})) {
			return true
		}
	}
	return suits(asks[0])
}

func columnOf(rows [][]float64, i int) []float64 {
	column := make([]float64, len(rows))
	for k, row := range rows {
		column[k] = row[i]
	}
	return column
}

// meanAndSpread returns the mean and the standard deviation, dividing by n.
func meanAndSpread(values []float64) (mean, spread float64) {
	for i, x := range values {
		step := x - mean
		mean += step / float64(i+1)
		spread += step * (x - mean)
	}
	return mean, math.Sqrt(spread / float64(len(values)))
}
