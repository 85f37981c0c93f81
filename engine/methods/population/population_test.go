package population_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/engine/enginetest"
)

var runs = []string{"es", "es,plus:1", "cmaes", "pso", "de"}

func TestEachFindsAMinimumPrecisely(t *testing.T) {
	for _, run := range runs {
		for seed := range 10 {
			if r := enginetest.Run(t, fmt.Sprintf("surface=himmelblau&steps=300&seed=%d&run=%s", seed, run)); !(r.Outcome.Best.Cost < 1e-8) {
				t.Errorf("%s, seed %d: the best is %v", run, seed, r.Outcome.Best)
			}
		}
	}
}

func TestNoMemberLeavesTheDomain(t *testing.T) {
	members := []draw.Role{draw.Member, draw.Parent, draw.Rejected, draw.Best}
	for _, run := range append([]string{"es,sigma:1e300", "cmaes,sigma:1e300", "cmaes,lambda:2", "pso,inertia:100,c2:100", "de,f:100"}, runs...) {
		// The least point is a corner, and a third of the domain has no value.
		link := "f=sqrt(x)-2x-y&domain=-1,2,0,0.1&start=-5,5&run=" + run
		problem := enginetest.Parse(t, link).Problem
		watch := engine.Watch{Shows: enginetest.AllLayers, Detail: func(d *engine.Detail) bool {
			for _, mark := range d.Marks {
				if slices.Contains(members, mark.Role) && slices.ContainsFunc(mark.At, func(w r2.Vec) bool { return !problem.Contains(w) }) {
					t.Errorf("%s: step %d has a %s outside the domain", run, d.K, mark.Role)
				}
			}
			return true
		}}
		if r := enginetest.RunWatched(t, link, &watch); slices.Contains(runs, run) && !(r.Outcome.Best.Cost < math.Sqrt2-4.1+0.01) {
			t.Errorf("%s: the best is %v", run, r.Outcome.Best)
		}
	}
}

func TestOnlyElitistMethodsNeverWorsen(t *testing.T) {
	for run, elitist := range map[string]bool{"es,plus:1": true, "de": true, "es,plus:0": false} {
		r, worsened := enginetest.Run(t, "surface=rastrigin&run="+run), false
		for k := 1; k < len(r.Steps); k++ {
			worsened = worsened || r.Steps[k].Cost > r.Steps[k-1].Cost
		}
		if worsened == elitist {
			t.Errorf("%s: the best worsened: %v", run, worsened)
		}
	}
}

func TestStepSizesAdaptFromFarTooSmall(t *testing.T) {
	for _, method := range []string{"es", "cmaes"} {
		r := enginetest.Run(t, "f=x^2+y^2&domain=-5,5,-5,5&start=3,4&run="+method+",sigma:1e-6,steps:150")
		largest := 0.0
		for k := 1; k < len(r.Steps); k++ {
			largest = max(largest, r.Reading(k, "sigma"))
		}
		if largest < 0.05 || r.Outcome.Best.Cost > 1e-10 {
			t.Errorf("%s: σ reached %v, and the best is %v", method, largest, r.Outcome.Best)
		}
	}
}

// On a bowl the covariance varies about a multiple of the inverse Hessian, whose ellipse here
// lies at 30° and is √400 times as long as it is wide.
func TestCMAESLearnsTheShapeOfABowl(t *testing.T) {
	const seeds = 100
	var angle, logRatio float64
	for seed := range seeds {
		d := enginetest.Detail(t, fmt.Sprintf("surface=quadratic,l1:1,l2:400,angle:30&seed=%d&run=cmaes", seed), engine.Watch{From: 35})
		ellipse := d.Marks[slices.IndexFunc(d.Marks, func(m draw.Mark) bool { return m.Role == draw.Model })]
		long, short := ellipse.At[1], ellipse.At[2]
		angle += math.Atan(long.Y/long.X) * 180 / math.Pi / seeds
		logRatio += math.Log(r2.Norm(long)/r2.Norm(short)) / seeds
	}
	if ratio := math.Exp(logRatio); math.Abs(angle-30) > 0.5 || math.Abs(ratio-20) > 3 {
		t.Errorf("on average the ellipse lies at %v°, and is %v times as long as wide", angle, ratio)
	}
}

func TestLongRunsStayFinite(t *testing.T) {
	for _, run := range runs {
		for _, formula := range []string{"5", "x^2", "x^2+y^2", "x+y", "sqrt(-1-x^2)"} {
			r := enginetest.Run(t, "f="+formula+"&domain=-1,1,-1,1&steps=2000&run="+run)
			if k := slices.IndexFunc(r.Steps, func(s engine.Step) bool { return !r.Problem.Contains(s.W) }); k >= 0 {
				t.Errorf("%s on %s: step %d is at %v", run, formula, k, r.Steps[k].W)
			}
		}
	}
}

func TestPlusIsReadInTheUsualSpellings(t *testing.T) {
	for typed, want := range map[string]string{"1": "1", "true": "1", "Yes": "1", "on": "1", "0": "0", "FALSE": "0", "no": "0", "off": "0"} {
		if got := enginetest.Run(t, "steps=1&run=es,plus:"+typed).Setup.Values.Choice("plus"); got != want {
			t.Errorf("plus:%s was read as %s", typed, got)
		}
	}
}

func TestTheUsualStrategyFollowsRosenbrocksValley(t *testing.T) {
	found := 0
	for seed := range 20 {
		if enginetest.Run(t, fmt.Sprintf("surface=rosenbrock&run=es&seed=%d", seed)).Outcome.Best.Cost < 0.05 {
			found++
		}
	}
	if found < 12 {
		t.Errorf("%d seeds of 20 came near the minimum", found)
	}
}
