package linesearch_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/engine/enginetest"
	"zigzag/engine/methods/linesearch"
)

// firstMove makes one search straight downhill.
func firstMove(t *testing.T, link, rule string) enginetest.Result {
	t.Helper()
	return enginetest.Run(t, link+"&steps=1&stop=grad:0&run=steepest,search:"+rule)
}

// nearestMinimum creeps along the ray until the slope turns.
func nearestMinimum(p *engine.Problem, stride float64) r2.Vec {
	_, g := p.Surface.Gradient(p.Start)
	step := r2.Scale(-stride, r2.Unit(g))
	w := p.Start
	for r2.Dot(g, step) < 0 {
		w = r2.Add(w, step)
		_, g = p.Surface.Gradient(w)
	}
	return w
}

func TestExactSearchStopsAtTheNearestMinimum(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, surface := range []string{
		"surface=rastrigin", "surface=rastrigin&domain=-100,100,-100,100", "surface=ackley", "surface=himmelblau",
		"surface=goldstein", "surface=camel", "surface=kink", "surface=wells", "surface=plateau", "surface=eggholder",
		"f=x^2+y^2+sin(20x)cos(17y)", "f=x^2+y^2-3exp(-30((x-1)^2+(y-1)^2))",
	} {
		for range 150 {
			link := fmt.Sprintf("%s&start=%.4f,%.4f", surface, 6*random.Float64()-3, 6*random.Float64()-3)
			r := firstMove(t, link, "exact")
			const stride = 2e-3
			if got, want := r.Outcome.Last.W, nearestMinimum(r.Problem, stride); r2.Norm(r2.Sub(got, want)) > 1.01*stride {
				t.Errorf("%s: went to %v, but the nearest minimum is %v", link, got, want)
			}
		}
	}
}

func TestMinimisingRulesReachTheirPrecision(t *testing.T) {
	for _, c := range []struct {
		link string
		want float64
	}{
		{"f=(x-1)^2&start=4,0", 1},
		{"f=1e-200(x-1)^2&start=4,0", 1},
		{"f=1e200(x-1)^2&start=4,0", 1},
		{"f=1e-30cosh(x-1)&start=4,0", 1},
		{"f=(x-1e9)^2&start=0,0", 1e9},
		{"f=sqrt(1+(x/1e7-1)^2)&start=0,0", 1e7},
		{"f=x-log(x)&start=8,0", 1},
		{"f=x-0.001log(x)&start=4,0", 0.001},
		{"f=abs(x-0.3)&start=4,0", 0.3},
		{"f=abs(x-0.3)+x^2&start=4,0", 0.3},
		{"f=max(x,-7x)&start=4,0", 0},
		{"f=(x-1)^4&start=4,0", 1},
		{"f=sqrt(x)&start=4,0", 0},
		{"f=-exp(-(x-1)^2)&start=6,0", 1},
	} {
		for rule, tolerance := range map[string]float64{"exact": 1e-12, "bisection": 1e-11, "golden": 1e-7} {
			if got := firstMove(t, c.link, rule).Outcome.Last.W; !enginetest.Near(got, r2.Vec{X: c.want}, tolerance) {
				t.Errorf("%s, %s: went to %v, want x = %v", c.link, rule, got, c.want)
			}
		}
	}
}

func TestExactSearchNeedsFewProbesOnABowl(t *testing.T) {
	for _, bowl := range enginetest.Bowls(100) {
		if probes := firstMove(t, bowl.Link, "exact").Outcome.Last.Evals - 1; probes > 2 {
			t.Errorf("%s: %d probes", bowl.Link, probes)
		}
	}
}

func TestEndlessLinesDiverge(t *testing.T) {
	for _, f := range []string{"x+y", "-x^2-y^2", "x+sin(x)/2", "-exp(x)", "-log(x)", "x^3+x"} {
		for _, rule := range []string{"exact", "golden", "bisection"} {
			if o := firstMove(t, "f="+f+"&start=1,1", rule).Outcome; o.Status != engine.Diverged {
				t.Errorf("%s, %s: %s: %v", f, rule, o.Status, o.Reason)
			}
		}
	}
}

func TestInexactRulesMeetTheirConditions(t *testing.T) {
	for _, surface := range []string{"rosenbrock", "beale", "himmelblau", "rastrigin", "goldstein", "eggholder"} {
		for run, flatten := range map[string]float64{"steepest,search:wolfe": 0.1, "bfgs,search:wolfe": 0.9, "cg,search:backtrack": math.Inf(1)} {
			steps := enginetest.Run(t, "surface="+surface+"&steps=40&stop=grad:1e-4&run="+run).Steps
			for k := 1; k < len(steps); k++ {
				from, to := steps[k-1], steps[k]
				move := r2.Sub(to.W, from.W)
				slope := r2.Dot(from.Grad, move)
				if slope >= 0 || to.Cost > from.Cost+1e-4*slope+1e-12*math.Abs(from.Cost) {
					t.Errorf("%s, %s, step %d: the cost went from %v to %v", surface, run, k, from.Cost, to.Cost)
				}
				if left := math.Abs(r2.Dot(to.Grad, move) / slope); left > flatten {
					t.Errorf("%s, %s, step %d: %v of the slope is left", surface, run, k, left)
				}
			}
		}
	}
}

func TestEveryRuleShowsItsProbesOnItsProfile(t *testing.T) {
	for _, rule := range linesearch.Rules {
		link := "surface=himmelblau&start=1,1&run=steepest,search:" + rule.ID
		r, detail := enginetest.Run(t, link), enginetest.Detail(t, link, engine.Watch{From: 1})
		from, probes := r.Steps[0], 0
		for _, mark := range detail.Panels[0].Marks {
			if mark.Role == draw.Probe {
				probes += len(mark.At)
			}
			for _, at := range mark.At {
				cost := r.Problem.Surface.Value(r2.Sub(from.W, r2.Scale(at.X, from.Grad)))
				if mark.Shape != draw.Segments && mark.Shape != draw.Area && math.Abs(at.Y-cost) > 1e-9*(1+cost) {
					t.Errorf("%s: a %s mark is at %v, where the cost is %v", rule.ID, mark.Role, at, cost)
				}
			}
		}
		if probes == 0 {
			t.Errorf("%s shows no probe", rule.ID)
		}
	}
}
