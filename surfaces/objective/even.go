package objective

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/base/plane"
	"zigzag/surfaces/interval"
)

// Stretch changes the unit of y, so that a box whose sides differ greatly becomes about square and
// lengths along x and y can be compared. It is a power of two, so that no number is rounded.
type Stretch float64

// Even returns the stretch that suits a box: 1, unless the box is skewed.
func Even(box r2.Box) Stretch {
	if !plane.Skewed(box) {
		return 1
	}
	size := box.Size()
	return Stretch(math.Exp2(math.Round(math.Log2(size.X) - math.Log2(size.Y))))
}

// To returns a point in the stretched coordinates.
func (s Stretch) To(w r2.Vec) r2.Vec { return r2.Vec{X: w.X, Y: w.Y * float64(s)} }

// From undoes To.
func (s Stretch) From(w r2.Vec) r2.Vec { return r2.Vec{X: w.X, Y: w.Y / float64(s)} }

// Box returns a box in the stretched coordinates.
func (s Stretch) Box(b r2.Box) r2.Box { return r2.Box{Min: s.To(b.Min), Max: s.To(b.Max)} }

// Cost returns the same cost as a function of the stretched coordinates.
func (s Stretch) Cost(cost Cost) Cost {
	if s == 1 {
		return cost
	}
	return stretched{cost, s}
}

type stretched struct {
	cost Cost
	Stretch
}

func (s stretched) Value(w r2.Vec) float64 { return s.cost.Value(s.From(w)) }

func (s stretched) Gradient(w r2.Vec) (float64, r2.Vec) {
	value, grad := s.cost.Gradient(s.From(w))
	return value, s.From(grad)
}

func (s stretched) Hessian(w r2.Vec) plane.Sym {
	h, by := s.cost.Hessian(s.From(w)), float64(s.Stretch)
	return plane.Sym{XX: h.XX, XY: h.XY / by, YY: h.YY / by / by}
}

func (s stretched) Row(dst, xs []float64, y float64) { s.cost.Row(dst, xs, y/float64(s.Stretch)) }

func (s stretched) Enclose(box r2.Box) (value, dx, dy interval.Interval) {
	value, dx, dy = s.cost.Enclose(r2.Box{Min: s.From(box.Min), Max: s.From(box.Max)})
	return value, dx, interval.Interval{Lo: dy.Lo / float64(s.Stretch), Hi: dy.Hi / float64(s.Stretch)}
}
