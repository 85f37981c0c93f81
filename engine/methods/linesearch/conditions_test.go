package linesearch_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/engine/enginetest"
	"zigzag/engine/experiment"
)

func TestStepsMeetTheChosenConditions(t *testing.T) {
	random := rand.New(rand.NewPCG(16, 1))
	for i := range 120 {
		c1 := 0.8 * random.Float64()
		c2 := c1 + (0.05+0.9*random.Float64())*(1-c1)
		run := []string{"bfgs,search:wolfe", "cg,search:wolfe", "newton,search:wolfe", "steepest,search:backtrack", "backtrack"}[i%5]
		link := fmt.Sprintf("surface=%s&steps=6&stop=grad:1e-3&run=%s,c1:%v", []string{"rosenbrock", "beale", "himmelblau"}[i%3], run, c1)
		if strings.HasSuffix(run, "wolfe") {
			link += fmt.Sprint(",c2:", c2)
		} else {
			c2 = math.Inf(1)
		}
		steps := enginetest.Run(t, link).Steps
		for k := 1; k < len(steps); k++ {
			from, to := steps[k-1], steps[k]
			move := r2.Sub(to.W, from.W)
			if slope := r2.Dot(from.Grad, move); to.Cost > from.Cost+c1*slope+1e-12*from.Cost || math.Abs(r2.Dot(to.Grad, move)) > -c2*slope*(1+1e-9) {
				t.Errorf("%s: step %d goes from %v to %v", link, k, from, to)
			}
		}
	}
}

// On x² from x = 1, Armijo's condition is α ≤ 1 − c₁, and the curvature condition |1 − 2α| ≤ c₂.
func TestTheShadedStretchIsWhereTheConditionsHold(t *testing.T) {
	for search, want := range map[string][2]float64{"wolfe,c1:0.1,c2:0.3": {0.35, 0.65}, "wolfe,c1:0.45,c2:0.5": {0.25, 0.55}, "backtrack,c1:0.3": {0, 0.7}} {
		marks := enginetest.Detail(t, "f=x^2&start=1,0&run=steepest,search:"+search, engine.Watch{From: 1}).Panels[0].Marks
		shaded := enginetest.Select(marks, draw.Area, draw.Accepted)
		if len(shaded) != 1 || math.Abs(shaded[0].At[0].X-want[0])+math.Abs(shaded[0].At[1].X-want[1]) > 1e-4 {
			t.Errorf("%s shades %v, want %v", search, shaded, want)
		}
	}
	marks := enginetest.Detail(t, "f=x^2&start=1,0&run=steepest,search:backtrack,c1:0.3", engine.Watch{From: 1}).Panels[0].Marks
	if line := enginetest.Select(marks, draw.Segments, draw.Model)[0].At; line[0] != (r2.Vec{Y: 1}) || math.Abs(line[1].Y-1+0.3*4*line[1].X) > 1e-12 {
		t.Errorf("the Armijo line is %v", line)
	}
}

func TestConditionsThatExcludeEachOtherAreRefused(t *testing.T) {
	if _, err := experiment.Parse("run=cg,search:wolfe,c1:0.5"); err == nil || !strings.Contains(err.Error(), "c₁ below c₂") {
		t.Errorf("the error is %v", err)
	}
}
