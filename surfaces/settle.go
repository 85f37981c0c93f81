package surfaces

import (
	"math"

	"gonum.org/v1/gonum/optimize"
	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/classify"
)

// descent finds isolated minima, within a budget that all its searches share.
type descent struct {
	cost   Cost
	domain r2.Box
	// reach is the length against which a move is small.
	reach float64
	evals int
}

// height treats a point with no value as the worst.
func (d *descent) height(w r2.Vec) float64 {
	d.evals--
	if value := d.cost.Value(w); !math.IsNaN(value) {
		return value
	}
	return math.Inf(1)
}

// settle descends from w, and reports whether it ended at an isolated minimum.
func (d *descent) settle(w r2.Vec) (r2.Vec, bool) {
	w, inBowl := d.newton(w)
	if !inBowl {
		w = d.simplex(w)
	}
	// Rounding errors should not be shown as a minimum's place.
	for _, coordinate := range []*float64{&w.X, &w.Y} {
		found, before := *coordinate, d.height(w)
		if *coordinate = roundWithin(found, d.reach*1e-7); math.Abs(found) < d.reach*1e-7 {
			*coordinate = 0
		}
		if d.height(w) > before {
			*coordinate = found
		}
	}
	return w, finite(d.height(w)) && d.classify(w).IsIsolated()
}

// newton reports whether Newton's method converges from w to where the Hessian is positive.
func (d *descent) newton(w r2.Vec) (end r2.Vec, inBowl bool) {
	for range 60 {
		value, grad := d.cost.Gradient(w)
		curvature := d.cost.Hessian(w).Eigen()
		d.evals -= 4
		step := curvature.Map(func(l float64) float64 { return -1 / math.Abs(l) }).Apply(grad)
		length := r2.Norm(step)
		if !finite(length) || !finite(value) {
			return w, false
		}
		if length < d.reach*1e-9 {
			w = r2.Add(w, step)
			return w, curvature.Min > 1e-7*curvature.Max
		}
		for halvings := 0; d.height(r2.Add(w, step)) > value+1e-14*math.Abs(value) && length > d.reach*1e-5; halvings++ {
			if step = r2.Scale(0.5, step); halvings == 12 {
				return w, false
			}
		}
		w = r2.Add(w, step)
	}
	return w, false
}

// simplex goes on where Newton's method cannot: to the tip of a cone, or along a crease.
func (d *descent) simplex(w r2.Vec) r2.Vec {
	if !finite(d.height(w)) {
		return w
	}
	// gonum gives up at a cost that is not finite, so a wall stands in for it.
	height := func(p []float64) float64 { return min(d.height(r2.Vec{X: p[0], Y: p[1]}), math.MaxFloat64) }
	settings := optimize.Settings{FuncEvaluations: 250, Converger: optimize.NeverTerminate{}}
	result, err := optimize.Minimize(optimize.Problem{Func: height}, []float64{w.X, w.Y}, &settings, &optimize.NelderMead{SimplexSize: d.reach / 2})
	d.evals -= 2000 // gonum's own time
	if err != nil {
		return w
	}
	return r2.Vec{X: result.X[0], Y: result.X[1]}
}

// classify says what lies at w. Only a minimum that is very near counts.
func (d *descent) classify(w r2.Vec) classify.Shape {
	found := classify.Point(d.cost, w, classify.Scale{Domain: d.domain, Fine: d.reach * 1e-6, Reach: d.reach / 4})
	d.evals -= 200
	if found.Distance > d.reach/4 {
		return classify.Slope
	}
	return found.Shape
}
