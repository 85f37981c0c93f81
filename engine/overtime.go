package engine

import "math"

// overtime lets a method whose cost was rising when its budget ran out play on unseen. Only that
// tells growth without bound from an overshoot, or from a swing that settles into a cycle.
type overtime struct {
	on bool
	// steps and last are where the run officially ended.
	steps int
	last  Step
	// The highest cost is noted for one window of steps after another.
	window, windows int
	peak, before    float64
	firstRise       float64
	grows           bool
}

// risingWindows is how many windows in a row must set a record, the last by no less than the
// first, for the growth to count as unbounded.
const risingWindows = 8

// extend reports whether a run that has spent its budget goes into overtime.
func (s *Search) extend() bool {
	k := s.K - 1
	last := s.step(k)
	if s.method.Kind == Global || k == 0 {
		return false
	}
	rising := last.Cost > s.step(max(k-2, 0)).Cost && s.method.Kind == Local
	if !rising && last.Cost <= s.first.Cost {
		return false
	}
	s.overtime = overtime{
		on: true, steps: k, last: *last, window: min(max(k/8, 16), 512),
		peak: math.Inf(-1), before: math.Inf(-1),
	}
	s.plain, s.watched = false, -1
	return true
}

// playOn takes a step of overtime, and reports whether another is needed.
func (s *Search) playOn(p *Point) bool {
	o := &s.overtime
	s.advance()
	if !Finite(p.Cost) || s.runsAway(p) {
		o.grows = !math.IsNaN(p.Cost)
		return false
	}
	o.peak = max(o.peak, p.Cost)
	if (s.K-1-o.steps)%o.window != 0 {
		return s.err == nil
	}
	rise := o.peak - o.before
	if o.windows++; o.windows == 2 {
		o.firstRise = rise
	}
	o.before, o.peak = o.peak, math.Inf(-1)
	if o.windows > risingWindows {
		// Chance can give a sampled method a string of records, and a slow swing any method, unless
		// the surface is a quadratic, on which what grows once grows for ever.
		o.grows = rise >= o.firstRise && (s.method.Kind == Local || rise >= 100*o.firstRise) &&
			(s.Surface.Quadratic || o.before > s.first.Cost)
		return false
	}
	return rise > 1e-9*math.Abs(o.before-s.best.Cost) && s.err == nil
}
