package annealing_test

import (
	"fmt"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"
	"gonum.org/v1/gonum/stat/distuv"

	"zigzag/engine/enginetest"
)

// Each draw inverts the conditional distribution at R, so where that is known it can be checked
// draw by draw, from a broad density down to one a millionth of the domain wide.
func TestGibbsDrawsFromTheTrueConditional(t *testing.T) {
	type cdf interface{ CDF(x float64) float64 }
	for _, scale := range []float64{0.3, 1e-2, 1e-5} {
		for link, conditional := range map[string]func(other float64) cdf{
			fmt.Sprintf("f=(x^2+y^2-x*y)/2&run=gibbs,t0:%v", scale*scale):   func(other float64) cdf { return distuv.Normal{Mu: other / 2, Sigma: scale} },
			fmt.Sprintf("f=abs(x-0.37)+abs(y-0.37)&run=gibbs,t0:%v", scale): func(float64) cdf { return distuv.Laplace{Mu: 0.37, Scale: scale} },
		} {
			r := enginetest.Run(t, link+",schedule:constant,steps:200&domain=-5,5,-5,5&start=1,2")
			for k := 1; k < len(r.Steps); k++ {
				drawn, other, held := r.Steps[k].W.X, r.Steps[k].W.Y, r.Steps[k-1].W.Y
				if k%2 == 0 {
					drawn, other, held = other, drawn, r.Steps[k-1].W.X
				}
				if got := conditional(other).CDF(drawn); other != held || !near(got, r.Reading(k, "R"), 0.005) {
					t.Fatalf("%s: step %d drew the quantile %v for R = %v", link, k, got, r.Reading(k, "R"))
				}
			}
		}
	}
}

func TestColdGibbsIsCoordinateDescent(t *testing.T) {
	for _, surface := range []string{"quadratic", "rosenbrock&start=-1.2,-0.5", "styblinski", "rastrigin", "kink", "camel", "wells"} {
		want := enginetest.Run(t, "surface="+surface+"&steps=6&run=coordinate,mode:exact").Steps
		for _, t0 := range []string{"0", "1e-12"} {
			got := enginetest.Run(t, "surface="+surface+"&steps=6&run=gibbs,t0:"+t0).Steps
			for k := range want {
				if r2.Norm(r2.Sub(got[k].W, want[k].W)) > 1e-4 {
					t.Errorf("%s, t0 %s: step %d is at %v, not %v", surface, t0, k, got[k].W, want[k].W)
					break
				}
			}
		}
	}
}

func BenchmarkGibbs(b *testing.B) {
	for b.Loop() {
		enginetest.Run(b, "surface=rastrigin&run=gibbs")
	}
}
