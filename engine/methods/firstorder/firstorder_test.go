package firstorder_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"
	"gonum.org/v1/gonum/stat"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/engine/enginetest"
	"zigzag/engine/experiment"
)

var (
	fullBatch = []string{"gd", "momentum", "nesterov", "adagrad", "rmsprop", "adam", "adamw", "lion"}
	all       = slices.Concat(fullBatch, []string{"sgd", "lms"})
)

func TestSettingsThatAreOffStayOutOfLinksAndReadings(t *testing.T) {
	for run, want := range map[string]string{
		"gd,eta:0.1": "gd,eta:0.1",
		"gd,eta:0.1,schedule:constant,warmup:0,batch:0,noise:0,decay:0": "gd,eta:0.1",
		"gd,eta:0.1,schedule:cosine":                                    "gd,eta:0.1,schedule:cosine,period:300",
		"gd,eta:0.1,schedule:step,period:100,gamma:0.5":                 "gd,eta:0.1,schedule:step,period:100,gamma:0.5",
		"gd,eta:0.1,schedule:exponential,steps:1000":                    "gd,eta:0.1,schedule:exponential,gamma:0.997,steps:1000",
		"gd,eta:0.1,period:7,batch:4,order:draw":                        "gd,eta:0.1,period:7,batch:4,order:draw",
		"bfgs,search:wolfe,c2:0.9":                                      "bfgs,search:wolfe",
	} {
		link := enginetest.Parse(t, "surface=regression&run="+run).Link()
		if _, got, _ := strings.Cut(strings.Replace(link, ",patience:0", "", 1), "&run="); got != want {
			t.Errorf("%s became %s, want %s", run, got, want)
		}
	}
	for run, want := range map[string]int{"adam": 2, "adam,warmup:3": 3, "adam,noise:1": 4} {
		if e := enginetest.Parse(t, "run="+run); len(e.Runs[0].ReadingsOn(e.Surface)) != want {
			t.Errorf("%s does not have %d readings", run, want)
		}
	}
}

func TestABatchNeedsSamples(t *testing.T) {
	if _, err := experiment.Parse("surface=rosenbrock&run=adam,batch:8"); err == nil || !strings.Contains(err.Error(), "made from samples") {
		t.Errorf("the error is %v", err)
	}
}

func TestEveryMethodFollowsItsSchedule(t *testing.T) {
	for settings, factor := range map[string]func(k float64) float64{
		"schedule:inverse,period:4":               func(k float64) float64 { return 4 / (4 + k) },
		"schedule:step,period:3,gamma:0.25":       func(k float64) float64 { return []float64{1, 0.25, 0.0625}[int(k)/3] },
		"schedule:cosine,period:6":                func(k float64) float64 { return math.Pow(math.Cos(math.Pi*min(k, 6)/12), 2) },
		"schedule:exponential,gamma:0.5,warmup:4": func(k float64) float64 { return math.Exp2(-k) * min(1, (k+1)/4) },
	} {
		for _, id := range all {
			link := "surface=regression&steps=8&run=" + id
			r := enginetest.Run(t, link+",eta:0.01,"+settings)
			for k := 1; k < len(r.Steps); k++ {
				if got, want := r.Reading(k, "eta"), 0.01*factor(float64(k-1)); !(math.Abs(got-want) < 1e-17) {
					t.Errorf("%s,%s: step %d has η = %v, want %v", id, settings, k, got, want)
				}
			}
			if want := enginetest.Run(t, fmt.Sprint(link, ",eta:", 0.01*factor(0))).Steps[1]; r.Steps[1] != want {
				t.Errorf("%s,%s: step 1 is %v, want %v", id, settings, r.Steps[1], want)
			}
		}
	}
}

// Adding δw to the gradient is the same as adding ½δ‖w‖² to the cost.
func TestDecayIsAPenaltyAndTheVerdictKnows(t *testing.T) {
	const cost, rest = "f=(x-3)^2+2(y-2)^2", "&start=-2,1&steps=3000&run="
	for _, id := range fullBatch[:6] {
		decayed, penalised := enginetest.Run(t, cost+rest+id+",eta:0.2,decay:0.5"), enginetest.Run(t, cost+"+(x^2+y^2)/4"+rest+id+",eta:0.2")
		for k := range 30 {
			if !enginetest.Near(decayed.Steps[k].W, penalised.Steps[k].W, 1e-9) {
				t.Fatalf("%s: step %d is %v, want %v", id, k, decayed.Steps[k].W, penalised.Steps[k].W)
			}
		}
		if o := decayed.Outcome; o.Status != penalised.Outcome.Status || !strings.Contains(o.Reason.Error(), "decay") {
			t.Errorf("%s: %s: %v", id, o.Status, o.Reason)
		}
	}
}

func TestDecoupledDecayHoldsTheWeightsWithinItsInverse(t *testing.T) {
	for _, id := range []string{"adamw", "lion"} {
		o := enginetest.Run(t, "f=(x-4)^2+(y+3)^2&start=3.5,-3.5&steps=20000&run="+id+",eta:0.05,decay:0.5").Outcome
		if !enginetest.Near(o.Last.W, r2.Vec{X: 2, Y: -2}, 1e-3) || o.Status != engine.Budget && o.Status != engine.Stalled ||
			!strings.Contains(o.Reason.Error(), "beyond ±2") || strings.Contains(o.Reason.Error(), "more steps") {
			t.Errorf("%s ends at %v, %s: %v", id, o.Last.W, o.Status, o.Reason)
		}
	}
}

func TestNoiseHasItsSizeAndLeavesASaddle(t *testing.T) {
	steps := enginetest.Run(t, "f=0x&start=0,0&steps=4000&run=gd,eta:1,noise:0.3").Steps
	var xs, ys []float64
	for k := 1; k < len(steps); k++ {
		xs, ys = append(xs, steps[k].W.X-steps[k-1].W.X), append(ys, steps[k].W.Y-steps[k-1].W.Y)
	}
	if x, y, both := stat.StdDev(xs, nil), stat.StdDev(ys, nil), stat.Correlation(xs, ys, nil); !(math.Abs(x-0.3)+math.Abs(y-0.3) < 0.02 && math.Abs(both) < 0.05) {
		t.Errorf("the deviations are %v and %v, and the correlation %v", x, y, both)
	}
	const saddle = "surface=saddle&start=0,0&run=gd,eta:0.1"
	if still, noisy := enginetest.Run(t, saddle).Outcome, enginetest.Run(t, saddle+",noise:0.01").Outcome; still.Status != engine.Saddle ||
		noisy.Status != engine.Budget || math.Abs(noisy.Last.W.X) < 0.5 {
		t.Errorf("without noise: %v With noise: %v", still.Reason, noisy.Reason)
	}
}

func TestRacingMethodsMeetTheSameBatchesAndNoise(t *testing.T) {
	// With η = 0 nothing moves, so the size of the gradient used identifies the batch and the noise.
	sizes := func(id string) (sizes []float64) {
		r := enginetest.Run(t, "surface=neuron&seed=5&steps=20&run="+id+",eta:0,batch:3,order:shuffle,noise:0.1")
		for k := 1; k <= 20; k++ {
			sizes = append(sizes, r.Reading(k, "estimate"))
		}
		return sizes
	}
	for _, id := range fullBatch {
		if got, want := sizes(id), sizes("sgd"); !slices.Equal(got, want) {
			t.Errorf("%s meets %v, and sgd %v", id, got, want)
		}
	}
}

func TestABatchOfAllRowsIsTheWholeCost(t *testing.T) {
	for _, id := range fullBatch {
		link := "surface=regression&steps=20&run=" + id + ",eta:0.1"
		if got, want := enginetest.Run(t, link+",batch:160").Outcome.Last, enginetest.Run(t, link).Outcome.Last; !enginetest.Near(got.W, want.W, 1e-9) || got.Evals != 20 {
			t.Errorf("%s ends at %+v, want %+v", id, got, want)
		}
	}
}

func TestDefaultsStayStableWithBatchesAndDecay(t *testing.T) {
	for _, id := range fullBatch {
		for _, link := range []string{"surface=regression&run=%s,batch:1", "surface=regression,scale:30&run=%s,batch:4", "surface=neuron&run=%s,batch:2", "run=%s,decay:2"} {
			if r := enginetest.Run(t, fmt.Sprintf(link, id)); r.Outcome.Status == engine.Diverged || r.Outcome.Last.Cost > r.Steps[0].Cost/2 {
				t.Errorf("%s: from %v to %v: %v", fmt.Sprintf(link, id), r.Steps[0].Cost, r.Outcome.Last.Cost, r.Outcome.Reason)
			}
		}
	}
}

func TestTheDrawnSpreadHoldsTheStepsThatItPromises(t *testing.T) {
	for _, run := range []string{"gd,noise:2,decay:0.3", "sgd,batch:30,order:draw", "nesterov,batch:80,order:shuffle", "adam,batch:30,order:draw,noise:1"} {
		inside, n := 0.0, 0.0
		count := func(d *engine.Detail) bool {
			marks := d.Panels[slices.IndexFunc(d.Panels, func(p draw.Panel) bool { return p.ID == "gradients" })].Marks
			e, used := enginetest.Select(marks, draw.Ellipses, draw.Guide)[0].At, marks[len(marks)-1].At[1]
			if off := r2.Sub(used, e[0]); math.Hypot(r2.Dot(off, e[1])/r2.Norm2(e[1]), r2.Dot(off, e[2])/r2.Norm2(e[2])) < 1 {
				inside++
			}
			n++
			return true
		}
		enginetest.RunWatched(t, "surface=regression&steps=500&run="+run+",eta:0.01", &engine.Watch{From: 1, Shows: enginetest.AllLayers, Panels: true, Detail: count})
		if want := 1 - math.Exp(-2); !(math.Abs(inside/n-want) < 0.06) {
			t.Errorf("%s: %v of %v estimates are inside, want %.2f of them", run, inside, n, want)
		}
	}
}

func TestTheDecaysArrowCompletesTheStep(t *testing.T) {
	const link = "start=-4,1&run=gd,eta:0.1,decay:0.5"
	marks := enginetest.Detail(t, link, engine.Watch{From: 1}).Marks
	gradient, decay := enginetest.Select(marks, draw.Arrows, draw.Theory)[0].At, enginetest.Select(marks, draw.Arrows, draw.Model)[0].At
	if gradient[1] != decay[0] || !enginetest.Near(r2.Sub(decay[1], decay[0]), r2.Vec{X: 0.2, Y: -0.05}, 1e-12) ||
		!enginetest.Near(decay[1], enginetest.Run(t, link).Steps[1].W, 1e-12) {
		t.Errorf("the arrows are %v and %v", gradient, decay)
	}
}

func TestWatchingChangesNoRunWithEverySettingOn(t *testing.T) {
	for _, id := range all {
		link := "surface=regression,drift:0.01&steps=12&run=" + id + ",schedule:step,period:3,warmup:5,noise:0.2,decay:0.1,order:draw"
		if id != "lms" {
			link += ",batch:3"
		}
		check := func(d *engine.Detail) bool {
			for _, eq := range d.Equations {
				if strings.Count(eq.Worked, "@") != len(eq.Numbers) || strings.Contains(eq.Rule, "#") {
					t.Errorf("%s: %q, worked as %q, does not fit its %d numbers", id, eq.Rule, eq.Worked, len(eq.Numbers))
				}
			}
			return true
		}
		e := enginetest.Parse(t, enginetest.Parse(t, link).Link())
		unseen, _ := engine.Run(t.Context(), &e.Problem, &e.Runs[0].Setup, engine.Observer{})
		if seen := enginetest.RunWatched(t, link, &engine.Watch{Shows: enginetest.AllLayers, Panels: true, Detail: check}).Outcome; seen.Last != unseen.Last {
			t.Errorf("%s ends at %v, and at %v when watched", id, unseen.Last, seen.Last)
		}
	}
}

func TestAdviceBlamesAScheduleThatHasEnded(t *testing.T) {
	o := enginetest.Run(t, "run=gd,eta:0.01,schedule:cosine,period:10").Outcome
	if o.Status != engine.Budget || o.Steps != 300 || !strings.Contains(o.Reason.Error(), "longer period") {
		t.Errorf("%s: %v", o.Status, o.Reason)
	}
}

func TestLabelsNameOnlySettingsThatHaveAnEffect(t *testing.T) {
	e := enginetest.Parse(t, "run=gd&run=gd,schedule:cosine")
	if got := fmt.Sprint(e.Label(0), "; ", e.Label(1)); got != "Gradient descent (constant); Gradient descent (cosine)" {
		t.Error(got)
	}
}
