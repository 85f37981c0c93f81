package descent

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
	"zigzag/surfaces/base/plane"
)

// StepSize chooses a fixed step size η for a problem: about 1/λmax where the cost curves most on the
// way, and less if a trial descent shows the need. It is not finite on a flat surface.
func StepSize(p *engine.Problem) float64 {
	surface := p.Surface.At(0)
	_, g := surface.Gradient(p.Start)
	eta := p.Width() / 4 / r2.Norm(g)
	// The curvature is taken a little short of the minimum, which may be the tip of a cone.
	reference, _ := p.Reference()
	for _, w := range []r2.Vec{p.Start, plane.Along(reference, 0.02, r2.Sub(p.Start, reference))} {
		e := surface.Hessian(w).Eigen()
		if limit := 1 / max(e.Max, -e.Min); limit > 0 && (limit < eta || surface.Quadratic && engine.Finite(limit)) {
			eta = limit
		}
	}
	for trial, halvings := eta, 0; halvings < 12; trial, halvings = trial/2, halvings+1 {
		if Descends(p, func(w, g r2.Vec) r2.Vec { return r2.Sub(w, r2.Scale(trial, g)) }) {
			return trial
		}
	}
	return eta / 16 // the cost rises at any size, as along a kink: keep the oscillation small
}

// Descends reports whether a short trial of a rule, which gives the next point from a point and
// its gradient, goes well: the cost falls, it never rises by more than 2% of that fall, and
// no step is longer than half the domain (on a quadratic, any length is safe).
func Descends(p *engine.Problem, rule func(w, g r2.Vec) r2.Vec) bool {
	const trialTime = 50e3 // nanoseconds
	surface := p.Surface.At(0)
	w := p.Start
	first, g := surface.Gradient(w)
	lowest, promised := first, r2.Dot(g, r2.Sub(w, rule(w, g)))
	for range int(min(max(trialTime/surface.Work, 4), 40)) {
		next := rule(w, g)
		cost, slope := surface.Gradient(next)
		tooLong := !surface.Quadratic && r2.Norm(r2.Sub(next, w)) > p.Width()/2
		if tooLong || !(cost-lowest <= 0.02*(first-lowest)+1e-12*math.Abs(lowest)) {
			return false
		}
		w, g, lowest = next, slope, min(lowest, cost)
	}
	return first-lowest >= 0.01*promised-1e-12*math.Abs(first)
}

var etaParam = &param.Param{
	Key: "eta", Symbol: "η", Label: msg.T("step size"), Help: msg.T("The multiple of the gradient that each step subtracts."),
	Default: 0.1, Auto: true, Allowed: param.NonNegative, Slider: param.Span{Min: 1e-4, Max: 2, Log: true}, Main: true,
}

func suggestEta(p *engine.Problem, v param.Values) { suggestPositive(v, "eta", StepSize(p)) }

func suggestPositive(v param.Values, key string, x float64) {
	if x > 0 {
		v.Suggest(key, x)
	}
}
