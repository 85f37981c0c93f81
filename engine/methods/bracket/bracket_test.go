package bracket_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"zigzag/engine"
	"zigzag/engine/enginetest"
)

// The brackets are those of example 13.1 in Chapra and Canale, Numerical Methods for Engineers,
// which seeks the maximum of 2 sin x − x²/10.
func TestGoldenFollowsTheReferenceTable(t *testing.T) {
	r := enginetest.Run(t, "f=x^2/10-2sin(x)&domain=0,4&run=golden")
	for k, want := range [][3]float64{
		{0, 4, 1.5279}, {0, 2.4721, 1.5279}, {0.9443, 2.4721, 1.5279}, {0.9443, 1.8885, 1.5279},
		{1.3050, 1.8885, 1.5279}, {1.3050, 1.6656, 1.4427}, {1.3050, 1.5279, 1.4427}, {1.3901, 1.5279, 1.4427},
	} {
		for i, got := range [3]float64{r.Reading(k, "a"), r.Reading(k, "b"), r.Steps[k].W.X} {
			if math.Abs(got-want[i]) > 1e-4 {
				t.Errorf("step %d has %v, want %v", k, got, want)
			}
		}
		if r.Steps[k].Evals != k+2 {
			t.Errorf("step %d has spent %d evaluations", k, r.Steps[k].Evals)
		}
	}
	if o := r.Outcome; o.Status != engine.Converged || math.Abs(o.Last.W.X-1.4276) > 1e-4 {
		t.Errorf("%s at %v", o.Status, o.Last.W)
	}
}

// The slope is x³ + 4x² − 10, of table 2.1 in Burden and Faires, Numerical Analysis.
func TestBisectionFollowsTheReferenceTable(t *testing.T) {
	r := enginetest.Run(t, "f=x^4/4+4x^3/3-10x&domain=1,2&run=bisection")
	for k, want := range []float64{1.5, 1.25, 1.375, 1.3125, 1.34375, 1.359375, 1.3671875, 1.36328125, 1.365234375} {
		if step := r.Steps[k]; step.W.X != want || step.Evals != k+1 {
			t.Errorf("step %d is %v, want %v", k, step, want)
		}
	}
	if o := r.Outcome; o.Status != engine.Converged || math.Abs(o.Last.W.X-1.365230013) > 2e-9 {
		t.Errorf("%s at %v", o.Status, o.Last.W)
	}
}

func TestTheBracketShrinksSteadilyRoundTheMinimumOfAnyUnimodalCurve(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	shapes := []string{"U^2", "U^4", "abs(U)", "sqrt(abs(U))", "exp(U)-U-1", "max(U,-3U)", "ln(1+U^2)"}
	for i := range 140 {
		unit := math.Pow(10, 8*random.Float64()-4)
		least := unit * 10 * random.NormFloat64()
		a, b := least-unit*(0.1+random.Float64()), least+unit*(0.1+random.Float64())
		f := strings.ReplaceAll(shapes[i%len(shapes)], "U", fmt.Sprintf("((x-(%.12f))/%.12f)", least, unit))
		for method, ratio := range map[string]float64{"golden": 1 / math.Phi, "bisection": 0.5} {
			link := fmt.Sprintf("f=%s&domain=%.12f,%.12f&stop=grad:0&run=%s", f, a, b, method)
			r := enginetest.Run(t, link)
			for k := 1; k < 20; k++ {
				if math.Abs(r.Reading(k, "width")/r.Reading(k-1, "width")-ratio) > 1e-5 || r.Reading(k, "a") > least || r.Reading(k, "b") < least {
					t.Fatalf("%s: step %d has the bracket %v, %v", link, k, r.Reading(k, "a"), r.Reading(k, "b"))
				}
			}
			if o := r.Outcome; o.Status != engine.Converged || math.Abs(o.Last.W.X-least) > 1e-6*unit {
				t.Errorf("%s: %s at %v: %v", link, o.Status, o.Last.W, o.Reason)
			}
		}
	}
}
