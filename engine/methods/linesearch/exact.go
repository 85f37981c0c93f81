package linesearch

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/base/plane"
)

const (
	// precision is the relative error in α at which the exact search stops.
	precision = 1e-13
	// Within the domain, as shares of its width: no step is longer than the first, so that it cannot
	// jump over a narrow well, and no stretch shorter than the second is searched for hidden minima.
	maxStepShare, minDetailShare = 1.0 / 24, 1e-6
)

// curvature is the second derivative along the ray, or 0 if that is not finite.
func (r *Ray) curvature(h plane.Sym) float64 {
	x, y := r.along.X, r.along.Y
	if curvature := x*(h.XX*x+h.XY*y) + y*(h.XY*x+h.YY*y); 0*curvature >= 0 { // 0·x is NaN unless x is finite
		return curvature
	}
	return 0
}

// exact finds the nearest minimum. It walks out in Newton steps, shortening any step that could
// hide a minimum, until the slope vanishes or turns.
func exact(r *Ray) {
	lo, hi := new(Probe), new(Probe)
	lo.set(&r.From)
	lo.curvature = r.curvature(r.s.Now.Hessian(r.From.W))
	lo.newton = -lo.Slope / lo.curvature
	r.curved, r.grain = true, 8*epsilon*(math.Abs(r.From.W.X)+math.Abs(r.From.W.Y))
	length := math.Sqrt(r2.Norm2(r.along))
	step := lesser(greater(lo.newton, -lo.newton), r.maxStep(lo.W)/length)
	if !(step < maxDistance) {
		step = r.width
	}
	if !(step > r.grain) {
		step = greater(step, 2*r.resolution(lo))
	}
	limit := math.Inf(1) // where the cost is known to have no value, or to have jumped up
	for r.Probes < maxProbes && !r.unbounded {
		r.try(hi, lo.T+step)
		switch {
		case r.mayHideMinimum(lo, hi):
			step /= 2
		case !hi.valid() || hi.Slope <= 0 && hi.above(lo):
			limit, step = hi.T, step/2
		case r.mayBeMinimum(hi) && r.isMinimum(hi, step) && !r.risen(hi):
			r.To.set(hi)
			return
		case hi.Slope > 0:
			if r.refine(lo, hi) {
				return
			}
			step /= 2
		default:
			step = lesser(r.growth(2)*step, (limit-hi.T)/2)
			if r.Probes < carefulProbes {
				step = lesser(newtonStep(lo, hi), lesser(step, r.maxStep(hi.W)/length))
			}
			lo, hi = hi, lo
		}
		if limit <= math.MaxFloat64 && limit-lo.T <= max(r.tolerance(lo), epsilon*r.detail) {
			break
		}
	}
	r.To = *lo
}

// lesser is min by a branch, so that the processor can start on the next probe before it knows the answer.
func lesser(a, b float64) float64 {
	if a < b {
		return a
	}
	if b < a {
		return b
	}
	return min(a, b)
}

// greater is max in the same way.
func greater(a, b float64) float64 {
	if a > b {
		return a
	}
	if b > a {
		return b
	}
	return max(a, b)
}

// maxStep bounds the length of a step from w. A quadratic hides nothing, and far from the domain steps grow.
func (r *Ray) maxStep(w r2.Vec) float64 {
	if r.s.Surface.Quadratic {
		return math.Inf(1)
	}
	box := &r.s.Surface.Domain
	longest := maxStepShare * r.width
	if !r.s.Contains(w) {
		longest = max(longest, box.Min.X-w.X, w.X-box.Max.X, box.Min.Y-w.Y, w.Y-box.Max.Y)
	}
	return longest
}

func (r *Ray) tolerance(p *Probe) float64 { return precision*p.T + r.resolution(p) }

// isMinimum reports whether p, reached by a step, is a minimum along the ray as nearly as can be told.
// After a step that was tiny already, what slope remains is only rounding.
func (r *Ray) isMinimum(p *Probe, step float64) bool {
	slack := precision*p.T + epsilon*(math.Abs(p.W.X*r.along.X)+math.Abs(p.W.Y*r.along.Y))/2
	if math.Abs(step) < 1e3*slack {
		slack *= 1e3
	}
	return math.Abs(p.Slope) <= p.curvature*slack && math.Abs(p.Slope) <= -0.01*r.From.Slope
}

// coarse is more than twice any tolerance or slack of a probe up to t. It is quick to find, and
// shows of most probes that the fine tests cannot matter.
func (r *Ray) coarse(t float64) float64 { return 10*precision*t + r.grain }

// mayBeMinimum is false only if isMinimum is.
func (r *Ray) mayBeMinimum(p *Probe) bool {
	most := p.curvature * (1e3 * r.coarse(p.T))
	return p.Slope <= most && -p.Slope <= most
}

// risen reports whether p costs more than the start, and is too far from it for that to be
// rounding, which blurs a minimum over about 10⁻⁸ of its size. A minimum then lies before p,
// whatever the slope at p.
func (r *Ray) risen(p *Probe) bool {
	return p.above(&r.From) && p.T > 1e-7*(math.Abs(p.W.X)+math.Abs(p.W.Y))+1e-8*r.width
}

// mayHideMinimum reports whether there could be an unseen minimum between two probes.
func (r *Ray) mayHideMinimum(a, b *Probe) bool {
	return b.T-a.T > r.detail && !singleCrossing(a, b) && r.Probes < carefulProbes
}

// singleCrossing reports whether the slope, negative at a, changes sign at most once on the way to b.
// The cost, slope and curvature at both ends fix a quartic for the slope, which has no more roots
// than its Bernstein coefficients have changes of sign. The quartic is used only if it agrees
// with the cubic that ignores the costs.
func singleCrossing(a, b *Probe) bool {
	if !b.valid() { // nothing can be told, and the caller does not go there
		return true
	}
	h := b.T - a.T
	perH := 1 / h // which need not wait for b's cost
	mean, rounding := (b.Cost-a.Cost)*perH, costRounding*perH*(math.Abs(a.Cost)+math.Abs(b.Cost))
	if a.curvature == 0 && b.curvature == 0 { // straight pieces, with at most convex kinks between
		return a.Slope <= mean+rounding && mean-rounding <= b.Slope
	}
	second, fourth := a.Slope+h/4*a.curvature, b.Slope-h/4*b.curvature
	// The cubic's mean is ends + h·bend/12, and only the quartic's middle coefficient can make up the difference.
	ends, bend := (a.Slope+b.Slope)/2, a.curvature-b.curvature
	middle := ends + h*(1.0/6)*bend
	modelError := math.Abs(5*(mean-ends)-h*(5.0/12)*bend) - 5*rounding
	if modelError < 0 || a.Cost == b.Cost && b.Slope < 0 {
		modelError = 0
	}
	if !(modelError <= -0.02*a.Slope || modelError <= 0.02*math.Abs(b.Slope)) {
		return false
	}
	// A slope that only just reaches zero at b is the minimum that the step was meant to reach, not a hidden one.
	slack := 1e-9 * -a.Slope
	risen := second > slack
	if risen && middle-modelError < 0 {
		return false
	}
	risen = risen || middle+modelError > slack
	if risen && fourth < 0 {
		return false
	}
	return !(risen || fourth > slack) || b.Slope > 0
}

// newtonStep is the distance from b to where the slope should vanish. Newton's step falls short
// of a flat minimum, such as that of t⁴, by the root's multiplicity, which a and b reveal.
func newtonStep(a, b *Probe) float64 {
	if b.curvature <= 0 {
		return math.Inf(1)
	}
	if multiplicity := (b.T - a.T) / (a.newton - b.newton); multiplicity > 1.5 && multiplicity < 20 {
		return b.newton * multiplicity
	}
	return b.newton
}

// refine closes in on the minimum between a falling lo and a rising hi. It gives up, and reports
// false, if a probe shows that there is more between them than there seemed to be.
func (r *Ray) refine(lo, hi *Probe) bool {
	var probes [3]Probe // lo and hi may hold two of them
	last, beforeLast := math.Inf(1), math.Inf(1)
	for range maxProbes {
		near, far := lo, hi
		if hi.Slope < -lo.Slope {
			near, far = far, near
		}
		t := near.T + newtonStep(far, near)
		gap := lesser(t-lo.T, hi.T-t)
		if !(gap > r.coarse(hi.T) && gap < beforeLast/2) {
			margin := r.tolerance(lo) + epsilon*hi.T
			if hi.T-lo.T <= 2*margin {
				break
			}
			t = safeguard(lo, hi, t, margin, beforeLast)
			gap = lesser(t-lo.T, hi.T-t)
		}
		last, beforeLast = gap, last
		p := &probes[0]
		for i := 1; p == lo || p == hi; i++ {
			p = &probes[i]
		}
		r.try(p, t)
		switch {
		case r.mayHideMinimum(lo, p):
			return false
		case r.risen(p):
			hi = p
		case r.mayBeMinimum(p) && p.valid() && r.isMinimum(p, last):
			r.To.set(p)
			return true
		case p.valid() && p.Slope < 0:
			lo = p
		default:
			hi = p
		}
	}
	if r.To = *lo; hi.valid() && hi.Cost < lo.Cost {
		r.To = *hi
	}
	return true
}

// safeguard moves t, if need be, to where a probe is sure to shrink the bracket. It keeps the margin from both ends.
func safeguard(lo, hi *Probe, t, margin, beforeLast float64) float64 {
	if !(t > lo.T && t < hi.T) { // at a kink the two tangents meet on the minimum
		t = lo.T + (hi.Cost-lo.Cost-hi.Slope*(hi.T-lo.T))/(lo.Slope-hi.Slope)
	}
	if !(t > lo.T-margin && t < hi.T+margin) || lesser(t-lo.T, hi.T-t) >= beforeLast/2 {
		t = (lo.T + hi.T) / 2
	}
	return lesser(greater(t, lo.T+margin), hi.T-margin)
}
