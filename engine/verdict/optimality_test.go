package verdict_test

import (
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/enginetest"
	"zigzag/engine/verdict"
	"zigzag/surfaces/base/param"
	"zigzag/surfaces/base/plane"
)

// runWithDecay runs gradient descent with weight decay, as a method that brings its own test.
func runWithDecay(t *testing.T, link string, eta, decay float64) engine.Outcome {
	t.Helper()
	method := &engine.Method{
		Kind: engine.Local, Gradient: true,
		Optimality: func(p *engine.Problem, _ param.Values) verdict.Test {
			return verdict.WeightDecay(p.Surface.Cost, decay)
		},
		Search: func(s *engine.Search) {
			for p := s.At(s.Start); s.Yield(&p); {
				p = s.At(plane.Along(p.W, -eta, plane.Along(p.Grad, decay, p.W)))
			}
		},
	}
	o, err := engine.Run(t.Context(), &enginetest.Parse(t, link).Problem, &engine.Setup{Method: method, Steps: 200}, engine.Observer{})
	if err != nil {
		t.Fatal(err)
	}
	return o
}

func TestAMethodsOwnTestDecidesItsStopAndItsVerdict(t *testing.T) {
	// (x−3)² + (y−6)² + ½‖w‖² is least at (2, 4). The run starts at the surface's own minimum.
	const link = "f=(x-3)^2+(y-6)^2&start=3,6"
	o := runWithDecay(t, link, 0.1, 1)
	if o.Status != engine.Converged || o.Cause != verdict.SmallGradient || !enginetest.Near(o.Last.W, r2.Vec{X: 2, Y: 4}, 1e-8) ||
		!strings.Contains(o.Reason.Error(), "(2, 4), with cost 15") || !strings.Contains(o.Reason.Error(), "decay") {
		t.Errorf("%s at %v: %s", o.Status, o.Last.W, o.Reason)
	}
	if o := runWithDecay(t, link, 1e-5, 1); o.Status != engine.Budget {
		t.Errorf("the surface's cost rises under a slow decay, which is no divergence: %s, %s", o.Status, o.Reason)
	}
	if o := runWithDecay(t, "f=x+y&start=0,0", 0.01, 0.01); o.Status != engine.Budget {
		t.Errorf("decay gives a plane a minimum: %s, %s", o.Status, o.Reason)
	}
}
