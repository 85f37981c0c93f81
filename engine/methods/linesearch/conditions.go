package linesearch

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine/draw"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
)

// Conditions says which steps an inexact search accepts.
type Conditions int

// The conditions.
const (
	NoConditions Conditions = iota // the search looks for a minimum
	Armijo                         // the cost has fallen enough
	Wolfe                          // and the slope has flattened enough, in the strong form
)

// C1Param declares the setting "c1".
func C1Param(usual float64, when param.Condition) *param.Param {
	return &param.Param{
		Key: "c1", Symbol: "c₁", Label: msg.T("sufficient decrease"), Optional: true, When: when,
		Help:    msg.T("Armijo’s condition: the cost must fall by at least this share of what the slope promises."),
		Default: usual, Allowed: param.Range{Max: 1, OpenMax: true}, Slider: param.Span{Max: 0.9},
	}
}

// C2Param declares the setting "c2".
func C2Param(usual float64, when param.Condition) *param.Param {
	return &param.Param{
		Key: "c2", Symbol: "c₂", Label: msg.T("curvature condition"), Optional: true, When: when,
		Help:    msg.T("Wolfe’s second condition: at most this share of the slope may remain, downhill or uphill."),
		Default: usual, Allowed: param.Range{Max: 1, OpenMin: true, OpenMax: true}, Slider: param.Span{Min: 0.01, Max: 0.99},
	}
}

func (r *Ray) accepts(c Conditions, alpha float64) bool {
	t := alpha * r.unit
	cost, grad := r.s.Now.Gradient(r.at(t))
	return t > 0 && cost < r.From.Cost && cost <= r.From.Cost+r.C1*t*r.From.Slope &&
		(c == Armijo || math.Abs(r2.Dot(grad, r.along)) <= -r.C2*r.From.Slope)
}

func (c Conditions) note() msg.Text {
	if c == Wolfe {
		return msg.T("A step is acceptable where the cost is under the Armijo line, and no steeper than the two short lines.")
	}
	return msg.T("A step is acceptable where the cost is under the Armijo line.")
}

// conditionMarks draws the tangent and the Armijo line as far as α = end. For Wolfe's conditions it
// adds the steepest slopes allowed, through the point that was taken.
func (r *Ray) conditionMarks(c Conditions, end float64) []draw.Mark {
	from, slope := r2.Vec{Y: r.From.Cost}, r.From.Slope*r.unit
	along := func(at r2.Vec, slope, run float64) r2.Vec { return r2.Vec{X: at.X + run, Y: at.Y + slope*run} }
	marks := []draw.Mark{
		draw.New(draw.Segments, draw.Guide, from, along(from, slope, end)).Named(msg.T("tangent")),
		draw.New(draw.Segments, draw.Model, from, along(from, r.C1*slope, end)).Named(msg.T("Armijo line")).For("armijo"),
	}
	if c == Wolfe {
		to, limit, run := r2.Vec{X: r.Alpha(&r.To), Y: r.To.Cost}, r.C2*slope, end/10
		marks = append(marks, draw.New(draw.Segments, draw.Gradient,
			along(to, limit, -run), along(to, limit, run), along(to, -limit, -run), along(to, -limit, run)).
			Named(msg.T("steepest slopes allowed")).For("curvature"))
	}
	return marks
}

// acceptable shades each stretch of the box that the profile Accepts.
func (p *Profile) acceptable(box r2.Box) (marks []draw.Mark) {
	if p.Accepts == nil {
		return nil
	}
	// The step taken is among the samples, since its stretch may be narrower than their spacing.
	samples := append(floats.Span(make([]float64, curvePoints+1), p.Lo, p.Hi), p.To.X)
	slices.Sort(samples)
	shade := func(lo, hi float64) {
		marks = append(marks, draw.New(draw.Area, draw.Accepted,
			r2.Vec{X: lo, Y: box.Min.Y}, r2.Vec{X: hi, Y: box.Min.Y}, r2.Vec{X: hi, Y: box.Max.Y}, r2.Vec{X: lo, Y: box.Max.Y}).
			Named(msg.T("acceptable steps")))
	}
	inside, begin := false, 0.0
	for i := 1; i < len(samples); i++ {
		if p.Accepts(samples[i]) == inside {
			continue
		}
		if inside = !inside; inside {
			begin = p.edge(samples[i], samples[i-1])
		} else {
			shade(begin, p.edge(samples[i-1], samples[i]))
		}
	}
	if inside {
		shade(begin, p.Hi)
	}
	return marks
}

// edge bisects between a position that is accepted and one that is not.
func (p *Profile) edge(accepted, refused float64) float64 {
	for range 12 {
		if middle := (accepted + refused) / 2; p.Accepts(middle) {
			accepted = middle
		} else {
			refused = middle
		}
	}
	return accepted
}
