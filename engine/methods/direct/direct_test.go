package direct_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/enginetest"
)

func TestNelderMeadSolvesBowls(t *testing.T) {
	for _, bowl := range enginetest.Bowls(50) {
		if o := enginetest.Run(t, bowl.Link+"&run=nelder-mead").Outcome; o.Status != engine.Converged || !enginetest.Near(o.Last.W, r2.Vec{}, 1e-7) {
			t.Errorf("%s: at %v. %v", bowl.Link, o.Last.W, o.Reason)
		}
	}
}

func TestNelderMeadNamesEachMove(t *testing.T) {
	// The first simplex is (0, 0), (1, 0), (0, 1).
	for f, move := range map[string]string{
		"-x-2y":                           "Expand",
		"(x-1)^2+(y-0.9)^2":               "Reflect",
		"(x+y-1.1)^2":                     "Contract outside",
		"(x-0.4)^2+(y-0.4)^2":             "Contract inside",
		"sin(3x)^2+sin(3y)^2+(x+y-0.9)^2": "Shrink",
	} {
		link := "f=" + f + "&start=0,0&run=nelder-mead,size:1"
		if said := enginetest.Detail(t, link, engine.Watch{From: 1}).Sentence.Error(); !strings.HasPrefix(said, move) {
			t.Errorf("%s: %q, want %s", f, said, move)
		}
	}
}

func TestNelderMeadAvoidsHoles(t *testing.T) {
	o := enginetest.Run(t, "f=x-log(x)+y^2&start=8,3&run=nelder-mead,size:5").Outcome
	if o.Status != engine.Converged || !enginetest.Near(o.Last.W, r2.Vec{X: 1}, 1e-6) {
		t.Errorf("at %v. %v", o.Last.W, o.Reason)
	}
}

func TestCoordinateTakesTheLeastOfTheWholeSlice(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for _, surface := range []string{"rastrigin", "ackley", "himmelblau", "styblinski", "wells", "eggholder", "goldstein"} {
		for range 15 {
			box := enginetest.Parse(t, "surface="+surface).Problem.Surface.Domain
			x := func(share float64) float64 { return box.Min.X + share*box.Size().X }
			y := box.Min.Y + random.Float64()*box.Size().Y
			r := enginetest.Run(t, fmt.Sprintf("surface=%s&start=%v,%v&steps=1&run=coordinate", surface, x(random.Float64()), y))
			got := r.Steps[1]
			for i := range 5001 {
				if w := (r2.Vec{X: x(float64(i) / 5000), Y: y}); got.W.Y != y || r.Problem.Surface.Value(w) < got.Cost-1e-9 {
					t.Errorf("%s: it went to %v, but %v is lower", surface, got.W, w)
					break
				}
			}
		}
	}
}

func TestCoordinateLeavesTheDomainWhileTheCostFalls(t *testing.T) {
	got := enginetest.Run(t, "f=sqrt(1+(x-40)^2)+y^2&domain=-5,5,-5,5&start=1,1&steps=1&run=coordinate").Steps[1].W
	if !enginetest.Near(got, r2.Vec{X: 40, Y: 1}, 1e-12) {
		t.Errorf("step 1 is %v", got)
	}
}

func TestCoordinateSticksOnTheKink(t *testing.T) {
	for start, mode := range map[string]string{"2,2": "improve", "-1,-1": "exact", "-3,1.7": "exact", "0.3,-2.1": "exact"} {
		o := enginetest.Run(t, "surface=kink&start="+start+"&run=coordinate,mode:"+mode).Outcome
		if w := o.Last.W; o.Status != engine.Stalled || !enginetest.Near(w, r2.Vec{X: w.Y, Y: w.X}, 1e-12) {
			t.Errorf("from %s, %s: at %v. %v", start, mode, w, o.Reason)
		}
	}
}

func TestImproveMovesOneCoordinateDownhill(t *testing.T) {
	r := enginetest.Run(t, "surface=himmelblau&run=coordinate,mode:improve")
	for k := 1; k < len(r.Steps); k++ {
		from, to := r.Steps[k-1], r.Steps[k]
		if k%2 == 1 && to.W.Y != from.W.Y || k%2 == 0 && to.W.X != from.W.X || to.Cost > from.Cost {
			t.Errorf("step %d goes from %+v to %+v", k, from, to)
		}
	}
	if r.Outcome.Status != engine.Converged {
		t.Error(r.Outcome.Reason)
	}
}

func BenchmarkRosenbrock(b *testing.B) {
	for _, run := range []string{"nelder-mead", "coordinate"} {
		b.Run(run, func(b *testing.B) { enginetest.Benchmark(b, "surface=rosenbrock&start=-1.2,1&run="+run) })
	}
}

func TestNelderMeadIsAsPreciseInAHugeDomain(t *testing.T) {
	r := enginetest.Run(t, "f=(x-1)^2+y^2&domain=-1e9,1e9,-1e9,1e9&run=nelder-mead")
	if !enginetest.Near(r.Outcome.Best.W, r2.Vec{X: 1}, 1e-8) {
		t.Errorf("it ended at %v: %s", r.Outcome.Best.W, r.Outcome.Reason)
	}
}
