package annealing

import (
	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces"
	"zigzag/surfaces/base/msg"
)

// axis names one coordinate: 0 is x, and 1 is y.
type axis int

func (a axis) of(w r2.Vec) float64 {
	if a == 0 {
		return w.X
	}
	return w.Y
}

// with returns w with this coordinate replaced.
func (a axis) with(w r2.Vec, value float64) r2.Vec {
	if a == 0 {
		return r2.Vec{X: value, Y: w.Y}
	}
	return r2.Vec{X: w.X, Y: value}
}

func (a axis) index() string     { return [2]string{"1", "2"}[a] }
func (a axis) subscript() string { return [2]string{"₁", "₂"}[a] }

// name is what the plot calls the axis.
func (a axis) name(s *surfaces.Surface) msg.Text {
	x, y := s.Axes()
	return msg.Raw([2]string{x, y}[a])
}
