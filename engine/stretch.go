package engine

import (
	"math"

	"zigzag/surfaces"
)

// Stretch returns H^½ at the Reference point, scaled to keep areas. Under it the contours there
// are circles, and conjugate directions meet at right angles. It needs H positive definite.
func (p *Problem) Stretch() (m surfaces.Sym, ok bool) {
	const worstCondition = 1e10
	w, _ := p.Reference()
	eigen := p.Surface.Hessian(w).Eigen()
	ok = eigen.Min > 0 && eigen.Max/eigen.Min < worstCondition
	mean := math.Sqrt(eigen.Min) * math.Sqrt(eigen.Max)
	return eigen.Map(func(lambda float64) float64 { return math.Sqrt(lambda / mean) }), ok
}
