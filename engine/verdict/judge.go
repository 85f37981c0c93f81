package verdict

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/base/plane"
	"zigzag/surfaces/classify"
)

// judge is a run with its test of optimality.
type judge struct {
	*Run
	test Test
}

// Judge gives a run's outcome, without the reason.
func Judge(r *Run, test Test) Outcome {
	o := Outcome{Cause: r.Cause, Best: r.Best, Last: r.Last, Steps: r.Steps}
	if j := (judge{r, test}); r.Global {
		o.Status = j.global(&o)
	} else {
		o.Status = j.local(&o)
	}
	return o
}

func (j judge) global(o *Outcome) Status {
	switch {
	case !finite(j.Best.Cost):
		o.Best = j.First
		return Undefined
	case j.Cause == Proven:
		return Converged
	case j.Cause == Unbounded:
		return Diverged
	case j.Cause == Stuck:
		return Stalled
	}
	return Budget
}

func (j judge) local(o *Outcome) Status {
	last, spent := &j.Last, j.Cause.isBudget()
	switch {
	case j.Cause == OutOfPatience:
		return Stopped
	case j.Cause == Runaway || j.Cause == Unbounded || j.Growth == Continues:
		o.falls = j.Cause == Unbounded || j.Cause == Runaway && j.fall() >= 0
		return Diverged
	case !finite(last.Cost) || !plane.Finite(last.W):
		return j.notFinite(o)
	case j.Cause == NotFinite && j.Steps > 0 && math.Abs(last.Cost) > 1e150:
		o.overflow, o.falls = true, last.Cost < 0
		return Diverged
	case j.Drifts && spent:
		return Budget
	case j.Drifts:
		return Stalled
	}

	here := j.locate(o)
	switch shape := o.Found.Shape; {
	case here && shape.IsMinimum():
		return Converged
	case here && shape.IsSaddleOrMaximum():
		return Saddle
	case shape == classify.Pole:
		o.falls = true
		return Diverged
	case !spent && j.Growth == FarOut && j.fall() < 0:
		return Diverged // it went ever further uphill, to where the slope dies away
	case !spent:
		return Stalled
	case j.Steps > 0 && j.test.Unbounded(last.W, r2.Sub(last.W, j.Previous[1].W), j.width()):
		o.falls = true
		return Diverged
	}
	return Budget
}

func (j judge) notFinite(o *Outcome) Status {
	last, before := &j.Last, &j.Previous[0]
	o.falls = last.Cost < 0
	switch {
	case j.Steps == 0:
		o.overflow = classify.Overflowed(j.Cost, j.Domain.Center(), last.W)
		return Undefined
	case math.IsInf(last.W.X, 0) || math.IsInf(last.W.Y, 0):
		o.overflow = true
	case !plane.Finite(last.W):
		// The method's own arithmetic failed: ∞ − ∞ after huge numbers, or else 0/0.
		if o.overflow = math.Abs(before.Cost)+plane.Taxicab(before.Grad, r2.Vec{}) > 1e150; !o.overflow {
			return Stalled
		}
	default:
		o.overflow = classify.Overflowed(j.Cost, before.W, last.W)
	}
	if !o.overflow && o.falls {
		o.Found.Shape = classify.Pole
	}
	if o.overflow || o.falls {
		return Diverged
	}
	return Undefined
}

// How close to a minimum counts as at it, as shares of the distance travelled or of the domain,
// whichever is less. A tolerance that fires says that the user is content with less.
const (
	exactly = 1e-6
	nearly  = 1e-3
	// A very flat minimum, such as that of x⁸, meets any tolerance from further away.
	flatly = 1e-2
)

// locate finds what the run ended at or near, and reports whether it is close enough to count as there.
func (j judge) locate(o *Outcome) bool {
	w := j.Last.W
	journey := plane.Taxicab(w, j.Start)
	if journey == 0 {
		journey = plane.Taxicab(w, r2.Vec{})
	}
	size := max(j.width(), 1e-4*plane.Taxicab(w, r2.Vec{}))
	if journey > 0 {
		size = min(size, 10*journey)
	}
	least := 64 * classify.Resolution(w)
	fine := max(exactly*size/10, least)
	scale := classify.Scale{Domain: j.Domain, Fine: fine, Reach: fine}
	switch j.Cause {
	case SmallGradient:
		scale.Reach = max(flatly*size, least)
	case SmallChange, SmallMove:
		scale.Reach = max(nearly*size, least)
	case Stuck:
		scale.Reach = max(nearly*j.width(), least)
	}
	o.Found = j.test.Examine(w, scale)
	o.Judging += o.Found.Evals

	switch f := &o.Found; {
	case f.Distance <= 4*fine:
		return true
	case f.Distance > scale.Reach:
		return false
	case j.Cause == Stuck:
		// No method that compares costs can get closer than the costs can tell.
		return math.Abs(f.Drop) <= 8*classify.RoundingError(j.Cost, w)
	default:
		return f.Distance <= nearly*size || f.Shape == classify.FlatBowl && f.Drop <= 1e-8*j.fall()
	}
}

// fall is how much the run has lowered its cost.
func (j judge) fall() float64 {
	return j.test.Measure(j.First).Cost - j.test.Measure(j.Last.Point).Cost
}

// width is the longer side of the domain.
func (j judge) width() float64 {
	size := j.Domain.Size()
	return max(size.X, size.Y)
}

func finite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }
