package feasible

import (
	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/base/plane"
	"zigzag/surfaces/interval"
	"zigzag/surfaces/objective"
)

// quadratic is slope·d + ½·dᵀ·curvature·d, with d = w − centre. Its curvature is diagonal.
type quadratic struct{ centre, slope, curvature r2.Vec }

// Value is written in numbers, not vectors, so that a search along an outline need not copy q for each point.
func (q quadratic) Value(w r2.Vec) float64 {
	x, y := w.X-q.centre.X, w.Y-q.centre.Y
	return (q.slope.X+0.5*(q.curvature.X*x))*x + (q.slope.Y+0.5*(q.curvature.Y*y))*y
}

func (q quadratic) Gradient(w r2.Vec) (float64, r2.Vec) {
	return q.Value(w), r2.Add(q.slope, plane.Times(q.curvature, r2.Sub(w, q.centre)))
}

func (q quadratic) Hessian(r2.Vec) plane.Sym { return plane.Sym{XX: q.curvature.X, YY: q.curvature.Y} }

func (q quadratic) Row(dst, xs []float64, y float64) { objective.FillRow(q.Value, dst, xs, y) }

func (q quadratic) Enclose(box r2.Box) (value, dx, dy interval.Interval) {
	along := func(lo, hi, centre, slope, curvature float64) (value, derivative interval.Interval) {
		d := interval.Sub(interval.Interval{Lo: lo, Hi: hi}, interval.Point(centre))
		return interval.Add(interval.Scale(slope, d), interval.Scale(curvature/2, interval.Sqr(d))),
			interval.Add(interval.Point(slope), interval.Scale(curvature, d))
	}
	x, dx := along(box.Min.X, box.Max.X, q.centre.X, q.slope.X, q.curvature.X)
	y, dy := along(box.Min.Y, box.Max.Y, q.centre.Y, q.slope.Y, q.curvature.Y)
	return interval.Add(x, y), dx, dy
}

// hinged is a cost plus, for each piece c, above·c where c > 0 and below·c elsewhere. With equal
// factors it is a Lagrangian, and with unequal ones an exact penalty function.
type hinged struct {
	cost         objective.Cost
	pieces       []Piece
	above, below PerPiece
}

func (h *hinged) ignores(i int) bool { return h.above[i] == 0 && h.below[i] == 0 }

func (h *hinged) factor(i int, c float64) float64 {
	if c > 0 {
		return h.above[i]
	}
	return h.below[i]
}

func (h *hinged) Value(w r2.Vec) float64 {
	value, _ := h.Gradient(w)
	return value
}

func (h *hinged) Gradient(w r2.Vec) (float64, r2.Vec) {
	value, grad := h.cost.Gradient(w)
	for i := range h.pieces {
		if h.ignores(i) {
			continue
		}
		c, normal := h.pieces[i].Gradient(w)
		factor := h.factor(i, c)
		if value += factor * c; factor != 0 {
			grad = plane.Along(grad, factor, normal)
		}
	}
	return value, grad
}

func (h *hinged) Hessian(w r2.Vec) plane.Sym {
	hessian := h.cost.Hessian(w)
	for i := range h.pieces {
		if p := &h.pieces[i]; !p.Linear && !h.ignores(i) {
			if factor := h.factor(i, p.Value(w)); factor != 0 {
				hessian = hessian.Add(p.Hessian(w).Scale(factor))
			}
		}
	}
	return hessian
}

func (h *hinged) Row(dst, xs []float64, y float64) { objective.FillRow(h.Value, dst, xs, y) }

func (h *hinged) Enclose(box r2.Box) (value, dx, dy interval.Interval) {
	value, dx, dy = h.cost.Enclose(box)
	for i := range h.pieces {
		if h.ignores(i) {
			continue
		}
		c, cx, cy := h.pieces[i].Enclose(box)
		factor := interval.Hull(interval.Point(h.factor(i, c.Lo)), interval.Point(h.factor(i, c.Hi)))
		if factor == (interval.Interval{}) && !c.IsEmpty() {
			continue
		}
		value = interval.Add(value, interval.Mul(factor, c))
		dx, dy = interval.Add(dx, interval.Mul(factor, cx)), interval.Add(dy, interval.Mul(factor, cy))
	}
	return value, dx, dy
}

// Lagrangian returns cost + Σ λᵢcᵢ. In the set it is nowhere above the cost, so its bounds hold for the cost.
func (s *Set) Lagrangian(cost objective.Cost, multipliers *PerPiece) objective.Cost {
	return &hinged{cost, s.Pieces, *multipliers, *multipliers}
}

// ExactPenalty returns the cost plus a multiple of each violation. A point of the set that is a local
// minimum of that is a constrained local minimum; the reverse holds if the multiples exceed the
// multipliers. They are chosen so that near w each violation rises at the given slope.
func (s *Set) ExactPenalty(cost objective.Cost, w r2.Vec, slope float64) objective.Cost {
	h := &hinged{cost: cost, pieces: s.Pieces}
	for i := range s.Pieces {
		_, normal := s.Pieces[i].Gradient(w)
		size := length(s.stretch.From(normal))
		if !(size > 0 && finite(size)) {
			size = s.Slopes()[i]
		}
		if h.above[i] = slope / size; s.Pieces[i].Equality {
			h.below[i] = -h.above[i]
		}
	}
	return h
}
