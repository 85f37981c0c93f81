package feasible

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/base/param"
	"zigzag/surfaces/base/plane"
	"zigzag/surfaces/objective"
)

// Score is what a global method compares in place of the cost. In the set it is the cost. Outside,
// it is above every cost in the domain, and grows with the violation (Deb, 2000).
//
// No search by chance lands on an equality. If the set has one, a point scores as the point of the
// set that it is repaired to, plus a charge for the distance.
type Score struct {
	// Cost gives the derivatives and the bounds, which know nothing of the set.
	objective.Cost
	// Ceiling is no lower than any cost in the domain.
	Ceiling float64

	set     *Set
	repairs bool
	// steepness is the charge for a distance of 1.
	steepness float64
	slopes    PerPiece
}

// Score returns the score for a cost.
func (s *Set) Score(cost objective.Cost) *Score {
	score := &Score{Cost: cost, Ceiling: 1e100, set: s, repairs: s.HasEquality(), slopes: s.Slopes()}
	if values, _, _ := cost.Enclose(s.Domain); values.Hi < score.Ceiling {
		score.Ceiling = param.Round(values.Hi+0.1*max(math.Abs(values.Hi), 1e-300), 2)
	}
	if score.repairs {
		score.steepness = Steepest(s.stretch.Cost(cost), s.even.Domain.Center(), s.width/8) / 8
	}
	return score
}

// StandsFor returns the point of the set in the domain whose cost w is scored by, if there is one.
func (s *Score) StandsFor(w r2.Vec) (r2.Vec, bool) {
	if !s.repairs {
		return w, s.set.Contains(w)
	}
	return s.set.Repair(w)
}

// Repair moves w to a point of the set in the domain that is near it. It may fail.
func (s *Set) Repair(w r2.Vec) (r2.Vec, bool) {
	w, ok := s.even.InDomain().restore(s.stretch.To(w))
	return plane.Clamp(s.stretch.From(w), s.Domain), ok
}

// Value returns the score of w.
func (s *Score) Value(w r2.Vec) float64 {
	if inSet, ok := s.StandsFor(w); ok {
		return s.Cost.Value(inSet) + s.steepness*length(s.set.stretch.To(r2.Sub(w, inSet)))
	}
	var total float64
	for i := range s.set.Pieces {
		p := &s.set.Pieces[i]
		total += Violation(p.Value(w), p.Equality) / s.slopes[i]
	}
	return s.Ceiling + math.Abs(s.Ceiling)*total/s.set.width
}

// Row fills dst with the scores at (xs[i], y).
func (s *Score) Row(dst, xs []float64, y float64) { objective.FillRow(s.Value, dst, xs, y) }

// EvaluationWork is about what the constraints add to the price of a method's evaluation, in nanoseconds.
func (s *Set) EvaluationWork() float64 {
	if s.HasEquality() { // a score repairs the point
		return 20 * (s.Work + 50)
	}
	return 3 * s.Work
}
