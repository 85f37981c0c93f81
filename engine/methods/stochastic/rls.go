package stochastic

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/engine/methods/firstorder"
	"zigzag/engine/methods/symbol"
	"zigzag/surfaces"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
	"zigzag/surfaces/base/plane"
	"zigzag/surfaces/samples"
)

var (
	spreadReading   = &engine.Reading{Key: "spread", Label: msg.T("spread that LMS meets")}
	whitenedReading = &engine.Reading{Key: "whitened", Label: msg.T("spread after whitening")}
)

// RLS is recursive least squares, in the form that keeps the inputs' correlation Φ rather than
// its inverse: that form takes a ridge exactly, and does not drift from symmetry.
var RLS = &engine.Method{
	ID: "rls", Name: msg.T("RLS filter"),
	About: msg.T("Recursive least squares keeps the best fit to the samples seen so far. It whitens the inputs, so their spread does not slow it."),
	Rule:  `w \leftarrow w + \Phi^{-1}x\,(d - w^{\mathsf T}x)`,
	Symbols: []engine.Symbol{
		symbol.W, symbol.Input, symbol.Target,
		symbol.Of(`\Phi`, msg.T("the weighted sum of xxᵀ over the samples so far")),
	},
	Origin: "R. L. Plackett (1950), Some theorems in least squares",
	Kind:   engine.Sampled, IgnoresLasso: true, Search: recursiveLeastSquares,
	Params: []*param.Param{{
		Key: "forget", Symbol: "γ", Label: msg.T("forgetting factor"),
		Help:    msg.T("Each step multiplies the weight of older samples by this: 1 remembers all, and less can follow a drift."),
		Default: 1, Allowed: param.Range{Max: 1, OpenMin: true}, Slider: param.Span{Min: 0.8, Max: 1}, Main: true,
	}, firstorder.Order},
	Needs: needsLinear, Random: firstorder.OrderIsRandom, Gradient: true,
	Steps:    func(*engine.Problem, param.Values) int { return 320 }, // two passes over the usual rows, which end on the closed form
	Overhead: func(param.Values) float64 { return 100 },
	Readings: []*engine.Reading{rowReading, errorReading, whitenedReading, spreadReading, targetReading, distanceReading},
	Charts: []engine.Chart{{
		ID: "whitening", Title: msg.T("Eigenvalue spread, before and after whitening"), Log: true,
		Lines: []engine.Line{{Reading: whitenedReading}, {Reading: spreadReading}},
	}, distanceChart},
	Layers: []*draw.Layer{draw.Moves, draw.Models, minimumLayer},
}

// startWeight is the weight of the start point beside one sample's, along the inputs' weakest axis.
const startWeight = 1e-6

func recursiveLeastSquares(s *engine.Search) {
	forget, ridge, nextRow := s.Float("forget"), s.Now.Samples.Ridge, firstorder.RowOrder(s, s.Rand())
	phi := surfaces.Identity.Scale(param.Round(startWeight*s.Now.Samples.Autocorrelation.Eigen().Min, 1))
	p := stepTo(s, s.Start)
	for s.Yield(&p) {
		s.Spend(1)
		u, before := sampleAt(s, nextRow(), p.W), phi
		phi = phi.Scale(forget).Add(u.curvature(ridge))
		modes := phi.Eigen()
		p = stepTo(s, r2.Add(u.w, solve(modes, u.downhill(ridge))))

		if s.Recording() {
			recordSpread(s, modes)
		}
		if s.Watched() {
			explainRecursion(s, u, before, phi, p.W)
			showWhitening(s, u, modes, p.W)
		}
	}
}

// curvature is the Hessian of the sample's cost, its share of the penalty included.
func (u sample) curvature(ridge float64) surfaces.Sym {
	return surfaces.Outer(u.x).Add(surfaces.Identity.Scale(ridge))
}

// singular reports whether the samples remembered say nothing, beyond rounding, along one axis.
func singular(phi surfaces.Eigen) bool { return phi.Min <= 1e-15*phi.Max }

// solve returns Φ⁻¹v, axis by axis: that stays accurate while Φ is nearly singular, as it is at first.
func solve(phi surfaces.Eigen, v r2.Vec) r2.Vec {
	strong := r2.Scale(r2.Dot(phi.MaxAxis, v)/phi.Max, phi.MaxAxis)
	if singular(phi) {
		return strong
	}
	return plane.Along(strong, r2.Dot(phi.MinAxis, v)/phi.Min, phi.MinAxis)
}

// whitener is Φ^−½, scaled to leave the strongest axis as it is.
func whitener(phi surfaces.Eigen) surfaces.Sym {
	return phi.Map(func(l float64) float64 { return math.Sqrt(phi.Max / l) })
}

// spreads returns the eigenvalue ratio of the Hessian, as it is and in the coordinates that whiten Φ.
func spreads(hessian surfaces.Sym, phi surfaces.Eigen) (plain, whitened float64) {
	weak, strong := r2.Scale(math.Sqrt(phi.Max/phi.Min), phi.MinAxis), phi.MaxAxis
	before := hessian.Eigen()
	after := surfaces.Sym{XX: hessian.Form(weak, weak), XY: hessian.Form(weak, strong), YY: hessian.Form(strong, strong)}.Eigen()
	return before.Max / before.Min, after.Max / after.Min
}

// hasShape reports whether Φ has a shape worth showing: one sample alone gives it none.
func hasShape(s *engine.Search, phi surfaces.Eigen) bool { return s.K > 1 && !singular(phi) }

func recordSpread(s *engine.Search, phi surfaces.Eigen) {
	plain, whitened := spreads(s.Now.Hessian(s.Start), phi)
	s.Record(spreadReading, plain)
	if hasShape(s, phi) {
		s.Record(whitenedReading, whitened)
	}
}

func explainRecursion(s *engine.Search, u sample, before, phi surfaces.Sym, to r2.Vec) {
	ridge := s.Now.Samples.Ridge
	gather, update := `\term{phi}{\Phi} \leftarrow \gamma\,\Phi + xx^{\mathsf T}`, `w \leftarrow w + \term{step}{\Phi^{-1}e\,x}`
	if ridge > 0 {
		gather, update = gather+` + \rho I`, `w \leftarrow w + \term{step}{\Phi^{-1}(e\,x - \rho w)}`
	}
	u.explain(s, msg.T("Training row {row} joins the correlation Φ, and the weights move to the best fit to all the samples so far.", "row", u.row),
		draw.Eq(gather, `@ @ + @`, s.Float("forget"), before, u.curvature(ridge)),
		draw.Eq("", `\Phi = @`, phi),
		draw.Eq(update, `@ + \Phi^{-1}@`, u.w, u.downhill(ridge)),
		draw.Eq("", `w = @`, to))
}

func showWhitening(s *engine.Search, u sample, phi surfaces.Eigen, to r2.Vec) {
	data := s.Now.Samples
	s.Draw(draw.Moves, stepArrow(u.w, to))
	if plain := u.downhill(data.Ridge); plain != (r2.Vec{}) {
		tip := plane.Along(u.w, r2.Norm(r2.Sub(to, u.w)), r2.Unit(plain))
		s.Draw(draw.Moves, draw.New(draw.Arrows, draw.Gradient, u.w, tip).Named(msg.T("LMS’s direction")))
	}
	if !hasShape(s, phi) {
		return
	}
	// Only the ellipse's shape means anything, so its area is fixed.
	radius, stretch := s.Surface.Domain.Size().X/10, math.Pow(phi.Max/phi.Min, 0.25)
	s.Draw(draw.Models, draw.New(draw.Ellipses, draw.Model, to, r2.Scale(radius*stretch, phi.MinAxis), r2.Scale(radius/stretch, phi.MaxAxis)).
		Named(msg.T("shape learnt in Φ")).For("phi"))
	if !s.WantsPanels() {
		return
	}
	whiten, rows := whitener(phi), draw.Shown(data.Train)
	inputs := draw.Places(rows, samples.Input)
	white := draw.Places(rows, func(row []float64) r2.Vec { return whiten.Apply(samples.Input(row)) })
	after := draw.New(draw.Points, draw.Member, white...).Named(msg.T("whitened by Φ")).For("phi")
	after.Opacity = slices.Repeat([]float64{0.45}, len(white))
	plain, whitened := spreads(s.Now.Hessian(to), phi)
	s.Panel(draw.Panel{
		ID: "whitening", Title: msg.T("Whitening the inputs"), X: msg.Raw("x₁"), Y: msg.Raw("x₂"), Box: firstorder.SquareAround(white), Square: true,
		Marks: []draw.Mark{after, draw.New(draw.Points, draw.Train, inputs...).Named(msg.T("inputs"))},
		Note: msg.T("LMS is slowed by an eigenvalue spread of {plain}. Whitening has brought it to {whitened}; 1 is a round bowl.",
			"plain", param.Round(plain, 3), "whitened", param.Round(whitened, 3)),
	})
}
