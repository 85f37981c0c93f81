package surfaces

import (
	"math"
	"slices"
	"sync"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
	"zigzag/surfaces/base/plane"
	"zigzag/surfaces/formula"
	"zigzag/surfaces/leastsquares"
	"zigzag/surfaces/samples"
)

// DataID is the ID of a surface that fits a model to a user's rows.
const DataID = "data"

var lossTeX = map[samples.LossKind]string{
	samples.Squared:  `\tfrac{1}{2}\operatorname{mean}_i\,(y_i - m_i)^2`,
	samples.Absolute: `\operatorname{mean}_i\,\lvert y_i - m_i\rvert`,
	samples.Huber:    `\operatorname{mean}_i\,\operatorname{huber}_\delta(y_i - m_i)`,
	samples.Logistic: `\operatorname{mean}_i\,\bigl(\ln(1 + e^{m_i}) - y_i m_i\bigr)`,
}

// Fitting makes a surface of a model's loss over some points. Frame gives it a domain that suits it.
func Fitting(model formula.Model, letters []Letter, fit samples.Fit) *Surface {
	fit.Model = model.Compile(valuesOf(letters))
	b := fit.Build()
	return &Surface{
		Cost: b.Cost, Samples: b.Set, ID: DataID, Domain: square(5), Start: r2.Vec{X: 1, Y: 1}, Letters: letters,
		Quadratic: b.Quadratic, Work: b.Work, Known: b.Known, variables: model.Variables(),
		TeX: `{` + lossTeX[fit.Loss.Kind] + ridgeTeX(fit.Ridge) + `},\quad\allowbreak{m = ` + model.TeX() + `}`,
	}
}

// GradientUnit is the size of gradient against which a small one is measured. It is 1 except on
// a user's data, whose units may make every gradient small.
func (s *Surface) GradientUnit() float64 {
	if s.ID != DataID {
		return 1
	}
	size := s.Domain.Size()
	return s.Samples.Fit.Baseline / max(size.X, size.Y)
}

// frameFit returns a domain about the best fit, and that fit if one is found.
func (s *Surface) frameFit() (r2.Box, []r2.Vec) {
	// Weights whose ranges differ by less than this keep one scale, so that a thin valley looks thin.
	const mostElongation = 10
	fit := s.Samples.Fit
	best, ok := fit.Best()
	if !ok {
		return s.Domain, nil
	}
	box := fit.Window(best)
	half := r2.Scale(0.5, box.Size())
	if ratio := half.X / half.Y; fit.Model.Linear() && max(ratio, 1/ratio) < mostElongation {
		side := math.Sqrt(half.X * half.Y)
		half = r2.Vec{X: side, Y: side}
	}
	shown := []r2.Vec{best}
	if fit.Model.Linear() {
		// The lasso's minimum lies on the way from the best fit to 0.
		if box = frameOf(shown, half); s.Lasso.Lambda > 0 && !plane.Holds(box, r2.Vec{}) {
			shown = append(shown, r2.Vec{})
			box = frameOf(shown, half)
		}
	} else {
		box = r2.NewBox(roundTowards(box.Min.X, best.X), roundTowards(box.Min.Y, best.Y), roundTowards(box.Max.X, best.X), roundTowards(box.Max.Y, best.Y))
	}
	if drawable(box) {
		return box, shown
	}
	return s.Domain, nil
}

// roundTowards moves an edge a little inwards, to a round number. Just beyond it, the model may explode.
func roundTowards(edge, inside float64) float64 {
	leeway := (inside - edge) / 12
	if math.Abs(edge+leeway) <= math.Abs(leeway) {
		return 0
	}
	return param.RoundWithin(edge+leeway, math.Abs(leeway))
}

// fitStart prefers a start from which the best fit can be reached, since a model often has poor local minima.
func (s *Surface) fitStart(best r2.Vec) r2.Vec {
	usual := goodStart(s.Cost, s.Domain)
	if s.Samples.Fit.Model.Linear() {
		return usual
	}
	// A weight that is near 0, or of the wrong sign, often hides the other one. So neither the start
	// should have one, nor the end of an undamped step from it.
	plausible := func(w r2.Vec) bool {
		p := leastsquares.Of(s.SmoothPart())(w)
		next := r2.Add(w, p.GaussNewton())
		return min(w.X/best.X, w.Y/best.Y) > 0.2 && min(next.X/best.X, next.Y/best.Y) > 0
	}
	candidates := startCandidates(s.Domain)
	candidates = append(slices.DeleteFunc(slices.Clone(candidates), func(w r2.Vec) bool { return !plausible(w) }), candidates...)
	leads := s.Samples.Fit.LeadsTo(best)
	for _, w := range candidates {
		if apart := r2.Norm(plane.Over(r2.Sub(w, best), s.Domain.Size())); apart > 0.05 && leads(w) && finite(s.Value(w)) {
			return w
		}
	}
	return usual
}

var logistic = &Entry{
	ID: "logistic", Name: msg.T("Logistic regression"),
	About: msg.T("How unlikely two classes are if the log-odds are w₁x + w₂: convex, and with no minimum once a threshold separates them."),
	Params: []*param.Param{
		splitCountParam(100),
		{
			Key: "slope", Label: msg.T("true slope"), Help: msg.T("The w₁ that the samples are drawn with: the larger it is, the less the classes overlap."),
			Default: 1.5, Allowed: param.Between(0, 1000), Slider: param.Span{Max: 12}, Main: true,
		},
		ridgeParam, dataParam,
	},
	Build: buildLogistic,
}

var logOdds = sync.OnceValue(func() formula.Model {
	model, err := formula.ParseModel("w1*x + w2", nil)
	if err != nil {
		panic(err)
	}
	return model
})

func buildLogistic(v param.Values) *Surface {
	s := Fitting(logOdds(), nil, samples.Fit{
		Points: samples.TwoClasses(drawOf(v), r2.Vec{X: v.Float("slope"), Y: -0.5}),
		Loss:   samples.Loss{Kind: samples.Logistic}, Holdout: 1.0 / samples.HeldEvery, Ridge: v.Float("ridge"),
	})
	s.ID, s.Domain, s.Start = "logistic", square(5), r2.Vec{X: 3, Y: 4}
	if best, ok := s.Samples.Fit.Best(); ok {
		s.Domain = Including(s.Domain, r2.Scale(1.1, best))
	}
	return s
}
