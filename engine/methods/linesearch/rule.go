package linesearch

import (
	"math"

	"zigzag/engine/draw"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
)

// Rule is one way to choose the step length.
type Rule struct {
	param.Choice
	// Work is the number of evaluations that one search may be expected to take.
	Work float64

	// Conditions are those that the rule accepts a step by.
	Conditions Conditions

	find    func(r *Ray)
	explain func(r *Ray) (msg.Text, []draw.Equation)
}

// Exact finds the nearest minimum along the ray, to near machine precision.
var Exact = &Rule{
	Choice: param.Choice{ID: "exact", Label: msg.T("exact")}, Work: 20, find: exact,
	explain: func(r *Ray) (msg.Text, []draw.Equation) {
		if r.Probes > carefulProbes {
			return msg.T("The search went to a low point along the line, at α = {alpha}. It took so many probes that it may have passed a nearer one.",
				"alpha", r.Alpha(&r.To)), r.minimumEquations()
		}
		return msg.T("The search went to the nearest low point along the line, at α = {alpha}.", "alpha", r.Alpha(&r.To)),
			r.minimumEquations()
	},
}

// Rules lists the choices of the setting "search".
var Rules = []*Rule{
	Exact,
	{
		Choice: param.Choice{ID: "golden", Label: msg.T("golden section")}, Work: 45, find: golden,
		explain: func(r *Ray) (msg.Text, []draw.Equation) {
			return msg.T("Comparing costs alone, golden section narrowed its bracket to α = {alpha}.", "alpha", r.Alpha(&r.To)),
				r.minimumEquations()
		},
	},
	{
		Choice: param.Choice{ID: "bisection", Label: msg.T("bisection")}, Work: 45, find: bisection,
		explain: func(r *Ray) (msg.Text, []draw.Equation) {
			return msg.T("By the sign of the slope, bisection narrowed its bracket to α = {alpha}.", "alpha", r.Alpha(&r.To)),
				r.minimumEquations()
		},
	},
	{Choice: param.Choice{ID: "wolfe", Label: msg.T("Wolfe conditions")}, Work: 5, Conditions: Wolfe, find: wolfe, explain: explainWolfe},
	{
		Choice: param.Choice{ID: "backtrack", Label: msg.T("backtracking")}, Work: 15, Conditions: Armijo,
		find: func(r *Ray) { r.Backtrack(1, 0.5) },
		explain: func(r *Ray) (msg.Text, []draw.Equation) {
			return msg.T("Of 1, ½, ¼, …, the first α to lower the cost enough was {alpha}.", "alpha", r.Alpha(&r.To)),
				[]draw.Equation{r.armijoEquation()}
		},
	},
}

func (r *Ray) minimumEquations() []draw.Equation {
	alpha := r.Alpha(&r.To)
	if h := r.s.Now.Hessian(r.From.W); r.s.Surface.Quadratic {
		return []draw.Equation{draw.Eq(`\alpha = \frac{-g^\top d}{d^\top H d}`, `\frac{@}{@} = @`,
			-r.From.Slope*r.unit, h.Form(r.D, r.D), alpha)}
	}
	return []draw.Equation{draw.Eq(`\alpha = \arg\min_{\alpha>0} C(w + \alpha d)`, `\alpha = @,\quad C = @`, alpha, r.To.Cost)}
}

func (r *Ray) armijoEquation() draw.Equation {
	return draw.Eq(`C(w + \alpha d) \le C(w) + \term{armijo}{c_1 \alpha\, g^\top d}`, `@ \le @`,
		r.To.Cost, r.From.Cost+r.C1*r.To.T*r.From.Slope)
}

func explainWolfe(r *Ray) (msg.Text, []draw.Equation) {
	alpha, slope, limit := r.Alpha(&r.To), math.Abs(r.To.Slope), -r.C2*r.From.Slope
	if slope > limit {
		return msg.T("The slope never flattened enough, as at a kink or an edge, so the search took its lowest probe, α = {alpha}.",
			"alpha", alpha), []draw.Equation{r.armijoEquation()}
	}
	return msg.T("At α = {alpha} the cost has fallen enough and the slope has flattened enough: Wolfe’s two conditions.", "alpha", alpha),
		[]draw.Equation{
			r.armijoEquation(),
			draw.Eq(`|g_+^\top d| \le \term{curvature}{c_2\, |g^\top d|}`, `@ \le @ \cdot @`, slope*r.unit, r.C2, -r.From.Slope*r.unit),
		}
}

// Explain tells the watched step how the rule chose its α.
func (r *Ray) Explain(rule *Rule) {
	sentence, equations := rule.explain(r)
	r.s.Explain(sentence, equations...)
}
