package auxiliary_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/optimize"
	"gonum.org/v1/gonum/spatial/r2"
	"gonum.org/v1/gonum/stat/distuv"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/engine/enginetest"
	"zigzag/surfaces"
	"zigzag/surfaces/samples"
)

// links gives mm on every surface and em on mixtures, from random starts.
func links(t *testing.T) (all []string) {
	runs := []string{"run=em&surface=mixture", "run=em&surface=mixture,separation:0.5,n:9"}
	for _, entry := range surfaces.Library {
		runs = append(runs, "run=mm&surface="+entry.ID)
	}
	random := rand.New(rand.NewPCG(1, 2))
	for _, run := range runs {
		box := enginetest.Parse(t, run).Problem.Surface.Domain
		for range 8 {
			all = append(all, fmt.Sprintf("%s&steps=40&start=%v,%v", run,
				box.Min.X+random.Float64()*box.Size().X, box.Min.Y+random.Float64()*box.Size().Y))
		}
	}
	return all
}

func TestTheCostFallsAtLeastAsFarAsTheBound(t *testing.T) {
	for _, link := range links(t) {
		r := enginetest.Run(t, link)
		for k := 1; k < len(r.Steps); k++ {
			before, after := r.Steps[k-1].Cost, r.Steps[k].Cost
			if after > before || after > r.Reading(k, "bound")+1e-13*math.Abs(before) {
				t.Fatalf("%s, step %d: from %v to %v, with the bound %v", link, k, before, after, r.Reading(k, "bound"))
			}
		}
	}
}

func TestTheDrawnBoundTouchesTheCostAndLiesAboveIt(t *testing.T) {
	drawn := 0
	for _, link := range links(t) {
		enginetest.RunWatched(t, link, &engine.Watch{From: 1, Panels: true, Shows: enginetest.AllLayers, Detail: func(d *engine.Detail) bool {
			profile := d.Panels[slices.IndexFunc(d.Panels, func(p draw.Panel) bool { return p.ID == "bound" })]
			cost := map[float64]float64{}
			for _, point := range profile.Marks[0].At {
				cost[point.X] = point.Y
			}
			for _, point := range profile.Marks[1].At {
				gap := point.Y - cost[point.X]
				if gap < -1e-12*(1+math.Abs(point.Y)) || point.X == 0 && gap != 0 {
					t.Errorf("%s, step %d: the bound is %v above the cost at %v", link, d.K, gap, point.X)
				}
			}
			drawn++
			return true
		}})
	}
	if drawn < 1000 {
		t.Errorf("only %d steps were drawn", drawn)
	}
}

func TestEMMinimisesJensensBound(t *testing.T) {
	r := enginetest.Run(t, "surface=mixture&run=em&steps=5")
	rows := r.Problem.Surface.Samples.Train
	for k := 1; k <= 5; k++ {
		w := r.Steps[k-1].W
		jensen := func(v []float64) (mean float64) {
			for _, row := range rows {
				a, b := distuv.UnitNormal.Prob(row[0]-w.X), distuv.UnitNormal.Prob(row[0]-w.Y)
				for j, share := range []float64{a / (a + b), b / (a + b)} {
					mean += share * math.Log(share/(distuv.UnitNormal.Prob(row[0]-v[j])/2)) / float64(len(rows))
				}
			}
			return mean
		}
		at, least := minimise(t, jensen)
		if !enginetest.Near(r.Steps[k].W, at, 1e-4) || math.Abs(r.Reading(k, "bound")-least) > 1e-9 {
			t.Errorf("step %d: %v with the bound %v, want %v with %v", k, r.Steps[k].W, r.Reading(k, "bound"), at, least)
		}
	}
}

func minimise(t *testing.T, f func([]float64) float64) (at r2.Vec, least float64) {
	result, err := optimize.Minimize(optimize.Problem{Func: f}, []float64{0.1, 0.2}, nil, &optimize.NelderMead{})
	if err != nil {
		t.Fatal(err)
	}
	return r2.Vec{X: result.X[0], Y: result.X[1]}, result.F
}

func TestWeiszfeldTakesTheWeightedMean(t *testing.T) {
	r := enginetest.Run(t, "surface=median&run=mm&steps=1")
	sum, weight := r2.Vec{}, 0.0
	for _, row := range r.Problem.Surface.Samples.Train {
		share := 1 / math.Hypot(row[0]-r.Steps[0].W.X, row[1]-r.Steps[0].W.Y)
		sum, weight = r2.Add(sum, r2.Scale(share, samples.Input(row))), weight+share
	}
	if want := r2.Scale(1/weight, sum); !enginetest.Near(r.Steps[1].W, want, 1e-13) {
		t.Errorf("%v, want %v", r.Steps[1].W, want)
	}
}

// With few rows the median is often one of them, and the start is one too.
func TestWeiszfeldFindsTheMedianFromOnTopOfARow(t *testing.T) {
	for data := 1; data <= 20; data++ {
		link := fmt.Sprintf("surface=median,n:5,data:%d&run=mm&steps=5000", data)
		s := enginetest.Parse(t, link).Problem.Surface
		r := enginetest.Run(t, fmt.Sprintf("%s&start=%v,%v", link, s.Samples.Train[0][0], s.Samples.Train[0][1]))
		_, least := minimise(t, func(w []float64) float64 { return s.Value(samples.Input(w)) })
		if r.Outcome.Status != engine.Converged || r.Outcome.Last.Cost > least+1e-9 {
			t.Errorf("data %d: cost %v, want %v: %s", data, r.Outcome.Last.Cost, least, r.Outcome.Reason)
		}
	}
}

func TestVerdicts(t *testing.T) {
	for link, want := range map[string]engine.Status{
		"surface=mixture&run=em":                  engine.Converged,
		"surface=mixture&run=em&start=1,1":        engine.Saddle,
		"surface=mixture&run=em&start=0,500":      engine.Stalled,
		"surface=himmelblau&run=mm":               engine.Converged,
		"f=x^2+y^2&start=1,2&run=mm":              engine.Converged,
		"f=x+y&run=mm":                            engine.Diverged,
		"f=x-log(x)+y^2&start=4,1&run=mm":         engine.Converged,
		"surface=kink&start=2,1&run=mm&steps=999": engine.Stalled,
	} {
		if o := enginetest.Run(t, link).Outcome; o.Status != want {
			t.Errorf("%s: %s, want %s: %s", link, o.Status, want, o.Reason)
		}
	}
}
