package verdict

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/base/plane"
	"zigzag/surfaces/classify"
	"zigzag/surfaces/objective"
)

// judge is a run with its test of optimality.
type judge struct {
	*Run
	test Test
	// even makes a skewed domain square, so that a move along its short side counts as much as one
	// along its long side. Width, the longer side, and every distance are measured after it.
	even  objective.Stretch
	width float64
}

func (j *judge) set(r *Run, test Test) {
	even := objective.Even(r.Domain)
	size := even.To(r.Domain.Size())
	j.Run, j.test, j.even, j.width = r, test, even, max(size.X, size.Y)
}

// Judge sets o to a run's outcome, without the reason.
func Judge(r *Run, test Test, o *Outcome) {
	*o = Outcome{}
	o.Cause, o.Steps, o.Last.Evals = r.Cause, r.Steps, r.Last.Evals
	o.Best.Set(&r.Best)
	o.Last.Set(&r.Last.Point)
	var j judge
	j.set(r, test)
	if r.Global {
		o.Status = j.global(o)
	} else {
		o.Status = j.local(o)
	}
	if r.Feasible != nil {
		j.underConstraints(o)
	}
}

func (j *judge) global(o *Outcome) Status {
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

func (j *judge) local(o *Outcome) Status {
	last, spent := &j.Last, j.Cause.isBudget() || j.Cause == PathEnds
	switch {
	case j.Cause == OutOfPatience:
		return Stopped
	case j.Cause == Runaway || j.Growth == Grows || j.Growth == Falls:
		o.falls = j.Growth == Falls || j.Cause == Runaway && j.fall() >= 0
		return Diverged
	case j.Cause == Unbounded && classify.FallsAlongLine(j.Cost, last.W, j.Tried):
		o.falls = true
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
	case j.Steps > 0 && j.test.Unbounded(last.W, r2.Sub(last.W, j.Previous[1].W), j.scale(0, j.width)):
		o.falls = true
		return Diverged
	}
	return Budget
}

// notFinite judges a run whose last point, or the cost there, is not a finite number.
func (j *judge) notFinite(o *Outcome) Status {
	last, before := &j.Last, &j.Previous[0]
	switch {
	case j.Steps == 0:
		o.overflow = classify.WhyNotFinite(j.Cost, j.Domain.Center(), last.W) != classify.NoValue
		return Undefined
	case math.IsInf(last.W.X, 0) || math.IsInf(last.W.Y, 0):
		o.overflow, o.falls = true, last.Cost < 0
		return Diverged
	case !plane.Finite(last.W):
		// The method's own arithmetic failed: ∞ − ∞ after huge numbers, or else 0/0.
		if o.overflow = math.Abs(before.Cost)+plane.Taxicab(before.Grad, r2.Vec{}) > 1e150; o.overflow {
			return Diverged
		}
		return Stalled
	}
	j.Budget.Spent += classify.WhyNotFiniteEvals
	failure := classify.WhyNotFinite(j.Cost, before.W, last.W)
	o.overflow, o.falls = failure != classify.NoValue, last.Cost < 0 || failure == classify.TooLow
	if o.falls && !o.overflow {
		o.Found = classify.Result{Shape: classify.Pole, At: last.W}
	}
	if o.falls || failure == classify.TooHigh || o.overflow && j.distance(last.W, j.Start) > FarAway*j.width {
		return Diverged
	}
	return Undefined
}

// FarAway is the distance, in widths of the domain, from which a run does not come back.
const FarAway = 1e9

// How close to a minimum counts as at it, as shares of the distance travelled or of the domain,
// whichever is less. A tolerance that fires says that the user is content with less.
const (
	exactly = 1e-6
	nearly  = 1e-3
	// A very flat minimum, such as that of x⁸, meets any tolerance from further away.
	flatly = 1e-2
)

// locate finds what the run ended at or near, and reports whether it is close enough to count as there.
func (j *judge) locate(o *Outcome) bool {
	w := j.Last.W
	journey := j.distance(w, j.Start)
	if journey == 0 {
		journey = j.distance(w, r2.Vec{})
	}
	size := max(j.width, 1e-4*j.distance(w, r2.Vec{}))
	if journey > 0 {
		size = min(size, 10*journey)
	}
	least := 64 * classify.Resolution(j.even.To(w))
	fine := max(exactly*size/10, least)
	reach := fine
	switch j.Cause {
	case SmallGradient:
		reach = max(flatly*size, least)
	case SmallChange, SmallMove:
		reach = max(nearly*size, least)
	case Stuck, Unbounded:
		reach = max(nearly*j.width, least)
	}
	if usual, ok := j.test.(*Minimum); ok && j.even == 1 { // Examine, without its copies
		o.Found.Set(usual.Cost, w, &classify.Scale{Domain: j.Domain, Fine: fine, Reach: reach, Budget: &j.Budget})
	} else {
		o.Found = j.test.Examine(w, j.scale(fine, reach))
	}

	switch f := &o.Found; {
	case f.Distance <= 4*fine:
		return true
	case f.Distance > reach:
		return false
	case j.Cause == Stuck || j.Cause == Unbounded:
		// No method that compares costs can get closer than the costs can tell.
		return math.Abs(f.Drop) <= 8*classify.RoundingError(j.Cost, w)
	default:
		flat := f.Shape == classify.FlatBowl || f.Shape == classify.FlatSaddle || f.Shape == classify.Maximum
		return f.Distance <= nearly*size || flat && math.Abs(f.Drop) <= 1e-8*math.Abs(j.fall())
	}
}

// fall is how much the run has lowered its cost.
func (j *judge) fall() float64 { return j.fallFrom(j.First) }

func (j *judge) fallFrom(p Point) float64 {
	return j.test.Measure(p).Cost - j.test.Measure(j.Last.Point).Cost
}

func (j *judge) scale(fine, reach float64) classify.Scale {
	return classify.Scale{Domain: j.Domain, Fine: fine, Reach: reach, Budget: &j.Budget}
}

func (j *judge) distance(a, b r2.Vec) float64 {
	return plane.Taxicab(j.even.To(r2.Sub(a, b)), r2.Vec{})
}

func finite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }
