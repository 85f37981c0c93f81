package engine

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine/verdict"
	"zigzag/surfaces/base/plane"
)

// escape follows a run that leaves the domain far behind.
type escape struct {
	// next is the distance from the start at which it is looked at again.
	next float64
	// doublings counts the times that it has gone more than twice as far as ever before.
	doublings int
}

const (
	// A run is followed once it is followFrom domains from its start, and ended at endFrom.
	// Both are generous, because Newton's method comes back from very long steps.
	followFrom = 10
	endFrom    = 1e9
	// minDoublings tells steady growth from a single long step.
	minDoublings = 4
)

func (e *escape) begin(p *Problem) {
	e.next = followFrom * (p.Width() + plane.Taxicab(p.Start, p.Surface.Domain.Center()))
}

// runsAway reports whether the run will not come back from p: it is far away after steady growth,
// and either above its starting cost or on a slope that never ends.
func (s *Search) runsAway(p *Point) bool {
	e := &s.escape
	distance := plane.Taxicab(p.W, s.Start)
	if distance < e.next {
		return false
	}
	e.next, e.doublings = 2*distance, e.doublings+1
	if e.doublings < minDoublings || distance < endFrom*(s.Width()+plane.Taxicab(s.Start, s.Surface.Domain.Center())) {
		return false
	}
	return s.objective(p) > s.objective(&s.first) || s.test().Unbounded(p.W, r2.Sub(p.W, s.Start), distance)
}

// divergenceProbe lets a method whose cost was rising when its budget ran out take more steps,
// which are not reported. Only that tells growth without bound from an overshoot, or from an
// oscillation that settles into a cycle.
type divergenceProbe struct {
	on bool
	// steps and last are where the reported run ended.
	steps int
	last  Step
	// The steps are taken in windows of equal length. Peak is the highest cost of the present
	// window, and lastPeak that of the one before.
	window, windows int
	peak, lastPeak  float64
	firstRise       float64
	grows           bool
}

// risingWindows is how many windows in a row must set a record, the last by no less than the
// first, for the growth to count as unbounded.
const risingWindows = 8

// startProbe reports whether a run that has spent its budget goes on, to see if it diverges.
func (s *Search) startProbe() bool {
	k := s.K - 1
	last := s.step(k)
	if s.kind == Global || k == 0 {
		return false
	}
	cost := s.objective(&last.Point)
	rising := cost > s.objective(&s.step(max(k-2, 0)).Point) && s.kind == Local
	if !rising && cost <= s.objective(&s.first) {
		return false
	}
	s.probe = divergenceProbe{
		on: true, steps: k, last: *last, window: min(max(k/8, 16), 512),
		peak: math.Inf(-1), lastPeak: math.Inf(-1),
	}
	s.plain, s.watched = false, -1
	return true
}

// continueProbe takes in a step of the probe, and reports whether another is needed.
func (s *Search) continueProbe(p *Point) bool {
	d := &s.probe
	s.advance()
	if !Finite(p.Cost) || s.runsAway(p) {
		d.grows = !math.IsNaN(p.Cost)
		return false
	}
	d.peak = max(d.peak, s.objective(p))
	if (s.K-1-d.steps)%d.window != 0 {
		return s.err == nil
	}
	rise := d.peak - d.lastPeak
	if d.windows++; d.windows == 2 {
		d.firstRise = rise
	}
	d.lastPeak, d.peak = d.peak, math.Inf(-1)
	if d.windows > risingWindows {
		// Chance can give a sampled method a string of records, and a slow oscillation any method,
		// unless the surface is a quadratic, on which what grows once grows for ever.
		d.grows = rise >= d.firstRise && (s.kind == Local || rise >= 100*d.firstRise) &&
			(s.Surface.Quadratic || d.lastPeak > s.objective(&s.first))
		return false
	}
	return rise > 1e-9*math.Abs(d.lastPeak-s.best.Cost) && s.err == nil
}

// growth says what the runner has seen of a run that ended at w.
func (s *Search) growth(w r2.Vec) verdict.Growth {
	switch {
	case s.probe.grows:
		return verdict.Continues
	case s.escape.doublings > 1 && plane.Taxicab(w, s.Start) > s.escape.next/4:
		return verdict.FarOut
	}
	return verdict.NoGrowth
}
