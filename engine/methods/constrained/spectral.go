package constrained

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
	"zigzag/surfaces/base/plane"
)

// usualFixedSteps is how long a run with no η given keeps its first η.
const usualFixedSteps = 1000

var adaptParam = &param.Param{
	Key: "adapt", Label: msg.T("adapt η after"), Optional: true, Auto: true, Follows: "eta",
	Help:    msg.T("A run that still creeps after this many steps fits η to the curvature along its last move; 0 never does."),
	Allowed: param.Between(0, engine.MaxSteps), Slider: param.Span{Max: 2 * usualFixedSteps}, Integer: true,
}

// spectral chooses the step sizes of the spectral projected gradient method (Birgin, Martínez and
// Raydan, 2000): Barzilai and Borwein's, shortened until the cost is below the highest of the recent ones.
type spectral struct {
	recent [10]float64
	steps  int
}

// step makes the move that follows the one from before to p, whose step size was last. It stays at p if no step size will do.
func (b *spectral) step(s *engine.Search, before, p *engine.Point, last float64) (next engine.Point, eta float64) {
	b.recent[b.steps%len(b.recent)] = p.Cost
	b.steps++
	ceiling := slices.Max(b.recent[:min(b.steps, len(b.recent))])
	ceiling += 1e-15 * (math.Abs(p.Cost) + r2.Norm(plane.Times(p.Grad, p.W)))

	set, move := s.Surface.FeasibleSet(), r2.Sub(p.W, before.W)
	if eta = r2.Norm2(move) / r2.Dot(move, r2.Sub(p.Grad, before.Grad)); !(eta > 0) {
		eta = 4 * last
	}
	eta = min(eta, 1e6*s.Width()/r2.Norm(p.Grad))
	for tries := 0; tries < 40; tries, eta = tries+1, eta/4 {
		w, ok := set.Nearest(plane.Along(p.W, -eta, p.Grad))
		if !ok || !set.Contains(w) {
			continue
		}
		if next = s.At(w); next.Cost <= ceiling+1e-4*r2.Dot(p.Grad, r2.Sub(w, p.W)) {
			return next, eta
		}
	}
	return *p, 0
}
