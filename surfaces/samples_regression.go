package surfaces

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
)

var regression = &Entry{
	ID: "regression", Name: msg.T("Linear regression"),
	About: msg.T("The squared error of a linear filter over noisy samples: a bowl whose shape comes from the inputs."),
	Params: []*param.Param{
		splitCountParam(200),
		noiseParam,
		{
			Key: "spread", Label: msg.T("eigenvalue spread"), Help: msg.T("The ratio λmax/λmin of the training inputs’ autocorrelation R."),
			Default: 5, Allowed: param.Between(1, 1e8), Slider: param.Span{Min: 1, Max: 1000, Log: true}, Main: true,
		},
		{
			Key: "scale", Label: msg.T("input scale"), Help: msg.T("Multiplies the inputs, and so R by its square."),
			Default: 1, Allowed: param.Between(1e-6, 1e6), Slider: param.Span{Min: 0.1, Max: 100, Log: true},
		},
		ridgeParam,
		{
			Key: "drift", Label: msg.T("drift"), Help: msg.T("How far the true weights move at each step, on a circle about the origin."),
			Allowed: param.Between(0, 10), Slider: param.Span{Max: 0.05},
		},
		dataParam,
	},
	Build: buildRegression,
}

// The weights that make the targets at step 0, and the angle of the inputs' strongest axis.
var trueWeights = r2.Vec{X: 1, Y: 2}

const inputAngle = math.Pi / 6

// Input returns the first two entries of a row: the vector x of a LinearModel or a MedianModel.
func Input(row []float64) r2.Vec { return r2.Vec{X: row[0], Y: row[1]} }

func linearOutput(row []float64, w r2.Vec) float64 { return r2.Dot(w, Input(row)) }

func autocorrelation(rows [][]float64) (sum Sym) {
	for _, row := range rows {
		sum = sum.Add(Outer(Input(row)))
	}
	return sum.Scale(1 / float64(len(rows)))
}

// regressionRows whitens the draws before it stretches them, so that the eigenvalues of R are
// scale² and scale²/spread exactly, and not only on average.
func regressionRows(v param.Values) (train, validation [][]float64) {
	rows := drawRows(v, 3)
	train, validation = splitRows(rows)
	whiten := autocorrelation(train).Eigen().Map(func(l float64) float64 { return 1 / math.Sqrt(l) })
	turn := r2.NewRotation(inputAngle, r2.Vec{})
	strong, noise := v.Float("scale"), v.Float("noise")
	weak := strong / math.Sqrt(v.Float("spread"))
	for _, row := range rows {
		z := whiten.Apply(Input(row))
		x := turn.Rotate(r2.Vec{X: strong * z.X, Y: weak * z.Y})
		row[0], row[1], row[2] = x.X, x.Y, r2.Dot(trueWeights, x)+noise*row[2]
	}
	return train, validation
}

func buildRegression(v param.Values) *Surface {
	train, validation := regressionRows(v)
	ridge, drift := v.Float("ridge"), v.Float("drift")
	fit, held := newSquares(train, ridge), newSquares(validation, 0)
	correlation := autocorrelation(train)
	tex := `\tfrac{1}{2}\operatorname{mean}_i\,(d_i - w^{\mathsf T}x_i)^2` + ridgeTeX(ridge)

	// moved is the surface once the true weights have moved by shift, which adds shiftᵀx to each target.
	moved := func(shift r2.Vec) *Surface {
		cost := fit.shifted(shift)
		target := func(row []float64) float64 { return row[2] + linearOutput(row, shift) }
		one := func(i int, w r2.Vec) (float64, r2.Vec) {
			miss := linearOutput(train[i], w) - target(train[i])
			return cost.ridge.add(w, miss*miss/2, r2.Scale(miss, Input(train[i])))
		}
		return &Surface{
			Cost: cost, ID: "regression", Start: r2.Vec{X: -1, Y: -3}, TeX: tex, Quadratic: true, Work: 8,
			Known: []r2.Vec{cost.minimum()},
			Samples: &Samples{
				Train: train, Validation: validation, Held: held.shifted(shift), One: one,
				Model: LinearModel, Predict: linearOutput, Target: target, Ridge: ridge, Autocorrelation: correlation,
			},
		}
	}

	first := moved(r2.Vec{})
	solution := first.Known[0]
	first.Domain = square(max(4, math.Ceil(1.25*max(math.Abs(solution.X), math.Abs(solution.Y)))))
	if drift > 0 {
		first.Work = 500 // each step builds a surface
		first.Drift = func(step int) *Surface {
			weights := r2.Rotate(trueWeights, float64(step)*drift/r2.Norm(trueWeights), r2.Vec{})
			now := moved(r2.Sub(weights, trueWeights))
			now.Domain, now.Drift = first.Domain, first.Drift
			return now
		}
	}
	return first
}
