package minima

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/base/param"
	"zigzag/surfaces/base/plane"
)

// descend goes downhill from w inside a box, by a trust-region method whose first step is no longer
// than radius. A step is taken only if the quadratic model predicted its result, so that none
// crosses a ridge. It reports whether it reached a point that Newton's step does not move; it
// also ends, short of that, at a kink, or at a cost that is enough (which may be nil).
func (s *searcher) descend(w r2.Vec, within r2.Box, radius float64, enough func(cost float64) bool) (end r2.Vec, stationary bool) {
	const mostSteps = 120
	for range mostSteps {
		value, grad := s.Gradient(w)
		if enough != nil && enough(value) || !s.goOn() {
			return w, false
		}
		hessian := s.Hessian(w)
		grad, hessian = holdAtEdges(w, within, grad, hessian)
		if grad == (r2.Vec{}) {
			return w, finite(value)
		}
		curvature, slope := hessian.Eigen(), r2.Norm(grad)
		for {
			damping := slope / radius
			step := curvature.Map(func(l float64) float64 { return -1 / (math.Abs(l) + damping) }).Apply(grad)
			next := plane.Clamp(r2.Add(w, step), within)
			step = r2.Sub(next, w)
			length := r2.Norm(step)
			if !finite(length+value) || radius < 1e-14*s.width {
				return w, false
			}
			if length < 1e-13*s.width+1e-15*r2.Norm(w) {
				return next, length < radius/4
			}
			predicted := -r2.Dot(grad, step) - hessian.Form(step, step)/2
			miss := math.Abs(value-s.Value(next)-predicted) - 1e-14*math.Abs(value)
			if miss <= predicted/2 || miss <= 0 {
				if w = next; miss <= predicted/4 {
					radius = 3 * radius
				}
				break
			}
			radius = min(radius, length) / 4
		}
	}
	return w, false
}

// holdAtEdges takes out of the model each coordinate that the slope presses against the box's edge.
func holdAtEdges(w r2.Vec, box r2.Box, grad r2.Vec, hessian plane.Sym) (r2.Vec, plane.Sym) {
	if w.X <= box.Min.X && grad.X > 0 || w.X >= box.Max.X && grad.X < 0 {
		grad.X, hessian.XX, hessian.XY = 0, 0, 0
	}
	if w.Y <= box.Min.Y && grad.Y > 0 || w.Y >= box.Max.Y && grad.Y < 0 {
		grad.Y, hessian.YY, hessian.XY = 0, 0, 0
	}
	return grad, hessian
}

// simplex is Nelder and Mead's method, which goes on where derivatives cannot: to the tip of a
// cone, or along a crease.
func (s *searcher) simplex(w r2.Vec, within r2.Box, size float64) r2.Vec {
	at := func(w r2.Vec) Minimum { return Minimum{W: w, Cost: s.height(w, within)} }
	inwards := r2.Sub(s.domain.Center(), w)
	corners := []Minimum{
		at(w), at(r2.Add(w, r2.Vec{X: math.Copysign(size, inwards.X)})), at(r2.Add(w, r2.Vec{Y: math.Copysign(size, inwards.Y)})),
	}
	if plane.Flat(within) {
		corners[2] = at(r2.Sub(w, r2.Vec{X: math.Copysign(0.7*size, inwards.X)}))
	}
	for range 200 {
		best, middle, worst := sortByCost(corners)[0], corners[1], corners[2]
		if s.share(best.W, worst.W) < 1e-15 || !s.goOn() {
			break
		}
		centre := plane.Midpoint(best.W, middle.W)
		towards := func(t float64) Minimum { return at(plane.Along(centre, t, r2.Sub(centre, worst.W))) }
		switch reflected := towards(1); {
		case reflected.Cost < best.Cost:
			corners[2] = lower(reflected, towards(2))
		case reflected.Cost < middle.Cost:
			corners[2] = reflected
		default:
			t := -0.5
			if reflected.Cost < worst.Cost {
				t = 0.5
			}
			if corners[2] = towards(t); corners[2].Cost >= min(reflected.Cost, worst.Cost) {
				corners[1], corners[2] = at(centre), at(plane.Midpoint(best.W, worst.W))
			}
		}
	}
	return slices.MinFunc(corners, func(a, b Minimum) int { return cmp.Compare(a.Cost, b.Cost) }).W
}

// lower returns the lower of two points, and a if they are level.
func lower(a, b Minimum) Minimum {
	if b.Cost < a.Cost {
		return b
	}
	return a
}

// settle finds the bottom of the well that w is in, as exactly as rounding allows. Reach is about
// the size of the well.
func (s *searcher) settle(w r2.Vec, within r2.Box, reach float64) Minimum {
	w, stationary := s.descend(w, within, reach, nil)
	if !stationary {
		w = s.simplex(w, within, reach/2)
	}
	return s.tidy(Minimum{W: w, Cost: s.height(w, within)}, within)
}

// tidy moves a minimum to very near round numbers if that costs no more, so that rounding errors
// are not shown as its place. It tries rounder ones too, where a cusp may have stopped the search short.
func (s *searcher) tidy(m Minimum, within r2.Box) Minimum {
	for _, share := range [...]float64{1e-3, 1e-6, 1e-9} {
		found, near := s.stretch.From(m.W), s.stretch.From(r2.Vec{X: share * s.width, Y: share * s.width})
		round := s.stretch.To(r2.Vec{X: roundOrZero(found.X, near.X), Y: roundOrZero(found.Y, near.Y)})
		s.spent += 2000
		for _, w := range [...]r2.Vec{round, {X: round.X, Y: m.W.Y}, {X: m.W.X, Y: round.Y}} {
			if cost := s.height(w, within); cost < m.Cost-1e-14*math.Abs(m.Cost) || cost <= m.Cost && share == 1e-9 {
				m = Minimum{W: w, Cost: cost}
				break
			}
		}
	}
	return m
}

func roundOrZero(x, tolerance float64) float64 {
	if math.Abs(x) <= tolerance {
		return 0
	}
	return param.RoundWithin(x, tolerance)
}

// Downhill returns the smooth minimum in whose basin w lies, if there is one. It follows the
// gradient in short moves, damped by the curvature so that none overshoots.
func (p *Problem) Downhill(w r2.Vec) (minimum r2.Vec, ok bool) {
	s := p.newSearcher()
	reach := plane.Shorter(s.domain) / 64
	w = s.stretch.To(w)
	for range 200 {
		_, grad := s.Gradient(w)
		damping := r2.Norm(grad) / reach
		move := s.Hessian(w).Eigen().Map(func(l float64) float64 { return -1 / (math.Abs(l) + damping) }).Apply(grad)
		if !(r2.Norm(move) > reach/100) {
			w, ok = s.descend(w, s.everywhere(), reach, nil)
			curvature := s.Hessian(w).Eigen()
			return s.stretch.From(w), ok && curvature.Min > 1e-7*curvature.Max && s.shape(s, w).IsIsolated()
		}
		w = r2.Add(w, move)
	}
	return w, false
}
