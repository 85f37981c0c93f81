package curvature_test

import (
	"testing"

	"gonum.org/v1/gonum/optimize"
	"gonum.org/v1/gonum/optimize/functions"
	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/enginetest"
	"zigzag/engine/methods/linesearch"
)

func TestMinimaAgreeWithGonum(t *testing.T) {
	runs := []string{"trust-region", "nelder-mead"}
	for _, rule := range linesearch.Rules {
		for _, method := range []string{"cg,restart:2", "newton", "dfp", "bfgs"} {
			runs = append(runs, method+",search:"+rule.ID)
		}
	}
	for _, link := range []string{
		"surface=rosenbrock&start=-1.2,1", "surface=beale&start=2,0.2", "f=x^4+x*y+(1+y)^2+x^2&start=-4,1",
		"f=exp(x+3y-0.1)+exp(x-3y-0.1)+exp(-x-0.1)&start=-1,1", "f=1000+cosh(x-1)+(y-x)^2&start=3,-2",
	} {
		p := enginetest.Parse(t, link).Problem
		want, err := optimize.Minimize(optimize.Problem{
			Func: func(x []float64) float64 { return p.Surface.Value(r2.Vec{X: x[0], Y: x[1]}) },
			Grad: func(grad, x []float64) {
				_, g := p.Surface.Gradient(r2.Vec{X: x[0], Y: x[1]})
				grad[0], grad[1] = g.X, g.Y
			},
		}, []float64{p.Start.X, p.Start.Y}, &optimize.Settings{GradientThreshold: 1e-6}, &optimize.BFGS{})
		if err != nil {
			t.Fatal(err)
		}
		for _, run := range runs {
			o := enginetest.Run(t, link+"&steps=20000&run="+run).Outcome
			if o.Status != engine.Converged || !enginetest.Near(o.Last.W, r2.Vec{X: want.X[0], Y: want.X[1]}, 1e-5) {
				t.Errorf("%s, %s: ended at %v, and gonum at %v. %v", link, run, o.Last.W, want.X, o.Reason)
			}
		}
	}
}

func BenchmarkRosenbrock(b *testing.B) {
	for _, run := range []string{"bfgs,search:wolfe", "bfgs,search:exact", "cg,search:wolfe", "cg,search:exact", "steepest,search:wolfe", "newton", "trust-region"} {
		b.Run(run, func(b *testing.B) { enginetest.Benchmark(b, "surface=rosenbrock&start=-1.2,1&run="+run) })
	}
	b.Run("gonum's bfgs", func(b *testing.B) {
		f := functions.ExtendedRosenbrock{}
		for b.Loop() {
			_, err := optimize.Minimize(optimize.Problem{Func: f.Func, Grad: f.Grad}, []float64{-1.2, 1},
				&optimize.Settings{GradientThreshold: 1e-8}, &optimize.BFGS{})
			if err != nil {
				b.Fatal(err)
			}
		}
	})
}
