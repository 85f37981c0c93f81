package descent_test

import (
	"math"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/enginetest"
	"zigzag/engine/experiment"
	"zigzag/surfaces/base/param"
)

const opening = "surface=quadratic,l1:1,l2:10,angle:30&start=-4,1"

func tick(t *testing.T, link, key, label string) float64 {
	t.Helper()
	e := enginetest.Parse(t, link)
	for _, hint := range e.Runs[0].Method.Hints(&e.Problem, e.Runs[0].Values) {
		for _, tick := range hint.Ticks {
			if hint.Key == key && tick.Label == label {
				return tick.Value
			}
		}
	}
	t.Fatalf("%s has no tick %s", link, label)
	return 0
}

func TestStableExactlyBelowTheBound(t *testing.T) {
	for _, c := range []struct {
		run, formula string
		bound        float64
	}{{"gd", "2/λmax", 2}, {"momentum,beta:0.6", "2(1+β)/λmax", 3.2}, {"nesterov,beta:0.5", "2(1+β)/((1+2β)λmax)", 1.5}} {
		for _, bowl := range enginetest.Bowls(30) {
			link := bowl.Link + "&steps=3000&run=" + c.run
			bound := tick(t, link, "eta", c.formula)
			if math.Abs(bound*bowl.Max/c.bound-1) > 1e-12 {
				t.Errorf("%s: the tick is at %v, want %v", link, bound, c.bound/bowl.Max)
			}
			below := enginetest.Run(t, link+",eta:"+param.Format(0.995*bound))
			if o := below.Outcome; o.Status == engine.Diverged || o.Last.Cost > below.Steps[0].Cost/100 {
				t.Errorf("%s, just below the bound: %v", link, o.Reason)
			}
			above := enginetest.Run(t, link+",eta:"+param.Format(1.005*bound)).Outcome
			if above.Status != engine.Diverged || !strings.Contains(above.Reason.Error(), "past "+c.formula) {
				t.Errorf("%s, just above the bound: %v", link, above.Reason)
			}
		}
	}
}

func TestTheBestSettingsAreBest(t *testing.T) {
	steps := func(run string, eta, beta float64) int {
		link := opening + "&steps=1000&stop=grad:1e-60&run=" + run + ",eta:" + param.Format(eta)
		if run != "gd" {
			link += ",beta:" + param.Format(beta)
		}
		return enginetest.Run(t, link).Outcome.Steps
	}
	best := map[string][2]float64{"gd": {tick(t, opening+"&run=gd", "eta", "2/(λmin+λmax)")}}
	for _, run := range []string{"momentum", "nesterov"} {
		best[run] = [2]float64{tick(t, opening+"&run="+run, "eta", "η*"), tick(t, opening+"&run="+run, "beta", "β*")}
	}
	for run, b := range best {
		for _, off := range [][2]float64{{0.9, 1}, {1.1, 1}, {1, 0.8}, {1, 1.2}} {
			if at, near := steps(run, b[0], b[1]), steps(run, b[0]*off[0], b[1]*off[1]); near < at {
				t.Errorf("%s takes %d steps at %v, and %d at %v times that", run, at, b, near, off)
			}
		}
	}
}

func TestModesFollowTheirPredictionOnABowl(t *testing.T) {
	for _, run := range []string{"gd,eta:0.18", "momentum,eta:0.1", "nesterov,eta:0.1"} {
		r := enginetest.Run(t, opening+"&steps=30&run="+run)
		for k := range r.Steps {
			for _, mode := range []string{"slow", "fast"} {
				got, want := r.Reading(k, mode), r.Reading(k, mode+"_theory")
				if math.IsNaN(want) { // it has died out
					want = 0
				}
				if !(math.Abs(got-want) < 1e-12) {
					t.Errorf("%s, step %d: the %s mode is %v, predicted %v", run, k, mode, got, want)
				}
			}
		}
	}
}

func TestTheBorderIsDrawnOnEitherAxis(t *testing.T) {
	e := enginetest.Parse(t, opening+"&run=momentum")
	u, within := e.Runs[0].Setup, r2.Box{Max: r2.Vec{X: 1, Y: 1}}
	across, up := u.Method.Border(&e.Problem, u.Values, "eta", "beta", within), u.Method.Border(&e.Problem, u.Values, "beta", "eta", within)
	if len(across) < 2 {
		t.Fatal("there is no border")
	}
	for i, at := range across {
		if math.Abs(at.X-2*(1+at.Y)/10) > 1e-12 || up[i] != (r2.Vec{X: at.Y, Y: at.X}) {
			t.Errorf("the border has %v, and turned over %v", at, up[i])
		}
	}
}

func TestBoldDriverByHand(t *testing.T) {
	r := enginetest.Run(t, "surface=rosenbrock&start=-1.2,1&steps=100&run=bold,eta:0.1,up:1.2,down:0.3")
	eta, undone := 0.1, 0
	for k := 1; k <= 100; k++ {
		from := r.Steps[k-1]
		if got := r.Reading(k, "eta"); got != eta {
			t.Fatalf("step %d used η = %v, want %v", k, got, eta)
		}
		want := r2.Sub(from.W, r2.Scale(eta, from.Grad))
		if r.Problem.Surface.Value(want) < from.Cost {
			eta *= 1.2
		} else {
			want, eta, undone = from.W, eta*0.3, undone+1
		}
		if !enginetest.Near(r.Steps[k].W, want, 1e-15) {
			t.Fatalf("step %d is %v, want %v", k, r.Steps[k].W, want)
		}
	}
	if undone < 5 {
		t.Errorf("only %d moves were undone", undone)
	}
}

func TestBacktrackingByHand(t *testing.T) {
	for _, surface := range []string{"surface=rosenbrock", "f=x^2+y^2&start=3,1", "f=x-log(x)+y^2&start=0.1,3"} {
		r := enginetest.Run(t, surface+"&steps=15&run=backtrack")
		for k := 1; k < len(r.Steps); k++ {
			from, size, trials := r.Steps[k-1], 1.0, 1
			for !(r.Problem.Surface.Value(r2.Sub(from.W, r2.Scale(size, from.Grad))) < from.Cost) {
				size, trials = size/math.Sqrt2, trials+1
			}
			if want := r2.Sub(from.W, r2.Scale(size, from.Grad)); !enginetest.Near(r.Steps[k].W, want, 1e-12) || r.Steps[k].Evals != from.Evals+trials {
				t.Errorf("%s: step %d is %+v, want %v after %d trials", surface, k, r.Steps[k], want, trials)
			}
		}
	}
}

func TestAdaptiveMethodsIgnoreTheScaleOfTheCost(t *testing.T) {
	for _, run := range []string{"adagrad", "rmsprop", "adam"} {
		plain := enginetest.Run(t, "f=(x-1)^2+5y^2&start=4,4&steps=20&run="+run).Outcome
		tiny := enginetest.Run(t, "f=1e-14((x-1)^2+5y^2)&start=4,4&steps=20&run="+run).Outcome
		if !enginetest.Near(tiny.Last.W, plain.Last.W, 1e-6) {
			t.Errorf("%s ends at %v, and on a tiny cost at %v", run, plain.Last.W, tiny.Last.W)
		}
		if still := enginetest.Run(t, "f=x^2&start=4,4&steps=5&run="+run+",eps:0").Outcome; still.Last.W.Y != 4 {
			t.Errorf("%s moved a coordinate with no slope to %v", run, still.Last.W.Y)
		}
	}
}

func BenchmarkRosenbrock(b *testing.B) {
	for _, run := range []string{"gd", "momentum", "nesterov", "bold", "backtrack", "adam"} {
		b.Run(run, func(b *testing.B) { enginetest.Benchmark(b, "surface=rosenbrock&start=-1.2,1&steps=1000&run="+run) })
	}
}

func TestBacktrackingStartsFromOneWhereThatSuits(t *testing.T) {
	for link, want := range map[string]float64{"surface=rosenbrock": 1, "surface=wells": 1, "f=x^2+y^2": 1, "f=1e-9(x^2+y^2)": 1e10} {
		if s0 := enginetest.Parse(t, link+"&run=backtrack").Runs[0].Values.Float("s0"); s0 != want {
			t.Errorf("%s: the first trial is %v, want %v", link, s0, want)
		}
	}
}

func TestTooMuchMomentumIsBlamedForDiverging(t *testing.T) {
	o := enginetest.Run(t, "surface=quadratic&run=momentum,eta:0.1,beta:1.1").Outcome
	if o.Status != engine.Diverged || !strings.Contains(o.Reason.Error(), "β below 1") {
		t.Errorf("%s: %s", o.Status, o.Reason)
	}
}

// Defaults in a long valley come from trial runs, which a keystroke in a formula waits for.
func BenchmarkDefaults(b *testing.B) {
	for _, link := range []string{"run=gd", "surface=rosenbrock&run=gd", "surface=rosenbrock&run=rmsprop", "surface=neuron&run=lion"} {
		b.Run(link, func(b *testing.B) {
			reader := experiment.Reader{Cache: experiment.NewCache()}
			for b.Loop() {
				if _, err := reader.Parse(link); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
