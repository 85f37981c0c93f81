package engine_test

import (
	"fmt"
	"strings"
	"testing"

	"zigzag/engine"
	"zigzag/engine/enginetest"
	"zigzag/engine/experiment"
)

func TestSeparableClassesHaveNoBestFitUnlessTheWeightsAreHeldBack(t *testing.T) {
	const separable = "data=1,0;2,0;3,0;4,1;5,1;6,1&loss=logistic"
	for rest, unbounded := range map[string]bool{
		"&run=gd": true, "&run=newton": true, "&run=bfgs": true, "&run=nelder-mead": true,
		"&lasso=0.1&run=fista": false, "&st=b<=2&run=sqp": false,
	} {
		e := enginetest.Parse(t, separable+rest)
		reason := enginetest.Run(t, separable+rest).Outcome.Reason.Error()
		if strings.Contains(reason, "no best fit") != unbounded || strings.Contains(reason, "Try") || (len(e.Warnings) > 0) != unbounded {
			t.Errorf("%s warns %v, and ends: %s", rest, e.Warnings, reason)
		}
	}
}

func TestAFitRefusesWhatItWouldMisread(t *testing.T) {
	for rest, want := range map[string]string{
		"st=x>=0":                     "its weights, a and b",
		"st=a>=0&st=y<=1":             "its weights, a and b",
		"model=w0%2Bw1*x&st=x%2By<=1": "its weights, w₀ and w₁",
		"model=w0%2Bw1*x&st=w1<=1":    "<nil>",
		"st=a%2Bb<=1":                 "<nil>",
		"lasso=1&run=lm":              "the lasso term is not one",
	} {
		if _, err := experiment.Parse("data=1,1;2,3;3,4&" + rest); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s gives %v, want %s", rest, err, want)
		}
	}
}

func TestAFitsPictureHoldsTheLassosMinimum(t *testing.T) {
	for _, data := range []string{"data=1,0;2,0;3,0;4,1;5,1;6,1&loss=logistic&lasso=0.1", "data=1,51;2,52;3,53.5&lasso=5"} {
		r := enginetest.Run(t, data+"&run=fista")
		if r.Outcome.Status != engine.Converged || !r.Problem.Contains(r.Outcome.Last.W) {
			t.Errorf("%s is framed as %v, and ends: %v", data, r.Problem.Surface.Domain, r.Outcome.Reason)
		}
	}
}
