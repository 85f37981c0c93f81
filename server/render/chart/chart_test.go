package chart

import (
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine/enginetest"
	"zigzag/server/lang"
	"zigzag/server/protocol"
	"zigzag/server/render/style"
)

func chartsOf(t *testing.T, link string) []protocol.Chart {
	t.Helper()
	reader := Reader{Language: lang.Match("en"), Theme: &style.Default.Light, TypeSize: 12}
	made, err := Make(t.Context(), enginetest.Parse(t, link), reader, func() error { return nil })
	if err != nil {
		t.Fatal(err)
	}
	return made
}

func TestNoTwoCurvesOfAChartLookAlike(t *testing.T) {
	link := "run=gd&run=gd&run=gd&run=gd&run=gd&run=gd&run=gd&run=gd&focus="
	for _, focus := range "12345678" {
		key := chartsOf(t, link+string(focus))[1].Key
		if len(key) != 4 {
			t.Fatalf("the key of the modes is %v", key)
		}
		for i, a := range key {
			for _, b := range key[:i] {
				if a.Stroke.Color == b.Stroke.Color && a.Stroke.Width == b.Stroke.Width {
					t.Errorf("run %c: “%s” looks like “%s”", focus, a.Name, b.Name)
				}
			}
		}
	}
}

func TestAShareEndsAtOne(t *testing.T) {
	made := chartsOf(t, "surface=wells&run=anneal,t0:1000")
	i := slices.IndexFunc(made, func(c protocol.Chart) bool { return c.ID == "acceptance" })
	if i < 0 {
		t.Fatal("there is no chart of the acceptance rate")
	}
	if top := made[i].Option["yAxis"].(yAxis).Max; top != 1.0 {
		t.Errorf("the axis ends at %v", top)
	}
}

func TestAZeroOnALogAxisIsExplainedUnlessItIsLostInRounding(t *testing.T) {
	for link, explained := range map[string]bool{"f=x^2+y^2&start=1,0&run=gd,eta:0.5": true, "": false} {
		if note := chartsOf(t, link)[0].Note; (note != "") != explained {
			t.Errorf("%q has the note %q", link, note)
		}
	}
}

func TestValidationComesFirstWhenItStopsTheRun(t *testing.T) {
	for run, second := range map[string]string{"lms": "misadjustment", "lms,patience:5": "validation", "gd": "validation"} {
		if id := chartsOf(t, "surface=regression&run="+run)[1].ID; id != second {
			t.Errorf("%s: the second chart is %s", run, id)
		}
	}
}

func linesOf(t *testing.T, link string) Lines {
	t.Helper()
	all, err := All(t.Context(), enginetest.Parse(t, link), &style.Default.Light, nil)
	if err != nil {
		t.Fatal(err)
	}
	return all[0]
}

// Each step of this run halves the distance to the minimum, so C − C* is 16, 4, 1, 1/4, …
const halving = "f=x^2+y^2+7&start=4,0&run=gd,eta:0.25&steps=4"

func TestTheConvergenceChartHoldsTheRunsCosts(t *testing.T) {
	for keys, want := range map[string]struct {
		from, to float64
		points   []r2.Vec
	}{
		"":                       {0, 4, []r2.Vec{{X: 0, Y: 16}, {X: 1, Y: 4}, {X: 2, Y: 1}, {X: 3, Y: 0.25}, {X: 4, Y: 0.0625}}},
		"&scale=linear&span=1,2": {1, 2, []r2.Vec{{X: 1, Y: 11}, {X: 2, Y: 8}}},
		"&by=evals&span=0,2":     {0, 2, []r2.Vec{{X: 1, Y: 16}, {X: 2, Y: 4}}},
		"&xscale=log&span=0,2":   {1, 2, []r2.Vec{{X: 1, Y: 4}, {X: 2, Y: 1}}},
		"&span=50,60":            {50, 60, nil},
	} {
		c := linesOf(t, halving+keys)
		if c.X.Min != want.from || c.X.Max != want.to || !slices.Equal(c.Curves[0].Points, want.points) {
			t.Errorf("%s: from %v to %v, with %v", keys, c.X.Min, c.X.Max, c.Curves[0].Points)
		}
	}
	for keys, want := range map[string]string{"&span=50,60": "end at 4,", "&xscale=log": "Step 0"} {
		if note := linesOf(t, halving+keys).Note.In(nil); !strings.Contains(note, want) {
			t.Errorf("%s has the note %q", keys, note)
		}
	}
}

func TestAZoomBetweenTwoStepsKeepsTheLineThatCrossesIt(t *testing.T) {
	s := series{axis: Axis{Min: 12, Max: 15}}
	for x := 0.0; x < 50; x += 10 {
		s.add(x, -x)
	}
	if got := s.points(); !slices.Equal(got, []r2.Vec{{X: 10, Y: -10}, {X: 20, Y: -20}}) {
		t.Errorf("got %v", got)
	}
}

func TestThinningKeepsSpikesAndWhatALogAxisSpreadsOut(t *testing.T) {
	for _, log := range []bool{false, true} {
		s := series{axis: Axis{Min: 1, Max: math.Inf(1), Log: log}}
		for x := 1.0; x <= 1e5; x++ {
			s.add(x, math.Sin(x)+map[float64]float64{54321: 9, 65432: -9}[x])
		}
		points := s.points()
		has := func(x float64) bool { return slices.ContainsFunc(points, func(p r2.Vec) bool { return p.X == x }) }
		if len(points) < mostBuckets/2 || len(points) > 2*mostBuckets+2 || !has(54321) || !has(65432) || !has(1e5) {
			t.Errorf("log %v: %d points: %v", log, len(points), points)
		}
		if early := has(2) && has(3) && has(9) && has(10); early != log {
			t.Errorf("log %v: the first points are %v", log, points[:10])
		}
	}
}
