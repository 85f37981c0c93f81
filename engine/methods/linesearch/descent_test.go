package linesearch_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/enginetest"
	"zigzag/engine/methods/linesearch"
)

const levy13 = "f=sin(3pi*x)^2+(x-1)^2*(1+sin(3pi*y)^2)+(y-1)^2*(1+sin(2pi*y)^2)"

func TestTheExactSearchDescendsOnLevy13(t *testing.T) {
	if o := enginetest.Run(t, levy13+"&domain=-10,10,-10,10&start=-6.8,0.5&run=bfgs").Outcome; o.Status != engine.Converged {
		t.Errorf("%s: %v", o.Status, o.Reason)
	}
}

// Round starts put a probe on the same phase of a ripple as the start, which hides the ripple.
func TestEveryRuleFindsALowerPointWhereTheGradientShowsOne(t *testing.T) {
	random := rand.New(rand.NewPCG(13, 1))
	for _, f := range []string{
		levy13, "surface=rastrigin", "surface=ackley", "surface=eggholder", "f=1+(x^2+y^2)/4000-cos(x)cos(y/sqrt(2))",
		"f=x^2+y^2+100sin(50x)^2+100sin(50y)^2", "f=sin(x^2+y^2)+x/10", "f=abs(x sin(x)+0.1x)+abs(y sin(y)+0.1y)",
		"f=-cos(2pi*x)cos(2pi*y)+1e-3x", "f=mod(x,1)+y^2", "f=floor(x)^2+sin(9x)+sin(9y)", "f=1e6+sin(3x)+sin(3y)",
		"f=sqrt(abs(sin(x)sin(y)))+0.01x^2",
	} {
		for _, half := range []float64{3, 10, 12, 600, 1e5} {
			e := enginetest.Parse(t, fmt.Sprintf("%s&domain=%v,%v,%[2]v,%[3]v&steps=1&stop=grad:0&run=steepest", f, -half, half))
			setup := e.Runs[0].Setup
			for i := range 120 {
				p, round := e.Problem, func() float64 { return math.Round(min(half, 20)*(20*random.Float64()-10)) / 10 }
				p.Start = r2.Vec{X: round(), Y: round()}
				cost, g := p.Surface.Gradient(p.Start)
				const h = 1e-6
				if fall := cost - p.Surface.Value(r2.Sub(p.Start, r2.Scale(h, r2.Unit(g)))); !(fall > max(0.5*h*r2.Norm(g), 1e-9*h, 1e-14*math.Abs(cost))) {
					continue // a kink, a jump or a stationary point
				}
				for rule := range linesearch.Rules[:1+(len(linesearch.Rules)-1)*(i%2)] {
					setup.Values.Set("search", float64(rule))
					o, err := engine.Run(t.Context(), &p, &setup, engine.Observer{Terse: true})
					if err != nil || !(o.Last.Cost < cost) && o.Status != engine.Diverged {
						t.Errorf("%s on ±%v, %s: no lower point from %v, where the gradient is %v", f, half, linesearch.Rules[rule].ID, p.Start, g)
					}
				}
			}
		}
	}
}
