package feasible

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/base/plane"
	"zigzag/surfaces/classify"
	"zigzag/surfaces/objective"
)

// Examine is classify.Point for a cost in the set. A minimum is named only for a constrained local
// minimum; a point that meets the KKT conditions and is none is a saddle. Lengths are those of Even.
func (s *Set) Examine(cost objective.Cost, w r2.Vec, scale classify.Scale) classify.Result {
	scale.Domain = s.even.Domain
	found := s.even.examine(s.stretch.Cost(cost), s.stretch.To(w), scale)
	found.At = s.stretch.From(found.At)
	return found
}

func (s *Set) examine(cost objective.Cost, w r2.Vec, scale classify.Scale) classify.Result {
	reach := 2 * max(scale.Reach, 4*scale.Fine)
	if share, _ := s.Distance(w); share*s.width > reach {
		return classify.Result{Shape: classify.Slope}
	}
	var t tangents
	s.linearise(&t, w)
	near, touching := t.near(r2.Vec{}, reach), t.near(r2.Vec{}, 4*scale.Fine)
	if found, ok := s.regular(cost, w, &t, touching, scale); ok {
		return found
	}
	isFeasible := func(found classify.Result) bool {
		share, _ := s.Distance(found.At)
		return found.Shape.IsMinimum() && share*s.width <= max(2*scale.Fine, min(found.Distance, reach)/4)
	}
	free := classify.Point(cost, w, scale)
	switch inside := near == 0 && !t.anyFlat(); {
	case isFeasible(free), inside && !free.Shape.IsMinimum():
		return free
	case inside: // the minimum that it points to is ruled out
		return classify.Result{Shape: classify.Slope}
	}
	if found, ok := s.regular(cost, w, &t, near, scale); ok {
		return found
	}

	_, g := cost.Gradient(w)
	var multipliers PerPiece
	residual := t.balance(&multipliers, g, touching)
	steepest := Steepest(cost, w, reach)
	slope := steepest
	for i := range t.count {
		slope = max(slope, min(math.Abs(multipliers[i])*t.all[i].size, 1e4*steepest))
	}
	if t.pinched(near) && !s.onLine() {
		if tip, ok := s.atTip(cost, w, near, scale.Fine); ok {
			return tip
		}
	}
	found := classify.Point(s.ExactPenalty(cost, w, 16*slope), w, scale)
	if isFeasible(found) || found.Shape == classify.Pole {
		return found
	}
	switch {
	case found.Shape == classify.Unknown || found.Shape == classify.Plateau || found.Shape.IsMinimum():
		if flat, ok := s.alongBoundary(cost, w, nonZero(&multipliers), near, scale); ok && isSteady(cost, flat.At, scale.Fine) {
			return flat
		}
		return classify.Result{}
	case free.Shape.IsSaddleOrMaximum() && touching == 0:
		return free
	case touching != 0 && s.Accepts(w) && length(residual) <= 1e-7*steepest && slope < 1e3*steepest:
		return classify.Result{Shape: classify.FlatSaddle, At: w}
	}
	return classify.Result{Shape: classify.Slope}
}

// alongBoundary finds a minimum too flat for costs to show, where one piece alone holds the cost back.
// The evidence is that the slope along the boundary leads towards it from both sides, or is nil all round.
func (s *Set) alongBoundary(cost objective.Cost, w r2.Vec, active, near subset, scale classify.Scale) (classify.Result, bool) {
	if active.size() != 1 || near != active || s.onLine() {
		return classify.Result{}, false
	}
	piece := &s.Pieces[active.first()]
	_, normal := piece.Gradient(w)
	along := r2.Unit(plane.Perpendicular(normal))
	// at gives the point of the boundary so far along it, and the slope there as a share of the gradient.
	at := func(distance float64) (r2.Vec, float64) {
		w, _ := s.ontoCurve(piece, plane.Along(w, distance, along))
		_, g := cost.Gradient(w)
		_, normal := piece.Gradient(w)
		return w, r2.Cross(r2.Unit(normal), g) / length(g)
	}
	const rounding = 1e-14
	level := true
	for radius := scale.Fine; radius < s.width/50 && level; radius *= 3 {
		_, before := at(-radius)
		_, after := at(radius)
		level = math.Abs(before) <= rounding && math.Abs(after) <= rounding
	}
	if foot, _ := at(0); level {
		return classify.Result{Shape: classify.Valley, At: foot, Distance: length(r2.Sub(foot, w)), Drop: cost.Value(w) - cost.Value(foot)}, s.Contains(foot)
	}
	for radius := scale.Fine; radius <= max(scale.Reach, 1e-3*s.width); radius *= 2 {
		_, before := at(-radius)
		if _, after := at(radius); !(before < -rounding && after > rounding) {
			continue
		}
		low, high := -radius, radius
		for high-low > scale.Fine/8 {
			if _, slope := at((low + high) / 2); slope < 0 {
				low = (low + high) / 2
			} else {
				high = (low + high) / 2
			}
		}
		bottom, _ := at((low + high) / 2)
		return classify.Result{Shape: classify.FlatBowl, At: bottom, Distance: length(r2.Sub(bottom, w)), Drop: cost.Value(w) - cost.Value(bottom)}, s.Contains(bottom)
	}
	return classify.Result{}, false
}

// isSteady reports whether the gradient is much the same all round w, as it is not at a kink.
func isSteady(cost objective.Cost, w r2.Vec, radius float64) bool {
	_, g := cost.Gradient(w)
	return !slices.ContainsFunc(around[:], func(d r2.Vec) bool {
		_, beside := cost.Gradient(plane.Along(w, radius, d))
		return !(length(r2.Sub(beside, g)) < length(g)/100)
	})
}

// Steepest estimates the greatest length of the gradient within reach of w. It is 1 where the cost is level.
func Steepest(cost objective.Cost, w r2.Vec, reach float64) (slope float64) {
	for _, d := range around {
		if _, g := cost.Gradient(plane.Along(w, reach, d)); plane.Finite(g) {
			slope = max(slope, length(g))
		}
	}
	if slope == 0 {
		return 1
	}
	return slope
}

// around holds directions that leave no half-plane empty, and lie along no likely kink.
var around = [3]r2.Vec{{X: 0.9211, Y: 0.3894}, {X: -0.7978, Y: 0.6030}, {X: -0.1233, Y: -0.9924}}

// anyFlat reports whether a piece is on its boundary with no normal there, as x² ≤ 0 is.
func (t *tangents) anyFlat() bool {
	for i := range t.count {
		if line := &t.all[i]; line.size == 0 && !(line.value < 0) {
			return true
		}
	}
	return false
}

// regular settles the usual case quickly: near w, one or two of the pieces hold the cost back with
// multipliers that are not zero, and all is smooth. The second-order conditions then decide.
func (s *Set) regular(cost objective.Cost, w r2.Vec, at *tangents, among subset, scale classify.Scale) (found classify.Result, ok bool) {
	first, g := cost.Gradient(w)
	var multipliers PerPiece
	at.balance(&multipliers, g, among)
	active := nonZero(&multipliers)
	if active == 0 {
		return found, false
	}
	t, value := *at, first
	found.At = w
	for range 8 {
		step := t.newtonStep(s.lagrangianHessian(cost, found.At, &multipliers), g, active)
		if s.onLine() {
			step = r2.Vec{X: -t.all[active.first()].offset * t.all[active.first()].normal.X}
		}
		found.At = r2.Add(found.At, step)
		if found.Distance = length(r2.Sub(found.At, w)); !(found.Distance <= 2*max(scale.Reach, 4*scale.Fine)) {
			return found, false
		}
		value, g = cost.Gradient(found.At)
		s.linearise(&t, found.At)
		if t.balance(&multipliers, g, active); nonZero(&multipliers) != active {
			return found, false
		}
		if ok = length(step) < scale.Fine/1000+t.rounding; ok {
			break
		}
	}
	found.Drop, found.Shape = first-value, classify.Bowl
	if !ok || !s.Contains(found.At) {
		return found, false
	}

	// margin is by how much the Lagrangian's gradient may differ from its linear model.
	radius, a := scale.Fine, &t.all[active.first()]
	lagrangian := s.Lagrangian(cost, &multipliers)
	hessian := lagrangian.Hessian(found.At)
	margin := math.Abs(multipliers[active.first()]) * a.size / 8
	if active.size() == 2 {
		b := &t.all[active.rest().first()]
		margin = min(margin, math.Abs(multipliers[active.rest().first()])*b.size/8) * math.Abs(r2.Cross(a.normal, b.normal))
	}
	if curvature := hessian.Eigen(); !(margin > 1e-9*length(g)+radius*max(curvature.Max, -curvature.Min)) {
		return found, false
	}
	if along := plane.Perpendicular(a.normal); active.size() == 1 && !s.onLine() { // on a line, one piece leaves no way along it
		bend := hessian.Form(along, along)
		if margin = radius * math.Abs(bend) / 8; bend < 0 {
			found.Shape = classify.Saddle
		}
		if !(margin > 1e-14*length(g)) || bend < 0 && t.near(r2.Vec{}, radius) != active {
			return found, false
		}
	}
	for _, d := range around {
		d = r2.Scale(radius, d)
		if _, slope := lagrangian.Gradient(r2.Add(found.At, d)); !(length(r2.Sub(slope, hessian.Apply(d))) <= margin) {
			return found, false
		}
	}
	return found, true
}

// newtonStep is Newton's step on the KKT conditions, with one or two pieces held at zero.
func (t *tangents) newtonStep(hessian plane.Sym, g r2.Vec, active subset) r2.Vec {
	a := &t.all[active.first()]
	foot, along := r2.Scale(-a.offset, a.normal), plane.Perpendicular(a.normal)
	if active.size() == 1 {
		return plane.Along(foot, -(r2.Dot(g, along)+hessian.Form(foot, along))/hessian.Form(along, along), along)
	}
	b := &t.all[active.rest().first()]
	return plane.Along(foot, -(b.offset+r2.Dot(b.normal, foot))/r2.Dot(b.normal, along), along)
}

// FallsForEver reports whether the cost falls without bound from w along the heading, and on along
// any boundary that turns it aside: each doubling of the distance must lower it by no less than the last.
func (s *Set) FallsForEver(cost objective.Cost, w, heading r2.Vec) bool {
	cost, heading = s.stretch.Cost(cost), s.stretch.To(heading)
	w, ok := s.even.restore(s.stretch.To(w))
	stride, fall := s.width+length(r2.Sub(w, s.even.Domain.Center())), 0.0
	for doublings := 0; ok && doublings < 30; doublings, stride = doublings+1, 2*stride {
		var next r2.Vec
		next, ok = s.even.restore(plane.Along(w, stride/length(heading), heading))
		previous := fall
		fall, heading, w = cost.Value(w)-cost.Value(next), r2.Sub(next, w), next
		if ok && math.IsInf(fall, 1) {
			return true
		}
		ok = ok && fall > 0 && (doublings < 3 || fall >= 0.95*previous) && length(heading) > stride/1e3
	}
	return ok
}
