package feasible

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/base/plane"
	"zigzag/surfaces/classify"
	"zigzag/surfaces/objective"
)

// pinched reports whether two of the pieces nearly face each other.
func (t *tangents) pinched(among subset) bool {
	for rest := among; rest != 0; rest = rest.rest() {
		for later := rest.rest(); later != 0; later = later.rest() {
			a, b := &t.all[rest.first()], &t.all[later.first()]
			if math.Abs(r2.Cross(a.normal, b.normal)) < 0.05 && (a.equality || b.equality || r2.Dot(a.normal, b.normal) < 0) {
				return true
			}
		}
	}
	return false
}

// atTip finds a minimum at the tip of a cusp, or at a lone point of the set, where there may be no
// multipliers. The evidence is a circle round w on which the set is narrow, and higher than w. The
// distance is the radius of the smallest such circle.
func (s *Set) atTip(cost objective.Cost, w r2.Vec, near subset, fine float64) (found classify.Result, ok bool) {
	// In a smaller circle, rounding would let the cusp go on beyond its tip.
	sure, height := 2e-5*s.width, cost.Value(w)
	found = classify.Result{Shape: classify.KinkedBowl, At: w}
	for radius := 4 * sure; radius >= fine/2; radius /= 2 {
		isLower := func(p r2.Vec) bool {
			return !(cost.Value(p) > height) && (s.Violation(p) == 0 || radius >= sure && s.Contains(p))
		}
		for rest := near; rest != 0; rest = rest.rest() {
			if crossesCircle(&s.Pieces[rest.first()], w, radius, isLower) {
				return found, radius < sure && s.Accepts(w)
			}
		}
		found.Distance = radius
	}
	return found, s.Accepts(w)
}

// crossesCircle reports whether a piece is zero at a point of a circle that passes a test.
func crossesCircle(piece *Piece, centre r2.Vec, radius float64, passes func(r2.Vec) bool) bool {
	const arcs = 12
	at := func(angle float64) r2.Vec {
		sin, cos := math.Sincos(angle)
		return plane.Along(centre, radius, r2.Vec{X: cos, Y: sin})
	}
	for k := range arcs {
		inside, outside := 2*math.Pi*(float64(k)-0.3)/arcs, 2*math.Pi*(float64(k)+0.7)/arcs
		if holds := piece.Value(at(inside)) <= 0; holds == (piece.Value(at(outside)) <= 0) {
			continue
		} else if !holds {
			inside, outside = outside, inside
		}
		for range 54 {
			if middle := (inside + outside) / 2; piece.Value(at(middle)) <= 0 {
				inside = middle
			} else {
				outside = middle
			}
		}
		if passes(at(inside)) {
			return true
		}
	}
	return false
}
