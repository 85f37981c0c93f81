package curvature

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/surfaces"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/plane"
)

// contourThrough traces the contour through w for a length each way, or until it closes.
func contourThrough(cost surfaces.Cost, w r2.Vec, length float64) []r2.Vec {
	back := traceContour(cost, w, -length)
	slices.Reverse(back)
	return append(back, traceContour(cost, w, length)[1:]...)
}

// traceContour steps along the tangent, by less where the contour bends, and then back on to it.
func traceContour(cost surfaces.Cost, w r2.Vec, length float64) []r2.Vec {
	const maxPoints, maxTurn = 70, 0.08
	level, g := cost.Gradient(w)
	path := []r2.Vec{w}
	for travelled, turned := 0.0, 0.0; len(path) < maxPoints && travelled < math.Abs(length) && turned < math.Pi; {
		tangent := r2.Unit(plane.Perpendicular(g))
		curvature := math.Abs(cost.Hessian(w).Form(tangent, tangent)) / r2.Norm(g)
		step := min(math.Abs(length)/30, maxTurn/curvature)
		ahead := plane.Along(w, math.Copysign(step, length), tangent)
		w = ahead
		for range 3 {
			var value float64
			value, g = cost.Gradient(w)
			w = r2.Sub(w, r2.Scale((value-level)/r2.Norm(g), r2.Unit(g)))
		}
		if !(r2.Norm(r2.Sub(w, ahead)) < step/2) { // the contour was lost, at a kink or where the cost has no value
			break
		}
		path, travelled, turned = append(path, w), travelled+step, turned+step*curvature
	}
	return path
}

// ellipse returns the triple that draws ½ (w − centre)ᵀh(w − centre) = level, for a definite h.
func ellipse(centre r2.Vec, h surfaces.Eigen, level float64) []r2.Vec {
	return []r2.Vec{centre, r2.Scale(math.Sqrt(2*level/h.Min), h.MinAxis), r2.Scale(math.Sqrt(2*level/h.Max), h.MaxAxis)}
}

// hyperbola returns both branches of that contour for an indefinite h, out to a distance.
func hyperbola(centre r2.Vec, h surfaces.Eigen, level, reach float64) []r2.Vec {
	const half = 16
	a, b := r2.Scale(math.Sqrt(math.Abs(2*level/h.Max)), h.MaxAxis), r2.Scale(math.Sqrt(math.Abs(2*level/h.Min)), h.MinAxis)
	if level < 0 {
		a, b = b, a
	}
	end := math.Asinh(reach / r2.Norm(r2.Add(a, b)))
	var path []r2.Vec
	for _, side := range []float64{1, -1} {
		for i := -half; i <= half; i++ {
			u := end * float64(i) / half
			path = append(path, r2.Add(centre, r2.Add(r2.Scale(side*math.Cosh(u), a), r2.Scale(math.Sinh(u), b))))
		}
		path = append(path, draw.PenUp)
	}
	return path
}

// showModel draws contours of the quadratic that has p's gradient and the Hessian h: the one
// through p, and others nearer its centre. A singular model has no centre, and is not drawn.
func showModel(s *engine.Search, p *engine.Point, h surfaces.Sym, name msg.Text) {
	if s.OnCurve() {
		s.DrawParabola(draw.Model, p, h.XX, name, "model")
		return
	}
	if mark, ok := modelContours(s, p, h, 4); ok {
		s.Draw(draw.Models, mark.Named(name).For("model"))
	}
}

// modelContours returns at most so many of those contours.
func modelContours(s *engine.Search, p *engine.Point, h surfaces.Sym, most int) (draw.Mark, bool) {
	inverse, ok := h.Inverse()
	offset := inverse.Apply(p.Grad)
	centre, level, e := r2.Sub(p.W, offset), r2.Dot(p.Grad, offset)/2, h.Eigen()
	if !ok || level == 0 || !engine.Finite(level) {
		return draw.Mark{}, false
	}
	mark := draw.New(draw.Ellipses, draw.Model)
	if e.Min > 0 || e.Max < 0 {
		for _, share := range []float64{1, 4.0 / 9, 1.0 / 9}[:min(most, 3)] {
			mark.At = append(mark.At, ellipse(centre, e, share*level)...)
		}
	} else {
		mark.Shape = draw.Path
		for _, share := range []float64{1, 0.25, -0.25, -1}[:most] {
			mark.At = append(mark.At, hyperbola(centre, e, share*level, max(2*r2.Norm(offset), s.Width()/4))...)
		}
	}
	return mark, true
}
