package annealing_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/enginetest"
	"zigzag/engine/experiment"
)

// twoWells has its deeper well on the left. At T = 0.5 its Boltzmann law puts 73.9% of the
// probability there, and has a mean cost of 0.375.
const twoWells = "f=(x^2-1)^2+0.3x+y^2&domain=-2,2,-2,2&start=1,0&"

func near(a, b, tolerance float64) bool { return math.Abs(a-b) <= tolerance }

func TestAtConstantTemperatureChainsSampleTheBoltzmannLaw(t *testing.T) {
	for _, c := range []struct {
		run   string
		seeds int
	}{{"anneal,sigma:1,steps:100000", 4}, {"gibbs,steps:40000", 1}, {"boltzmann,steps:100000", 24}} {
		var left, cost, visits float64
		for seed := range c.seeds {
			for _, step := range enginetest.Run(t, fmt.Sprintf("%sseed=%d&run=%s,t0:0.5,schedule:constant", twoWells, seed, c.run)).Steps {
				if visits, cost = visits+1, cost+step.Cost; step.W.X < 0 {
					left++
				}
			}
		}
		if !near(left/visits, 0.739, 0.015) || !near(cost/visits, 0.375, 0.012) {
			t.Errorf("%s: %.4f of the visits are on the left, and the mean cost is %.4f", c.run, left/visits, cost/visits)
		}
	}
}

func TestSlowCoolingFindsTheDeeperWellAndQuenchingDoesNot(t *testing.T) {
	const seeds = 500
	for _, c := range []struct{ rate, least, most float64 }{{0.999, 0.905, 0.975}, {0.5, 0, 0.03}} {
		e := enginetest.Parse(t, fmt.Sprintf("%srun=anneal,t0:1,sigma:0.3,steps:4000,rate:%v", twoWells, c.rate))
		deeper := 0.0
		for e.Problem.Seed = 0; e.Problem.Seed < seeds; e.Problem.Seed++ {
			o, err := engine.Run(t.Context(), &e.Problem, &e.Runs[0].Setup, engine.Observer{Terse: true})
			if err != nil {
				t.Fatal(err)
			}
			if o.Last.W.X < 0 {
				deeper++
			}
		}
		if share := deeper / seeds; share < c.least || share > c.most {
			t.Errorf("rate %v ends in the deeper well for %v of the seeds", c.rate, share)
		}
	}
}

func TestSchedules(t *testing.T) {
	for schedule, coolingLaw := range map[string]func(l float64) float64{
		"geometric":   func(l float64) float64 { return 3 * math.Pow(0.9, l-1) },
		"log":         func(l float64) float64 { return 3 / math.Log(1+l) },
		"fast":        func(l float64) float64 { return 3 / l },
		"linear-beta": func(l float64) float64 { return 3 / (1 + 2.7*(l-1)) },
		"constant":    func(float64) float64 { return 3 },
	} {
		for method, stepsPerRound := range map[string]int{"anneal": 1, "gibbs": 1, "boltzmann": 2} {
			r := enginetest.Run(t, twoWells+"steps=30&run="+method+",t0:3,rate:0.9,schedule:"+schedule)
			for k := 1; k <= 30; k++ {
				if got, want := r.Reading(k, "T"), coolingLaw(float64((k-1)/stepsPerRound+1)); !near(got, want, 1e-12) {
					t.Fatalf("%s, %s: T is %v at step %d, want %v", method, schedule, got, k, want)
				}
			}
		}
	}
}

func TestEveryStepFollowsMetropolisTest(t *testing.T) {
	r := enginetest.Run(t, twoWells+"run=anneal,t0:2,sigma:1")
	results := map[string]int{}
	for k := 1; k < len(r.Steps); k++ {
		now, before := r.Steps[k], r.Steps[k-1]
		delta, p, accepted := r.Reading(k, "delta"), r.Reading(k, "p"), r.Reading(k, "accepted") == 1
		outside := math.IsInf(delta, 1)
		results[fmt.Sprint(outside, delta > 0, accepted)]++
		switch {
		case outside && (accepted || now.Evals != before.Evals):
			t.Fatalf("step %d: a proposal outside the domain was accepted or evaluated", k)
		case p != min(1, math.Exp(-delta/r.Reading(k, "T"))):
			t.Fatalf("step %d: p is %v", k, p)
		case accepted != (r.Reading(k, "R") < p), accepted != (now.W != before.W), accepted && now.Cost-before.Cost != delta:
			t.Fatalf("step %d disagrees with its readings", k)
		}
	}
	if len(results) != 4 {
		t.Errorf("want proposals outside, downhill, uphill and rejected, got %v", results)
	}
}

func TestAtZeroTemperatureNothingGoesUphill(t *testing.T) {
	for _, method := range []string{"anneal", "gibbs", "boltzmann"} {
		for _, cold := range []string{"t0:0", "t0:0,schedule:linear-beta", "t0:0,schedule:log", "t0:1e-320", "t0:1e-300,schedule:geometric,rate:0"} {
			r := enginetest.Run(t, "surface=goldstein&steps=200&run="+method+","+cold)
			for k := 1; k < len(r.Steps); k++ {
				if !(r.Steps[k].Cost <= r.Steps[k-1].Cost) || !engine.Finite(r.Reading(k, "T")) {
					t.Fatalf("%s,%s: step %d has cost %v after %v", method, cold, k, r.Steps[k].Cost, r.Steps[k-1].Cost)
				}
			}
		}
	}
}

func TestSlidersDoNotReshuffleTheDraws(t *testing.T) {
	for method, other := range map[string]string{"anneal": "t0:9,sigma:3", "gibbs": "t0:0", "boltzmann": "t0:9"} {
		a, b := enginetest.Run(t, twoWells+"steps=100&run="+method), enginetest.Run(t, twoWells+"steps=100&run="+method+","+other)
		for k := 1; k <= 100; k++ {
			if a.Reading(k, "R") != b.Reading(k, "R") {
				t.Fatalf("%s: step %d draws another R with %s", method, k, other)
			}
		}
	}
}

func TestChainsStayInsideAndOutOfHoles(t *testing.T) {
	for _, run := range []string{"anneal,sigma:1", "gibbs", "boltzmann"} {
		link := "f=sqrt(x)+y^2&domain=-2,2,-2,2&start=-9,1&run=" + run
		r, found := enginetest.Run(t, link), false
		for k, step := range r.Steps {
			if !r.Problem.Contains(step.W) || found && !engine.Finite(step.Cost) {
				t.Fatalf("%s: step %d is at %v, with cost %v", run, k, step.W, step.Cost)
			}
			found = engine.Finite(step.Cost)
		}
		if r.Steps[0].W != (r2.Vec{X: -2, Y: 1}) || !(r.Outcome.Best.Cost < 0.3) {
			t.Errorf("%s: set out from %v, and found %v", run, r.Steps[0].W, r.Outcome.Best)
		}
		for _, said := range []error{r.Outcome.Reason, enginetest.Detail(t, link, engine.Watch{}).Sentence} {
			if !strings.Contains(said.Error(), "outside the domain") {
				t.Errorf("%s: %q does not say that the start was moved", run, said)
			}
		}
	}
}

func TestTheRateSuitsItsSchedule(t *testing.T) {
	if _, err := experiment.Parse("run=anneal,rate:1.5"); err == nil || !strings.Contains(err.Error(), "at most 1") {
		t.Errorf("geometric heating gave %v", err)
	}
	for _, schedule := range []string{"geometric", "linear-beta"} {
		r := enginetest.Run(t, "surface=eggholder&run=anneal,schedule:"+schedule)
		if fall := r.Reading(1, "T") / r.Reading(len(r.Steps)-1, "T"); fall < 50 || fall > 5000 {
			t.Errorf("%s cools by a factor of %v", schedule, fall)
		}
	}
}

// BenchmarkScrub is the wait for the picture of the last of 100,000 proposals.
func BenchmarkScrub(b *testing.B) {
	watchRuns(b, "surface=rastrigin&run=anneal,rate:0.9999,steps:100000", 100000, 1)
}

func watchRuns(b *testing.B, link string, from, stride int) {
	e := enginetest.Parse(b, link)
	watch := engine.Watch{From: from, Stride: stride, Shows: enginetest.AllLayers, Detail: func(*engine.Detail) bool { return true }}
	for b.Loop() {
		if _, err := engine.Run(b.Context(), &e.Problem, &e.Runs[0].Setup, engine.Observer{Watch: &watch}); err != nil {
			b.Fatal(err)
		}
	}
}
