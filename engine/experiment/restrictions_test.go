package experiment_test

import (
	"errors"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine/enginetest"
	"zigzag/engine/experiment"
	"zigzag/surfaces/formula"
)

func TestConstraintsAndTheLassoSurviveTheCanonicalLink(t *testing.T) {
	for link, want := range map[string]struct {
		constraints int
		part        string
	}{
		"f=x^2+y^2&st=0<=x<=1&st=&st=y≥2":                     {3, "&st=0%3C%3Dx%3C%3D1&st=y%E2%89%A52&"},
		"f=a*x^2+y^2%20s.t.%20x>=b&st=y<=a*c&let=a:1,b:2,c:3": {2, "&let=a:1,b:2,c:3&st="},
		"f=x^2+y^2%20subject%20to%20x+y=1,x>=0":               {2, "subject"},
		"surface=rosenbrock&st=x^2+y^2<=a&let=a:3&lasso=0.5":  {1, "surface=rosenbrock,a:1,b:100&let=a:3&st="},
		"surface=regression&st=w1+w2<=1&lasso=0":              {1, "&lasso=0&"},
		"data=0,1;1,3;2,4;3,8&model=a*x+b&st=a<=k&let=k:1":    {1, "&let=k:1&st="},
		"f=w1^2+w2^2&st=w>=1":                                 {2, "&st="},
	} {
		e := enginetest.Parse(t, link)
		if got := len(e.Surface.Feasible.Constraints); got != want.constraints || !strings.Contains(e.Link(), want.part) || len(e.Warnings) > 0 {
			t.Errorf("%s has %d constraints and the warnings %v, and became %s", link, got, e.Warnings, e.Link())
		}
		if again := enginetest.Parse(t, e.Link()).Link(); again != e.Link() {
			t.Errorf("%s became %s", e.Link(), again)
		}
	}
}

func TestMistakesInConstraintsAreNamed(t *testing.T) {
	for link, want := range map[string]string{
		"st=x+y":         "compares two sides",
		"st=x<=r":        "“r” has no value",
		"st=1<=2":        "does not depend on the variables",
		"lasso=-1":       "“lasso” must be",
		"st=x>=0&st=y<)": "Constraint “y<)”, position 3",
		strings.Repeat("&st=0<=x<=1", 4) + "&f=x+y%20s.t.%20y>=0": "There are 9 constraints",
	} {
		if _, err := experiment.Parse(link); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", link, err)
		}
	}
	_, err := experiment.Parse("st=x>=0&st=&st=y<)")
	if slip, ok := errors.AsType[*formula.Error](err); !ok || slip.Position != len("x>=0\n\ny<") {
		t.Errorf("the place is %#v", slip)
	}
}

func TestALinkWithNoDomainOrStartGetsOnesThatSuitItsConstraints(t *testing.T) {
	for link, minimum := range map[string]r2.Vec{
		"f=-3x-5y&st=x<=40&st=y<=60&st=3x+2y<=180&st=x,y>=0": {X: 20, Y: 60},
		"f=x^2+y^2&st=x+y>=100":                              {X: 50, Y: 50},
		"f=(x-100)^2+y^2&st=x^2+y^2<=1":                      {X: 1},
		"f=x+y&st=(x-1)^2+y^2<=0.0002":                       {X: 0.99, Y: -0.01},
	} {
		e := enginetest.Parse(t, link)
		minima := e.Surface.FeasibleMinima()
		if len(minima) != 1 || !enginetest.Near(minima[0].W, minimum, 1e-9) || !e.Surface.Feasible.HasInside(e.Problem.Start) {
			t.Errorf("%s has the minima %v", e.Link(), minima)
		}
	}
}

func TestOtherSettingsRebuildTheRestrictions(t *testing.T) {
	e := enginetest.Parse(t, "surface=himmelblau&st=x<=r&let=r:1&lasso=1")
	settings := e.Settings.Clone()
	settings.Set("let.r", 3)
	settings.Set("lasso", 2)
	if s, w := e.With(settings), (r2.Vec{X: 3, Y: 2}); !s.Feasible.Contains(w) || s.Value(w) != 10 || e.Surface.Feasible.Contains(w) {
		t.Errorf("the cost is %v", s.Value(w))
	}
}

func TestADomainMisfitsOnlyIfItHidesTheConstrainedMinimum(t *testing.T) {
	for link, want := range map[string]bool{"f=x^2+y^2&st=x+y>=100": true, "f=(x-100)^2+y^2&st=x^2+y^2<=1": false, "f=x+y&st=y>=0": false} {
		if got := enginetest.Parse(t, link+"&domain=-5,5,-5,5").Misfit(); got != want {
			t.Errorf("%s: misfit is %v", link, got)
		}
	}
}

func TestWithNoRunTheRaceSuitsTheRestrictions(t *testing.T) {
	for link, want := range map[string]string{"st=x>=1": "projected", "f=x^2&st=x>=1": "projected", "surface=regression&lasso=1": "ista", "lasso=0": "gd"} {
		if e, err := experiment.Parse(link); err != nil || e.Runs[0].Method.ID != want {
			t.Errorf("%s does not run %s: %v", link, want, err)
		}
	}
}
