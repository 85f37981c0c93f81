package engine

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine/verdict"
	"zigzag/surfaces/base/plane"
	"zigzag/surfaces/classify"
)

// escape follows a run that leaves the domain far behind.
type escape struct {
	// next is the distance from the start at which it is looked at again.
	next float64
	// doublings counts the times that it has gone more than twice as far as ever before.
	doublings int
}

const (
	// A run is followed once it is followFrom domains from its start, and ended at
	// verdict.FarAway. Both are generous, because Newton's method comes back from very long steps.
	followFrom = 10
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
	if e.doublings < minDoublings || distance < verdict.FarAway*(s.Width()+plane.Taxicab(s.Start, s.Surface.Domain.Center())) {
		return false
	}
	scale := classify.Scale{Domain: s.Surface.Domain, Reach: distance, Budget: &s.finished.Budget}
	return s.objective(p) > s.objective(&s.first) || s.test().Unbounded(p.W, r2.Sub(p.W, s.Start), scale)
}

// divergenceProbe lets a method whose cost was rising when its budget ran out take more steps,
// which are not reported. Only that tells growth without bound from an overshoot, or from an
// oscillation that settles into a cycle.
type divergenceProbe struct {
	on, forbidden bool
	// steps and last are where the reported run ended.
	steps int
	last  Step
	// The steps are taken in windows of equal length. Peak is the highest cost of the present
	// window, and lastPeak that of the one before.
	window, windows int
	peak, lastPeak  float64
	firstRise       float64
	// previous is the last point with a finite cost, and workLimit the work at which the probe gives up.
	previous  r2.Vec
	workLimit float64
	found     verdict.Growth
}

const (
	// risingWindows is how many windows in a row must set a record for the growth to count as unbounded.
	risingWindows = 8
	maxProbeSteps = 4608
)

// startProbe reports whether a run that has spent its budget goes on, to see if it diverges.
func (s *Search) startProbe() bool {
	k := s.K - 1
	last := s.step(k)
	if s.kind == Global || k == 0 || s.probe.forbidden {
		return false
	}
	cost := s.objective(&last.Point)
	rising := cost > s.objective(&s.step(max(k-2, 0)).Point) && s.kind == Local
	if !rising && cost <= s.objective(&s.first) {
		return false
	}
	s.probe = divergenceProbe{
		on: true, steps: k, last: *last, window: min(max(k/8, 16), 512),
		peak: math.Inf(-1), lastPeak: math.Inf(-1), previous: last.W, workLimit: s.work() + MaxVerdictWork/2,
	}
	s.plain, s.watched = false, -1
	return true
}

// continueProbe takes in a step of the probe, and reports whether another is needed.
func (s *Search) continueProbe(p *Point) bool {
	d := &s.probe
	s.advance()
	switch {
	case !Finite(p.Cost):
		d.found = s.overflow(d.previous, p)
		return false
	case s.runsAway(p):
		if d.found = verdict.Grows; s.objective(p) <= s.objective(&s.first) {
			d.found = verdict.Falls
		}
		return false
	case s.err != nil || s.work() > d.workLimit:
		return false
	}
	d.previous, d.peak = p.W, max(d.peak, s.objective(p))
	taken := s.K - 1 - d.steps
	if taken%d.window != 0 {
		return true
	}
	rise := d.peak - d.lastPeak
	if d.windows++; d.windows == 2 {
		d.firstRise = rise
	}
	d.lastPeak, d.peak = d.peak, math.Inf(-1)
	switch {
	case d.windows <= risingWindows:
		return rise > 1e-9*math.Abs(d.lastPeak-s.best.Cost)
	case rise < d.firstRise:
	case s.Surface.Quadratic:
		// On a quadratic, what grows once grows for ever, but chance can give a sampled method a string of records.
		if s.kind == Local || rise >= 100*d.firstRise {
			d.found = verdict.Grows
		}
	case s.escape.doublings > 0 && rise >= 1000*d.firstRise && d.lastPeak > s.objective(&s.first):
		d.found = verdict.Grows
	default: // on any other surface, growth that is still near the domain may yet settle into a cycle
		return taken+d.window <= maxProbeSteps
	}
	return false
}

// overflow says which way the cost went, if p's is not finite because it grew too large.
func (s *Search) overflow(previous r2.Vec, p *Point) verdict.Growth {
	if !plane.Finite(p.W) {
		if math.IsInf(p.W.X, 0) || math.IsInf(p.W.Y, 0) {
			return verdict.Grows
		}
		return verdict.NoGrowth
	}
	s.finished.Budget.Spent += classify.WhyNotFiniteEvals
	switch classify.WhyNotFinite(s.Now.Cost, previous, p.W) {
	case classify.TooHigh:
		return verdict.Grows
	case classify.TooLow:
		return verdict.Falls
	}
	return verdict.NoGrowth
}

// growth says what the runner has seen of a run that ended at w.
func (s *Search) growth(w r2.Vec) verdict.Growth {
	switch {
	case s.probe.found != verdict.NoGrowth:
		return s.probe.found
	case s.escape.doublings > 1 && plane.Taxicab(w, s.Start) > s.escape.next/4:
		return verdict.FarOut
	}
	return verdict.NoGrowth
}
