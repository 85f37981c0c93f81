package linesearch

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
)

const (
	// precision is the relative error in α at which the exact search is content.
	precision = 1e-13
	// Within the domain, as shares of its width: no stride is longer than the first, lest it clear
	// a narrow well unseen, and no stretch shorter than the second is searched for hidden minima.
	longestStride, finestDetail = 1.0 / 24, 1e-6
)

// curved is a probe with the cost's second derivative along the ray.
type curved struct {
	Probe
	curvature float64
}

func (r *Ray) tryCurved(p *curved, t float64) {
	r.try(&p.Probe, t)
	r.bend(p)
}

func (r *Ray) bend(p *curved) {
	if p.curvature = r.s.Now.Hessian(p.W).Form(r.along, r.along); !engine.Finite(p.curvature) {
		p.curvature = 0
	}
}

// exact finds the nearest minimum. It walks out in Newton strides, shortening any stride that could
// hide a minimum, until the slope vanishes or turns.
func exact(r *Ray) {
	lo, hi := curved{Probe: r.From}, curved{}
	r.bend(&lo)
	stride := min(math.Abs(lo.Slope/lo.curvature), r.longest(lo.W))
	if !(stride < horizon) {
		stride = r.width
	}
	stride = max(stride, 2*r.grain(&lo.Probe))
	wall := math.Inf(1) // where the cost is known to have no value, or to have jumped up
	for r.Probes < maxProbes && !r.bottomless {
		r.tryCurved(&hi, lo.T+stride)
		switch {
		case r.mayHide(&lo, &hi):
			stride /= 2
		case !hi.valid() || hi.Slope <= 0 && hi.above(&lo.Probe):
			wall, stride = hi.T, stride/2
		case r.level(&hi, stride):
			r.To = hi.Probe
			return
		case hi.Slope > 0:
			if r.refine(lo, hi) {
				return
			}
			stride /= 2
		default:
			stride = min(r.growth(2)*stride, (wall-hi.T)/2)
			if r.Probes < carefulProbes {
				stride = min(stride, newtonStride(&lo, &hi), r.longest(hi.W))
			}
			lo = hi
		}
		if wall-lo.T <= max(r.tolerance(&lo.Probe), epsilon*finestDetail*r.width) {
			break
		}
	}
	r.To = lo.Probe
}

// longest bounds a stride from w. A quadratic hides nothing, and far from the domain strides grow.
func (r *Ray) longest(w r2.Vec) float64 {
	if r.s.Surface.Quadratic {
		return math.Inf(1)
	}
	box := &r.s.Surface.Domain
	outside := max(box.Min.X-w.X, w.X-box.Max.X, box.Min.Y-w.Y, w.Y-box.Max.Y)
	return max(longestStride*r.width, outside) / math.Sqrt(r2.Norm2(r.along))
}

func (r *Ray) tolerance(p *Probe) float64 { return precision*p.T + r.grain(p) }

// level reports whether p, reached by a stride, is a minimum along the ray as nearly as can be told.
// After a stride that was tiny already, what slope remains is only rounding.
func (r *Ray) level(p *curved, stride float64) bool {
	slack := precision*p.T + epsilon*(math.Abs(p.W.X*r.along.X)+math.Abs(p.W.Y*r.along.Y))/2
	if math.Abs(stride) < 1e3*slack {
		slack *= 1e3
	}
	return math.Abs(p.Slope) <= min(p.curvature*slack, -0.01*r.From.Slope)
}

// mayHide reports whether there could be an unseen minimum between two probes.
func (r *Ray) mayHide(a, b *curved) bool {
	return b.valid() && r.Probes < carefulProbes && b.T-a.T > finestDetail*r.width && !plain(a, b)
}

// plain reports whether the slope, negative at a, changes sign at most once on the way to b.
// The cost, slope and curvature at both ends fix a quartic for the slope, which has no more roots
// than its Bernstein coefficients have changes of sign. The quartic is believed only if it agrees
// with the cubic that ignores the costs.
func plain(a, b *curved) bool {
	h := b.T - a.T
	mean, blur := (b.Cost-a.Cost)/h, noise*(math.Abs(a.Cost)+math.Abs(b.Cost))/h
	if a.curvature == 0 && b.curvature == 0 { // straight pieces, with at most convex kinks between
		return a.Slope <= mean+blur && mean-blur <= b.Slope
	}
	second, fourth := a.Slope+h*a.curvature/4, b.Slope-h*b.curvature/4
	middle := (4*(second+fourth) - a.Slope - b.Slope) / 6
	doubt := math.Abs(5*mean-a.Slope-second-fourth-b.Slope-middle) - 5*blur
	if doubt < 0 || a.Cost == b.Cost && b.Slope < 0 {
		doubt = 0
	}
	if !(doubt <= 0.02*max(-a.Slope, math.Abs(b.Slope))) {
		return false
	}
	// A slope that only just reaches zero at b is the minimum that was aimed at, not a hidden one.
	slack := 1e-9 * -a.Slope
	risen := second > slack
	if risen && middle-doubt < 0 {
		return false
	}
	risen = risen || middle+doubt > slack
	if risen && fourth < 0 {
		return false
	}
	return !(risen || fourth > slack) || b.Slope > 0
}

// newtonStride is the distance from b to where the slope should vanish. Newton's step falls short
// of a flat minimum, such as that of t⁴, by the root's multiplicity, which a and b reveal.
func newtonStride(a, b *curved) float64 {
	if b.curvature <= 0 {
		return math.Inf(1)
	}
	stride := -b.Slope / b.curvature
	if multiplicity := (b.T - a.T) / (-a.Slope/a.curvature - stride); multiplicity > 1.5 && multiplicity < 20 {
		return stride * multiplicity
	}
	return stride
}

// refine closes in on the minimum between a falling lo and a rising hi. It gives up, and reports
// false, if a probe shows that there is more between them than there seemed to be.
func (r *Ray) refine(lo, hi curved) bool {
	var p curved
	last, beforeLast := math.Inf(1), math.Inf(1)
	for range maxProbes {
		near, far := &lo, &hi
		if hi.Slope < -lo.Slope {
			near, far = far, near
		}
		margin := r.tolerance(&lo.Probe) + epsilon*hi.T
		if hi.T-lo.T <= 2*margin {
			break
		}
		t := near.T + newtonStride(far, near)
		if !(t > lo.T && t < hi.T) { // at a kink the two tangents meet on the minimum
			t = lo.T + (hi.Cost-lo.Cost-hi.Slope*(hi.T-lo.T))/(lo.Slope-hi.Slope)
		}
		if !(t > lo.T-margin && t < hi.T+margin) || min(t-lo.T, hi.T-t) >= beforeLast/2 {
			t = (lo.T + hi.T) / 2
		}
		t = min(max(t, lo.T+margin), hi.T-margin)
		last, beforeLast = min(t-lo.T, hi.T-t), last
		r.tryCurved(&p, t)
		switch {
		case r.mayHide(&lo, &p):
			return false
		case p.valid() && r.level(&p, last):
			r.To = p.Probe
			return true
		case p.valid() && p.Slope < 0:
			lo = p
		default:
			hi = p
		}
	}
	if r.To = lo.Probe; hi.valid() && hi.Cost < lo.Cost {
		r.To = hi.Probe
	}
	return true
}
