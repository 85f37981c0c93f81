package direct_test

import (
	"math"
	"testing"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/engine/enginetest"
)

func TestTheNestedMinimaAreTheBestYForEachX(t *testing.T) {
	for f, want := range map[string]func(x float64) (y, cost float64){
		"(1-x)^2+100(y-x^2)^2": func(x float64) (float64, float64) { return x * x, (1 - x) * (1 - x) },
		"abs(x+y)+3abs(x-y)":   func(x float64) (float64, float64) { return x, 2 * math.Abs(x) },
		"x^2+(y^2-1)^2":        func(x float64) (float64, float64) { return -1, x * x },
	} {
		d := enginetest.Detail(t, "f="+f+"&domain=-2,2,-3,3&run=coordinate", engine.Watch{})
		curve, costs := enginetest.Select(d.Marks, draw.Path, draw.Memory)[0].At, d.Panels[0].Marks[0].At
		drawn := 0
		for i, w := range curve {
			if math.IsNaN(w.X) {
				continue
			}
			drawn++
			if y, cost := want(w.X); math.Abs(w.Y-y) > 1e-4 || math.Abs(costs[i].Y-cost) > 1e-3 {
				t.Fatalf("%s: %v at cost %v, want y = %v at cost %v", f, w, costs[i].Y, y, cost)
			}
		}
		if drawn < 100 {
			t.Errorf("%s: only %d points", f, drawn)
		}
	}
}

func TestTheCurveOfNestedMinimaBreaksWhereItChangesValley(t *testing.T) {
	d := enginetest.Detail(t, "f=x^2+(y^2-1)^2+(x-0.01)y&domain=-2,2,-2,2&run=coordinate", engine.Watch{From: 1})
	curve := enginetest.Select(d.Marks, draw.Path, draw.Memory)[0].At
	for i := 1; i < len(curve); i++ {
		if curve[i].Y*curve[i-1].Y < 0 {
			t.Errorf("the curve crosses the ridge from %v to %v", curve[i-1], curve[i])
		}
	}
	if curve[0].Y < 1 || curve[len(curve)-1].Y > -1 {
		t.Errorf("the curve runs from %v to %v", curve[0], curve[len(curve)-1])
	}
}
