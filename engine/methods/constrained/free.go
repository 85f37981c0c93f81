package constrained

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/surfaces/base/plane"
	"zigzag/surfaces/feasible"
	"zigzag/surfaces/objective"
)

// freeProblem is a cost with terms that stand in for the constraints. It works in the coordinates of Set.Even.
type freeProblem struct {
	cost objective.Cost
	set  *feasible.Set
	// mu weighs the squared violations, each times its entry of weights.
	mu      float64
	weights feasible.PerPiece
	// shifts are the multipliers of an augmented Lagrangian.
	shifts feasible.PerPiece
	// t, unless 0, weighs a log barrier, which replaces the penalty on inequalities.
	t float64
}

// term gives what piece i adds at its value c, with the first and second derivatives by c.
// The first is the estimate of its multiplier.
func (f *freeProblem) term(i int, c float64) (value, estimate, curvature float64) {
	mu, shift, equality := f.mu*f.weights[i], f.shifts[i], f.set.Pieces[i].Equality
	switch {
	case f.t > 0 && !equality && !(c < 0):
		return math.NaN(), 0, 0
	case f.t > 0 && !equality:
		return -f.t * math.Log(-c), -f.t / c, f.t / c / c
	case !equality && shift+mu*c <= 0:
		return -shift * shift / (2 * mu), 0, 0
	}
	return c * (shift + mu*c/2), shift + mu*c, mu
}

// Value is for drawing, and counts no evaluation.
func (f *freeProblem) Value(w r2.Vec) float64 {
	total := f.cost.Value(w)
	for i := range f.set.Pieces {
		value, _, _ := f.term(i, f.set.Pieces[i].Value(w))
		total += value
	}
	return total
}

func (f *freeProblem) Row(dst, xs []float64, y float64) { objective.FillRow(f.Value, dst, xs, y) }

// freePoint is a point with the free problem's value and gradient there.
type freePoint struct {
	w, grad   r2.Vec
	value     float64
	estimates feasible.PerPiece
	// terms is the Hessian of the added terms, and noise how much rounding may have changed the value.
	terms plane.Sym
	noise float64
}

func (f *freeProblem) evaluate(p *freePoint, w r2.Vec) {
	p.w, p.terms = w, plane.Sym{}
	p.value, p.grad = f.cost.Gradient(w)
	size, force := math.Abs(p.value), plane.Taxicab(p.grad, r2.Vec{})
	for i := range f.set.Pieces {
		piece := &f.set.Pieces[i]
		c, normal := piece.Gradient(w)
		value, estimate, curvature := f.term(i, c)
		if p.value, p.estimates[i], size = p.value+value, estimate, size+math.Abs(value); curvature == 0 {
			continue
		}
		p.grad, force = plane.Along(p.grad, estimate, normal), force+math.Abs(estimate)*plane.Taxicab(normal, r2.Vec{})
		if p.terms = p.terms.Add(plane.Outer(normal).Scale(curvature)); !piece.Linear {
			p.terms = p.terms.Add(piece.Hessian(w).Scale(estimate))
		}
	}
	p.noise = 1e-15 * (4*size + force*plane.Taxicab(w, r2.Vec{}))
}

// minimise takes Newton's steps from w, each shortened until the value falls. It stops early, and
// reports that it has diverged, once it is a hundred times as far out as it began. Visit may be nil.
func (f *freeProblem) minimise(w r2.Vec, visit func(r2.Vec)) (p freePoint, fled bool) {
	width, centre := f.set.Width(), f.set.Domain.Center()
	far := 100 * (width + plane.Taxicab(w, centre))
	var trial freePoint
	f.evaluate(&p, w)
	for range 150 {
		out := plane.Taxicab(p.w, centre)
		if out > far {
			return p, true
		}
		hessian := f.cost.Hessian(p.w).Add(p.terms)
		if plane.Flat(f.set.Domain) { // nothing leads off the line
			hessian.YY = math.Abs(hessian.XX)
		}
		d, curvesDown := newtonStep(hessian, p.grad, max(width/4, out/2))
		slope, length := r2.Dot(p.grad, d), plane.Taxicab(d, r2.Vec{})
		// The fall of a last, short step is lost in rounding.
		last := !curvesDown && (-slope <= p.noise || length < 1e-14*width)
		for alpha := 1.0; ; alpha /= 2 {
			if !(alpha*length > 1e-16*(width/100+out)) || !engine.Finite(length) {
				return p, false
			}
			f.evaluate(&trial, plane.Along(p.w, alpha, d))
			if engine.Finite(trial.value) && plane.Finite(trial.grad) && (trial.value < p.value+1e-4*alpha*slope || last && (length < 1e-6*width || trial.value <= p.value+p.noise)) {
				break
			}
		}
		if p = trial; visit != nil {
			visit(p.w)
		}
		if last {
			break
		}
	}
	return p, false
}

// newtonStep is Newton's step along each eigen-axis that curves up, and otherwise a step downhill.
// None is longer than the radius. Where the value curves down it always moves, and so leaves a saddle.
func newtonStep(hessian plane.Sym, grad r2.Vec, radius float64) (d r2.Vec, curvesDown bool) {
	e := hessian.Eigen()
	if !engine.Finite(e.Min + e.Max) {
		e = plane.Sym{}.Eigen()
	}
	along := func(axis r2.Vec, curvature float64) r2.Vec {
		slope := r2.Dot(grad, axis)
		if curvature < -1e-9*e.Max {
			curvesDown = true
			return r2.Scale(-math.Copysign(min(max(math.Abs(slope/curvature), radius/16), radius), slope), axis)
		}
		if slope == 0 {
			return r2.Vec{}
		}
		return r2.Scale(-slope/max(curvature, math.Abs(slope)/radius, 1e-16*e.Max), axis)
	}
	d = r2.Add(along(e.MinAxis, e.Min), along(e.MaxAxis, e.Max))
	return d, curvesDown
}
