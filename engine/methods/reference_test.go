package methods_test

import (
	"math"
	"slices"
	"testing"

	"zigzag/engine"
	"zigzag/engine/enginetest"
)

func TestReferenceTrajectories(t *testing.T) {
	type row struct {
		Link      string
		W         [][2]float64
		Tolerance float64
	}
	for _, want := range append(enginetest.Rows[row](t, "trajectories.json"), enginetest.Rows[row](t, "first-order.json")...) {
		t.Run(want.Link, func(t *testing.T) {
			steps := enginetest.Run(t, want.Link).Steps
			if len(steps) != len(want.W) {
				t.Fatalf("%d steps, want %d", len(steps), len(want.W))
			}
			for k, w := range want.W {
				for i, got := range [2]float64{steps[k].W.X, steps[k].W.Y} {
					if !(math.Abs(got-w[i]) <= want.Tolerance*(1+math.Abs(w[i]))) {
						t.Fatalf("step %d is at %v, want %v", k, steps[k].W, w)
					}
				}
			}
		})
	}
}

func TestReferenceVerdicts(t *testing.T) {
	type row struct {
		Link, Why string
		Status    []engine.Status
		Near      []float64
	}
	for _, want := range append(enginetest.Rows[row](t, "verdicts.json"), enginetest.Rows[row](t, "hard-verdicts.json")...) {
		t.Run(want.Link, func(t *testing.T) {
			got := enginetest.Run(t, want.Link).Outcome
			if !slices.Contains(want.Status, got.Status) || got.Reason.IsZero() {
				t.Errorf("%s (%v), want %v: %s", got.Status, got.Reason, want.Status, want.Why)
			}
			if end := got.Last.W; want.Near != nil && !(math.Hypot(end.X-want.Near[0], end.Y-want.Near[1]) <= 0.02) {
				t.Errorf("ended at %v, want %v", end, want.Near)
			}
		})
	}
}
