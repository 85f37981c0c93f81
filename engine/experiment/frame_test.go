package experiment_test

import (
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine/enginetest"
)

func TestOnlyATypedFormulaWithNoDomainIsFramed(t *testing.T) {
	const far = "f=(x-100)^2+(y-200)^2"
	for link, want := range map[string]r2.Box{
		far:                                r2.NewBox(95, 195, 105, 205),
		far + "&start=101,203":             r2.NewBox(95, 195, 105, 205),
		far + "&start=0,0":                 r2.NewBox(-80, -40, 200, 240),
		far + "&domain=-5,5,-5,5":          r2.NewBox(-5, -5, 5, 5),
		"f=x^2+y^2&start=-5,5":             r2.NewBox(-5, -5, 5, 5),
		"f=x^2+y^2&start=1e200,0":          r2.NewBox(-5, -5, 5, 5),
		"f=(x-a)^2+y^2&let=a:30":           r2.NewBox(25, -5, 35, 5),
		"surface=rosenbrock,a:9&start=7,7": r2.NewBox(-2, -1, 2, 3),
	} {
		e := enginetest.Parse(t, link)
		if e.Surface.Domain != want || e.View.Box != want {
			t.Errorf("%s: the domain is %v, want %v", link, e.Surface.Domain, want)
		}
		if again := enginetest.Parse(t, e.Link()); again.Link() != e.Link() {
			t.Errorf("%s reads as %s", e.Link(), again.Link())
		}
	}
}

func TestGlobalMethodsSearchTheBoxThatHoldsTheMinimum(t *testing.T) {
	for _, run := range []string{"ga", "pso", "bnb"} {
		if best := enginetest.Run(t, "f=(x-100)^2+(y-200)^2&run="+run).Outcome.Best; best.Cost > 0.01 {
			t.Errorf("%s ended at %+v", run, best)
		}
	}
}
