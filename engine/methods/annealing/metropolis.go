package annealing

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/surfaces/base/msg"
)

// trial is one proposal and the test that accepted or rejected it.
type trial struct {
	from, to      r2.Vec
	before, after float64 // the costs compared; +Inf where there is no value
	t, r          float64 // the temperature, and the uniform draw
	delta, p      float64
	outside       bool
	accepted      bool
}

// decide applies Metropolis's test, asking for the proposal's cost only if it is in the domain.
func (t *trial) decide(s *engine.Search, cost func(r2.Vec) float64) {
	if t.outside = !s.Contains(t.to); t.outside {
		t.delta = math.Inf(1)
		return
	}
	// Two points with no value are equally bad, so a chain that starts at one can move until it finds a value.
	if t.after = cost(t.to); t.after != t.before {
		t.delta = t.after - t.before
	}
	t.p = acceptProbability(t.delta, t.t)
	t.accepted = t.r < t.p
}

// acceptProbability is that of a change of cost. At T = 0 the exponent is −Inf.
func acceptProbability(delta, t float64) float64 {
	if delta <= 0 {
		return 1
	}
	return math.Exp(-delta / t)
}

// where is the chain's place after the trial.
func (t *trial) where() r2.Vec {
	if t.accepted {
		return t.to
	}
	return t.from
}

var (
	temperature        = &engine.Reading{Key: "T", Label: msg.T("temperature T")}
	inverseTemperature = &engine.Reading{Key: "beta", Symbol: "1/T", Label: msg.T("inverse temperature 1/T")}
	change             = &engine.Reading{Key: "delta", Symbol: "ΔC", Label: msg.T("change of cost")}
	probability        = &engine.Reading{Key: "p", Label: msg.T("chance of acceptance")}
	uniformDraw        = &engine.Reading{Key: "R", Label: msg.T("uniform draw")}
	accepted           = &engine.Reading{Key: "accepted", Label: msg.T("accepted")}
	acceptance         = &engine.Reading{Key: "acceptance", Label: msg.T("share of the last 100 proposals accepted")}

	trialReadings = []*engine.Reading{temperature, change, probability, uniformDraw, accepted, acceptance, inverseTemperature}

	temperatureChart        = engine.Chart{ID: "temperature", Title: msg.T("Temperature"), Lines: []engine.Line{{Reading: temperature}}}
	inverseTemperatureChart = engine.Chart{ID: "inverse-temperature", Title: msg.T("Inverse temperature"), Lines: []engine.Line{{Reading: inverseTemperature}}}
	trialCharts             = []engine.Chart{
		temperatureChart,
		{ID: "acceptance", Title: msg.T("Acceptance rate"), Lines: []engine.Line{{Reading: acceptance}}},
		inverseTemperatureChart,
	}
)

func recordTemperature(s *engine.Search, t float64) {
	s.Record(temperature, t)
	s.Record(inverseTemperature, 1/t)
}

// rateWindow is how many trials the acceptance rate is taken over.
const rateWindow = 100

// history holds the latest trials.
type history struct {
	trials       [rateWindow]trial
	count, taken int
}

// back returns the trial made so many before the latest.
func (h *history) back(age int) *trial { return &h.trials[(h.count-1-age)%rateWindow] }

// record adds a trial, and notes its readings.
func (h *history) record(s *engine.Search, t *trial) {
	if !s.Recording() {
		return
	}
	slot := &h.trials[h.count%rateWindow]
	h.taken += oneIf(t.accepted) - oneIf(slot.accepted)
	*slot = *t
	h.count++

	recordTemperature(s, t.t)
	s.Record(change, t.delta)
	s.Record(probability, t.p)
	s.Record(uniformDraw, t.r)
	s.Record(accepted, float64(oneIf(t.accepted)))
	s.Record(acceptance, float64(h.taken)/float64(min(h.count, rateWindow)))
}

func oneIf(yes bool) int {
	if yes {
		return 1
	}
	return 0
}
