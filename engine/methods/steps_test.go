package methods_test

import (
	"strings"
	"testing"

	"zigzag/engine/enginetest"
	"zigzag/engine/verdict"
)

func TestDefaultStepsAreKnownAfterALinkHasSpelledThemOut(t *testing.T) {
	for link, want := range map[string]bool{
		"run=grid,n:43": true, "run=multistart,starts:7": true, "run=anneal": true, "run=grid,n:43,steps:300": false, "run=cg": false,
	} {
		e := enginetest.Parse(t, enginetest.Parse(t, link).Link())
		if got := e.Runs[0].HasDefaultSteps(&e.Problem); got != want {
			t.Errorf("%s: default steps is %v", link, got)
		}
	}
}

func TestAutomaticStepsCoverTheWholeSearch(t *testing.T) {
	for _, run := range []string{"grid,n:43", "multistart,local:gd,starts:40"} {
		link := strings.Replace(enginetest.Parse(t, "surface=wells").Link(), "&run=", "&run="+run+",steps:auto&run=", 1)
		if o := enginetest.Run(t, link).Outcome; o.Cause != verdict.Completed || o.Steps <= 300 {
			t.Errorf("%s ended at step %d: %v", run, o.Steps, o.Reason)
		}
	}
}
