package curvature_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/engine/enginetest"
	"zigzag/engine/experiment"
	"zigzag/surfaces/base/plane"
)

type fitRow struct {
	Source, Link string
	Starts       [][2]float64
	W            [2]float64
	Cost         float64
}

func TestFitsReachTheirReferenceValues(t *testing.T) {
	for _, row := range enginetest.Rows[fitRow](t, "fits.json") {
		best, starts := r2.Vec{X: row.W[0], Y: row.W[1]}, []string{""}
		for _, w := range row.Starts {
			starts = append(starts, fmt.Sprintf("&start=%g,%g", w[0], w[1]))
		}
		if domain := enginetest.Parse(t, row.Link).Surface.Domain; !plane.Grow(domain, 0.95).Contains(best) {
			t.Errorf("%s: the picture %v does not show %v", row.Source, domain, best)
		}
		for _, start := range starts {
			for _, method := range []string{"lm", "gauss-newton"} {
				if method == "gauss-newton" && start != "" && !strings.Contains(row.Source, "certified") {
					continue // it is expected to fail more often from a distant start
				}
				o := enginetest.Run(t, row.Link+start+"&run="+method).Outcome
				miss := plane.Over(r2.Sub(o.Last.W, best), best)
				if o.Status != engine.Converged || r2.Norm(miss) > 1e-6 || math.Abs(o.Last.Cost/row.Cost-1) > 1e-9 {
					t.Errorf("%s, %s%s: at %v with cost %v, not %v with %v. %s: %v", row.Source, method, start, o.Last.W, o.Last.Cost, best, row.Cost, o.Status, o.Reason)
				}
			}
		}
	}
}

func TestTheFirstStepSolvesMarquardtsEquations(t *testing.T) {
	// Rosenbrock's residuals at (−1.2, 1), and their derivatives.
	r, j := mat.NewVecDense(2, []float64{2.2, -4.4}), mat.NewDense(2, 2, []float64{-1, 0, 24, 10})
	for run, lambda := range map[string]float64{"lm,lambda:2": 2, "gauss-newton,search:none": 0} {
		var a mat.Dense
		var g, d mat.VecDense
		a.Mul(j.T(), j)
		a.Set(0, 0, (1+lambda)*a.At(0, 0))
		a.Set(1, 1, (1+lambda)*a.At(1, 1))
		g.MulVec(j.T(), r)
		if err := d.SolveVec(&a, &g); err != nil {
			t.Fatal(err)
		}
		want := r2.Vec{X: -1.2 - d.AtVec(0), Y: 1 - d.AtVec(1)}
		for _, surface := range []string{"surface=rosenbrock", "f=(1-x)^2+100(y-x^2)^2+7&start=-1.2,1"} {
			if got := enginetest.Run(t, surface+"&run="+run).Steps[1].W; r2.Norm(r2.Sub(got, want)) > 1e-10 {
				t.Errorf("%s on %s stepped to %v, not %v", run, surface, got, want)
			}
		}
	}
}

func TestGaussNewtonSolvesALinearProblemInOneStep(t *testing.T) {
	for _, surface := range []string{"surface=regression,ridge:0.3", "data=1,2;2,4.5;4,7;5,11&model=a*x^2+b+x"} {
		if o := enginetest.Run(t, surface+"&run=gauss-newton").Outcome; o.Status != engine.Converged || o.Steps != 1 {
			t.Errorf("%s: %s after %d steps", surface, o.Status, o.Steps)
		}
	}
}

func TestTheDampingFallsTenfoldAndRisesThreefold(t *testing.T) {
	r := enginetest.Run(t, "surface=rosenbrock&run=lm,lambda:0.001")
	next, refusals := 0.001, 0.0
	for k := 1; k < len(r.Steps); k++ {
		refused := r.Reading(k, "refused")
		if want := next * math.Pow(3, refused); math.Abs(r.Reading(k, "lambda")/want-1) > 1e-9 || r.Steps[k].Evals-r.Steps[k-1].Evals != int(refused)+1 {
			t.Fatalf("step %d has λ = %v, not %v, or miscounts its trials", k, r.Reading(k, "lambda"), want)
		}
		next, refusals = r.Reading(k, "lambda")/10, refusals+refused
	}
	if refusals == 0 || r.Outcome.Status != engine.Converged {
		t.Errorf("%v refusals, %s", refusals, r.Outcome.Status)
	}
}

func TestBothModelsAreDrawnWhereTheyDiffer(t *testing.T) {
	for surface, want := range map[string]int{"surface=neuron&start=1,0": 1, "surface=regression": 0} {
		marks := enginetest.Detail(t, surface+"&run=lm", engine.Watch{From: 1}).Marks
		if len(enginetest.Select(marks, draw.Ellipses, draw.Model)) != 1 || len(enginetest.Select(marks, draw.Ellipses, draw.Theory)) != want {
			t.Errorf("%s draws %v", surface, marks)
		}
	}
}

func TestOnlyASumOfSquaresIsAccepted(t *testing.T) {
	for _, surface := range []string{"surface=rastrigin", "surface=median", "f=x^2-y^2"} {
		if _, err := experiment.Parse(surface + "&run=lm"); err == nil || !strings.Contains(err.Error(), "sum of squares") {
			t.Errorf("%s: %v", surface, err)
		}
	}
}

func TestSeparableClassesAreNeverCalledConverged(t *testing.T) {
	for _, data := range []string{"1,0;2,0;3,1;4,1", "-2,1;0,1;0,0;5,0", "1,1;2,1;3,1"} {
		for _, method := range []string{"lm", "gauss-newton", "newton", "bfgs", "trust-region", "gd"} {
			if o := enginetest.Run(t, "loss=logistic&data="+data+"&run="+method).Outcome; o.Status == engine.Converged || o.Status == engine.Saddle {
				t.Errorf("%s on %s: %s. %v", method, data, o.Status, o.Reason)
			}
		}
	}
}
