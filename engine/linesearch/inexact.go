package linesearch

import "math"

// armijo is the share of the fall promised by the slope that a step must achieve.
const armijo = 1e-4

// MaxTrials bounds one backtracking search. Halving reaches any floating-point number within it.
const MaxTrials = 2200

// wolfe finds a point that meets the strong Wolfe conditions: the cost has fallen enough, and the
// slope has flattened enough (Nocedal and Wright, Numerical Optimization, algorithms 3.5 and 3.6).
func wolfe(r *Ray) {
	var p Probe
	from, best := &r.From, &r.To
	*best = *from
	other := Probe{T: math.Inf(1)} // a minimum lies between best and other
	t := r.first()
	for r.Probes < maxProbes && !r.bottomless {
		r.try(&p, t)
		fell := p.Cost <= from.Cost+armijo*t*from.Slope && p.Cost < best.Cost
		// Where rounding hides the promised fall, the slope alone must judge.
		hidden := -t*from.Slope < noise*math.Abs(from.Cost) && !p.above(from)
		switch {
		case !p.valid() || !fell && !hidden:
			other = p
		case math.Abs(p.Slope) <= -r.Flatten*from.Slope:
			*best = p
			return
		case (p.Slope > 0) == (other.T > t):
			other, *best = *best, p
		default:
			*best = p
		}
		if math.IsInf(other.T, 1) {
			t *= r.growth(3)
			continue
		}
		if math.Abs(other.T-best.T) <= r.tolerance(best) {
			return
		}
		t = interpolate(best, &other)
	}
}

// interpolate returns the minimum of the cubic through two probes, kept away from both.
func interpolate(a, b *Probe) float64 {
	h := b.T - a.T
	// The slopes at b and on average, in units of the slope at a, so that squares cannot overflow.
	end, mean := b.Slope/a.Slope, (b.Cost-a.Cost)/(h*a.Slope)
	z := 1 + end - 3*mean
	share := 1 / (1 + z + math.Sqrt(z*z-end))
	if !(share > 0 && share < 1) {
		share = 0.5
	}
	return a.T + h*min(max(share, 0.05), 0.9)
}

// Backtrack tries α = first, first·shrink, … until the cost is strictly lower, and lower by at
// least the given share of what the slope promises.
func (r *Ray) Backtrack(first, shrink, share float64) Result {
	r.To = r.From
	alpha := first
	for range MaxTrials {
		t := alpha * r.unit
		if r.at(t) == r.From.W {
			break
		}
		if cost := r.tryCost(t); cost < r.From.Cost && cost <= r.From.Cost+share*t*r.From.Slope {
			r.settle(t)
			break
		}
		alpha *= shrink
	}
	r.bottomless = math.IsInf(r.To.Cost, -1) // a long first trial shows nothing about the rest of the line
	return r.result()
}
