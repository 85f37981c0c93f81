package maps_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"zigzag/engine"
	"zigzag/engine/maps"
	"zigzag/surfaces/minima"
)

const griewank = "f=1+(x^2+y^2)/4000-cos(x)*cos(y/sqrt(2))&domain=-600,600,-600,600"

func TestASeedCountsOnlyInTheGlobalMinimumsOwnWell(t *testing.T) {
	for _, run := range []string{"ga", "pso"} {
		cells, found := scan(t, parse(t, griewank+"&map=seeds,n:50&run="+run))
		stats, count := found.SeedStats, 0
		for i, cell := range cells {
			// The well is the diamond round the origin in which both cosines are positive.
			w := cell.Best.W
			inWell := math.Abs(w.X) < math.Pi/2 && math.Abs(w.Y) < math.Pi/math.Sqrt2
			if stats.Ends[i].Found != inWell {
				t.Errorf("%s, seed %d ended at %v; found: %v", run, i+1, w, !inWell)
			}
			if inWell {
				count++
			}
		}
		if stats.Found != count || count == 0 || count == len(cells) || !strings.Contains(stats.Summary().Error(), "found the global minimum") {
			t.Errorf("%s: %d ended in the well. %v", run, count, stats.Summary())
		}
	}
}

func TestWithoutAProofTheLowestPointOfAnySeedIsTheOneToReach(t *testing.T) {
	// The 0/0 at the origin prevents a proof, and no bound or grid leads to the pit that the runs start in.
	const link = "f=sin(x)/x*sin(y)/y*(1e9x^2-1e9x*x+1)-3exp(-1e8((x-3.3)^2+(y-1.7)^2))&domain=-5,5,-5,5&start=3.30022,1.7&steps=6" +
		"&run=anneal,sigma:0.0001,t0:0.001&map=seeds,n:40"
	m := parse(t, link)
	before, _ := m.Problem.Surface.Survey(nil)
	var streamed []bool
	found, err := m.Scan(t.Context(), nil, func(cells []maps.Cell, found maps.Findings) error {
		for _, cell := range cells {
			streamed = append(streamed, found.SeedStats.Ends[cell.Index].Found)
		}
		return nil
	})
	if err != nil || before.Proved || before.Least < -1 {
		t.Fatalf("the survey was to miss the pit: %+v, error %v", before, err)
	}
	stats := found.SeedStats
	for i, end := range stats.Ends {
		if streamed[i] != end.Found || end.Cost < -0.5 && !end.Found || found.MinimaIndex.Survey.Undercuts(end.Cost) {
			t.Errorf("seed %d: %+v was handed over as found: %v", i+1, end, streamed[i])
		}
	}
	lowest := slices.DeleteFunc(found.MinimaIndex.Minima, func(m minima.Minimum) bool { return !m.Lowest })
	if len(lowest) != 1 || lowest[0].Global || lowest[0].Cost > -3 || !strings.Contains(stats.Summary().Error(), "not proved") {
		t.Errorf("the lowest are %v. %v", lowest, stats.Summary())
	}
}

func TestEachConvergedStartIsGivenTheMinimumThatItReached(t *testing.T) {
	for link, within := range map[string]float64{
		griewank + "&view=-12,12,-12,12&run=newton":                                    1e-6,
		griewank + "&view=-12,12,-12,12&run=bfgs&stop=grad:1e-4":                       1e-3,
		"f=sin(x)+sin(y)&domain=-1000,1000,-1000,1000&view=-9,9,-9,9&run=bfgs":         1e-6,
		"f=((x/100)^2-1)^2+((1000y)^2-1)^2&domain=-200,200,-0.002,0.002&run=newton":    1e-4,
		"f=x^4+y^4&domain=-2,2,-2,2&run=newton":                                        1e-2,
		"f=abs(x-1)+abs(y)&domain=-2,2,-2,2&run=nelder-mead&stop=move:1e-9&steps=1000": 1e-6,
	} {
		cells, found := scan(t, parse(t, link+"&map=basins,n:20"))
		list, converged := found.MinimaIndex.Minima, 0
		for _, cell := range cells {
			if cell.Status != engine.Converged {
				continue
			}
			converged++
			if cell.Minimum < 0 || math.Hypot(list[cell.Minimum].W.X-cell.Last.W.X, list[cell.Minimum].W.Y-cell.Last.W.Y) > within {
				t.Fatalf("%s: a run that ended at %v is given minimum %d of %v", link, cell.Last.W, cell.Minimum, list)
			}
		}
		for i, m := range list {
			twin := slices.ContainsFunc(list[:i], func(o minima.Minimum) bool { return math.Hypot(o.W.X-m.W.X, o.W.Y-m.W.Y) < within })
			if twin || m.Global != found.MinimaIndex.Survey.IsLeast(m.Cost) {
				t.Errorf("%s: %+v is listed twice, or ranked wrongly", link, m)
			}
		}
		if converged < 20 {
			t.Errorf("%s: only %d runs converged", link, converged)
		}
	}
}

func TestARunWhoseStepsRanOutIsGivenOnlyTheWellThatItIsIn(t *testing.T) {
	m := parse(t, "f=20+x^2+y^2-10cos(2pi*x)-10cos(2pi*y)&domain=-100,100,-100,100&view=-1.4,1.4,-1.4,1.4&steps=1&run=gd,eta:1e-5&map=basins,n:14")
	cells, found := scan(t, m)
	for _, cell := range cells {
		w := cell.Last.W
		if max(math.Abs(w.X), math.Abs(w.Y)) < 0.45 && cell.Minimum != 0 {
			t.Errorf("%v is not given the global minimum", w)
		}
		if cell.Minimum >= 0 {
			if given := found.MinimaIndex.Minima[cell.Minimum].W; max(math.Abs(given.X-w.X), math.Abs(given.Y-w.Y)) > 0.52 {
				t.Errorf("%v is given the minimum %v", w, given)
			}
		}
	}
}
