// Package units measures a problem's costs and lengths, so that defaults suit any units.
package units

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
	"zigzag/surfaces/base/plane"
)

// CostRange samples the domain. It returns the lowest cost, and how far the lowest third of the
// domain rises above that: the height of the barriers that a search may have to climb. The rise is
// 1 on a flat surface.
func CostRange(p *engine.Problem) (lowest, rise float64) {
	// Steps by powers of the plastic number cover the square evenly, and match no period of the cost.
	const probes, du, dv = 48, 0.7548776662466927, 0.5698402909980532
	costs := make([]float64, 0, probes)
	for i := 1.0; i <= probes; i++ {
		if cost := p.Surface.Value(p.Across(math.Mod(0.5+i*du, 1), math.Mod(0.5+i*dv, 1))); engine.Finite(cost) {
			costs = append(costs, cost)
		}
	}
	slices.Sort(costs)
	for _, cost := range costs[len(costs)/3:] {
		if rise := cost - costs[0]; rise > 0 && engine.Finite(rise) {
			return costs[0], rise
		}
	}
	return 0, 1
}

// Aspect is the setting of a method that has one length for both axes, such as a proposal's σ.
var Aspect = &param.Param{
	Key: "aspect", Symbol: "s₂", Label: msg.T("scale of y"), Help: msg.T("Moves along y are this many times as long as moves along x, for axes in different units."),
	Default: 1, Auto: true, Optional: true, NeedsPlane: true, Allowed: param.Between(1e-220, 1e220), Slider: param.Span{Min: 0.01, Max: 100, Log: true},
}

// Axes returns the factors by which Aspect scales x and y.
func Axes(v param.Values) r2.Vec { return r2.Vec{X: 1, Y: v.Float(Aspect.Key)} }

// SuggestAspect fits Aspect to a domain whose sides differ widely, unless the method's length is
// given. A link that gives the length but no aspect means the same length along both axes.
func SuggestAspect(p *engine.Problem, v param.Values, length string) {
	if size := p.Surface.Domain.Size(); plane.Skewed(p.Surface.Domain) && !v.Given(length) {
		v.Suggest(Aspect.Key, size.Y/size.X)
	}
}

// Sides returns the domain's sides in the units of the method's length, that is, with Aspect undone.
func Sides(p *engine.Problem, v param.Values) r2.Vec {
	if p.OnCurve() {
		return r2.Vec{X: p.Width(), Y: p.Width()}
	}
	return plane.Over(p.Surface.Domain.Size(), Axes(v))
}

// MeanSide is the geometric mean of the Sides.
func MeanSide(p *engine.Problem, v param.Values) float64 {
	sides := Sides(p, v)
	return math.Sqrt(sides.X) * math.Sqrt(sides.Y)
}

// LongerSide is the greater of the Sides.
func LongerSide(p *engine.Problem, v param.Values) float64 {
	sides := Sides(p, v)
	return max(sides.X, sides.Y)
}

// Apart returns the distance between two points as a share of the domain.
func Apart(p *engine.Problem, a, b r2.Vec) float64 {
	if box := p.Surface.Domain; plane.Skewed(box) {
		return r2.Norm(plane.Over(r2.Sub(a, b), box.Size()))
	}
	return r2.Norm(r2.Sub(a, b)) / p.Breadth()
}

// Hints fits the sliders of a length and of Aspect to the domain.
func Hints(p *engine.Problem, length string, span param.Span) []engine.Hint {
	size := p.Surface.Domain.Size()
	return []engine.Hint{{Key: length, Span: span}, {Key: Aspect.Key, Span: Around(size.Y/size.X, 100)}}
}

// LengthHints is the Hints of a method whose length is at most about half the domain.
func LengthHints(length string) func(*engine.Problem, param.Values) []engine.Hint {
	return func(p *engine.Problem, v param.Values) []engine.Hint {
		return Hints(p, length, LogSpan(LongerSide(p, v)/2000, LongerSide(p, v)/2))
	}
}

// Around is a logarithmic span that reaches a factor either side of x.
func Around(x, factor float64) param.Span { return LogSpan(x/factor, x*factor) }

// LogSpan is a logarithmic span with rounded ends. It is the zero Span if they are not positive numbers.
func LogSpan(lo, hi float64) param.Span {
	span := param.Span{Min: param.Round(lo, 1), Max: param.Round(hi, 1), Log: true}
	if span.Min > 0 && engine.Finite(span.Max) {
		return span
	}
	return param.Span{}
}

// PowerOfTen returns the greatest power of ten that is at most x.
func PowerOfTen(x float64) float64 { return math.Pow(10, math.Floor(math.Log10(x))) }

// NormalTeX is a standard normal vector z after Aspect has scaled it, in TeX.
func NormalTeX(v param.Values) string {
	if v.Float(Aspect.Key) == 1 {
		return "z"
	}
	return `\,(z_1,\ s_2 z_2)`
}
