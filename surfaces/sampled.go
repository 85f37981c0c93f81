package surfaces

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
	"zigzag/surfaces/samples"
)

// sampled lists the library's surfaces that are made from samples.
var sampled = []*Entry{regression, logistic, neuron, mixture, median}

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
		Allowed: param.Between(least, samples.MaxRows), Slider: param.Span{Min: 5, Max: samples.MaxRows, Log: true},
	}
}

// splitCountParam is "n" for a surface with a validation set.
func splitCountParam(usual float64) *param.Param {
	return countParam(samples.HeldEvery, usual, msg.T("The number of samples: four in five train, and the fifth validates."))
}

func drawOf(v param.Values) samples.Draw {
	return samples.Draw{Seed: uint64(v.Float("data")), Rows: v.Int("n")}
}

func ridgeTeX(ridge float64) string {
	if ridge == 0 {
		return ""
	}
	return ` + \tfrac{\rho}{2}\lVert w\rVert^2`
}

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

func buildRegression(v param.Values) *Surface {
	ridge, drift := v.Float("ridge"), v.Float("drift")
	fit := samples.NewRegression(drawOf(v), v.Float("noise"), v.Float("spread"), v.Float("scale"), ridge)
	tex := `\tfrac{1}{2}\operatorname{mean}_i\,(d_i - w^{\mathsf T}x_i)^2` + ridgeTeX(ridge)
	moved := func(shift r2.Vec) *Surface {
		cost, set, minimum := fit.Moved(shift)
		return &Surface{
			Cost: cost, Samples: set, ID: "regression", Start: r2.Vec{X: -1, Y: -3}, TeX: tex, Quadratic: true, Work: 8,
			Known: []r2.Vec{minimum},
		}
	}

	first := moved(r2.Vec{})
	solution := first.Known[0]
	first.Domain = square(max(4, math.Ceil(1.25*max(math.Abs(solution.X), math.Abs(solution.Y)))))
	if drift > 0 {
		first.Work = 500 // each step builds a surface
		first.Drift = func(step int) *Surface {
			weights := r2.Rotate(samples.TrueWeights, float64(step)*drift/r2.Norm(samples.TrueWeights), r2.Vec{})
			now := moved(r2.Sub(weights, samples.TrueWeights))
			now.Domain, now.Drift = first.Domain, first.Drift
			return now
		}
	}
	return first
}

var neuron = &Entry{
	ID: "neuron", Name: msg.T("One neuron"),
	About:  msg.T("The squared error of tanh(w₁x + w₂) over noisy samples: not convex, and flat where the neuron saturates."),
	Params: []*param.Param{splitCountParam(30), noiseParam, ridgeParam, dataParam},
	Build:  buildNeuron,
}

func buildNeuron(v param.Values) *Surface {
	cost, set := samples.Neuron(drawOf(v), v.Float("noise"), v.Float("ridge"))
	return &Surface{
		Cost: cost, Samples: set, ID: "neuron", Domain: square(4), Start: r2.Vec{X: -1.5, Y: 2.5}, Work: 20 * v.Float("n"),
		TeX: `\tfrac{1}{2}\operatorname{mean}_i\,\bigl(d_i - \tanh(w_1 x_i + w_2)\bigr)^2` + ridgeTeX(set.Ridge),
	}
}

var mixture = &Entry{
	ID: "mixture", Name: msg.T("Gaussian mixture"),
	About: msg.T("How unlikely the samples are under two Gaussians with means w₁ and w₂: two mirrored minima and a saddle."),
	Params: []*param.Param{
		countParam(1, 40, msg.T("The number of samples.")),
		{
			Key: "separation", Label: msg.T("separation"), Help: msg.T("The distance between the two true means."),
			Default: 4, Allowed: param.Between(0, 1000), Slider: param.Span{Max: 8}, Main: true,
		},
		dataParam,
	},
	Build: buildMixture,
}

func buildMixture(v param.Values) *Surface {
	separation := v.Float("separation")
	cost, set := samples.Mixture(drawOf(v), separation)
	return &Surface{
		Cost: cost, Samples: set, ID: "mixture", Domain: square(max(5, math.Ceil(separation/2+1))), Start: r2.Vec{X: -4, Y: -3.5},
		Work: 35 * v.Float("n"), TeX: `-\operatorname{mean}_i\,\ln\dfrac{\varphi(x_i - w_1) + \varphi(x_i - w_2)}{2}`,
	}
}

var median = &Entry{
	ID: "median", Name: msg.T("Geometric median"),
	About:  msg.T("The mean distance to a set of points: convex, with a kink at each point, and little moved by outliers."),
	Params: []*param.Param{countParam(1, 15, msg.T("The number of samples.")), dataParam},
	Build:  buildMedian,
}

func buildMedian(v param.Values) *Surface {
	cost, set := samples.Median(drawOf(v))
	return &Surface{
		Cost: cost, Samples: set, ID: "median", Domain: square(5), Start: r2.Vec{X: 4, Y: -4}, Work: 12 * v.Float("n"),
		TeX: `\operatorname{mean}_i\,\lVert w - x_i\rVert`,
	}
}
