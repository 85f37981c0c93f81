package draw_test

import (
	"math"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"
	"gonum.org/v1/gonum/stat/distuv"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/engine/enginetest"
)

// dataMarks returns the marks of one shape and role in the data panel of step k.
func dataMarks(t *testing.T, link string, k int, shape draw.Shape, role draw.Role) []draw.Mark {
	t.Helper()
	panel := enginetest.Detail(t, link, engine.Watch{From: k}).Panels[0]
	if panel.ID != "data" {
		t.Fatalf("%s: the first panel is %q", link, panel.ID)
	}
	return enginetest.Select(panel.Marks, shape, role)
}

func TestDataPanelShowsBothSetsAndTheModelOfItsStep(t *testing.T) {
	link := "surface=neuron,n:20&run=bfgs"
	train, held := dataMarks(t, link, 2, draw.Points, draw.Train)[0], dataMarks(t, link, 2, draw.Points, draw.Validation)[0]
	if len(train.At) != 16 || len(held.At) != 4 {
		t.Errorf("%d training and %d validation samples", len(train.At), len(held.At))
	}
	w := enginetest.Run(t, link).Steps[2].W
	for _, point := range dataMarks(t, link, 2, draw.Path, draw.Step)[0].At {
		if want := math.Tanh(w.X*point.X + w.Y); math.Abs(point.Y-want) > 1e-12 {
			t.Fatalf("the model is %v at %v, want %v", point.Y, point.X, want)
		}
	}
}

func TestDataPanelShowsTheSampleInUseEvenWhenThinned(t *testing.T) {
	link := "surface=regression,n:10000&run=lms&steps=5000"
	r := enginetest.Run(t, link)
	row, w := r.Problem.Surface.Samples.Train[4999], r.Steps[5000].W
	want := r2.Vec{X: w.X*row[0] + w.Y*row[1], Y: row[2]}
	if got := dataMarks(t, link, 5000, draw.Points, draw.Active)[0].At; len(got) != 1 || !enginetest.Near(got[0], want, 1e-12) {
		t.Errorf("in use: %v, want %v", got, want)
	}
	if note := enginetest.Detail(t, link, engine.Watch{}).Panels[0].Note.Error(); !strings.Contains(note, "375 of the 10000") {
		t.Errorf("the note does not own up to thinning: %s", note)
	}
}

func TestDataPanelColoursAMixtureByResponsibility(t *testing.T) {
	colours := dataMarks(t, "surface=mixture&start=-1,2&run=em", 0, draw.Points, draw.Member)
	for i, point := range colours[0].At {
		a, b := distuv.UnitNormal.Prob(point.X+1), distuv.UnitNormal.Prob(point.X-2)
		if got := (r2.Vec{X: colours[0].Opacity[i], Y: colours[1].Opacity[i]}); !enginetest.Near(got, r2.Vec{X: a / (a + b), Y: b / (a + b)}, 1e-12) {
			t.Errorf("the sample at %v has the shares %v", point.X, got)
		}
	}
}
