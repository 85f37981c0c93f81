package feasible

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/objective"
)

// KKT is how the active constraints balance the gradient at a point: g + Σ λᵢ∇cᵢ = 0.
type KKT struct {
	W, Grad r2.Vec
	// Multipliers has one λ for each constraint, and Pieces one for each piece.
	Multipliers []float64
	Pieces      PerPiece
	// Forces lists the terms of the sum that are not zero: at most two.
	Forces []Force
}

// Force is one term λᵢ∇cᵢ.
type Force struct {
	// Of is the constraint's index, or −1 for an edge of the domain.
	Of         int
	Multiplier float64
	Normal     r2.Vec
}

// KKT finds the multipliers at a point, which may be off by so large a share of the domain. It fails
// if the KKT conditions do not hold there, as at a kink of the cost or a cusp of the set.
func (s *Set) KKT(cost objective.Cost, w r2.Vec, within float64) (k KKT, ok bool) {
	var t tangents
	reach, even := within*s.width, s.stretch.To(w)
	s.even.linearise(&t, even)
	k.W = w
	_, k.Grad = cost.Gradient(w)
	g := s.stretch.From(k.Grad)
	residual := t.balance(&k.Pieces, g, t.near(r2.Vec{}, reach))
	curvature := s.even.lagrangianHessian(s.stretch.Cost(cost), even, &k.Pieces).Eigen()
	allowed := min(reach*max(curvature.Max, -curvature.Min), 1e3*within*Steepest(s.stretch.Cost(cost), even, s.width/64)) + 1e-9*length(g)
	if length(g) <= allowed { // a free minimum that lies on the boundary
		k.Pieces = PerPiece{}
	}
	for i := range s.Pieces {
		if lambda := k.Pieces[i]; lambda != 0 {
			_, normal := s.Pieces[i].Gradient(w)
			k.Forces = append(k.Forces, Force{s.Pieces[i].Of, lambda, normal})
			if !(math.Abs(lambda)*t.all[i].size < 1e4*length(g)) {
				return k, false
			}
		}
	}
	sums := s.ByConstraint(&k.Pieces)
	k.Multipliers = sums[:len(s.Constraints)]
	share, _ := s.Distance(w)
	return k, share <= within && length(residual) <= allowed
}

// Touches reports whether w is on the set's boundary or beyond it, to within a share of the domain.
func (s *Set) Touches(w r2.Vec, within float64) bool {
	var t tangents
	s.even.linearise(&t, s.stretch.To(w))
	return t.near(r2.Vec{}, within*s.width) != 0 || t.anyFlat()
}

// Holding returns the index of a constraint on whose boundary w lies, or −1.
func (s *Set) Holding(w r2.Vec) int {
	var t tangents
	s.even.linearise(&t, s.stretch.To(w))
	if touching := t.near(r2.Vec{}, Tolerance*s.width); touching != 0 {
		return s.Pieces[touching.first()].Of
	}
	return -1
}

// Subscript writes the number of the constraint with index i, for names such as λ₁.
func Subscript(i int) string { return string('₁' + rune(i)) }
