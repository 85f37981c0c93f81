package stochastic

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/engine/methods/firstorder"
	"zigzag/surfaces"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
)

var (
	measuredReading  = &engine.Reading{Key: "misadjustment", Symbol: "M", Label: msg.T("measured misadjustment")}
	predictedReading = &engine.Reading{Key: "predicted", Symbol: "η·tr(R)/2", Label: msg.T("predicted misadjustment")}

	misadjustmentChart = engine.Chart{
		ID: "misadjustment", Title: msg.T("Misadjustment, measured beside predicted"), Log: true,
		Lines: []engine.Line{{Reading: measuredReading}, {Reading: predictedReading, Predicted: true}},
	}
)

// misadjustment is the mean of (C − Cmin)/Cmin over the later half of the steps so far. That
// window is kept as two stacks: a running sum from which the first, huge terms were subtracted
// would have lost the small ones.
type misadjustment struct {
	newer []float64
	sum   float64   // of newer
	older []float64 // older[i] is the sum of the i+1 latest terms before newer
}

// add takes in the term of step k, from 1, and returns the mean over the steps after k/2.
func (m *misadjustment) add(k int, term float64) float64 {
	m.newer, m.sum = append(m.newer, term), m.sum+term
	if k%2 == 0 {
		if len(m.older) == 0 {
			tail := 0.0
			for i := len(m.newer) - 1; i >= 0; i-- {
				tail += m.newer[i]
				m.older = append(m.older, tail)
			}
			m.newer, m.sum = m.newer[:0], 0
		}
		m.older = m.older[:len(m.older)-1]
	}
	total := m.sum
	if len(m.older) > 0 {
		total += m.older[len(m.older)-1]
	}
	return total / float64(k-k/2)
}

// measure records the misadjustment once the step being made has reached w, and shows it if watched.
func (m *misadjustment) measure(s *engine.Search, w r2.Vec, eta float64) {
	now := s.Surface.At(s.K)
	best, power := now.Known[0], trace(now.Samples.Autocorrelation)
	least, predicted := now.Value(best), eta*power/2
	panel := draw.Panel{ID: "misadjustment", Title: msg.T("Misadjustment")}
	if isNoiseless(now) {
		panel.Note = msg.T("Without noise the least cost is zero and the jitter dies away, so there is no misadjustment to measure.")
		s.Panel(panel)
		return
	}
	off := r2.Sub(w, best)
	measured := m.add(s.K, now.Hessian(w).Form(off, off)/2/least)
	s.Record(measuredReading, measured)
	s.Record(predictedReading, predicted)
	if !s.Watched() {
		return
	}

	caveat := outsideTheory(s.Problem, s.Values, predicted)
	if caveat.IsZero() {
		// Each weight jitters with the variance η·Cmin, whatever the shape of the bowl.
		radius := 2 * math.Sqrt(eta*least)
		s.Draw(minimumLayer, draw.Ellipse(draw.Theory, best, radius, radius).
			Named(msg.T("predicted cloud (2σ)")))
		caveat = tooEarly(s.Problem, eta, s.K, predicted*least)
	}
	if caveat.IsZero() && float64(s.K/2)*eta*now.Samples.Autocorrelation.Eigen().Max < 100 {
		caveat = msg.T("An average over so few steps is rough: take more steps for a fair comparison.")
	}
	panel.Note = msg.Sentences(
		msg.T("Over steps {from} to {to} the cost was on average {measured}% above its least value; η·tr(R)/2 predicts {predicted}%.",
			"from", s.K/2+1, "to", s.K, "measured", param.Round(100*measured, 3), "predicted", param.Round(100*predicted, 3)),
		caveat)
	s.Panel(panel)
}

// outsideTheory names the first condition of the formula η·tr(R)/2 that the run does not meet, if any.
func outsideTheory(p *engine.Problem, v param.Values, predicted float64) msg.Text {
	switch {
	case p.Surface.Drift != nil:
		return msg.T("The formula is for a minimum that stays put: under drift, the lag adds to the jitter.")
	case p.Surface.Samples.Ridge > 0:
		return msg.T("The formula is for plain LMS, and does not hold with a ridge.")
	case !firstorder.Plain(v):
		return msg.T("The formula is for a constant η, with no added noise or decay.")
	case predicted > 0.0501:
		return msg.T("The formula needs a small step, with η·tr(R) up to about 0.1, and does not hold for this one.")
	case v.Choice("order") != "draw":
		return msg.T("The formula needs samples drawn at random, with replacement. When each pass uses every row once, their errors partly cancel.")
	case math.Abs(errorCoupling(p.Surface)-1) > 0.2:
		return msg.T("The formula needs errors whose size does not depend on the inputs. In these few samples, by chance, it does.")
	}
	return msg.Text{}
}

// errorCoupling is mean(e²‖x‖²) over mean(e²)·mean(‖x‖²) at the minimum, which the formula takes to be 1.
func errorCoupling(s *surfaces.Surface) float64 {
	data, best, sum := s.Samples, s.Known[0], 0.0
	for row := range data.Train {
		_, grad := data.One(row, best)
		sum += r2.Norm2(grad)
	}
	return sum / float64(len(data.Train)) / (2 * s.Value(best) * trace(data.Autocorrelation))
}

// tooEarly says so while the later half of so many steps still holds the approach to the minimum.
func tooEarly(p *engine.Problem, eta float64, steps int, steadyExcess float64) msg.Text {
	off, from := r2.Sub(p.Start, p.Surface.Known[0]), float64(steps/2)
	left := p.Surface.Samples.Autocorrelation.Eigen().Map(func(l float64) float64 { return l / 2 * math.Pow(1-eta*l, 2*from) }).Form(off, off)
	if left > steadyExcess/2 {
		return msg.T("The formula is for the steady state, and these steps still include the approach to the minimum.")
	}
	return msg.Text{}
}

// isNoiseless reports whether the least cost is nothing but rounding.
func isNoiseless(s *surfaces.Surface) bool {
	return s.Value(s.Known[0]) < 1e-24*trace(s.Samples.Autocorrelation)*r2.Norm2(s.Known[0])
}

// steadyLMS gives the misadjustment η·tr(R)/2.
func steadyLMS(p *engine.Problem, u *engine.Setup) *engine.SteadyState {
	s, eta := p.Surface, u.Values.Float("eta")
	if len(s.Known) == 0 || isNoiseless(s) {
		return nil
	}
	predicted := eta * trace(s.Samples.Autocorrelation) / 2
	caveat := outsideTheory(p, u.Values, predicted)
	if caveat.IsZero() {
		caveat = tooEarly(p, eta, u.Steps, predicted*s.Value(s.Known[0]))
	}
	return &engine.SteadyState{Misadjustment: predicted, Caveat: caveat}
}
