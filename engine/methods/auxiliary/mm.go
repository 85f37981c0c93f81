package auxiliary

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/engine/methods/symbol"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
	"zigzag/surfaces/samples"
)

var curvatureReading = &engine.Reading{Key: "curvature", Symbol: "L", Label: msg.T("curvature of the bowl")}

// MM is majorisation–minimisation with round bowls.
var MM = &engine.Method{
	ID: "mm", Name: msg.T("Auxiliary function (MM)"),
	About: msg.T("Minimises a bowl that touches the cost at the current point and lies above it, so the cost never rises."),
	Rule:  `w \leftarrow \operatorname*{arg\,min}_v A(v \mid w)`,
	Symbols: []engine.Symbol{
		symbol.W,
		symbol.Of(`A(v \mid w)`, msg.T("a function of v that touches the cost at w and lies above it")),
	},
	Origin: "J. M. Ortega and W. C. Rheinboldt (1970), Iterative Solution of Nonlinear Equations in Several Variables",
	Kind:   engine.Local, Gradient: true,
	Search: func(s *engine.Search) {
		if data := s.Now.Samples; data != nil && data.Model == samples.MedianModel && s.Now.Lasso.Lambda == 0 {
			weiszfeld(s)
		} else {
			searchCurvature(s)
		}
	},
	Work:     func(param.Values) float64 { return 2*checksPerPass + 2 },
	Readings: []*engine.Reading{curvatureReading, boundReading, promisedReading, fallReading},
	Charts: []engine.Chart{
		fallChart,
		{ID: "curvature", Title: msg.T("Curvature of the bowl"), Log: true, Lines: []engine.Line{{Reading: curvatureReading}}},
	},
	Layers: []*draw.Layer{draw.Moves, draw.Models, draw.Probes},
}

func roundBowl(touch engine.Point, curvature float64) (b bound, minimum r2.Vec) {
	return bound{touch: touch, curvature: r2.Vec{X: curvature, Y: curvature}}, r2.Sub(touch.W, r2.Scale(1/curvature, touch.Grad))
}

// searchCurvature doubles a round bowl's curvature until the bowl lies above the cost.
// It starts each step from half the last curvature, so that steps can grow again.
// The very first bowl has its minimum within half the domain's width; curvatures are powers of two.
func searchCurvature(s *engine.Search) {
	p := s.At(s.Start)
	curvature := math.Exp2(math.Ceil(math.Log2(4 * r2.Norm(p.Grad) / s.Surface.Domain.Size().X)))
	for s.Yield(&p) {
		first := max(curvature/2, 0x1p-1000)
		var b bound
		var minimum r2.Vec
		for curvature = first; ; curvature *= 2 { // it overflows, at the latest, after 2,024 doublings
			b, minimum = roundBowl(p, curvature)
			if minimum == p.W || !engine.Finite(curvature) || liesAbove(s, b, minimum) {
				break
			}
		}
		b.local = true
		next := s.At(minimum)
		if !finishStep(s, b, next) {
			return
		}
		s.Record(curvatureReading, curvature)
		if s.Watched() {
			showDoubling(s, b, first, next)
		}
		p = next
	}
}

const checksPerPass = 12

// liesAbove checks a round bowl against the cost from its touching point to end: by curvature where
// they touch, at evenly spaced points, and then more finely about the point that came closest.
func liesAbove(s *engine.Search, b bound, end r2.Vec) bool {
	downhill := r2.Unit(b.touch.Grad)
	if atTouch := s.Now.Hessian(b.touch.W).Form(downhill, downhill); atTouch > b.curvature.X*(1+1e-12) && engine.Finite(atTouch) {
		return false
	}
	rounding := 1e-15 * math.Abs(b.touch.Cost)
	top, spacing := 1.0, 1.0/checksPerPass
	for range 2 {
		closest, leastGap := top, math.Inf(1)
		for i := range checksPerPass {
			t := top - float64(i)*spacing
			w := b.along(end, t)
			gap := b.value(w) - s.Value(w)
			if !(gap >= -rounding) {
				return false
			}
			if relativeGap := gap / (t * t); relativeGap < leastGap { // the gap opens as t², so this compares curvatures
				closest, leastGap = t, relativeGap
			}
		}
		top = min(1, closest+spacing)
		spacing = (top - closest + spacing) / (checksPerPass + 1)
		top -= spacing
	}
	return true
}

func showDoubling(s *engine.Search, b bound, first float64, next engine.Point) {
	curvature := b.curvature.X
	doublings := math.Ilogb(curvature) - math.Ilogb(first)
	what := msg.T("A bowl of curvature {L} lies above the cost all along the step, so the step goes to its minimum.", "L", curvature)
	if doublings > 0 {
		what = msg.Sentences(msg.Count(doublings,
			"The first bowl dipped below the cost, so its curvature was doubled once.",
			"The first bowl dipped below the cost, so its curvature was doubled {n} times."), what)
		refused := draw.New(draw.Points, draw.Rejected).Named(msg.T("minima of bowls that were too flat"))
		for i := range min(doublings, 8) {
			refused.At = append(refused.At, b.along(next.W, math.Ldexp(2, i)))
		}
		s.Draw(draw.Probes, refused)
	}
	s.Explain(what,
		draw.Eq(`\term{bound}{A(w + \delta)} = C + g^{\mathsf T}\delta + \tfrac{L}{2}\lVert\delta\rVert^2`, `L = @ \cdot 2^{@} = @`, first, doublings, curvature))
	explainBowlStep(s, b, next)
}

func explainBowlStep(s *engine.Search, b bound, next engine.Point) {
	s.Explain(msg.Text{},
		draw.Eq(`w_{+} = w \term{step}{{}- g/L}`, `@ - \tfrac{1}{@} @`, b.touch.W, b.curvature.X, b.touch.Grad),
		draw.Eq("", `w_{+} = @`, next.W),
		b.guarantee(next))
}
