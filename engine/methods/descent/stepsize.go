package descent

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/surfaces"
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

func suggestEta(p *engine.Problem, v param.Values) { suggestStepSize(p, v, StepSize(p)) }

// suggestStepSize suggests an η that suits the surface, made smaller by any decay, which adds
// curvature, and by any batches, whose noise would otherwise grow.
func suggestStepSize(p *engine.Problem, v param.Values, eta float64) {
	curvature := v.Or("decay", 0) + BatchCurvature(p, v.Or("batch", 0), v.Or("beta", 0))
	suggestPositive(v, "eta", eta/(1+eta*curvature))
}

// BatchCurvature is what to add to 1/η so that the noise of batches stays small, with the momentum beta.
func BatchCurvature(p *engine.Problem, batch, beta float64) float64 {
	if batch == 0 {
		return 0
	}
	const misadjustment = 0.03 // about η·tr(H)/(2·batch·(1 − β))
	w, _ := p.Reference()
	h := p.Surface.Hessian(w)
	return math.Abs(h.XX+h.YY) / (2 * misadjustment * batch * max(1-beta, 0.01))
}

func suggestPositive(v param.Values, key string, x float64) {
	if x > 0 {
		v.Suggest(key, x)
	}
}

// decayedSpectrum is the spectrum of the cost plus the decay's ½δ‖w‖², which adds δ to each λ.
func decayedSpectrum(p *engine.Problem, v param.Values) (e surfaces.Eigen, ok bool) {
	e, ok = spectrum(p)
	e.Min, e.Max = e.Min+v.Float("decay"), e.Max+v.Float("decay")
	return e, ok
}

// noteDecay says of ticks from the decayedSpectrum what their λ stands for.
func noteDecay(hint engine.Hint, v param.Values) engine.Hint {
	if v.Float("decay") > 0 && len(hint.Ticks) > 0 {
		hint.Note = msg.Sentences(hint.Note, msg.T("With weight decay, λ stands for λ + δ."))
	}
	return hint
}
