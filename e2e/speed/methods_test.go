package speed

import (
	"slices"
	"testing"

	"gonum.org/v1/gonum/optimize"
	"gonum.org/v1/gonum/optimize/functions"

	"zigzag/engine"
	"zigzag/engine/enginetest"
)

const valley = "surface=rosenbrock&start=-1.2,1"

var valleyStart = []float64{-1.2, 1}

// solver runs a link to its verdict and keeps every step. Its result is the last point, and the number of steps.
func solver(b *testing.B, link string, repeats int) timer {
	e := enginetest.Parse(b, link)
	var last engine.Step
	observer := engine.Observer{Terse: true, Steps: func(batch *engine.Batch) error {
		last = batch.Steps[len(batch.Steps)-1]
		return nil
	}}
	return func() measurement {
		var outcome engine.Outcome
		var err error
		time := meanTime(repeats, func() {
			outcome, err = engine.Run(b.Context(), &e.Problem, &e.Runs[0].Setup, observer)
		})
		check(b, err)
		return measurement{time, []float64{last.W.X, last.W.Y, float64(outcome.Steps)}}
	}
}

// iterates is a recorder for gonum that keeps every iterate.
type iterates []optimize.Location

func (*iterates) Init() error { return nil }

func (kept *iterates) Record(at *optimize.Location, op optimize.Operation, _ *optimize.Stats) error {
	if op == optimize.MajorIteration {
		*kept = append(*kept, optimize.Location{X: slices.Clone(at.X), F: at.F, Gradient: slices.Clone(at.Gradient)})
	}
	return nil
}

func bfgs(b *testing.B, t *table) {
	gonum := func() measurement {
		var result *optimize.Result
		var err error
		time := meanTime(5, func() {
			f, settings := functions.ExtendedRosenbrock{}, &optimize.Settings{GradientThreshold: 1e-8, Recorder: &iterates{}}
			result, err = optimize.Minimize(optimize.Problem{Func: f.Func, Grad: f.Grad}, valleyStart, settings, &optimize.BFGS{})
		})
		check(b, err)
		return measurement{time, result.X}
	}
	results := bestOf(300, gonum, solver(b, valley+"&run=bfgs,search:wolfe", 100), solver(b, valley+"&run=bfgs", 100))
	for _, ours := range results[1:] {
		agree(b, "gonum", ours.Result[:2], results[0].Result, 1e-7)
	}
	t.compare("BFGS on Rosenbrock, a solve, Wolfe search", 20, results[1].Time, timing{"gonum", results[0].Time})
	t.compare("The same with our default, the exact search", 0, results[2].Time, timing{"gonum", results[0].Time})
}

func iterations(b *testing.B, t *table) {
	for _, c := range []struct {
		work, link, method string
		options            object
		repeats            int
		target, tolerance  float64
	}{
		// fmin notes a point before each of its iterations, so 1,001 of them end at our step 1,000.
		{"A step of gradient descent", "&steps=1000&run=gd,eta:0.001", "gradientDescent", object{"learnRate": 0.001, "maxIterations": 1001}, 20, 2, 1e-12},
		{"A step of conjugate gradient, Wolfe search", "&stop=grad:1e-5&run=cg,search:wolfe", "conjugateGradient", object{"maxIterations": 300}, 100, 2, 1e-4},
		{"The same with our default, the exact search", "&stop=grad:1e-5&run=cg", "conjugateGradient", object{"maxIterations": 300}, 100, 1, 1e-4},
		{"A step of Nelder–Mead", "&run=nelder-mead", "nelderMead", object{}, 30, 2, 1e-4},
	} {
		fmin := foreignPeer(b, node, "minimise", object{"method": c.method, "start": valleyStart, "options": c.options, "repeats": c.repeats})
		results := bestOf(300, solver(b, valley+c.link, c.repeats), fmin)
		agree(b, "fmin", results[0].Result[:2], results[1].Result, c.tolerance)
		t.compare(c.work, c.target, results[0].Time/(results[0].Result[2]+1), timing{"fmin", results[1].Time})
	}
}
