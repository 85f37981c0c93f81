package annealing_test

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/engine/enginetest"
	"zigzag/surfaces/samples"
)

func TestBoltzmannLearningSweepsEverySampleAndCoordinate(t *testing.T) {
	r := enginetest.Run(t, "surface=regression,n:20&run=boltzmann,t0:0.7,steps:320")
	samples := r.Problem.Surface.Samples
	sweep := 2 * len(samples.Train)
	uses := map[[2]int]int{}
	for k := 1; k < len(r.Steps); k++ {
		l, row := (k-1)/sweep+1, int(r.Reading(k, "sample"))
		uses[[2]int{l, row}]++
		if want := 0.7 / math.Log(float64(1+l)); r.Reading(k, "T") != want || r.Steps[k].Cost != r.Problem.Surface.Value(r.Steps[k].W) {
			t.Fatalf("step %d has T %v and cost %v", k, r.Reading(k, "T"), r.Steps[k].Cost)
		}
		move := r2.Sub(r.Steps[k].W, r.Steps[k-1].W)
		if move.X != 0 && move.Y != 0 || k%2 == 0 && move != (r2.Vec{}) && r2.Dot(move, r2.Sub(r.Steps[k-1].W, r.Steps[k-2].W)) != 0 {
			t.Fatalf("step %d does not move one fresh coordinate", k)
		}
		before, _ := samples.One(row, r.Steps[k-1].W)
		after, _ := samples.One(row, r.Steps[k].W)
		if r.Reading(k, "accepted") == 1 && r.Reading(k, "delta") != after-before {
			t.Fatalf("step %d was not judged by sample %d", k, row)
		}
	}
	for use, count := range uses {
		if count != 2 {
			t.Errorf("sweep %d used sample %d for %d proposals", use[0], use[1], count)
		}
	}
}

func TestBoltzmannMovesHaveVarianceTSquaredOverTwoPi(t *testing.T) {
	r := enginetest.Run(t, "f=5&domain=-1e4,1e4,-1e4,1e4&start=0,0&run=boltzmann,t0:3,schedule:constant,steps:40000")
	variance := 0.0
	for k := 1; k < len(r.Steps); k++ {
		variance += r2.Norm2(r2.Sub(r.Steps[k].W, r.Steps[k-1].W)) / 40000
	}
	if want := 9 / (2 * math.Pi); !near(variance, want, 0.03*want) {
		t.Errorf("the variance is %v, want %v", variance, want)
	}
}

func TestNoDensityIsClaimedOnSamples(t *testing.T) {
	for surface, want := range map[string]bool{"regression": false, "himmelblau": true} {
		d := enginetest.Detail(t, "surface="+surface+"&run=boltzmann", engine.Watch{From: 50})
		if density, marginals := enginetest.Select(d.Marks, draw.Cells, draw.Density), enginetest.Select(d.Marks, draw.Path, draw.Theory); (len(density)+len(marginals) > 0) != want {
			t.Errorf("%s shows %d densities and %d marginals", surface, len(density), len(marginals))
		}
	}
}

func TestTheDataPanelRingsTheSampleThatJudgedTheMove(t *testing.T) {
	const link, k = "surface=neuron&run=boltzmann", 7
	r := enginetest.Run(t, link)
	want := samples.Input(r.Problem.Surface.Samples.Train[int(r.Reading(k, "sample"))])
	data := enginetest.Detail(t, link, engine.Watch{From: k}).Panels[0]
	if ringed := enginetest.Select(data.Marks, draw.Points, draw.Active); len(ringed) != 1 || !slices.Equal(ringed[0].At, []r2.Vec{want}) {
		t.Errorf("ringed %v, not %v", ringed, want)
	}
}
