package descent

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/engine/methods/linesearch"
	"zigzag/engine/methods/symbol"
	"zigzag/engine/methods/units"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
)

// Backtrack is gradient descent that shortens each step until the cost falls.
var Backtrack = &engine.Method{
	ID: "backtrack", Name: msg.T("Backtracking descent"),
	About: msg.T("Each step tries a long move downhill, and shortens it until the cost is strictly lower. A tie is refused, or it could bounce for ever."),
	Rule:  `w \leftarrow w - s g,\quad C(w - s g) < C(w)`,
	Symbols: []engine.Symbol{
		symbol.W, symbol.G, symbol.C,
		symbol.Of(`s`, msg.T("the first trial step size that lowers the cost")),
	},
	Origin: "L. Armijo (1966), Minimization of functions having Lipschitz continuous first partial derivatives",
	Kind:   engine.Local, Gradient: true,
	Search: backtrack,
	Params: []*param.Param{
		{
			Key: "s0", Symbol: "s₀", Label: msg.T("first trial"), Help: msg.T("The step size that each step tries first."),
			Default: 1, Auto: true, Allowed: param.Positive, Slider: param.Span{Min: 1e-3, Max: 100, Log: true}, Main: true,
		},
		{
			Key: "shrink", Label: msg.T("shrink factor"), Help: msg.T("What the step size is multiplied by after a trial that did not lower the cost."),
			Default: 1 / math.Sqrt2, Allowed: fraction, Slider: param.Span{Min: 0.05, Max: 0.95}, Main: true,
		},
		linesearch.C1Param(0, param.Condition{}),
	},
	AutoDefaults: func(p *engine.Problem, v param.Values) { v.Suggest("s0", firstTrial(p)) },
	Hints: func(p *engine.Problem, _ param.Values) []engine.Hint {
		first := firstTrial(p)
		return []engine.Hint{{Key: "s0", Span: units.LogSpan(first/1000, first*100)}}
	},
	Work: func(v param.Values) float64 { // the trials that it takes to get down to a step size of 0.001
		return min(2+max(0, math.Log(1e-3/v.Float("s0"))/math.Log(v.Float("shrink"))), linesearch.MaxTrials)
	},
	Readings: []*engine.Reading{sizeReading, trialsReading},
	Charts:   []engine.Chart{{ID: "s", Title: msg.T("Step size s"), Log: true, Lines: []engine.Line{{Reading: sizeReading}}}},
	Layers:   []*draw.Layer{draw.Moves, draw.Probes},
}

var (
	sizeReading   = &engine.Reading{Key: "s", Symbol: "s", Label: msg.T("step size")}
	trialsReading = &engine.Reading{Key: "trials", Label: msg.T("trials")}
)

// firstTrial is 1, unless that is too short a step for the cost's units, or far too long.
func firstTrial(p *engine.Problem) float64 {
	if eta := StepSize(p); eta > 0 && eta < 1e-7 || eta > 4 && engine.Finite(eta) {
		return units.PowerOfTen(30 * eta)
	}
	return 1
}

func backtrack(s *engine.Search) {
	first, shrink := s.Float("s0"), s.Float("shrink")
	ray, conditions := linesearch.NewRay(s), linesearch.NoConditions
	if ray.C1 = s.Float("c1"); ray.C1 > 0 {
		conditions = linesearch.Armijo
	}
	p := s.At(s.Start)
	for s.Yield(&p) {
		result := linesearch.Failed
		if ray.Reset(&p, r2.Scale(-1, p.Grad)) {
			result = ray.Backtrack(first, shrink)
		}
		if result != linesearch.Moved {
			ray.End(result)
			return
		}
		size, next := ray.Alpha(&ray.To), ray.To.Point
		s.Record(sizeReading, size)
		s.Record(trialsReading, float64(ray.Probes))
		if s.Watched() {
			ray.Show("s", draw.Rejected, conditions)
			s.Draw(draw.Moves, gradientArrow(p.W, next.W).Labelled(msg.Raw("−sg")))
			sentence := msg.T("The first trial, s = {s}, lowered the cost.", "s", size)
			if ray.Probes > 1 {
				sentence = msg.T("Trial {n}, with s = {s}, was the first to cost strictly less.", "n", ray.Probes, "s", size)
			}
			test := draw.Eq(`C(w - s g) < C(w)`, `@ < @`, next.Cost, p.Cost)
			if ray.C1 > 0 {
				sentence = msg.T("Trial {n}, with s = {s}, was the first to lower the cost enough.", "n", ray.Probes, "s", size)
				test = draw.Eq(`C(w - s g) \le C(w) \term{armijo}{{}- c_1 s\,\|g\|^2}`, `@ \le @`, next.Cost, p.Cost-ray.C1*size*r2.Norm2(p.Grad))
			}
			s.Explain(sentence,
				draw.Eq(`s = s_0\, r^{\,n-1}`, `@ \cdot @^{@} = @`, first, shrink, ray.Probes-1, size),
				test,
				draw.Eq(`w \leftarrow w \term{gradient}{{}- s g}`, workedStep, p.W, size, p.Grad, next.W))
		}
		p = next
	}
}
