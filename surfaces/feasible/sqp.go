package feasible

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/base/plane"
	"zigzag/surfaces/objective"
)

// SQP is sequential quadratic programming with the exact Hessian of the Lagrangian, an ℓ₁ merit
// function and a second-order correction (Nocedal and Wright, Numerical Optimization, chapter 18).
// Its set must have a domain that is about square: see Set.Even.
type SQP struct {
	W           r2.Vec
	Cost        float64
	Grad        r2.Vec
	Multipliers PerPiece

	set  *Set
	cost objective.Cost
	here tangents
	// weights are those of the violations in the merit function.
	weights PerPiece
}

// Move is an account of one step of SQP.
type Move struct {
	// Model is the Hessian of the Lagrangian, unless that had to be Modified to be positive definite.
	Model    plane.Sym
	Modified bool
	// D solves the quadratic programme. The step is Alpha·D, unless it was Corrected for the constraints' curvature.
	D         r2.Vec
	Alpha     float64
	Corrected bool
	// Before and After are the values of the merit function.
	Before, After float64
}

// NewSQP starts a search at w. It asks the cost only for gradients, which come with values, and Hessians.
func (s *Set) NewSQP(cost objective.Cost, w r2.Vec) *SQP {
	q := &SQP{set: s, cost: cost}
	q.Restart(w)
	return q
}

// Restart moves the search to w, and estimates the multipliers there.
func (q *SQP) Restart(w r2.Vec) {
	q.W, q.weights = w, PerPiece{}
	q.Cost, q.Grad = q.cost.Gradient(w)
	q.set.linearise(&q.here, w)
	q.here.balance(&q.Multipliers, q.Grad, q.here.near(r2.Vec{}, 1e-6*q.set.width))
}

// Step makes one step. It fails, and stays where it is, if the linearised constraints have no common
// point (Alpha is then 0), or if no step lowers the merit function.
func (q *SQP) Step() (m Move, ok bool) {
	radius := max(q.set.width/2, length(r2.Sub(q.W, q.set.Domain.Center())))
	m.Model, m.Modified = q.model(radius)
	if m.D, ok = q.here.minimise(q.Grad, m.Model); !ok {
		return m, false
	}
	q.here.balance(&q.Multipliers, r2.Add(q.Grad, m.Model.Apply(m.D)), q.here.near(m.D, q.here.slack(m.D)))
	if active := nonZero(&q.Multipliers); active.size() == 2 &&
		math.Abs(r2.Cross(q.here.all[active.first()].normal, q.here.all[active.rest().first()].normal)) < 3e-12 {
		return m, false // at the tip of a cusp, rounding would decide the step
	}
	noise := length(q.Grad)
	for i := range q.here.count { // Powell's weights, which exceed the multipliers and may fall again
		least := 1.5 * math.Abs(q.Multipliers[i])
		q.weights[i] = max(least, (q.weights[i]+least)/2)
		noise += q.weights[i] * q.here.all[i].size
	}
	noise = 1e-14*math.Abs(q.Cost) + noise*q.here.rounding/100
	m.Before = q.merit(q.Cost, &q.here)
	slope := min(r2.Dot(q.Grad, m.D)-(m.Before-q.Cost), 0)

	var there tangents
	size := length(m.D)
	try := func(d r2.Vec) bool {
		w := r2.Add(q.W, d)
		cost, grad := q.cost.Gradient(w)
		q.set.linearise(&there, w)
		m.After = q.merit(cost, &there)
		// Over a very short step, rounding hides the fall.
		if !(m.After <= m.Before+1e-4*m.Alpha*slope+noise || size < 1e-7*q.set.width) || !finite(m.After) || !plane.Finite(grad) {
			return false
		}
		q.W, q.Cost, q.Grad, q.here = w, cost, grad, there
		return true
	}
	for m.Alpha = min(1, 2*radius/size); ; m.Alpha /= 2 {
		if try(r2.Scale(m.Alpha, m.D)) {
			return m, true
		}
		if m.Alpha == 1 && !q.set.isPolygon() {
			if d, ok := q.correct(&m, &there); ok && try(d) {
				m.Corrected = true
				return m, true
			}
		}
		if !(m.Alpha*size > 1e-10*q.set.width) {
			return m, false
		}
	}
}

// correct solves the programme again with the values that the constraints have after the full step.
// Without it, a curved boundary makes the merit function refuse good steps (the Maratos effect).
func (q *SQP) correct(m *Move, there *tangents) (r2.Vec, bool) {
	shifted := q.here
	for i := range shifted.count {
		if line := &shifted.all[i]; line.size > 0 {
			line.offset = there.all[i].value/line.size - r2.Dot(line.normal, m.D)
		}
	}
	d, ok := shifted.minimise(q.Grad, m.Model)
	return d, ok && length(r2.Sub(d, m.D)) < length(m.D)
}

func (q *SQP) merit(cost float64, t *tangents) float64 {
	for i := range t.count {
		cost += q.weights[i] * Violation(t.all[i].value, t.all[i].equality)
	}
	return cost
}

// model returns the Hessian of the Lagrangian, made positive definite if it is not. Where it is
// flat, it gets the curvature that makes the step about as long as the radius.
func (q *SQP) model(radius float64) (b plane.Sym, modified bool) {
	b = q.set.lagrangianHessian(q.cost, q.W, &q.Multipliers)
	if !finite(b.XX + b.XY + b.YY) {
		b = plane.Sym{}
	}
	e := b.Eigen()
	floor := max(length(q.Grad)/radius, 1e-8*max(e.Max, -e.Min))
	if e.Min > 1e-13*e.Max && e.Min > 1e-6*length(q.Grad)/radius {
		return b, false
	}
	if floor == 0 {
		floor = 1
	}
	if active := nonZero(&q.Multipliers); active.size() == 1 && q.here.all[active.first()].size > 0 {
		// Along one active constraint only the curvature along it counts. Keeping that keeps Newton's speed.
		normal := q.here.all[active.first()].normal
		along := plane.Perpendicular(normal)
		across := max(math.Abs(b.Form(normal, normal)), floor)
		bend := max(math.Abs(b.Form(along, along)), math.Abs(r2.Dot(q.Grad, along))/radius, 1e-9*across)
		return plane.Outer(along).Scale(bend).Add(plane.Outer(normal).Scale(max(across, 1e-9*bend))), true
	}
	return e.Map(func(curvature float64) float64 { return max(math.Abs(curvature), floor) }), true
}

func (s *Set) lagrangianHessian(cost objective.Cost, w r2.Vec, multipliers *PerPiece) plane.Sym {
	hessian := cost.Hessian(w)
	for i := range s.Pieces {
		if multipliers[i] != 0 && !s.Pieces[i].Linear {
			hessian = hessian.Add(s.Pieces[i].Hessian(w).Scale(multipliers[i]))
		}
	}
	return hessian
}

// Descend follows SQP from w for as long as it moves. It reports whether it ended in the set.
func (s *Set) Descend(cost objective.Cost, w r2.Vec) (r2.Vec, bool) {
	w, ok := s.even.descend(s.stretch.Cost(cost), s.stretch.To(w))
	return s.stretch.From(w), ok
}

func (s *Set) descend(cost objective.Cost, w r2.Vec) (r2.Vec, bool) {
	q := SQP{set: s, cost: cost}
	q.Restart(w)
	for range 80 {
		if m, ok := q.Step(); !ok || length(m.D) < 100*q.here.rounding {
			break
		}
	}
	return s.restore(q.W)
}

// Nearest returns the point of the set that is nearest to w. It fails if it finds none.
func (s *Set) Nearest(w r2.Vec) (nearest r2.Vec, ok bool) {
	if s.Violation(w) == 0 {
		return w, true
	}
	if s.isPolygon() {
		var t tangents
		s.linearise(&t, w)
		d, ok := t.minimise(r2.Vec{}, plane.Identity)
		if w = r2.Add(w, d); ok && length(d) > 10*s.width { // a long way back loses digits
			return s.restore(w)
		}
		return w, ok
	}
	// The true squared distance, as a function of the even coordinates.
	shrink := s.stretch.From(r2.Vec{X: 1, Y: 1})
	distance := quadratic{centre: s.stretch.To(w), curvature: plane.Times(shrink, shrink)}
	nearest, ok = s.even.descend(distance, distance.centre)
	if ok && s.isSurelyConvex() {
		return s.stretch.From(nearest), true
	}
	// Another part of the boundary may be nearer than the one that the descent has reached.
	if points := s.even.somewhere(); len(points) > 0 {
		other := s.even.lowestFrom(distance, points)
		if !ok || distance.Value(other) < distance.Value(nearest) {
			nearest, ok = other, true
		}
	}
	return s.stretch.From(nearest), ok
}

// lowestFrom descends from the lowest of some points of the set.
func (s *Set) lowestFrom(cost quadratic, points []r2.Vec) r2.Vec {
	best, least := points[0], math.Inf(1)
	for _, w := range points {
		if value := cost.Value(w); value < least {
			best, least = w, value
		}
	}
	if s.isPolygon() && cost.curvature == (r2.Vec{}) { // the points include the corners
		return best
	}
	if w, ok := s.descend(cost, best); ok && cost.Value(w) <= least {
		return w
	}
	return best
}
