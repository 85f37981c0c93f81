package maps_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"zigzag/engine"
	"zigzag/engine/enginetest"
	"zigzag/engine/experiment"
	"zigzag/engine/maps"
)

func parse(t testing.TB, link string) *maps.Map {
	t.Helper()
	m, err := maps.Parse(enginetest.Parse(t, link))
	if err != nil {
		t.Fatalf("%s: %v", link, err)
	}
	return m
}

func scan(t testing.TB, m *maps.Map) ([]maps.Cell, maps.Findings) {
	t.Helper()
	var cells []maps.Cell
	found, err := m.Scan(t.Context(), nil, func(batch []maps.Cell, _ maps.Findings) error {
		cells = append(cells, batch...)
		return nil
	})
	if err != nil || len(cells) != m.Size() {
		t.Fatalf("%d of %d cells, error %v", len(cells), m.Size(), err)
	}
	return cells, found
}

func TestCellsThatSpanManyPowersOfTenRunWithTheirMiddles(t *testing.T) {
	for n, want := range map[int][]float64{1: {1e-4}, 2: {3e-7, 0.03}} {
		m := parse(t, fmt.Sprint("run=bnb&map=sweep,x:gap,x.min:1e-9,x.max:10,x.scale:log,n:", n))
		if !slices.Equal(m.X.Values, want) {
			t.Errorf("the cells run with %v, want %v", m.X.Values, want)
		}
	}
}

func TestEveryCellIsTheRunOfItsOwnLink(t *testing.T) {
	for link, single := range map[string]string{
		"surface=himmelblau&run=newton&map=basins,n:12":                                    "surface=himmelblau&start=%s,%s&run=newton",
		"surface=camel&run=gd&run=nelder-mead,size:1&focus=2&map=basins,n:6":               "surface=camel&start=%s,%s&run=nelder-mead,size:1",
		"run=momentum&map=sweep,x:eta,y:beta,n:10":                                         "run=momentum,eta:%s,beta:%s",
		"surface=rosenbrock&run=cg&map=sweep,x:rule,y:search":                              "surface=rosenbrock&run=cg,rule:%s,search:%s",
		"surface=wells&steps=200&run=anneal,sigma:1&map=sweep,x:t0,y:rate,n:5":             "surface=wells&steps=200&run=anneal,sigma:1,t0:%s,rate:%s",
		"start=1,2&run=gd&map=sweep,x:surface.l2,y:eta,n:6":                                "start=1,2&surface=quadratic,l2:%s&run=gd,eta:%s",
		"f=x^2+a y^2&let=a:3&start=1,2&run=gd,eta:0.2&map=sweep,x:let.a,n:9":               "f=x^2+a y^2&let=a:%s&start=1,2&run=gd,eta:0.2",
		"surface=camel&steps=80&run=multistart,local:gd&map=sweep,x:local.eta,n:7":         "surface=camel&steps=80&run=multistart,local:gd,local.eta:%s",
		"surface=rastrigin&steps=10&run=ga&map=sweep,x:pop,x.min:10,x.max:14":              "surface=rastrigin&steps=10&run=ga,pop:%s",
		"surface=wells&steps=300&run=grid,n:7,steps:49&map=sweep,x:n,x.min:5,x.max:43,n:6": "surface=wells&run=grid,n:%s",
		"run=adam,eta:0.1&map=sweep,x:schedule,y:noise,n:3":                                "run=adam,eta:0.1,schedule:%s,noise:%s",
		"surface=rastrigin&steps=10&run=ga&map=seeds,n:12":                                 "surface=rastrigin&steps=10&seed=%s&run=ga",
		"surface=regression&steps=100&run=lms,order:draw&map=seeds,n:5":                    "surface=regression&steps=100&seed=%s&run=lms,order:draw",
	} {
		m := parse(t, link)
		cells, _ := scan(t, m)
		for i, cell := range cells {
			values := []any{m.X.Format(m.X.Values[i%len(m.X.Values)]), m.Y.Format(m.Y.Values[i/len(m.X.Values)])}
			own := fmt.Sprintf(single, values[:len(m.Axes())]...)
			want := enginetest.Run(t, own).Outcome
			if want.Reason, want.Symptom = cell.Reason, cell.Symptom; cell.Index != i || fmt.Sprint(cell.Outcome) != fmt.Sprint(want) {
				t.Errorf("%s, cell %d:\n got %+v\nwant %+v, of %s", link, i, cell.Outcome, want, own)
			}
		}
		if again := parse(t, strings.Split(link, "&map=")[0]+m.Keys()); again.Keys() != m.Keys() || !slices.Equal(again.X.Values, m.X.Values) {
			t.Errorf("%s is spelled %s, which reads as %s", link, m.Keys(), again.Keys())
		}
	}
}

func TestMomentumIsStableExactlyBelowItsBorder(t *testing.T) {
	const steepest = 10
	m := parse(t, "surface=quadratic,l1:1,l2:10,angle:30&start=-4,1&steps=500&run=momentum&map=sweep,x:eta,x.min:0,x.max:0.5,x.scale:linear,y:beta,n:64")
	cells, _ := scan(t, m)
	for i, cell := range cells {
		eta, beta := m.X.Values[i%64], m.Y.Values[i/64]
		if border := 2 * (1 + beta) / steepest; (cell.Status == engine.Diverged) != (eta > border) && math.Abs(eta/border-1) > 1e-3 {
			t.Errorf("η = %g, β = %g is %s, and the border is at η = %g", eta, beta, cell.Status, border)
		}
	}
	border := m.Border()
	for _, w := range border {
		if math.Abs(w.X-2*(1+w.Y)/steepest) > 1e-12 {
			t.Errorf("%v is not on the border", w)
		}
	}
	if len(border) < 2 {
		t.Error("no border is drawn")
	}
}

func TestTheBorderFollowsASweptSurface(t *testing.T) {
	border := parse(t, "surface=quadratic,l1:1&run=gd&map=sweep,x:surface.l2,x.min:2,x.max:20,y:eta,n:8").Border()
	for _, w := range border {
		if math.Abs(w.Y-2/w.X) > 1e-12 {
			t.Errorf("%v is not on η = 2/λmax", w)
		}
	}
	if len(border) != 8 {
		t.Errorf("the border has %d points", len(border))
	}
}

func TestBasinsOfADoubleWellMeetOnItsRidge(t *testing.T) {
	m := parse(t, "f=(x^2-1)^2+y^2&domain=-2,2,-2,2&steps=2000&run=gd,eta:0.02&map=basins,n:15")
	cells, found := scan(t, m)
	for i, cell := range cells {
		switch x := m.X.Values[i%15]; {
		case x == 0 && cell.Status == engine.Saddle && cell.Minimum == -1:
		case x == 0 || cell.Minimum < 0 || math.Abs(found.MinimaIndex.Minima[cell.Minimum].W.X-math.Copysign(1, x)) > 1e-6:
			t.Errorf("from x = %g: %s by minimum %d", x, cell.Status, cell.Minimum)
		}
	}
}

func TestRefiningEndsWithTheCellsOfAScan(t *testing.T) {
	m := parse(t, "surface=himmelblau&run=newton&map=basins,n:100")
	cells, _ := scan(t, m)
	var widths []int
	err := m.Refine(t.Context(), nil, experiment.MaxWork, func(s *maps.Sketch) error {
		if s.Fresh {
			widths = append(widths, len(s.Xs))
		}
		if s.Final && s.Made != len(cells) {
			t.Errorf("%d runs were made for %d cells", s.Made, len(cells))
		}
		for i := 0; s.Final && i < len(cells); i++ {
			if tile := s.At(i%100, i/100); tile.Status() != cells[i].Status || int(tile.Value) != cells[i].Steps || int(tile.Minimum) != cells[i].Minimum {
				t.Errorf("cell %d is %+v, not %+v", i, tile, cells[i])
			}
		}
		return nil
	})
	if err != nil || !slices.Equal(widths, []int{25, 50, 100}) {
		t.Errorf("passes %v, error %v", widths, err)
	}
}

func TestRefiningStopsAtItsAllowanceAndWhenCancelled(t *testing.T) {
	m := parse(t, "surface=himmelblau&run=bfgs&map=basins,n:256")
	made := 0
	note := func(s *maps.Sketch) error { made = s.Made; return nil }
	if err := m.Refine(t.Context(), nil, 2e7, note); err != nil || made == 0 || made > m.Size()/16 {
		t.Errorf("%d runs were made, error %v", made, err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	reports := 0
	err := m.Refine(ctx, nil, experiment.MaxWork, func(s *maps.Sketch) error {
		if reports++; s.Fresh {
			cancel()
			reports = 0
		}
		return nil
	})
	if !errors.Is(err, context.Canceled) || reports != 0 {
		t.Errorf("%d reports after cancelling, error %v", reports, err)
	}
}

func TestSeedsTellSlowCoolingFromFast(t *testing.T) {
	const link = "f=(x^2-1)^2+0.3x+y^2&domain=-2,2,-2,2&start=1,0&steps=4000&map=seeds,n:200&run=anneal,t0:1,sigma:0.3,schedule:geometric,rate:"
	for rate, bounds := range map[string][2]float64{"0.999": {0.9, 1}, "0.5": {0, 0.06}} {
		cells, found := scan(t, parse(t, link+rate))
		left := 0
		for _, cell := range cells {
			if cell.Best.W.X < 0 {
				left++
			}
		}
		if share, _, _ := found.SeedStats.Share(); share < bounds[0] || share > bounds[1] || found.SeedStats.Found != left {
			t.Errorf("rate %s: %d found the deeper well, and %d ended in it", rate, found.SeedStats.Found, left)
		}
		lower, median, upper := found.SeedStats.Quantile(0.25), found.SeedStats.Quantile(0.5), found.SeedStats.Quantile(0.75)
		for i := range median {
			if !(lower[i] <= median[i] && median[i] <= upper[i] && median[i] <= median[max(i-1, 0)]) {
				t.Errorf("rate %s: quartiles %g, %g, %g at %g evaluations", rate, lower[i], median[i], upper[i], found.SeedStats.Evals[i])
			}
		}
	}
}

func TestWilsonIntervalMatchesSciPy(t *testing.T) {
	// scipy.stats.binomtest(k, n).proportion_ci(method="wilson")
	for _, row := range []struct {
		k, n      int
		low, high float64
	}{{188, 200, 0.8980683070423372, 0.9653478057456681}, {0, 20, 0.0, 0.16112515805281935}, {7, 7, 0.6456695649333126, 1.0}} {
		_, low, high := (&maps.SeedStats{Found: row.k, Ends: make([]maps.End, row.n)}).Share()
		if math.Abs(low-row.low) > 1e-12 || math.Abs(high-row.high) > 1e-12 {
			t.Errorf("%d of %d: got %g to %g", row.k, row.n, low, high)
		}
	}
}

func TestBadMapsAreRefusedWithTheCause(t *testing.T) {
	for link, words := range map[string]string{
		"map=basin":                                  "basins",
		"map=basins,n:0":                             "1024",
		"map=basins,x:eta":                           "no parameter “x”",
		"run=ga&map=basins":                          "local methods",
		"map=seeds":                                  "no random numbers",
		"map=sweep,x:etta":                           "eta",
		"map=sweep,x:eta,y:eta":                      "two different",
		"map=sweep,y.min:0":                          "two different",
		"map=sweep,x.min:3,x.max:1":                  "must be below",
		"map=sweep,x.min:-1":                         "leaves what “eta” allows",
		"map=sweep,x.min:0,x.scale:log":              "above 0",
		"run=cg&map=sweep,x:rule,x.min:1":            "no range",
		"map=sweep,x:surface.l1,y:surface.l2":        "Only one axis",
		"steps=100000&map=basins,n:1024":             "limit on one request’s work",
		"steps=100000&run=ga&map=sweep,x:pop,n:1000": "limit on one request’s work",
	} {
		m, err := maps.Parse(enginetest.Parse(t, link))
		if err == nil {
			err = m.Fit(t.Context(), nil)
		}
		if refusal, ok := errors.AsType[*experiment.InputError](err); !ok || refusal.Key != "map" || !strings.Contains(err.Error(), words) {
			t.Errorf("%s: got %v, want a refusal with “%s”", link, err, words)
		}
	}
}

func BenchmarkBasins(b *testing.B) {
	for name, link := range map[string]string{
		"gd":       "run=gd,eta:0.005",
		"gd-loose": "run=gd,eta:0.005&stop=grad:1e-2",
		"newton":   "run=newton",
	} {
		b.Run(name, func(b *testing.B) {
			m := parse(b, "surface=himmelblau&steps=500&map=basins,n:256&"+link)
			for b.Loop() {
				if _, err := m.Scan(b.Context(), nil, func([]maps.Cell, maps.Findings) error { return nil }); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
