package experiment_test

import (
	"math"
	"testing"

	"zigzag/engine/enginetest"
)

func TestADomainBringsAStartInsideItAndOutlastsAChangeOfSettings(t *testing.T) {
	for _, link := range []string{"surface=rosenbrock&domain=10,11,20,21", "f=a*x^2+y&let=a:2&domain=10,11,20,21"} {
		e := enginetest.Parse(t, link)
		if domain := e.Surface.Domain; !domain.Contains(e.Problem.Start) || e.With(e.Settings).Domain != domain {
			t.Errorf("%s: the start is %v, and with other settings the domain is %v", link, e.Problem.Start, e.With(e.Settings).Domain)
		}
	}
}

func TestABudgetOfEvaluationsLeavesGivenStepsAlone(t *testing.T) {
	if e := enginetest.Parse(t, "evals=5000&steps=7&run=gd"); e.Runs[0].Steps != 7 {
		t.Errorf("got %d steps", e.Runs[0].Steps)
	}
}

func TestAPinnedExperimentCountsAsWork(t *testing.T) {
	alone, pinned := enginetest.Parse(t, "run=gd").Work(), enginetest.Parse(t, "run=gd&pin=run%3Dgd").Work()
	if math.Abs(pinned/alone-2) > 1e-9 {
		t.Errorf("the work is %v alone, and %v with itself pinned", alone, pinned)
	}
}
