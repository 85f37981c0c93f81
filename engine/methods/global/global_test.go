package global_test

import (
	"math"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/engine/enginetest"
	"zigzag/surfaces"
)

func TestBranchAndBoundBracketsTheLeastCost(t *testing.T) {
	type row struct {
		Link string
		Cost float64
	}
	rows := append(enginetest.Rows[row](t, "minima.json"),
		row{"f=x+y", -10}, row{"f=sqrt(x)+y^2", 0}, row{"f=5", 5}, row{"f=x-log(x)+y^2", 1}, row{"f=floor(x)+y^2", -5},
		row{"f=x^2+y^2-3exp(-1e6((x-3.1)^2+(y+0.7)^2))-20exp(-1e8((x-1)^2+(y-1)^2))", -18.000000001})
	for _, entry := range surfaces.Library {
		link := "surface=" + entry.ID
		rows = append(rows, row{link, enginetest.Parse(t, link).Surface.Minima()[0].Cost})
	}
	for _, want := range rows {
		r := enginetest.Run(t, want.Link+"&run=bnb")
		const printed = 1e-9 // the reference rows have nine decimals
		for k := range r.Steps {
			if lower := r.Reading(k, "lower"); lower > want.Cost+printed || r.Steps[k].Cost < want.Cost-printed {
				t.Fatalf("%s: step %d has the bounds %v and %v", want.Link, k, lower, r.Steps[k].Cost)
			}
		}
		if r.Outcome.Status != engine.Converged || r.Outcome.Best.Cost > want.Cost+1e-3 {
			t.Errorf("%s: %s at %v", want.Link, r.Outcome.Status, r.Outcome.Best)
		}
	}
}

func TestBranchAndBoundProvesNothingAtAPole(t *testing.T) {
	for _, f := range []string{"1/(x-0.3)+y^2", "log(x)+y^2", "tan(x)+y^2", "sqrt(-1-x^2)", "-1/(x^2+y^2)"} {
		if o := enginetest.Run(t, "f="+f+"&run=bnb").Outcome; o.Status == engine.Converged {
			t.Errorf("%s: %v", f, o.Reason)
		}
	}
}

func TestGridTriesEachPointOnce(t *testing.T) {
	r := enginetest.Run(t, "f=(x-1)^2+(y-3)^2&domain=0,4,0,4&run=grid,n:5")
	for k, step := range r.Steps {
		if step.W != (r2.Vec{X: float64(k % 5), Y: float64(k / 5)}) || step.Evals != k+1 {
			t.Errorf("step %d is %v", k, step)
		}
	}
	if len(r.Steps) != 25 || r.Outcome.Best.W != (r2.Vec{X: 1, Y: 3}) || r.Outcome.Status != engine.Budget {
		t.Errorf("%d steps, %+v", len(r.Steps), r.Outcome)
	}
}

func TestRandomSearchIsUniform(t *testing.T) {
	inCorner := 0.0
	for _, step := range enginetest.Run(t, "f=x+y&domain=0,4,10,12&run=random,steps:9999").Steps {
		if step.W.X < 1 && step.W.Y > 11 {
			inCorner++
		}
	}
	if math.Abs(inCorner-1250) > 4*33 { // four standard deviations
		t.Errorf("%v of 10,000 points are in an eighth of the domain", inCorner)
	}
}

func TestMultistartCountsWhatItsInnerRunsSpend(t *testing.T) {
	r := enginetest.Run(t, "f=x^2+y^2&run=multistart,starts:3,each:4,local:gd,local.eta:0.25")
	for k, step := range r.Steps {
		if step.Evals != k+1 || k%5 > 0 && step.W != r2.Scale(0.5, r.Steps[k-1].W) || r.Reading(k, "start") != float64(k/5+1) {
			t.Errorf("step %d is %v", k, step)
		}
	}
	if len(r.Steps) != 15 {
		t.Errorf("%d steps", len(r.Steps))
	}
}

func TestMultistartColoursEachMinimum(t *testing.T) {
	const link = "surface=himmelblau&run=multistart,starts:40"
	ends := 0
	for _, mark := range enginetest.Detail(t, link, engine.Watch{From: enginetest.Run(t, link).Outcome.Steps}).Marks {
		if mark.Role == draw.Member && mark.Group > 0 {
			ends++
		}
	}
	if ends != 4 {
		t.Errorf("the paths end in %d places", ends)
	}
}

func TestTabuClimbsOutOfAMinimumOnlyWithAMemory(t *testing.T) {
	const link = "f=(x^2-1)^2+0.3x+y^2&domain=-2,2,-2,2&start=1,0&run=tabu,step:0.2,tenure:"
	if without, with := enginetest.Run(t, link+"0").Outcome.Best, enginetest.Run(t, link+"12").Outcome.Best; without.W.X < 0 || with.W.X > 0 {
		t.Errorf("best without a list %v, with one %v", without, with)
	}
}

func TestTabuReturnsEarlyOnlyByAspiration(t *testing.T) {
	const link = "surface=rosenbrock&run=tabu,tenure:7"
	r, aspirations := enginetest.Run(t, link), 0
	for k, step := range r.Steps {
		if r.Reading(k, "aspired") == 1 {
			if step.Cost < r.Reading(k-1, "best") {
				aspirations++
				if said := enginetest.Detail(t, link, engine.Watch{From: k}).Sentence.Error(); !strings.Contains(said, "aspiration") {
					t.Errorf("step %d: %s", k, said)
				}
			}
			continue
		}
		for _, earlier := range r.Steps[max(k-8, 0):k] {
			if earlier.W == step.W {
				t.Errorf("step %d returns to %v", k, step.W)
			}
		}
	}
	if aspirations == 0 {
		t.Error("no step was taken by aspiration")
	}
}

func TestBranchAndBoundProvesNothingOnASurfaceThatMoves(t *testing.T) {
	if o := enginetest.Run(t, "surface=regression,drift:0.01&run=bnb").Outcome; o.Status != engine.Stalled {
		t.Errorf("%s: %s", o.Status, o.Reason)
	}
}

func TestMultistartRestartsEM(t *testing.T) {
	r := enginetest.Run(t, "surface=mixture&run=multistart,local:em")
	if got, want := r.Outcome.Best.Cost, r.Problem.Surface.Minima()[0].Cost; math.Abs(got-want) > 1e-9 {
		t.Errorf("the best cost is %v, want %v", got, want)
	}
}
