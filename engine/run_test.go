package engine_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	"zigzag/engine"
	"zigzag/engine/enginetest"
	"zigzag/engine/verdict"
)

func TestADivergingRunEndsEarly(t *testing.T) {
	for _, link := range []string{"f=x^2+y^2&run=gd,eta:1.5", "f=-x^2-y^2&run=gd,eta:0.25", "f=x+y&run=nelder-mead"} {
		r := enginetest.Run(t, link+"&start=1,1&steps=100000")
		if r.Outcome.Status != engine.Diverged || len(r.Steps) > 150 || !engine.Finite(r.Outcome.Last.Cost) {
			t.Errorf("%s: %s after %d steps, at cost %g", link, r.Outcome.Status, len(r.Steps), r.Outcome.Last.Cost)
		}
	}
}

func TestStepsPlayedOnToJudgeGrowthAreNotReported(t *testing.T) {
	for link, steps := range map[string]int{"steps=40": 40, "evals=30": 29} {
		r := enginetest.Run(t, "f=x^2+y^2&start=1,1&run=gd,eta:1.01&"+link)
		o := r.Outcome
		if o.Status != engine.Diverged || o.Steps != steps || len(r.Steps) != steps+1 || o.Last != r.Steps[steps] || o.Best != r.Steps[0].Point {
			t.Errorf("%s: %d steps reported, outcome %+v", link, len(r.Steps), o)
		}
	}
}

func TestTheGradientRuleIsRelativeToASmallFirstGradient(t *testing.T) {
	// The gradient halves at each step, and 2⁻²⁷ < 1e-8 < 2⁻²⁶.
	for link, steps := range map[string]int{
		"f=x^2/2&run=gd,eta:0.5": 27, "f=1e-200x^2/2&run=gd,eta:5e199": 27, "f=512x^2&run=gd,eta:0.00048828125": 37,
	} {
		if o := enginetest.Run(t, link+"&start=1,0").Outcome; o.Steps != steps || o.Cause != verdict.SmallGradient {
			t.Errorf("%s: cause %d at step %d, want the gradient rule at step %d", link, o.Cause, o.Steps, steps)
		}
	}
}

func TestEarlyStoppingKeepsTheLowestValidationCost(t *testing.T) {
	stopped := 0
	for _, data := range strings.Fields("1 2 3 4 5 6 7 8") {
		for _, patience := range []string{"5", "100000"} {
			r := enginetest.Run(t, "surface=regression,n:12,noise:1,spread:100,data:"+data+"&steps=3000&run=gd,patience:"+patience)
			lowest := 0
			for k := range r.Steps {
				if r.Reading(k, "validation") < r.Reading(lowest, "validation") {
					lowest = k
				}
			}
			if r.Outcome.Best != r.Steps[lowest].Point {
				t.Errorf("data %s, patience %s: best is %v, not step %d", data, patience, r.Outcome.Best, lowest)
			}
			if (r.Outcome.Status == engine.Stopped) != (patience == "5" && r.Outcome.Steps == lowest+5) {
				t.Errorf("data %s, patience %s: %s at step %d, lowest at %d", data, patience, r.Outcome.Status, r.Outcome.Steps, lowest)
			}
			if r.Outcome.Status == engine.Stopped {
				stopped++
			}
		}
	}
	if stopped == 0 {
		t.Error("no run stopped early")
	}
}

func TestEarlyStoppingAndRidgeCureOverfitting(t *testing.T) {
	const data = "start=0,0&steps=1000&surface=regression,n:20,noise:1,spread:100,data:91"
	overfitted := enginetest.Run(t, data+"&run=gd,eta:0.5").Reading(1000, "validation")
	for _, run := range []string{"gd,eta:0.2", "lms,eta:0.05", "mm"} {
		r := enginetest.Run(t, data+"&run="+run+",patience:10")
		lowest := 0
		for k := range r.Steps {
			if r.Reading(k, "validation") < r.Reading(lowest, "validation") {
				lowest = k
			}
		}
		if o := r.Outcome; o.Status != engine.Stopped || o.Steps != lowest+10 || o.Best.W != r.Steps[lowest].W {
			t.Errorf("%s: lowest at step %d, but: %s", run, lowest, o.Reason)
		}
		if got := r.Reading(lowest, "validation"); got > overfitted/3 {
			t.Errorf("%s: validation cost %v, against %v without stopping", run, got, overfitted)
		}
	}
	ridged := enginetest.Parse(t, data+",ridge:0.1").Problem.Surface
	if got := ridged.Samples.Held.Value(ridged.Known[0]); got > overfitted/3 {
		t.Errorf("validation cost %v with a ridge, against %v without", got, overfitted)
	}
}

func TestATerseRunDiffersOnlyInItsReason(t *testing.T) {
	r := enginetest.Run(t, "surface=himmelblau&run=gd")
	o, err := engine.Run(t.Context(), r.Problem, r.Setup, engine.Observer{Terse: true})
	if want := r.Outcome; err != nil || !o.Reason.IsZero() || o.Status != want.Status || o.Last != want.Last || o.Best != want.Best {
		t.Errorf("got %+v, %v; want %+v", o, err, want)
	}
}

func TestARunEndsWithItsContextOrItsMethodsPanic(t *testing.T) {
	e := enginetest.Parse(t, "f=x^2+y^2&steps=100000&run=gd,eta:1")
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := engine.Run(ctx, &e.Problem, &e.Runs[0].Setup, engine.Observer{}); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled run returned %v", err)
	}
	broken := &engine.Setup{Method: &engine.Method{ID: "broken", Search: func(*engine.Search) { panic("a bug") }}}
	if _, err := engine.Run(t.Context(), &e.Problem, broken, engine.Observer{}); err == nil || !strings.Contains(err.Error(), "a bug") {
		t.Errorf("a panic returned %v", err)
	}
}

func benchmarkRun(b *testing.B, link string, o engine.Observer) {
	e := enginetest.Parse(b, link)
	steps := 0
	for b.Loop() {
		outcome, _ := engine.Run(b.Context(), &e.Problem, &e.Runs[0].Setup, o)
		steps += outcome.Steps + 1
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(steps), "ns/step")
}

func BenchmarkKeptStep(b *testing.B) {
	keep := func(*engine.Batch) error { return nil }
	benchmarkRun(b, "surface=rosenbrock&start=-1.2,1&steps=10000&run=gd,eta:0.001", engine.Observer{Steps: keep})
}

func BenchmarkVerdict(b *testing.B) {
	for name, link := range map[string]string{
		"bowl":   "surface=himmelblau&start=3,2&steps=0&run=gd",
		"slope":  "surface=himmelblau&start=1,1&steps=1&run=gd",
		"kink":   "surface=kink&start=2,2&steps=0&run=gd",
		"valley": "f=(x-y)^2&start=2,2&steps=0&run=gd",
	} {
		b.Run(name, func(b *testing.B) { benchmarkRun(b, link, engine.Observer{Terse: true}) })
	}
}
