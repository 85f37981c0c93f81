package descent

import (
	"context"
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/methods/firstorder"
	"zigzag/engine/methods/units"
	"zigzag/surfaces/base/param"
)

// fullBatchMethod completes a first-order method that by default takes the whole cost's gradient.
// In a long valley, all of them get the same larger number of steps, and a step size to match.
func fullBatchMethod(m engine.Method, spec firstorder.Spec, tuning tuning) *engine.Method {
	m.Kind, m.Steps, m.StepsUnlessGiven = engine.Local, defaultSteps, "eta"
	method := firstorder.New(m, spec)
	method.AutoDefaults = func(p *engine.Problem, v param.Values) {
		m.AutoDefaults(p, v)
		tuneEta(p, method, v, tuning)
	}
	return method
}

// tuning says where a method's default η is checked by a trial run.
type tuning int

const (
	inLongValleys tuning = iota
	everywhere           // for a method that has no η that is safe on every surface
)

const (
	usualSteps = 300
	// arrived is the distance from the minimum, as a share of the domain, that looks like none.
	arrived = 0.01
	// maxTrialWork bounds a trial run, in about nanoseconds.
	maxTrialWork = 4e5
)

// defaultSteps is about how many steps gradient descent needs to arrive at the minimum. It is 0 if
// the usualSteps are enough, or if more would not help.
func defaultSteps(p *engine.Problem, _ param.Values) int {
	if p.Surface.Drift != nil || p.Price(1000) > maxTrialWork {
		return 0
	}
	minimum, known := p.Reference()
	if !known {
		return 0
	}
	eta, w, k := StepSize(p), p.Start, 0
	useful, distance := 0, 0.0
	for _, steps := range []int{usualSteps, 1000, 2000, 5000} {
		if p.Price(steps) > maxTrialWork {
			break
		}
		for ; k < steps; k++ {
			_, g := p.Surface.Gradient(w)
			w = r2.Sub(w, r2.Scale(eta, g))
		}
		before := distance
		if distance = units.Apart(p, w, minimum); distance < 0.9*before {
			useful = steps
		}
		if !(distance > arrived) {
			break
		}
	}
	return useful
}

// tuneEta changes the default η, which is chosen to be safe, if a method with nothing set would not
// arrive within its default steps, and a trial run shows that another gets nearer.
func tuneEta(p *engine.Problem, m *engine.Method, v param.Values, tuning tuning) {
	trial := engine.Setup{Method: m, Values: param.Defaults(v.Params)}
	for _, setting := range v.Params {
		if setting.Optional {
			continue
		}
		// After a change of surface, the page's link still holds the fixed defaults.
		if v.Given(setting.Key) && (setting.Auto || v.Float(setting.Key) != setting.Default) {
			return
		}
		trial.Values.Set(setting.Key, v.Float(setting.Key))
	}
	if trial.Steps = defaultSteps(p, v); trial.Steps == 0 && tuning == everywhere {
		trial.Steps = usualSteps
	}
	if trial.Steps == 0 || p.Price(trial.Steps) > maxTrialWork || p.Surface.Drift != nil {
		return
	}
	minimum, known := p.Reference()
	if !known {
		return
	}
	problem := engine.Problem{Surface: p.Surface, Start: p.Start, Stop: engine.DefaultStop}
	safe, nearest := v.Float("eta"), math.Inf(1)
	for _, factor := range []float64{1, 2, 2.5, 4, 0.5, 0.25} {
		eta := param.Round(factor*safe, 3)
		trial.Values.Set("eta", eta)
		o, err := engine.Run(context.Background(), &problem, &trial, engine.Observer{Terse: true})
		if distance := units.Apart(p, o.Last.W, minimum); err == nil && o.Status != engine.Diverged && distance < 0.9*nearest {
			nearest = distance
			v.Suggest("eta", eta)
		}
		if nearest <= arrived || factor == 1 && o.Status == engine.Converged { // perhaps at another minimum
			return
		}
	}
}
