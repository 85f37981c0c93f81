// The race detector's instrumentation allocates by itself.
//go:build !race

package methods_test

import (
	"testing"

	"zigzag/engine"
	"zigzag/engine/enginetest"
	"zigzag/engine/methods"
)

func TestUnwatchedLocalStepsAllocateNothing(t *testing.T) {
	runs := []string{"steepest,search:golden", "steepest,search:bisection", "cg,search:backtrack", "bfgs,search:wolfe", "coordinate,mode:improve"}
	for _, m := range methods.Methods() {
		if m.Kind == engine.Local && m.Needs == nil && m.Variables != 1 {
			runs = append(runs, m.ID)
		}
	}
	for _, run := range runs {
		e := enginetest.Shared(t, "f=x^4+(x-y)^4+y^6&start=3.14,-1.27&steps=100&stop=grad:0&run="+run)
		var outcome engine.Outcome
		allocations := testing.AllocsPerRun(10, func() {
			outcome, _ = engine.Run(t.Context(), &e.Problem, &e.Runs[0].Setup, engine.Observer{Terse: true})
		})
		// A run may allocate its state once.
		if outcome.Steps < 20 || allocations > 10 {
			t.Errorf("%s: %v allocations in %d steps", run, allocations, outcome.Steps)
		}
	}
}
