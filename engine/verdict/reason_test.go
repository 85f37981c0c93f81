package verdict_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/enginetest"
)

func TestReasonsSayWhatIsKnown(t *testing.T) {
	checkVerdicts(t, []verdictCase{
		{"f=(x-2024.5)^2+(y-12345.6)^2&start=0,0&run=newton", "converged", "(2024.5, 12345.6)"},
		{"f=(x-1.00023)^2+(y-1.00071)^2&domain=1,1.001,1,1.001&run=newton", "converged", "(1.00023, 1.00071)"},
		{"f=5.0001x^2+y^2&start=1,1&run=gd,eta:0.2", "diverged", "η = 0.2 is past 2/λmax = 0.199996"},
		{"f=x^2+x^4+y^2&start=3,3&run=gd,eta:1", "diverged", "With the Hessian at the start"},
		{"f=x^2+y^2&start=3,3&run=gd,eta:1", "budget", "neither shrinks nor grows"},
		{"f=x^2+y^2&start=3,3&run=gd,eta:0.0001", "budget", "try a larger η"},
		{"f=(1-x)^2+1e8(y-x^2)^2&start=1,1&run=gd", "converged", "at a local minimum, (1, 1)"},
		{"f=(x-1e6)^2+(y-2e-6)^2+(x*y-2)^2&start=1e6,2e-6&run=newton", "converged", "at a local minimum, ("},
		{"f=1/x+y^2&start=1,0&run=steepest", "stalled", "levels off"},
		{"f=-ln(x)+y^2&start=1,0&run=steepest", "diverged", "no minimum"},
		{"f=x^x+y^2&start=-1,0&run=coordinate", "stalled", "only on a line"},
		{"f=x^2+y^2+sign(x)&start=2,1&run=gd,eta:0.1", "stalled", "jump"},
		{"f=cos(x)*sin(y)-x/(y^2+1)&domain=-1,2,-1,1&start=0.357,0.725&run=nelder-mead", "budget diverged", ""},
		{"f=x^2+2y^2+x*y&start=3,1&steps=50&run=gd,eta:0.1,noise:4", "budget", "minimum at (0, 0); with noise"},
		{"f=abs(x+y)^0.1&start=1,-1&run=gd", "stalled", "could not be shown"},
		{"f=ln(1+exp(x))+ln(1+exp(-x))+y^2&start=-2,0&run=gd,eta:2000", "undefined", "inside the formula is too large"},
		{"f=x^2(1+y)^3+y^2&start=-1.9,-2.3&run=momentum", "diverged", "falls without bound"},
		{"f=x^2+y^2&start=1,1&stop=grad:0.5&run=gd,eta:0.1", "stalled", "fell below 0.5 "},
		{"f=x^2+y^2&start=1,1&stop=cost:0.25&run=gd,eta:0.1", "stalled", "less than 0.25 "},
		{"f=x^2+y^2&start=1,1&stop=move:0.125&run=gd,eta:0.1", "stalled", "less than 0.125 "},
	})
}

func TestAFloorThatRoundingMakesLevelIsNoValley(t *testing.T) {
	// The run ends on the edge, 0.046 from the one minimum. Both ways along the edge, rounding hides the slope.
	f := frame{sin: 0.2573959523095718, cos: -0.9663060197135526, origin: r2.Vec{X: 0.3, Y: -1.7}, unit: r2.Vec{X: 1e-3, Y: 1e-3}}
	checkVerdicts(t, []verdictCase{{f.link("sqrt(9-u^2-v^2)+0.001u", r2.Vec{X: 1.2, Y: -0.3}) + "&run=cg", "stalled", "plateau"}})
}

func TestGrowthThatWillSettleIsNoDivergence(t *testing.T) {
	checkVerdicts(t, []verdictCase{
		{"f=sqrt(1+x^2)+y^2/9&start=1e-9,0&steps=40&stop=grad:0&run=gd,eta:2.02", "budget converged", ""},
		{"f=sqrt(1+x^2)+y^2/9&start=1e-4,0&steps=40&run=gd,eta:2.02", "budget", ""},
		{"f=x+y&start=0,0&run=adamw,decay:0.1", "budget", "cannot rest beyond"},
		{"f=mod(x,1)+y^2&start=0.1,0&run=gd,eta:0.9999", "budget", ""},
		{"f=x^2-y^2&start=1,0.001&steps=2&run=gd,eta:1.01", "diverged", "with more steps, the cost falls without bound"},
		{"f=x^2+x^4+y^2&start=0.01,0&steps=40&run=gd,eta:1.01", "diverged", "goes on growing"},
	})
}

func TestABoxWithVeryUnequalSides(t *testing.T) {
	const box = "&domain=100,600,0,0.001"
	checkVerdicts(t, []verdictCase{
		{"f=((x-240)/100)^2+((y-0.00055)/0.0002)^2&start=500,0.0001&run=newton" + box, "converged", "at a local minimum, (240, 0.00055)"},
		{"f=abs(x-240)/100+abs(y-0.00055)/0.0002&start=500,0.0001&run=coordinate" + box, "converged", "kink, (240, 0.00055)"},
		// Half of the short side away is not near, though it is a millionth of the long side.
		{"f=((x-240)/100)^2+((y-0.00055)/0.0002)^2&start=500,0.0001&stop=move:1000&steps=1&run=coordinate" + box, "stalled", "about 0.00045"},
		{"f=((x-240)/100)^2+(y/0.0002)^3-3y/0.0002&start=240,0.0009&steps=3&run=gd,eta:1e-10" + box, "budget", ""},
	})
}

func TestAFinishedSearchIsNotOutOfBudget(t *testing.T) {
	for link, want := range map[string]string{
		"run=grid": "Finished", "run=multistart": "Finished", "run=grid&evals=10": "Budget spent", "run=anneal": "Budget spent",
		"path=p:1,2;1,1&run=p": "The path ends", "path=p:1,2;1,1;1,0&run=p,steps:1": "Budget spent",
	} {
		if o := enginetest.Run(t, "surface=himmelblau&"+link).Outcome; o.Status != engine.Budget || o.Headline().Error() != want {
			t.Errorf("%s: %s, %q", link, o.Status, o.Headline())
		}
	}
}

func TestAdviceAgreesWithTheVerdictAtAnyStepSize(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 10))
	formulas := strings.Fields("x^2+x^4+y^2 x^2+y^2 x^3+y^2 x^2-y^2 exp(x)+y^2 abs(x)+y^2 -exp(-x^2-y^2) ln(x)+y^2 x^2+y sqrt(1+x^2)+y^2")
	for range 1000 * *effort {
		link := fmt.Sprintf("f=%s&start=%d,%d&steps=%d&run=%s,eta:%g", pick(random, formulas...), 1+random.IntN(6), random.IntN(4),
			pick(random, 3, 100), pick(random, "gd", "gd", "momentum", "nesterov", "adam", "pseudo-newton"), pick(random, 1e-4, 0.1, 0.5, 1, 1.9))
		if o := enginetest.Run(t, link).Outcome; contradiction(&o) != "" {
			t.Errorf("%s: %s", link, o.Reason)
		}
	}
}
