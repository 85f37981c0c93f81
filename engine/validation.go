package engine

import (
	"math"

	"zigzag/surfaces/param"
)

// validation follows the cost over the held-out samples, for early stopping.
type validation struct {
	on       bool
	patience int
	lowest   float64
	at       Point
	step     int
}

func (v *validation) start(values param.Values) {
	*v = validation{on: true, lowest: math.Inf(1)}
	if values.Find(Patience.Key) != nil {
		v.patience = values.Int(Patience.Key)
	}
}

func (s *Search) validate(p *Point) {
	v := &s.validation
	if v.patience == 0 && !s.Recording() {
		return
	}
	cost := s.Now.Samples.Held.Value(p.W)
	s.Record(Validation, cost)
	if cost < v.lowest {
		v.lowest, v.at, v.step = cost, *p, s.K
	} else if v.patience > 0 && s.K-v.step >= v.patience && s.cause != NotFinite {
		s.cause = OutOfPatience
	}
}
