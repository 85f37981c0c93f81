package engine

import (
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine/draw"
	"zigzag/surfaces"
	"zigzag/surfaces/base/msg"
)

// Methods search a curve as they do a surface, at points (x, 0). This file turns their steps, marks
// and words into those of one variable.

// OnCurve reports whether the cost has one variable.
func (p *Problem) OnCurve() bool { return p.Surface.IsCurve() }

// Variables is the number of the cost's variables.
func (p *Problem) Variables() int {
	if p.OnCurve() {
		return 1
	}
	return 2
}

// Confine drops the part of a vector that would leave a curve's line.
func (p *Problem) Confine(v r2.Vec) r2.Vec {
	if p.OnCurve() {
		v.Y = 0
	}
	return v
}

// ForPicture wraps an Observer's Steps so that each step's W is where the picture shows it.
func (p *Problem) ForPicture(steps func(*Batch) error) func(*Batch) error {
	if !p.OnCurve() {
		return steps
	}
	return func(b *Batch) error {
		for i := range b.Steps {
			b.Steps[i].W.Y = b.Steps[i].Cost
		}
		return steps(b)
	}
}

// checkVariables refuses a surface whose number of variables the method cannot work with.
func (m *Method) checkVariables(s *surfaces.Surface) error {
	switch n := m.Variables; {
	case s.IsCurve() && n == 2:
		return msg.T("{method} needs two variables, and this formula has one.", "method", m.Name)
	case !s.IsCurve() && n == 1:
		return msg.T("{method} needs a curve: a formula in x alone.", "method", m.Name)
	}
	return nil
}

// InPlane is the On of a reading that needs two variables.
func InPlane(s *surfaces.Surface) bool { return !s.IsCurve() }

// TrailOn says how the method's steps are drawn on a surface. A random walk on a curve would
// cover it with chords.
func (m *Method) TrailOn(s *surfaces.Surface) Trail {
	if s.IsCurve() && m.Trail == Walk {
		return NoTrail
	}
	return m.Trail
}

// DrawGraph puts marks on the picture of a curve as they are: their second coordinate is a cost.
func (s *Search) DrawGraph(layer *draw.Layer, marks ...draw.Mark) {
	if s.Shows(layer) {
		s.detail.Marks = append(s.detail.Marks, marks...)
	}
}

// DrawParabola draws the quadratic model of a curve that has p's cost and slope, and its vertex.
func (s *Search) DrawParabola(role draw.Role, p *Point, curvature float64, name msg.Text, term string) {
	touch, vertex := r2.Vec{X: p.W.X, Y: p.Cost}, -p.Grad.X/curvature
	reach := s.Width() / 3
	marks := []draw.Mark{draw.New(draw.Path, role, draw.Parabola(touch, p.Grad.X, curvature, -reach, reach)...)}
	if Finite(vertex) {
		reach = min(max(reach, 1.5*max(vertex, -vertex)), 4*s.Width())
		marks[0].At = draw.Parabola(touch, p.Grad.X, curvature, -reach+min(vertex, 0), reach+max(vertex, 0))
		tip := r2.Add(touch, r2.Vec{X: vertex, Y: vertex * p.Grad.X / 2})
		marks = append(marks, draw.New(draw.Segments, draw.Guide, tip, s.Now.Drawn(tip)), draw.New(draw.Points, role, tip).For(term))
	}
	marks[0] = marks[0].Named(name).For(term)
	s.DrawGraph(draw.Models, marks...)
}

// finishOnCurve gives the watched step of a run on a curve, which has led to p, its tangent and its wording.
func (s *Search) finishOnCurve(p *Point) {
	d := &s.detail
	hasModel := slices.ContainsFunc(d.Marks, func(m draw.Mark) bool { return m.Shape == draw.Path && m.Role == draw.Model })
	if s.method.Gradient && !hasModel && slices.Contains(s.method.Layers, draw.Moves) {
		if s.K > 0 && !s.method.IgnoresStart { // a step follows the slope where it began
			p = &s.step(s.K - 1).Point
		}
		touch, run := r2.Vec{X: p.W.X, Y: p.Cost}, s.Width()/4
		along := r2.Vec{X: run, Y: run * p.Grad.X}
		if Finite(touch.Y + along.Y) {
			s.DrawGraph(draw.Moves, draw.New(draw.Segments, draw.Model, r2.Sub(touch, along), r2.Add(touch, along)).Named(msg.T("tangent")))
		}
	}
	d.Sentence = s.Surface.Phrase(d.Sentence)
	for i, equation := range d.Equations {
		d.Equations[i] = equation.InOneVariable()
	}
}
