package iterates_test

import (
	"strings"
	"testing"

	"zigzag/engine/experiment"
	"zigzag/engine/iterates"
	"zigzag/engine/methods"
)

func compareWith(t *testing.T, e *experiment.Experiment, text string) iterates.Comparison {
	t.Helper()
	path, _, err := iterates.Read(text, &e.Problem)
	if err != nil {
		t.Fatal(err)
	}
	c, err := path.Compare(iterates.RunnerFor(t.Context(), nil), e.References())
	if err != nil {
		t.Fatalf("%s: %v", e.Link(), err)
	}
	return c
}

func TestEveryMethodCanBeRunWithEverySlip(t *testing.T) {
	for _, m := range methods.Methods() {
		compared := 0
		for _, problem := range []string{
			"surface=rosenbrock", "surface=regression,n:10", "surface=regression,n:10,drift:0.01", "surface=regression,n:10&lasso=1",
			"surface=mixture,n:10", "surface=median", "surface=quadratic&st=x^2+y^2<=25", "f=(x^2-2)^2&domain=-3,3", "data=1,2;2,3;3,5&model=a*exp(b*x)",
		} {
			e, err := experiment.Parse(problem + "&run=" + m.ID)
			if err != nil {
				continue // the method does not run there
			}
			rows := "x,y\n1,2\n0.8,1.2\n0.6,0.7"
			if e.Surface.IsCurve() {
				rows = "1\n0.8\n0.7"
			}
			if compared++; compareWith(t, e, rows).Agrees {
				t.Errorf("%s agrees with rows that were made up", e.Link())
			}
		}
		if compared == 0 {
			t.Errorf("%s runs on none of the problems", m.ID)
		}
	}
}

func TestAWrongSignIsNamedInGaussNewton(t *testing.T) {
	// The whole step leads to the origin, so one with the wrong sign doubles w.
	c := compareWith(t, parse(t, "f=x^2+4y^2&start=1,0.5&run=gauss-newton,search:none"), "x,y\n1.000,0.500\n2.000,1.000\n4.000,2.000")
	if !strings.Contains(c.Slip.Error(), "steps uphill") {
		t.Error(c.Text())
	}
}
