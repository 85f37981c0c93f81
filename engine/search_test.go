package engine_test

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/enginetest"
	"zigzag/engine/verdict"
)

// runMethod runs a method of the test's own for ten steps, and returns its readings too.
func runMethod(t *testing.T, link string, method *engine.Method) (o engine.Outcome, readings []float64) {
	t.Helper()
	keep := func(b *engine.Batch) error {
		readings = append(readings, b.Readings...)
		return nil
	}
	o, err := engine.Run(t.Context(), &enginetest.Parse(t, link).Problem, &engine.Setup{Method: method, Steps: 10}, engine.Observer{Steps: keep, Readings: true})
	if err != nil {
		t.Fatal(err)
	}
	return o, readings
}

func TestARunIsStuckAfterFourStepsThatTryNothingNew(t *testing.T) {
	o, _ := runMethod(t, "f=x^2+y^2&start=1,1", &engine.Method{Kind: engine.Local, Search: func(s *engine.Search) {
		for p := s.At(s.Start); s.Yield(&p); {
			continue
		}
	}})
	// Steps 1 and 2 have no step two before them to compare with.
	if o.Cause != verdict.Stuck || o.Steps != 6 {
		t.Errorf("cause %d at step %d", o.Cause, o.Steps)
	}
}

func TestStepZeroCompletesWhateverTheBudget(t *testing.T) {
	if r := enginetest.Run(t, "f=x^2+y^2&evals=1&run=nelder-mead"); len(r.Steps) != 1 || r.Outcome.Last.Evals != 3 || r.Outcome.Cause != verdict.OutOfEvals {
		t.Errorf("%d steps, outcome %+v", len(r.Steps), r.Outcome)
	}
}

func TestAGlobalMethodsBestPointIsInsideTheDomain(t *testing.T) {
	o, _ := runMethod(t, "f=x+y", &engine.Method{Kind: engine.Global, Search: func(s *engine.Search) {
		s.Score(r2.Vec{X: -100})
		s.Score(r2.Vec{X: -4})
		s.Yield(&engine.Point{})
	}})
	if o.Best.W != (r2.Vec{X: -4}) {
		t.Errorf("the best point is %v", o.Best.W)
	}
}

func TestAGenerationsMeanLeavesOutWhatHasNoValue(t *testing.T) {
	costs := []float64{4, math.Inf(1), 1, math.NaN(), 10}
	_, got := runMethod(t, "f=x+y", &engine.Method{
		Kind: engine.Global, Readings: []*engine.Reading{engine.BestCost, engine.MeanCost},
		Search: func(s *engine.Search) {
			s.RecordGeneration(len(costs), func(i int) float64 { return costs[i] })
			s.Yield(&engine.Point{})
		},
	})
	if len(got) != 2 || got[0] != 1 || math.Abs(got[1]-5) > 1e-14 {
		t.Errorf("best and mean are %v", got)
	}
}

func TestAWatchSeesEveryStrideFromItsFirstStep(t *testing.T) {
	var seen []int
	enginetest.RunWatched(t, "surface=rosenbrock&steps=10&run=gd", &engine.Watch{
		From: 2, Stride: 3, Shows: enginetest.AllLayers,
		Detail: func(d *engine.Detail) bool { seen = append(seen, d.K); return true },
	})
	if !slices.Equal(seen, []int{2, 5, 8}) {
		t.Errorf("it saw the steps %v", seen)
	}
}
