package descent_test

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/engine/enginetest"
)

func TestTheFactorsCrossAtTheBestStep(t *testing.T) {
	const link = "surface=quadratic,l1:2,l2:6&run=gd,eta:0.3"
	r := enginetest.Run(t, link)
	for _, k := range []int{0, 3} {
		marks := enginetest.Detail(t, link, engine.Watch{From: k}).Panels[0].Marks
		if best := enginetest.Select(marks, draw.Points, draw.Best)[0].At[0]; !enginetest.Near(best, r2.Vec{X: 0.25, Y: 0.5}, 1e-12) {
			t.Errorf("the lines cross at %v", best)
		}
		measured := r.Reading(4, "fast") / r.Reading(3, "fast")
		if now := enginetest.Select(marks, draw.Points, draw.Active)[0].At[0]; now.X != 0.3 || math.Abs(now.Y-measured) > 1e-9 {
			t.Errorf("the run is drawn at %v, but shrinks by %v", now, measured)
		}
		if corner := enginetest.Select(marks, draw.Path, draw.Step)[1].At[1]; !enginetest.Near(corner, r2.Vec{X: 1.0 / 6}, 1e-12) {
			t.Errorf("the steep axis’s factor vanishes at %v", corner)
		}
	}
}

func TestWithoutABowlTheFactorsAreOnlyANote(t *testing.T) {
	for _, surface := range []string{"f=x+y", "surface=quadratic,l1:-1"} {
		if panel := enginetest.Detail(t, surface+"&run=gd", engine.Watch{From: 1}).Panels[0]; len(panel.Marks) > 0 || panel.Note.IsZero() {
			t.Errorf("%s: %v", surface, panel)
		}
	}
}
