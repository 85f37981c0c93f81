package descent

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/surfaces"
	"zigzag/surfaces/base/msg"
)

// A mode is the part of the distance to the minimum that lies along one eigen-axis.
var (
	measured = [2]*engine.Reading{
		{Key: "slow", Label: msg.T("λmin mode"), On: engine.InPlane},
		{Key: "fast", Label: msg.T("λmax mode"), On: engine.InPlane},
	}
	predicted = [2]*engine.Reading{
		{Key: "slow_theory", Label: msg.T("λmin mode, predicted"), On: engine.InPlane},
		{Key: "fast_theory", Label: msg.T("λmax mode, predicted"), On: engine.InPlane},
	}
	modeReadings = []*engine.Reading{measured[0], predicted[0], measured[1], predicted[1]}
	modeCharts   = []engine.Chart{{
		ID: "modes", Title: msg.T("Distance along each eigen-axis"), Log: true,
		Lines: []engine.Line{
			{Reading: measured[0]}, {Reading: predicted[0], Predicted: true},
			{Reading: measured[1]}, {Reading: predicted[1], Predicted: true},
		},
	}}
)

// modes follows a run along the eigen-axes, beside the same rule applied to the quadratic model,
// where each mode z obeys z ← z − ηλ(z + ahead·v) + βv, with v its last change.
type modes struct {
	surfaces.Eigen
	centre      r2.Vec
	beta, ahead float64
	z, v        [2]float64
	// alive says that the prediction was recorded at the last step.
	alive [2]bool
}

// newModes returns nil if nobody keeps readings, or there is no centre to measure from. Decay moves the centre.
func newModes(s *engine.Search, beta, ahead float64) *modes {
	if !s.Recording() || s.Surface.Drift != nil || s.OnCurve() || s.Float("decay") > 0 {
		return nil
	}
	centre, known := s.Reference()
	h := s.Now.Hessian(centre)
	if s.Surface.Quadratic && !known {
		centre, known = surfaces.LevelPoint(s.Now, centre)
	}
	m := &modes{Eigen: h.Eigen(), centre: centre, beta: beta, ahead: ahead}
	if !known || !engine.Finite(m.Min+m.Max) {
		return nil
	}
	m.z = m.split(s.Start)
	m.record(s, s.Start, 0)
	return m
}

func (m *modes) split(w r2.Vec) [2]float64 {
	offset := r2.Sub(w, m.centre)
	return [2]float64{r2.Dot(offset, m.MinAxis), r2.Dot(offset, m.MaxAxis)}
}

// record notes the modes after a step of size eta has led to w, and their prediction.
func (m *modes) record(s *engine.Search, w r2.Vec, eta float64) {
	if m == nil || !s.KeepsReadings() {
		return
	}
	z := m.split(w)
	for i, lambda := range [2]float64{m.Min, m.Max} {
		s.Record(measured[i], math.Abs(z[i]))
		if m.alive[i] {
			m.v[i] = m.beta*m.v[i] - eta*lambda*(m.z[i]+m.ahead*m.v[i])
			m.z[i] += m.v[i]
		}
		// A prediction far below anything that rounding lets be measured would only stretch the chart.
		size := math.Abs(m.z[i])
		if m.alive[i] = size+math.Abs(m.v[i]) > 1e-20*(math.Abs(z[0])+math.Abs(z[1])); m.alive[i] {
			s.Record(predicted[i], size)
		}
	}
}
