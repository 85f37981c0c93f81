package engine

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces"
	"zigzag/surfaces/base/plane"
)

// shape is what the surface is like where a run ended.
type shape int

const (
	slope shape = iota
	plateau
	kinkedSlope
	edgeSlope // the way down is along the edge of a hole
	pole
	saddlePoint
	flatSaddle // stationary, with a singular Hessian: an inflection, a monkey saddle
	maximum

	// The minima come last.
	bowl
	flatBowl // its Hessian is singular
	kinkedBowl
	edgeBowl
	valley // one of a line or a region of equally low points
)

func (s shape) isMinimum() bool    { return s >= bowl }
func (s shape) isStationary() bool { return s >= saddlePoint && s < bowl }

// site is the feature of the surface that a run ended at, or on the way to.
type site struct {
	shape shape
	at    r2.Vec
	// distance is from the run's last point; drop is about how much lower the cost is.
	distance, drop float64
}

// survey looks at the surface round one point. Every test in it compares like with like, so that
// neither the units nor the offset of the cost or of the coordinates can change what it finds.
type survey struct {
	cost surfaces.Cost
	w    r2.Vec
	// tiny is the least distance worth looking at, and limit the greatest that counts as "here".
	tiny, limit float64
	domain      r2.Box
	// rings counts the rings so far, which are nearly all of the work.
	rings int
}

// tripod holds three directions that leave no half-plane empty, and lie along no likely kink.
var tripod = [3]r2.Vec{{X: 0.9553, Y: 0.2955}, {X: -0.7336, Y: 0.6796}, {X: -0.2217, Y: -0.9751}}

func (v *survey) look() site {
	_, grad := v.cost.Gradient(v.w)
	if found, ok := v.byCurvature(grad); ok {
		return found
	}
	if v.steadySlope(grad) {
		return site{shape: slope}
	}
	return v.byRings()
}

// byCurvature finds the stationary point that the Hessian points to. It believes in it only if
// Newton's step leads to the same place from all round, which a kink or an inflection prevents.
func (v *survey) byCurvature(grad r2.Vec) (site, bool) {
	hessian := v.cost.Hessian(v.w)
	inverse, ok := hessian.Inverse()
	if !ok {
		return site{}, false
	}
	step := inverse.Apply(grad)
	found := site{at: r2.Sub(v.w, step), distance: r2.Norm(step), drop: r2.Dot(grad, step) / 2}
	radius := max(2*found.distance, v.tiny)
	for _, d := range &tripod {
		probe := plane.Along(v.w, radius, d)
		_, g := v.cost.Gradient(probe)
		if !(plane.Taxicab(r2.Sub(probe, inverse.Apply(g)), found.at) <= radius/8) {
			return site{}, false
		}
	}
	switch unit := hessian.Scale(1 / math.Abs(hessian.XX)); {
	case !(unit.Det() > 0):
		found.shape = saddlePoint
	case unit.XX > 0:
		found.shape = bowl
	default:
		found.shape = maximum
	}
	return found, true
}

// steadySlope reports whether the gradient is much the same all round, so that it vanishes nowhere here.
func (v *survey) steadySlope(grad r2.Vec) bool {
	for _, d := range &tripod {
		_, g := v.cost.Gradient(plane.Along(v.w, 2*v.limit, d))
		if !(plane.Taxicab(g, grad) < plane.Taxicab(grad, r2.Vec{})/2) {
			return false
		}
	}
	return true
}

// maxRings bounds the descent, which needs about two rings for each factor of four in distance.
const maxRings = 60

// byRings descends from ring to ring, which needs no smoothness, until it is enclosed by higher
// ground or has gone too far.
func (v *survey) byRings() site {
	if v.overPole(v.w, v.tiny) {
		return site{shape: pole}
	}
	at, radius := v.w, v.tiny
	for range maxRings {
		r := v.ring(at, radius)
		distance := r2.Norm(r2.Sub(at, v.w))
		switch {
		case r.rise < 0:
			if at, radius = r.lowest, min(8*radius, v.limit); r2.Norm(r2.Sub(at, v.w)) > 1.5*v.limit {
				return v.notMinimum(v.limit)
			}
		case radius > max(v.tiny, distance/8):
			radius /= 4
		default:
			return v.enclosed(at, radius, r)
		}
	}
	return v.notMinimum(v.limit)
}

// enclosed names the place at, from which the ring r of that radius shows no way down.
func (v *survey) enclosed(at r2.Vec, radius float64, r ring) site {
	found := site{at: at, distance: r2.Norm(r2.Sub(at, v.w))}
	if _, grad := v.cost.Gradient(v.w); found.distance > 0 { // a large constant would hide a difference of costs
		found.drop = r2.Dot(grad, r2.Sub(v.w, at)) / 2
	}
	_, dx, dy := v.cost.Enclose(plane.Square(at, radius))
	switch {
	case v.overPole(at, radius):
		found.shape = pole
	case !r.holed && (hidesSlope(dx, r.steepest.X) || hidesSlope(dy, r.steepest.Y)):
		return site{shape: plateau}
	case r.rise == 0:
		return v.level(found, r.lowest, radius)
	case r.holed:
		found.shape = edgeBowl
	case v.kinked(at, radius):
		found.shape = kinkedBowl
	default:
		found.shape = flatBowl
	}
	return found
}

// notMinimum names a place that has a way down within the radius.
func (v *survey) notMinimum(radius float64) site {
	r := v.ring(v.w, radius)
	steepness := func(w r2.Vec) float64 {
		_, grad := v.cost.Gradient(w)
		return r2.Norm(grad)
	}
	// On a plateau the gradient is small too, but it goes on shrinking on the side away from the fall.
	here, opposite := steepness(v.w), plane.Along(v.w, -1, r2.Sub(r.lowest, v.w))
	stationary := 4*here < min(steepness(r.lowest), steepness(opposite))
	switch {
	case r.holed:
		return site{shape: edgeSlope}
	case v.kinked(v.w, v.tiny):
		return site{shape: kinkedSlope}
	case stationary && r.highest <= 0:
		return site{shape: maximum, at: v.w}
	case stationary:
		return site{shape: flatSaddle, at: v.w}
	case here == 0:
		return site{shape: plateau}
	}
	return site{shape: slope}
}

// kinked reports whether the gradient jumps near w: it then differs as much round a small circle
// as round a larger one.
func (v *survey) kinked(w r2.Vec, radius float64) bool {
	spread := func(radius float64) (sum float64) {
		for i, d := range &tripod {
			_, a := v.cost.Gradient(plane.Along(w, radius, d))
			_, b := v.cost.Gradient(plane.Along(w, radius, tripod[(i+1)%3]))
			sum += plane.Taxicab(a, b)
		}
		return sum
	}
	return spread(4*radius) > spread(64*radius)/2
}

// overPole reports whether the cost falls to −∞ within the radius. Interval bounds can only rule that out, so
// it also closes in: round a pole, unlike any continuous place, ever smaller rings get no flatter.
func (v *survey) overPole(at r2.Vec, radius float64) bool {
	if bounds, _, _ := v.cost.Enclose(plane.Square(at, radius)); !math.IsInf(bounds.Lo, -1) {
		return false
	}
	var first, relief float64
	for i := 0; i < 12 && radius > 4*resolution(at); i++ {
		r := v.ring(at, radius)
		if relief = r.highest - min(r.rise, 0); i == 0 {
			first = relief
		}
		if r.rise < 0 {
			at = r.lowest
		}
		radius /= 2
	}
	return relief > first/2
}

const epsilon = 0x1p-52

// resolution is about the distance from w to the next point that can be written down.
func resolution(w r2.Vec) float64 { return epsilon * plane.Taxicab(w, r2.Vec{}) }
