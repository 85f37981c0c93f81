package surfaces

import (
	"math"

	"gonum.org/v1/gonum/optimize"
	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/base/plane"
)

// descent finds isolated minima, within a budget that all its searches share.
type descent struct {
	cost Cost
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
	return w, inBowl || d.inPit(w)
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
			return w, curvature.Min > 1e-7*curvature.Max && d.hasFloor(w)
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

// hasFloor tells a minimum from a pole.
func (d *descent) hasFloor(w r2.Vec) bool {
	value, _, _ := d.cost.Enclose(plane.Square(w, d.reach*1e-4))
	return finite(value.Lo)
}

// inPit reports whether the cost rises all round w. A valley's floor crosses any ring, perhaps
// between the samples, so each dip of the ring is searched.
func (d *descent) inPit(w r2.Vec) bool {
	const samples = 24
	floor := d.height(w)
	rise := func(turn float64) float64 {
		sin, cos := math.Sincos(turn * 2 * math.Pi / samples)
		return d.height(plane.Along(w, d.reach/2, r2.Vec{X: cos, Y: sin})) - floor
	}
	var rises [samples]float64
	lowest, highest := math.Inf(1), 0.0
	for i := range rises {
		rises[i] = rise(float64(i))
		highest = max(highest, rises[i])
	}
	for i, here := range rises {
		if here >= rises[(i+samples-1)%samples] || here > rises[(i+1)%samples] {
			lowest = min(lowest, here)
			continue
		}
		turn := float64(i)
		for step := 0.5; step > 1e-9; step /= 2 {
			for _, next := range [...]float64{turn - step, turn + step} {
				if there := rise(next); there < here {
					turn, here = next, there
				}
			}
		}
		lowest = min(lowest, here)
	}
	return finite(highest) && lowest > 1e-6*highest+1e-14*math.Abs(floor) && d.hasFloor(w)
}
