package engine_test

import (
	"errors"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/enginetest"
	"zigzag/surfaces"
	"zigzag/surfaces/base/param"
)

// counted counts the gradients that are asked of a cost.
type counted struct {
	surfaces.Cost
	calls int
}

func (c *counted) Gradient(w r2.Vec) (float64, r2.Vec) {
	c.calls++
	return c.Cost.Gradient(w)
}

// priced returns a link's problem and run, on a surface that counts its evaluations and claims a price for each.
func priced(t *testing.T, link string, price float64) (*engine.Problem, *engine.Setup, *counted) {
	e := enginetest.Parse(t, link)
	p, cost := e.Problem, &counted{Cost: e.Problem.Surface.Cost}
	p.Surface = &surfaces.Surface{Cost: cost, Domain: p.Surface.Domain, Work: price}
	return &p, &e.Runs[0].Setup, cost
}

var costlyVerdicts = []string{
	"f=abs(x-y)&start=1,1&steps=0&run=gd", "f=(tanh(x+y)-1)^2+abs(x-y)&start=10,10&steps=0&run=gd",
	"f=x+y&start=0,0&steps=1&run=gd", "f=x^2+y^2&start=1,1&steps=1&run=gd,eta:1.0001",
}

func TestWorkCountsTheVerdictAndBoundsIt(t *testing.T) {
	for _, link := range costlyVerdicts {
		for _, price := range []float64{100, 5e5} {
			p, setup, cost := priced(t, link, price)
			o, err := engine.Run(t.Context(), p, setup, engine.Observer{Terse: true})
			spent := float64(cost.calls) * price
			if err != nil || cost.calls < 50 || o.Work < spent || o.Work > 4*spent || o.Work > setup.Work(p)+1.1*setup.VerdictWork(p) {
				t.Errorf("%s at %g: %d evaluations, work %g, error %v", link, price, cost.calls, o.Work, err)
			}
		}
	}
}

func TestAVerdictOnACostlySurfaceGivesWay(t *testing.T) {
	enough := errors.New("enough")
	for _, link := range costlyVerdicts {
		p, setup, cost := priced(t, link, 1e5)
		_, err := engine.Run(t.Context(), p, setup, engine.Observer{Terse: true, Yield: func() error { return enough }})
		if !errors.Is(err, enough) || cost.calls > 200 {
			t.Errorf("%s: error %v after %d evaluations", link, err, cost.calls)
		}
	}
}

func TestSettingsCanMakeAMethodSampled(t *testing.T) {
	e := enginetest.Parse(t, "f=x^2+y^2&start=1,1&steps=200&run=gd,eta:0.25")
	method, setup := *e.Runs[0].Method, e.Runs[0].Setup
	method.KindFor = func(param.Values) engine.Kind { return engine.Sampled }
	setup.Method = &method
	if o, err := engine.Run(t.Context(), &e.Problem, &setup, engine.Observer{}); err != nil || o.Steps != 200 {
		t.Errorf("a stop rule ended it at step %d; error %v", o.Steps, err)
	}
}

func TestInnerRunsAreNotJudged(t *testing.T) {
	for _, link := range []string{"f=(x-y)^2&run=multistart,local:bfgs", "f=x^2+y^2&steps=5&run=multistart,local:gd,local.eta:1.001"} {
		p, setup, cost := priced(t, link, 100)
		if o, err := engine.Run(t.Context(), p, setup, engine.Observer{Terse: true}); err != nil || cost.calls > 2*o.Last.Evals {
			t.Errorf("%s: %d evaluations made, %d counted; error %v", link, cost.calls, o.Last.Evals, err)
		}
	}
}
