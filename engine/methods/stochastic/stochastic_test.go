package stochastic_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/enginetest"
	"zigzag/surfaces/samples"
)

func last(r enginetest.Result) r2.Vec { return r.Steps[len(r.Steps)-1].W }

// closedForm is gonum's least-squares solution, with the ridge as two more rows.
func closedForm(t *testing.T, rows [][]float64, ridge float64) r2.Vec {
	root := math.Sqrt(ridge * float64(len(rows)))
	all := mat.NewDense(len(rows)+2, 3, append(slices.Concat(rows...), root, 0, 0, 0, root, 0))
	var w mat.VecDense
	if err := w.SolveVec(all.Slice(0, len(rows)+2, 0, 2), all.ColView(2)); err != nil {
		t.Fatal(err)
	}
	return r2.Vec{X: w.AtVec(0), Y: w.AtVec(1)}
}

func TestEachStepCanBeRecomputedFromTheSamples(t *testing.T) {
	for _, c := range []struct {
		surface, run string
		ridge        float64
	}{
		{"n:25", "lms,eta:0.1", 0}, {"ridge:0.3", "lms,eta:0.1,order:draw", 0.3}, {"drift:0.02", "lms,eta:0.1,order:shuffle", 0},
		{"n:25", "nlms,mu:0.7,eps:0.01", 0}, {"drift:0.02", "nlms,mu:0.7,eps:0.01,order:draw", 0}, {"ridge:0.3", "sgd,eta:0.1", 0.3},
		{"ridge:0.03", "nlms,mu:0.7,eps:0.01,leak:plain", 0.03},
	} {
		r := enginetest.Run(t, "steps=200&surface=regression,"+c.surface+"&run="+c.run)
		for k := 1; k <= 200; k++ {
			row, w := r.Problem.Surface.Samples.Train[int(r.Reading(k, "sample"))], r.Steps[k-1].W
			x, d, eta := r2.Vec{X: row[0], Y: row[1]}, row[2], 0.1
			if r.Problem.Surface.Drift != nil {
				d = r.Reading(k, "target")
			}
			if strings.HasPrefix(c.run, "nlms") {
				eta = 0.7 / (0.01 + r2.Norm2(x))
			}
			want := r2.Add(r2.Scale(1-eta*c.ridge, w), r2.Scale(eta*(d-r2.Dot(w, x)), x))
			if got := r.Steps[k]; !enginetest.Near(got.W, want, 1e-13) || got.Evals != k || got.Cost != r.Problem.Surface.At(k).Value(got.W) {
				t.Fatalf("%v, step %d: %v, want %v", c, k, got, want)
			}
		}
	}
}

func TestOrders(t *testing.T) {
	inTurn := []float64{0, 1, 2, 3, 4, 5, 6, 7}
	for order, want := range map[string][2]bool{"cycle": {true, true}, "shuffle": {false, true}, "draw": {false, false}} {
		r := enginetest.Run(t, "surface=regression,n:10&steps=16&run=lms,order:"+order)
		var pass []float64
		for k := 9; k <= 16; k++ {
			pass = append(pass, r.Reading(k, "sample"))
		}
		if got := [2]bool{slices.Equal(pass, inTurn), slices.Equal(slices.Sorted(slices.Values(pass)), inTurn)}; got != want {
			t.Errorf("%s: the second pass is %v", order, pass)
		}
	}
}

func TestFullBatchesAndRLSReachTheClosedForm(t *testing.T) {
	for _, surface := range []string{"spread:1", "data:2,ridge:0.4", "data:3,spread:20,scale:100"} {
		for _, run := range []string{"gd&steps=2000", "rls&steps=160", "rls,order:shuffle&steps=320", "sgd,batch:160&steps=8000"} {
			r := enginetest.Run(t, "surface=regression,"+surface+"&run="+run)
			data := r.Problem.Surface.Samples
			if want := closedForm(t, data.Train, data.Ridge); !enginetest.Near(last(r), want, 1e-6) {
				t.Errorf("%s, %s: ended at %v, want %v", surface, run, last(r), want)
			}
		}
	}
}

func TestRLSFitsTheSamplesSoFarAtAnySpread(t *testing.T) {
	for _, spread := range []string{"1", "1000", "1e8"} {
		r := enginetest.Run(t, "run=rls&steps=160&surface=regression,noise:0.01,spread:"+spread)
		if want := closedForm(t, r.Problem.Surface.Samples.Train[:20], 0); !enginetest.Near(r.Steps[20].W, want, 1e-4) {
			t.Errorf("spread %s: step 20 is %v, want %v", spread, r.Steps[20].W, want)
		}
		if whitened := r.Reading(160, "whitened"); math.Abs(whitened-1) > 1e-4 {
			t.Errorf("spread %s is %v after whitening", spread, whitened)
		}
	}
}

func TestLeakyFormsAimAtTheRidgeSolution(t *testing.T) {
	for _, run := range []string{"lms,eta:0.002", "nlms,mu:0.003", "sgd,eta:0.002"} {
		for _, ridge := range []float64{0.1, 1, 30} {
			r := enginetest.Run(t, fmt.Sprintf("steps=20000&surface=regression,n:1000,ridge:%v&run=%s", ridge, run))
			if want := closedForm(t, r.Problem.Surface.Samples.Train, ridge); !enginetest.Near(last(r), want, 0.04) {
				t.Errorf("%s with ridge %v: ended at %v, want %v", run, ridge, last(r), want)
			}
		}
	}
}

func TestNLMSIsStableWhereLMSDiverges(t *testing.T) {
	link := "surface=regression,scale:100&run="
	if r := enginetest.Run(t, link+"lms,eta:0.5"); r.Outcome.Status != engine.Diverged {
		t.Errorf("LMS: %s", r.Outcome.Reason)
	}
	r := enginetest.Run(t, link+"nlms,mu:0.5")
	if r.Outcome.Status == engine.Diverged || !enginetest.Near(last(r), r.Problem.Surface.Known[0], 0.02) {
		t.Errorf("NLMS ended at %v: %s", last(r), r.Outcome.Reason)
	}
}

func TestNLMSLandsOnTheSamplesLine(t *testing.T) {
	r := enginetest.Run(t, "surface=regression&steps=50&run=nlms,eps:0")
	for k, step := range r.Steps[1:] {
		row := r.Problem.Surface.Samples.Train[k]
		if miss := row[2] - r2.Dot(step.W, samples.Input(row)); math.Abs(miss) > 1e-12 {
			t.Errorf("step %d misses by %v", k+1, miss)
		}
	}
}

func TestMisadjustmentFollowsItsFormula(t *testing.T) {
	for data := 1; data <= 5; data++ {
		r := enginetest.Run(t, fmt.Sprintf("surface=regression,n:1000,data:%d&steps=40000&run=lms,eta:0.02,order:draw", data))
		least, mean := r.Problem.Surface.Minima()[0].Cost, 0.0
		for _, step := range r.Steps[20001:] {
			mean += (step.Cost/least - 1) / 20000
		}
		const predicted = 0.02 * (1 + 1./5) / 2
		if math.Abs(mean/predicted-1) > 0.25 {
			t.Errorf("data %d: measured %v, predicted %v", data, mean, predicted)
		}
		if math.Abs(r.Reading(40000, "misadjustment")-mean) > 1e-9 || math.Abs(r.Reading(40000, "predicted")-predicted) > 1e-12 {
			t.Errorf("data %d: readings %v and %v", data, r.Reading(40000, "misadjustment"), r.Reading(40000, "predicted"))
		}
	}
}

func TestMisadjustmentSaysWhenItsFormulaDoesNotHold(t *testing.T) {
	for link, want := range map[string]string{
		"&run=lms,order:draw":                  "predicts 3%.",
		"&run=lms":                             "partly cancel.",
		"&run=lms,order:draw,eta:0.4":          "does not hold for this one.",
		"&run=lms,order:draw,eta:0.001":        "the approach to the minimum.",
		",spread:1&run=lms,order:draw,eta:.01": "for a fair comparison.",
		",drift:0.01&run=lms,order:draw":       "adds to the jitter.",
		",ridge:0.1&run=lms,order:draw":        "with a ridge.",
		",noise:0&run=lms,order:draw":          "no misadjustment to measure.",
	} {
		panels := enginetest.Detail(t, "steps=6000&surface=regression"+link, engine.Watch{From: 6000}).Panels
		if note := panels[len(panels)-1].Note.Error(); !strings.HasSuffix(note, want) {
			t.Errorf("%s: %s", link, note)
		}
	}
}

// lagAndJitter splits the offset from the moving minimum, seen from the minimum's own turning frame,
// into its mean and its spread about that mean.
func lagAndJitter(r enginetest.Result) (lag, jitter float64) {
	var mean r2.Vec
	square, count := 0.0, float64(len(r.Steps)-1000)
	for k := 1000; k < len(r.Steps); k++ {
		best := r.Problem.Surface.At(k).Known[0]
		off := r2.Rotate(r2.Sub(r.Steps[k].W, best), -math.Atan2(best.Y, best.X), r2.Vec{})
		mean, square = r2.Add(mean, r2.Scale(1/count, off)), square+r2.Norm2(off)/count
	}
	return -mean.Y, math.Sqrt(square - r2.Norm2(mean))
}

func TestTrackingTradesLagForJitter(t *testing.T) {
	link := "surface=regression,spread:1,drift:0.005&steps=4000&run="
	slowLag, slowJitter := lagAndJitter(enginetest.Run(t, link+"lms,eta:0.01"))
	fastLag, fastJitter := lagAndJitter(enginetest.Run(t, link+"lms,eta:0.3"))
	if math.Abs(slowLag-0.005/0.01) > 0.1 || fastLag > slowLag/10 || fastJitter < 3*slowJitter {
		t.Errorf("small η: lag %v, jitter %v; large η: lag %v, jitter %v", slowLag, slowJitter, fastLag, fastJitter)
	}
	if lag, _ := lagAndJitter(enginetest.Run(t, link+"rls,forget:0.95")); math.Abs(lag-0.005/0.05) > 0.03 {
		t.Errorf("RLS lags by %v", lag)
	}
}

func BenchmarkLMS(b *testing.B) { enginetest.Benchmark(b, "surface=regression&run=lms") }

func TestFiltersDoNotSeeTheLassoTerm(t *testing.T) {
	for _, id := range []string{"lms,eta:0.02", "nlms", "rls"} {
		link := "surface=regression&steps=20&run=" + id
		if got, want := enginetest.Run(t, link+"&lasso=1").Outcome.Last.W, enginetest.Run(t, link).Outcome.Last.W; got != want {
			t.Errorf("%s ends at %v, and without the lasso at %v", id, got, want)
		}
	}
}
