package maps_test

import (
	"math"
	"testing"

	"zigzag/engine"
	"zigzag/engine/maps"
)

func TestASweepOfTheStepSizeRunsJustPastItsLimitAndIsBestWhereTheorySays(t *testing.T) {
	m := parse(t, "surface=quadratic,l1:1,l2:10&steps=2000&run=gd&map=sweep,x:eta,n:120")
	if m.X.Min != 0 || m.X.Max != 0.24 {
		t.Errorf("η runs from %v to %v, and its limit is 0.2", m.X.Min, m.X.Max)
	}
	cells, _ := scan(t, m)
	tally := maps.NewTally(m)
	for i := range cells {
		tally.Add(&cells[i])
	}
	if best := m.X.Values[tally.Best.Index]; math.Abs(best-2.0/11) > 0.004 {
		t.Errorf("the best η is %v, not 2/(λmin + λmax)", best)
	}
	if commonest := tally.Counts()[0]; commonest.Status != engine.Converged || commonest.Runs < 90 {
		t.Errorf("the commonest ending is %+v", commonest)
	}
}

func TestEachMeasureReadsItsOwnNumber(t *testing.T) {
	var o engine.Outcome
	o.Steps, o.Last.Evals, o.Best.Cost, o.Last.Cost = 1, 2, 3, 4
	for i, measure := range []maps.Measure{maps.Steps, maps.Evals, maps.Best, maps.Last} {
		if got := measure.Of(&o); got != float64(i+1) {
			t.Errorf("%s is %v", measure, got)
		}
	}
}
