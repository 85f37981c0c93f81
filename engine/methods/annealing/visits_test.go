package annealing_test

import (
	"fmt"
	"math"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/engine/enginetest"
)

// leftShare is the share of the drawn marginal of x that lies below 0.
func leftShare(t *testing.T, link string) float64 {
	t.Helper()
	var left, all float64
	for _, at := range enginetest.Select(enginetest.Detail(t, link, engine.Watch{From: 1}).Marks, draw.Path, draw.Theory)[0].At {
		if all += at.Y; at.X < 0 {
			left += at.Y
		}
	}
	return left / all
}

func TestTheDrawnDensityIsTheBoltzmannLaw(t *testing.T) {
	if got := leftShare(t, twoWells+"run=anneal,t0:0.5"); !near(got, 0.739, 0.002) {
		t.Errorf("the left well holds %v", got)
	}
}

// Two equally deep bowls share a cold density as 1/√det H, here 4 to 1, however they lie on the grid.
func TestADensityNarrowerThanACellStaysTrue(t *testing.T) {
	for _, t0 := range []float64{1e-2, 1e-4, 1e-7, 1e-10} {
		link := fmt.Sprintf("f=min((x+1.013)^2+(y-0.3)^2,4(x-1.025)^2+4(y-0.025)^2)&domain=-2,2,-2,2&run=anneal,t0:%v", t0)
		if got := leftShare(t, link); !near(got, 0.8, 0.02) {
			t.Errorf("at T = %v the broad bowl holds %v", t0, got)
		}
	}
	// The deeper bowl is so narrow that every cell's centre says that the other is deeper.
	link := "f=min(100(x+1)^2+100y^2,(x-1.025)^2+(y-0.025)^2+0.01)&domain=-2,2,-2,2&run=anneal,t0:0"
	if got := leftShare(t, link); got != 1 {
		t.Errorf("at T = 0 the deeper bowl holds %v", got)
	}
}

func TestHistogramsSettleOnTheMarginals(t *testing.T) {
	d := enginetest.Detail(t, twoWells+"run=anneal,t0:0.5,sigma:1,schedule:constant,steps:100000", engine.Watch{From: 100000})
	histograms, marginals := enginetest.Select(d.Marks, draw.Area, draw.Member), enginetest.Select(d.Marks, draw.Path, draw.Theory)
	for i, edge := range []draw.Edge{draw.Bottom, draw.Left} {
		if histograms[i].Edge != edge || marginals[i].Edge != edge {
			t.Fatalf("nothing on the %s edge", edge)
		}
		for bin, want := range marginals[i].At {
			if got := histograms[i].At[1+2*bin].Y; math.Abs(got-want.Y) > 0.07 {
				t.Errorf("%s edge, at %v: the bar is %v high and the marginal %v", edge, want.X, got, want.Y)
			}
		}
	}
}

func TestTheTestPanelShowsTheStep(t *testing.T) {
	const link = twoWells + "run=anneal,t0:1,sigma:0.3"
	r := enginetest.Run(t, link)
	for k := 1; k <= 40; k++ {
		panel := enginetest.Detail(t, link, engine.Watch{From: k}).Panels[0]
		dart, want := panel.Marks[len(panel.Marks)-1], r2.Vec{X: r.Reading(k, "delta"), Y: r.Reading(k, "R")}
		if dart.At[0] != want || !panel.Box.Contains(want) || (dart.Role == draw.Rejected) != (r.Reading(k, "accepted") == 0) {
			t.Errorf("step %d shows a %s dart at %v in %v, want it at %v", k, dart.Role, dart.At, panel.Box, want)
		}
	}
}

// BenchmarkDensity draws the density 101 times as it cools.
func BenchmarkDensity(b *testing.B) { watchRuns(b, "surface=rosenbrock&run=anneal", 0, 20) }
