package methods_test

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine/draw"
	"zigzag/engine/enginetest"
)

func TestReadingsCanBeRecomputedFromTheSteps(t *testing.T) {
	type run = enginetest.Result
	for _, c := range []struct {
		link, key string
		want      func(r run, k int) float64
	}{
		{"surface=rosenbrock&run=adagrad", "scale_y", func(r run, k int) float64 {
			return (r.Steps[k-1].W.Y - r.Steps[k].W.Y) / r.Steps[k-1].Grad.Y
		}},
		{"surface=neuron&run=sgd", "exact", func(r run, k int) float64 { return r2.Norm(r.Steps[k-1].Grad) }},
		{"surface=neuron&run=sgd,eta:0.1,batch:3", "estimate", func(r run, k int) float64 {
			return r2.Norm(r2.Sub(r.Steps[k].W, r.Steps[k-1].W)) / 0.1
		}},
		{"surface=regression,drift:0.05&run=lms", "distance", func(r run, k int) float64 {
			return r2.Norm(r2.Sub(r.Steps[k].W, r.Problem.Surface.At(k).Known[0]))
		}},
		{"surface=rosenbrock&run=newton", "lambda_min", func(r run, k int) float64 {
			return r.Problem.Surface.Hessian(r.Steps[k-1].W).Eigen().Min
		}},
		{"f=x^2+y^2&start=1e6,0&run=trust-region,radius:1", "radius", func(_ run, k int) float64 { return math.Exp2(float64(k - 1)) }},
		{"surface=rastrigin&run=random", "best", func(r run, k int) float64 {
			best := math.Inf(1)
			for _, step := range r.Steps[:k+1] {
				best = min(best, step.Cost)
			}
			return best
		}},
		{"surface=rastrigin&run=anneal", "acceptance", func(r run, k int) float64 {
			moves := 0.0
			for i := max(1, k-99); i <= k; i++ {
				if r.Steps[i].W != r.Steps[i-1].W {
					moves++
				}
			}
			return moves / float64(min(k, 100))
		}},
		{"surface=mixture&run=em", "share", func(r run, k int) float64 {
			w, rows, sum := r.Steps[k-1].W, r.Problem.Surface.Samples.Train, 0.0
			for _, row := range rows {
				first, second := row[0]-w.X, row[0]-w.Y
				sum += 1 / (1 + math.Exp((first*first-second*second)/2))
			}
			return sum / float64(len(rows))
		}},
	} {
		r := enginetest.Run(t, c.link+"&steps=150")
		for k := 1; k < len(r.Steps); k++ {
			if got, want := r.Reading(k, c.key), c.want(r, k); !(math.Abs(got-want) <= 1e-7*math.Abs(want)) {
				t.Fatalf("%s: %q is %v at step %d, want %v", c.link, c.key, got, k, want)
			}
		}
	}
}

func TestTheTicksOfLMSFollowTheirLabels(t *testing.T) {
	e := enginetest.Shared(t, "surface=regression,spread:4,scale:2&run=lms") // R has the eigenvalues 4 and 1
	want := map[string]float64{"0.1/tr R": 0.1 / 5, "2/(3 tr R)": 2.0 / 15, "2/λmax": 0.5}
	for _, tick := range e.Runs[0].Hints(&e.Problem)[0].Ticks {
		if math.Abs(tick.Value-want[tick.Label]) < 1e-12 {
			delete(want, tick.Label)
		}
	}
	if len(want) > 0 {
		t.Errorf("these ticks are wrong or missing: %v", want)
	}
}

func TestTiesLetAPopulationDriftAcrossAPlateau(t *testing.T) {
	if steps := enginetest.Run(t, "f=0x&steps=1&run=de").Steps; steps[1].W == steps[0].W {
		t.Errorf("the first member stayed at %v", steps[0].W)
	}
}

func TestATabuLineStaysClosedForItsTenure(t *testing.T) {
	// The start is the minimum, so no return can be lower than the best so far.
	r, d := shownStep(t, "f=x^2+y^2&start=0,0&run=tabu,step:1,tenure:1", 2)
	if back := r.Steps[2].W; back == (r2.Vec{}) || len(markOf(t, d, draw.Points, "tabu").At) == 0 {
		t.Errorf("step 2 went to %v", back)
	}
}
