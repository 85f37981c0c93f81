package constrained_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/enginetest"
)

func TestConstraintsOnACurve(t *testing.T) {
	// The multipliers are −C′/c′ at the solution.
	for problem, want := range map[string]struct{ x, lambda float64 }{
		"f=x^2&st=x>=1":                         {1, 2},
		"f=x^2&st=x>=100":                       {100, 200},
		"f=x^2&st=x>=-1":                        {0, 0},
		"f=x^2&st=x>=0":                         {0, 0},
		"f=x&st=x>=1":                           {1, 1},
		"f=x^2&st=x=3":                          {3, -6},
		"f=-x^2&st=x=0":                         {0, 0},
		"f=-x^2&st=x<=2&st=x>=1":                {2, 4},
		"f=(x-3)^2&st=x^2<=4":                   {2, 0.5},
		"f=(x-3)^2&st=abs(x)<=1":                {1, 4},
		"f=exp(x)&st=ln(x)>=0":                  {1, math.E},
		"f=x&st=1<=x<=1.001":                    {1, 1},
		"f=f(t)=(t-3)^2%20s.t.%20t<=1":          {1, 4},
		"f=x^4-3x^2%2Bx&st=x>=1.5":              {1.5, 5.5},
		"f=(1000x)^2&st=x>=0.002&domain=0,0.01": {0.002, 4000},
	} {
		for _, id := range append([]string{"de", "bnb", "multistart,local:sqp"}, localMethods...) {
			r := enginetest.Run(t, problem+"&run="+id)
			o, local := r.Outcome, r.Setup.Kind() == engine.Local
			if !r.Problem.OnCurve() || o.Best.W.Y != 0 || math.Abs(o.Best.W.X-want.x) > 1e-2*r.Problem.Width() {
				t.Errorf("%s&run=%s: %v: %v", problem, id, o.Best.W, o.Reason)
			} else if local && (o.Status != engine.Converged || math.Abs(o.Best.W.X-want.x) > 1e-4*r.Problem.Width() || o.Multipliers == nil || math.Abs(o.Multipliers[0]-want.lambda) > 1e-3*(1+math.Abs(want.lambda))) {
				t.Errorf("%s&run=%s: %s with %v: %v", problem, id, o.Status, o.Multipliers, o.Reason)
			}
		}
	}
}

func TestVerdictsOnAConstrainedCurve(t *testing.T) {
	for link, want := range map[string]string{
		"f=x^2&st=x>=1&st=x<=0&run=sqp":        "infeasible: No point meets",
		"f=x^2&st=sin(x)>=2&run=projected":     "infeasible: No point meets",
		"f=x^2&st=x>=1&run=gd":                 "infeasible: ",
		"f=x&st=x<=1&run=projected":            "diverged: ",
		"f=-x^2&st=x>=0&start=0&run=projected": "saddle: ",
		"f=x^2&st=x^2>=1&run=frank-wolfe":      "stalled: Frank–Wolfe needs a convex",
		"f=x^2&st=x>=1&start=0&run=barrier":    "infeasible: The barrier method needs",
		"f=(x-1)^2&lasso=3&run=ista":           "The lasso holds it at exactly 0.",
		"f=(x-1)^2&lasso=1&run=fista":          "x = 0.5, with cost 0.75.",
	} {
		o := enginetest.Run(t, link).Outcome
		if got := string(o.Status) + ": " + o.Reason.Error(); !strings.Contains(got, want) {
			t.Errorf("%s: %s", link, got)
		}
	}
}

func TestRunsAndTheSurveyAgreeWithAScanOfRandomCurves(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 5))
	for range 40 {
		link := fmt.Sprintf("f=x^2/10%%2Bsin(%.2f*x%%2B%.2f)&st=cos(%.2f*x)>=%.2f&st=x<=%.2f&domain=-6,6",
			1+2*random.Float64(), 6*random.Float64(), 0.5+2*random.Float64(), 1.6*random.Float64()-0.8, 4*random.Float64())
		s, least := enginetest.Parse(t, link).Surface, math.Inf(1)
		for x := -6.0; x <= 6; x += 1e-3 {
			if w := (r2.Vec{X: x}); s.Feasible.Violation(w) == 0 {
				least = min(least, s.Value(w))
			}
		}
		if survey, _ := s.Survey(nil); !survey.Proved || survey.Least > least+1e-9 || survey.Least < least-4e-3 {
			t.Errorf("%s: least %v, want %v; proved %v", link, survey.Least, least, survey.Proved)
		}
		for _, id := range localMethods[:5] {
			o := enginetest.Run(t, link+"&run="+id).Outcome
			if o.Status != engine.Converged || o.Last.W.Y != 0 {
				t.Errorf("%s&run=%s: %s: %v", link, id, o.Status, o.Reason)
			}
			for _, side := range []float64{-1e-4, 1e-4} {
				if w := (r2.Vec{X: o.Last.W.X + side}); s.Feasible.Violation(w) == 0 && s.Value(w) < o.Last.Cost {
					t.Errorf("%s&run=%s: %v is lower: %v", link, id, w, o.Reason)
				}
			}
		}
	}
}
