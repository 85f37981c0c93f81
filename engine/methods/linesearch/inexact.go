package linesearch

import "math"

// MaxTrials bounds one backtracking search. Halving reaches any floating-point number within it.
const MaxTrials = 2200

// wolfe finds a point that meets the strong Wolfe conditions: the cost has fallen enough, and the
// slope has flattened enough (Nocedal and Wright, Numerical Optimization, algorithms 3.5 and 3.6).
func wolfe(r *Ray) {
	from, p := &r.From, &r.To
	// A minimum lies between best and other.
	best, other := sample{0, from.Cost, from.Slope}, sample{t: math.MaxFloat64}
	for t := r.first(); r.Probes < maxProbes && !r.unbounded; {
		r.try(p, t)
		latest := sample{t, p.Cost, p.Slope}
		fell := p.Cost <= from.Cost+r.C1*t*from.Slope && p.Cost < best.cost
		switch {
		// Where rounding hides the promised fall, the slope alone must judge.
		case !p.valid(), !fell && (-t*from.Slope >= costRounding*math.Abs(from.Cost) || p.above(from)):
			other = latest
		case math.Abs(p.Slope) <= -r.C2*from.Slope:
			return
		case (p.Slope > 0) == (other.t > t):
			best, other = latest, best
		default:
			best = latest
		}
		if other.t == math.MaxFloat64 {
			t *= r.growth(3)
		} else if t = interpolate(best, other); r.Probes > 4 && math.Abs(other.t-best.t) <= precision*best.t+r.resolution(from) {
			break
		}
	}
	r.finishAt(best.t)
}

// sample is a probe without its place in the plane.
type sample struct{ t, cost, slope float64 }

// interpolate returns the minimum of the cubic through two samples, kept away from both.
func interpolate(a, b sample) float64 {
	h := b.t - a.t
	// The slopes at b and on average, in units of the slope at a, so that squares cannot overflow.
	end, mean := b.slope/a.slope, (b.cost-a.cost)/(h*a.slope)
	z := 1 + end - 3*mean
	share := 1 / (1 + z + math.Sqrt(z*z-end))
	switch {
	case !(share > 0 && share < 1):
		share = 0.5
	case share < 0.01:
		share = 0.01
	case share > 0.9:
		share = 0.9
	}
	return a.t + h*share
}

// Backtrack tries α = first, first·shrink, … until the cost is strictly lower, and lower by at
// least the share C1 of what the slope promises.
func (r *Ray) Backtrack(first, shrink float64) Result {
	r.To = r.From
	alpha := first
	for range MaxTrials {
		t := alpha * r.unit
		if r.at(t) == r.From.W {
			break
		}
		if cost := r.tryCost(t); cost < r.From.Cost && cost <= r.From.Cost+r.C1*t*r.From.Slope {
			r.finishAt(t)
			break
		}
		alpha *= shrink
	}
	r.unbounded = math.IsInf(r.To.Cost, -1) // a long first trial shows nothing about the rest of the line
	return r.result()
}
