package linesearch

import "math"

// The relative widths at which the bracket is narrow enough. Costs alone place a minimum only to
// the square root of their precision; slopes do better.
const (
	goldenWidth    = 1e-8
	bisectionWidth = 1e-12
)

// golden brackets a minimum by costs alone, then cuts the bracket in the golden ratio, so that
// each cut needs only one new probe. A probe with no value compares as the worst.
func golden(r *Ray) {
	const shorter = 2 - math.Phi
	lo, mid, hi := 0.0, r.first(), math.Inf(1)
	least := r.tryCost(mid)
	for !(least < r.From.Cost) {
		if r.Probes == maxProbes || mid <= r.resolution(&r.From) {
			r.To = r.From
			return
		}
		hi, mid = mid, mid*shorter
		least = r.tryCost(mid)
	}
	for r.Probes < maxProbes && hi-lo > goldenWidth*mid && !r.unbounded {
		t := mid - shorter*(mid-lo)
		if math.IsInf(hi, 1) {
			t = mid + r.growth(math.Phi)*(mid-lo)
		} else if hi-mid > mid-lo {
			t = mid + shorter*(hi-mid)
		}
		switch cost := r.tryCost(t); {
		case cost < least && t > mid:
			lo, mid, least = mid, t, cost
		case cost < least:
			hi, mid, least = mid, t, cost
		case t > mid:
			hi = t
		default:
			lo = t
		}
	}
	r.finishAt(mid)
}

// bisection doubles its reach until the slope turns, then halves the bracket by the sign of the
// slope at its middle. A probe that is higher, or has no value, is past a minimum too.
func bisection(r *Ray) {
	var p Probe
	lo := &r.To
	*lo = r.From
	t, hi := r.first(), math.Inf(1)
	for r.Probes < maxProbes && hi-lo.T > bisectionWidth*lo.T+r.resolution(lo) && !r.unbounded {
		r.try(&p, t)
		if p.valid() && p.Slope <= 0 && !p.above(lo) {
			*lo = p
		} else {
			hi = t
		}
		if lo.Slope == 0 {
			return
		}
		t = min((lo.T+hi)/2, r.growth(2)*t)
	}
}
