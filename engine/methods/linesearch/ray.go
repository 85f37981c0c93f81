// Package linesearch holds the rules that decide how far to go along a direction.
package linesearch

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/surfaces/base/msg"
)

const (
	epsilon = 0x1p-52
	// costRounding is the share of a cost that rounding may have got wrong.
	costRounding = 1e-12
	// maxDistance is the distance at which a cost that still falls is taken to fall for ever.
	maxDistance = 1e150
	// A search takes care not to miss a minimum for its first probes. After that it only tries
	// to end soon: the cost may fall for ever, or be mostly rounding.
	carefulProbes, maxProbes = 120, 400
)

// Probe is a point on a ray. T and Slope are in the ray's own unit; see Ray.Alpha.
type Probe struct {
	engine.Point
	T, Slope float64
	// Only the exact search measures curvature, the second derivative along the ray, and newton, Newton's step from here.
	curvature, newton float64
}

func (p *Probe) valid() bool { return 0*p.Cost == 0*p.Slope } // 0·x is NaN unless x is finite

// set copies number by number, because a copy of the whole would wait for the stores that made q.
func (p *Probe) set(q *Probe) { p.W, p.Cost, p.Grad, p.T, p.Slope = q.W, q.Cost, q.Grad, q.T, q.Slope }

// above reports whether p costs more than q by more than rounding can explain.
func (p *Probe) above(q *Probe) bool { return p.Cost-q.Cost > costRounding*math.Abs(q.Cost) }

// Result says how a search along a ray ended.
type Result int

// The results.
const (
	Moved     Result = iota // the ray's To is lower than its From
	Failed                  // no lower point was found
	Unbounded               // the cost falls for ever
)

// Ray is the half-line w + αd, α > 0, and the search along it.
type Ray struct {
	From, To Probe
	D        r2.Vec
	// Guess is the α that a rule tries first, if it has no better idea.
	Guess float64
	// C1 is the share of the fall promised by the slope that an inexact rule must achieve (Armijo's
	// condition), and C2 the share of the slope that Wolfe's curvature condition lets remain.
	C1, C2 float64
	// Probes counts the points tried since the last Reset.
	Probes int

	s *engine.Search
	// width is that of the domain, and detail the shortest stretch that is searched for hidden minima.
	width, detail float64
	// along is D ÷ unit, of length about 1, so that slopes neither overflow nor vanish at any
	// scale of cost. The unit is a power of two: dividing by it rounds nothing.
	along r2.Vec
	unit  float64
	// The exact search sets curved, so that probes measure curvature, and grain, a few times the rounding of From.
	curved    bool
	grain     float64
	unbounded bool
	tried     []Probe // kept for watched steps only
}

// NewRay returns a ray that serves a whole run, with a Reset at each step.
func NewRay(s *engine.Search) *Ray {
	return &Ray{s: s, width: s.Width(), detail: minDetailShare * s.Width()}
}

// Reset points the ray from p along d, and reports whether that is downhill.
func (r *Ray) Reset(p *engine.Point, d r2.Vec) bool {
	const exponentBits = 0x7ff << 52
	exponent := max(math.Float64bits(d.X)&exponentBits, math.Float64bits(d.Y)&exponentBits)
	unit, perUnit := math.Float64frombits(exponent), math.Float64frombits(2*math.Float64bits(1)-exponent)
	if exponent == 0 || perUnit <= 0 { // at the ends of the range, to negate the exponent is not to divide
		perUnit = 1 / unit
	}
	along := r2.Scale(perUnit, d)
	slope := r2.Dot(p.Grad, along)
	r.D, r.unit, r.along, r.From.Slope = d, unit, along, slope
	r.From.Set(p)
	r.tried = r.tried[:0]
	r.unbounded, r.curved, r.Probes = false, false, 0
	return slope < 0 && r.From.valid()
}

// Alpha returns the step length α that reaches p.
func (r *Ray) Alpha(p *Probe) float64 { return p.T / r.unit }

// Search applies a rule to a ray that points downhill, and leaves its answer in To.
func (r *Ray) Search(rule *Rule) Result {
	rule.find(r)
	return r.result()
}

func (r *Ray) result() Result {
	from, to := &r.From, &r.To
	switch {
	case r.unbounded:
		return Unbounded
	case to.Cost < from.Cost:
		return Moved
	// Near a minimum costs differ by less than their rounding, while slopes still tell the truth.
	case !to.above(from) && math.Abs(to.Slope) < -0.9*from.Slope && to.T > 4*r.resolution(from):
		return Moved
	}
	return Failed
}

// FullStep goes the whole of D with no search, uphill or not.
func (r *Ray) FullStep() {
	r.To = Probe{Point: r.s.At(r2.Add(r.From.W, r.D)), T: r.unit}
}

func (r *Ray) at(t float64) r2.Vec { return r2.Add(r.From.W, r2.Scale(t, r.along)) }

// try evaluates the cost and its slope at t, into p. It is Search.Move written out, because the
// next probe waits for the slope.
func (r *Ray) try(p *Probe, t float64) {
	w := r.at(t)
	if p.T, p.W = t, w; r.curved { // first, since it takes the longest
		p.curvature, w = r.curvature(r.s.Now.Hessian(w)), p.W
	}
	cost, grad := r.s.Now.Gradient(w)
	if p.Cost, p.Grad, p.Slope = cost, grad, r2.Dot(grad, r.along); r.curved {
		p.newton = -p.Slope / p.curvature
	}
	r.s.See(p.W, cost)
	r.s.Spend(1)
	if r.Probes++; p.Cost < -math.MaxFloat64 || p.T > maxDistance || r.s.Watched() {
		r.record(p)
	}
}

// tryCost evaluates the cost alone.
func (r *Ray) tryCost(t float64) float64 {
	w := r.at(t)
	p := Probe{Point: engine.Point{W: w, Cost: r.s.Value(w)}, T: t}
	r.Probes++
	r.record(&p)
	return p.Cost
}

// finishAt ends the search at a t whose cost has been counted already.
func (r *Ray) finishAt(t float64) {
	p := r.s.Peek(r.at(t))
	r.To = Probe{Point: p, T: t, Slope: r2.Dot(p.Grad, r.along)}
}

// record notes whether a probe shows the cost to be unbounded, and keeps it for a watched step.
func (r *Ray) record(p *Probe) {
	if p.Cost < -math.MaxFloat64 || p.T > maxDistance && p.Cost < r.From.Cost {
		r.unbounded = true
	}
	if r.s.Watched() {
		r.tried = append(r.tried, *p)
	}
}

// resolution is the least change of t that can move p at all.
func (r *Ray) resolution(p *Probe) float64 {
	x, y := math.Abs(p.W.X/r.along.X), math.Abs(p.W.Y/r.along.Y)
	if x < y || r.along.Y == 0 {
		return epsilon * x
	}
	return epsilon * y
}

// first is the t of Guess, or the least that is sure to move the point.
func (r *Ray) first() float64 {
	least := 16 * epsilon * (math.Abs(r.From.W.X) + math.Abs(r.From.W.Y))
	switch t := r.Guess * r.unit; {
	case t > maxDistance:
		return maxDistance
	case t > least:
		return t
	}
	return max(least, 1/maxDistance)
}

// growth is the factor by which the next probe goes further than the last.
func (r *Ray) growth(usual float64) float64 {
	if r.Probes < carefulProbes {
		return usual
	}
	return 1e3
}

// End tells the run why a search that did not move is its last. The method then returns.
func (r *Ray) End(result Result) {
	switch {
	case result == Unbounded:
		r.s.Unbounded(msg.T("The cost keeps falling along the search line, which has no minimum."))
	case r.From.Grad == r2.Vec{}:
		r.s.Stall(msg.T("The gradient is zero, so there is no direction to search in."))
	case !engine.Finite(r.From.Grad.X + r.From.Grad.Y):
		r.s.Stall(msg.T("The gradient has no finite value here, so there is no direction to search in."))
	case r.Probes >= MaxTrials:
		r.s.Stall(msg.T("None of {n} trials was lower, and that is the most that a step may make at this shrink factor.", "n", r.Probes))
	default:
		r.s.Stall(msg.T("The line search found no lower point."))
	}
}
