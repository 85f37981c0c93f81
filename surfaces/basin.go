package surfaces

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"
)

// maxDownhillWork is the most Work at which Downhill is quick enough to follow a dragged start.
const maxDownhillWork = 5000

// slide is a start, and the minimum that lies downhill of it.
type slide struct {
	from, to r2.Vec
	arrived  bool
}

// Downhill returns the smooth minimum in whose basin w lies, if there is one and it is quickly found.
func (s *Surface) Downhill(w r2.Vec) (minimum r2.Vec, ok bool) {
	last := s.slid.Load()
	if last == nil || last.from != w { // one slider move asks several times
		last = &slide{from: w}
		last.to, last.arrived = s.followGradient(w)
		s.slid.Store(last)
	}
	return last.to, last.arrived
}

// followGradient follows the gradient in short moves, damped by the curvature so that none overshoots.
func (s *Surface) followGradient(w r2.Vec) (r2.Vec, bool) {
	if s.Work > maxDownhillWork {
		return w, false
	}
	size := s.Domain.Size()
	d := descent{cost: s.Cost, domain: s.Domain, reach: min(size.X, size.Y) / 64}
	for range 200 {
		_, grad := s.Gradient(w)
		damping := r2.Norm(grad) / d.reach
		move := s.Hessian(w).Eigen().Map(func(l float64) float64 { return -1 / (math.Abs(l) + damping) }).Apply(grad)
		if !(r2.Norm(move) > d.reach/100) {
			w, inBowl := d.newton(w)
			return w, inBowl && d.classify(w).IsIsolated()
		}
		w = r2.Add(w, move)
	}
	return w, false
}
