package engine

import (
	"math"

	"zigzag/engine/verdict"
	"zigzag/surfaces/base/param"
)

// validation follows the cost over the held-out samples, for early stopping.
type validation struct {
	on       bool
	patience int
	lowest   float64
	at       Point
	step     int
}

func (v *validation) start(values param.Values, recorded bool) {
	*v = validation{lowest: math.Inf(1)}
	if values.Find(Patience.Key) != nil {
		v.patience = values.Int(Patience.Key)
	}
	v.on = recorded || v.patience > 0
}

// decides reports whether the run's best point is the one with the lowest validation cost.
func (v *validation) decides() bool { return v.patience > 0 && Finite(v.lowest) }

func (s *Search) validate(p *Point) {
	v := &s.validation
	cost := s.Now.Samples.Held.Value(p.W)
	s.Record(Validation, cost)
	if cost < v.lowest {
		v.lowest, v.at, v.step = cost, *p, s.K
	} else if v.patience > 0 && s.K-v.step >= v.patience && s.cause != verdict.NotFinite && s.cause != verdict.Runaway {
		s.cause = verdict.OutOfPatience
	}
}
