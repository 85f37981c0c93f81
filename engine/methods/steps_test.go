package methods_test

import (
	"cmp"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine/enginetest"
	"zigzag/engine/verdict"
	"zigzag/surfaces"
	"zigzag/surfaces/minima"
)

func TestDefaultStepsAreKnownAfterALinkHasSpelledThemOut(t *testing.T) {
	for link, want := range map[string]bool{
		"run=grid,n:43": true, "run=multistart,starts:7": true, "run=anneal": true, "run=grid,n:43,steps:300": false, "run=cg": false,
	} {
		e := enginetest.Shared(t, enginetest.Parse(t, link).Link())
		if got := e.Runs[0].HasDefaultSteps(&e.Problem); got != want {
			t.Errorf("%s: default steps is %v", link, got)
		}
	}
}

func TestAutomaticStepsCoverTheWholeSearch(t *testing.T) {
	for _, run := range []string{"grid,n:43", "multistart,local:gd,starts:40"} {
		link := strings.Replace(enginetest.Shared(t, "surface=wells").Link(), "&run=", "&run="+run+",steps:auto&run=", 1)
		if o := enginetest.Run(t, link).Outcome; o.Cause != verdict.Completed || o.Steps <= 300 {
			t.Errorf("%s ended at step %d: %v", run, o.Steps, o.Reason)
		}
	}
}

func TestARaceWithNothingSetArrives(t *testing.T) {
	for _, surface := range surfaces.Library {
		steps := 0
		for _, id := range []string{"gd", "momentum", "nesterov", "adagrad", "rmsprop", "adam", "adamw", "lion"} {
			r := enginetest.Run(t, "surface="+surface.ID+"&run="+id)
			near := func(m minima.Minimum) bool { return r2.Norm(r2.Sub(m.W, r.Outcome.Last.W)) < r.Problem.Width()/30 }
			minimum, ok := r.Problem.Surface.Downhill(r.Outcome.Last.W)
			bounces := id == "gd" && surface.ID == "kink" // which is what that surface is there to show
			arrived := slices.ContainsFunc(r.Problem.Surface.Minima(), near) || ok && near(minima.Minimum{W: minimum})
			if !arrived && !bounces {
				t.Errorf("%s on %s: %v", id, surface.ID, r.Outcome.Reason)
			}
			if steps = cmp.Or(steps, r.Setup.Steps); r.Setup.Steps != steps {
				t.Errorf("on %s, %s has %d steps and gd %d", surface.ID, id, r.Setup.Steps, steps)
			}
		}
	}
}

func TestOnlyALinkThatLeavesOutEtaGetsMoreSteps(t *testing.T) {
	for link, want := range map[string]int{
		"run=gd": 5000, "run=gd,eta:0.001": 300, "steps=40&run=gd": 40, "steps=40&run=gd,eta:0.001,steps:auto": 5000, "run=cg": 300,
	} {
		if got := enginetest.Shared(t, "surface=rosenbrock&"+link).Runs[0].Steps; got != want {
			t.Errorf("%s has %d steps, want %d", link, got, want)
		}
	}
}

func TestSpellingOutAFixedDefaultChangesNoOther(t *testing.T) {
	if bare, spelled := enginetest.Shared(t, "surface=rosenbrock&run=rmsprop").Link(), enginetest.Parse(t, "surface=rosenbrock&run=rmsprop,beta:0.99").Link(); bare != spelled {
		t.Errorf("%s differs from %s", spelled, bare)
	}
}
