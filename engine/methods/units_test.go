package methods_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/enginetest"
	"zigzag/engine/methods"
	"zigzag/surfaces/base/param"
)

// units restates one problem: the cost is multiplied and shifted, and each axis has its own unit.
type units struct{ factor, offset, x, y float64 }

// The costs are in u and v, on the square ±5, with their one minimum, 0, at (1, −2).
var unitCosts = []string{
	"(u-1)^2+3(v+2)^2+(u-1)(v+2)",
	"sqrt(1+(u-1)^2+3(v+2)^2+(u-1)(v+2))-1",
}

// shortfall runs a method with nothing set, and returns the share of the start's cost that is left.
func (u units) shortfall(t *testing.T, m *engine.Method, cost string) (float64, engine.Outcome) {
	f := param.Format
	formula := strings.NewReplacer("u", "(x/"+f(u.x)+")", "v", "(y/"+f(u.y)+")").Replace(cost)
	link := fmt.Sprintf("f=%s+%s*(%s)&domain=%s,%s,%s,%s&start=%s,%s&run=%s", f(u.offset), f(u.factor), formula,
		f(-5*u.x), f(5*u.x), f(-5*u.y), f(5*u.y), f(-3*u.x), f(2*u.y), m.ID)
	r := enginetest.Run(t, link)
	plain := enginetest.Shared(t, "f="+strings.NewReplacer("u", "x", "v", "y").Replace(cost)).Surface
	best := r.Outcome.Best.W
	return plain.Value(r2.Vec{X: best.X / u.x, Y: best.Y / u.y}) / plain.Value(r2.Vec{X: -3, Y: 2}), r.Outcome
}

// With nothing set, a method does about as well in any units as in plain ones.
func TestDefaultsSuitTheUnits(t *testing.T) {
	// These take one step size for both axes, so axes in different units slow them. That is theirs to show.
	oneStepSize := []string{"gd", "momentum", "nesterov", "bold", "backtrack", "adagrad", "rmsprop", "adam", "adamw", "lion", "steepest", "pseudo-newton", "mm", "projected", "ista", "fista"}
	random := rand.New(rand.NewPCG(13, 2))
	power := func(lo, hi float64) float64 { return param.Round(math.Pow(10, lo+(hi-lo)*random.Float64()), 2) }
	all := []units{{1e-9, 0, 1, 1}, {1e-4, 0, 1, 1}, {1e-4, -50, 1, 1}, {1, 0, 100, 0.01}, {1, 0, 1e-4, 1e4}}
	for range 12 {
		factor, length := power(-12, 12), power(-5, 5)
		all = append(all, units{factor, factor * power(-2, 5), length, length}, units{factor, 0, length, power(-5, 5)})
	}
	for _, m := range methods.Methods() {
		for i, cost := range unitCosts {
			if m.Needs != nil || m.Variables == 1 || m.ID == "newton" && i > 0 { // bare Newton diverges there in any units
				continue
			}
			plain, _ := units{1, 0, 1, 1}.shortfall(t, m, cost)
			for _, u := range all {
				want := max(3*plain, 5e-3) // about what the default grid reaches
				if u.x != u.y && slices.Contains(oneStepSize, m.ID) {
					want = 1
				}
				if left, o := u.shortfall(t, m, cost); !(left < want) || o.Status == engine.Diverged || o.Status == engine.Converged && left > 1e-3 {
					t.Errorf("%s on %s in %v: %.2g of the cost is left, and %.2g in plain units. %s: %v", m.ID, cost, u, left, plain, o.Status, o.Reason)
				}
			}
		}
	}
}

func TestALinkThatGivesALengthKeepsItAlongBothAxes(t *testing.T) {
	const skewed = "f=x^2+(1000y)^2&domain=-100,100,-0.1,0.1&run="
	for run, want := range map[string]string{"anneal": "aspect:0.001", "anneal,sigma:1": "", "boltzmann,t0:1": "", "tabu,step:1": "", "cmaes,sigma:1": ""} {
		link := enginetest.Shared(t, skewed+run).Link()
		if !strings.Contains(link, want) || want == "" && (strings.Contains(link, "aspect") || strings.Contains(link, "scale")) {
			t.Errorf("%s became %s", run, link)
		}
	}
}
