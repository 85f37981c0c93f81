// Package stochastic holds the methods that learn from one sample, or a few, at a time.
//
// A step counts as one evaluation, since it asks for a derivative at one point. The whole
// training cost that comes with each step is for display, and does not count.
package stochastic

import (
	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/surfaces"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
	"zigzag/surfaces/base/plane"
	"zigzag/surfaces/samples"
)

var (
	rowReading      = &engine.Reading{Key: "sample", Symbol: "i", Label: msg.T("training row used")}
	targetReading   = &engine.Reading{Key: "target", Symbol: "d", Label: msg.T("target used")}
	errorReading    = &engine.Reading{Key: "error", Symbol: "e", Label: msg.T("error before the step")}
	distanceReading = &engine.Reading{Key: "distance", Symbol: "‖w − w*‖", Label: msg.T("distance from the minimum")}

	distanceChart = engine.Chart{
		ID: "distance", Title: msg.T("Distance from the minimum"), Log: true, Lines: []engine.Line{{Reading: distanceReading}},
	}
)

var minimumLayer = &draw.Layer{ID: "lag", Label: msg.T("Lag and jitter")}

func defaultSteps(*engine.Problem, param.Values) int { return 1000 }

func needsSamples(s *surfaces.Surface) error {
	if s.Samples == nil {
		return msg.T("This method learns from one sample at a time, and this surface is not made from samples.")
	}
	return nil
}

func needsLinear(s *surfaces.Surface) error {
	if s.Samples == nil || s.Samples.Model != samples.LinearModel {
		return msg.T("This method adapts a linear filter, so it needs samples that each have an input vector and a target.")
	}
	return nil
}

// sample is one training row of a linear model, with its error under the weights w.
type sample struct {
	row  int
	w, x r2.Vec
	d, e float64 // the target, and the error d − wᵀx
}

// sampleAt applies the weights w to a row, and records the row, its target and the error.
func sampleAt(s *engine.Search, row int, w r2.Vec) sample {
	s.Use(row)
	data := s.Now.Samples
	x, d := samples.Input(data.Train[row]), data.Target(data.Train[row])
	e := d - r2.Dot(w, x)
	if s.Recording() {
		s.Record(rowReading, float64(row))
		s.Record(targetReading, d)
		s.Record(errorReading, e)
	}
	return sample{row, w, x, d, e}
}

// downhill is minus the gradient of the sample's cost, its share of the penalty included.
func (u sample) downhill(ridge float64) r2.Vec {
	return r2.Sub(r2.Scale(u.e, u.x), r2.Scale(ridge, u.w))
}

// explain opens the account of a step with how the sample's error arises.
func (u sample) explain(s *engine.Search, what msg.Text, then ...draw.Equation) {
	output := r2.Dot(u.w, u.x)
	s.Explain(what,
		draw.Eq(`y = w^{\mathsf T}\term{sample}{x}`, `@^{\mathsf T}@ = @`, u.w, u.x, output),
		draw.Eq(`e = \term{sample}{d} - y`, `@ - @ = @`, u.d, output, u.e))
	s.Explain(msg.Text{}, then...)
}

// line marks the weights that fit the sample exactly.
func (u sample) line() draw.Mark {
	projection := u.projection()
	along := r2.Add(projection, r2.Unit(plane.Perpendicular(u.x)))
	return draw.New(draw.Lines, draw.Guide, projection, along).Named(msg.T("the sample’s line, wᵀx = d")).For("sample")
}

// projection is the point of the sample's line that is nearest to w.
func (u sample) projection() r2.Vec { return plane.Along(u.w, u.e/r2.Norm2(u.x), u.x) }

func stepArrow(from, to r2.Vec) draw.Mark {
	return draw.New(draw.Arrows, draw.Step, from, to).Named(msg.T("the step")).For("step")
}

// reportDistance records how far w is from the minimum of a linear model at the present step.
func reportDistance(s *engine.Search, w r2.Vec) {
	if !s.Recording() {
		return
	}
	best := s.Surface.At(s.K).Known[0]
	s.Record(distanceReading, r2.Norm(r2.Sub(w, best)))
	if s.Watched() && s.Surface.Drift != nil {
		s.Draw(minimumLayer, draw.New(draw.Segments, draw.Theory, w, best).Named(msg.T("distance from the moving minimum")))
	}
}

// stepTo returns the step at w, and records its distance from the minimum.
func stepTo(s *engine.Search, w r2.Vec) engine.Point {
	reportDistance(s, w)
	return s.Peek(w)
}
