package auxiliary

import (
	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/engine/methods/symbol"
	"zigzag/surfaces"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
	"zigzag/surfaces/base/plane"
	"zigzag/surfaces/samples"
)

var shareReading = &engine.Reading{Key: "share", Symbol: "r̄₁", Label: msg.T("mean responsibility of the first Gaussian")}

// EM is expectation–maximisation for the means of two Gaussians.
var EM = &engine.Method{
	ID: "em", Name: msg.T("EM algorithm"),
	About: msg.T("Expectation–maximisation shares each sample between the two Gaussians, then moves each mean to the weighted mean of its share."),
	Rule:  `w_j \leftarrow \dfrac{\sum_i r_{ij}\,x_i}{\sum_i r_{ij}}`,
	Symbols: []engine.Symbol{
		symbol.Of(`w_j`, msg.T("the mean of Gaussian j")),
		symbol.Of(`x_i`, msg.T("sample i")),
		symbol.Of(`r_{ij}`, msg.T("the probability that sample i came from Gaussian j")),
	},
	Origin: "A. P. Dempster, N. M. Laird and D. B. Rubin (1977), Maximum likelihood from incomplete data via the EM algorithm",
	Kind:   engine.Local, IgnoresLasso: true, Gradient: true, Search: expectMaximise,
	Needs: func(s *surfaces.Surface) error {
		if s.Samples == nil || s.Samples.Model != samples.MixtureModel {
			return msg.T("EM shares samples between the parts of a mixture, and this surface is not a mixture’s likelihood.")
		}
		return nil
	},
	Work:     func(param.Values) float64 { return 2 },
	Readings: []*engine.Reading{shareReading, boundReading, promisedReading, fallReading},
	Charts:   []engine.Chart{fallChart},
	Layers:   []*draw.Layer{draw.Moves, draw.Models},
}

// expectMaximise minimises Jensen's bound, mean Σⱼ rⱼ·ln(rⱼ / ½φ(x − wⱼ)) with the responsibilities
// r held fixed. That is a bowl whose curvature along wⱼ is the mean of rⱼ.
func expectMaximise(s *engine.Search) {
	rows := s.Now.Samples.Train
	p := s.At(s.Start)
	for s.Yield(&p) {
		var weight, moment r2.Vec
		for _, row := range rows {
			r := samples.Responsibilities(row[0], p.W)
			weight, moment = r2.Add(weight, r), plane.Along(moment, row[0], r)
		}
		next := s.At(r2.Vec{X: weightedMean(moment.X, weight.X, p.W.X), Y: weightedMean(moment.Y, weight.Y, p.W.Y)})

		b := bound{touch: p, curvature: r2.Scale(1/float64(len(rows)), weight)}
		if !finishStep(s, b, next) {
			return
		}
		s.Record(shareReading, b.curvature.X)
		if s.Watched() {
			explainMeans(s, b, weight, moment, next)
		}
		p = next
	}
}

// weightedMean leaves a mean where it was if it is so far away that no sample gives it any weight.
func weightedMean(moment, weight, old float64) float64 {
	if weight == 0 {
		return old
	}
	return moment / weight
}

func explainMeans(s *engine.Search, b bound, weight, moment r2.Vec, next engine.Point) {
	first, w := s.Now.Samples.Train[0][0], b.touch.W
	what := msg.T("The E step gives the first Gaussian {first}% of the responsibility for the samples. The M step moves each mean to the weighted mean of its share.",
		"first", param.Round(100*b.curvature.X, 3))
	if weight.X == 0 || weight.Y == 0 {
		what = msg.Sentences(what, msg.T("One Gaussian is too far away to get any share, so it stays where it is."))
	}
	s.Explain(what,
		draw.Eq(`r_{ij} = \dfrac{\varphi(x_i - w_j)}{\varphi(x_i - w_1) + \varphi(x_i - w_2)}`, `x_0 = @:\; r_0 = @`, first, samples.Responsibilities(first, w)),
		draw.Eq(`\term{step}{w_j} \leftarrow \dfrac{\sum_i r_{ij}\,x_i}{\sum_i r_{ij}}`,
			`w_{+} = \begin{pmatrix}@ / @\\ @ / @\end{pmatrix} = @`, moment.X, weight.X, moment.Y, weight.Y, next.W),
		b.guarantee(next))
}
