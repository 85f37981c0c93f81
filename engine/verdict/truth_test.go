package verdict_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"zigzag/engine"
	"zigzag/engine/enginetest"
	"zigzag/engine/methods"
)

// landscapes pairs formulas in u and v with the distance from a point to their nearest local minimum.
var landscapes = []struct {
	formula  string
	distance func(u, v float64) float64
	bounded  bool
}{
	{"u^2+10v^2", math.Hypot, true},
	{"u^4+v^4", math.Hypot, true},
	{"abs(u)+2abs(v)", math.Hypot, true},
	{"abs(u+v)+3abs(u-v)", math.Hypot, true},
	{"-exp(-u^2-v^2)", math.Hypot, true},
	{"v^2-exp(-9u^2)", math.Hypot, true},
	{"log(1+u^2+v^2)", math.Hypot, true},
	{"(1-u)^2+100(v-u^2)^2", func(u, v float64) float64 { return math.Hypot(u-1, v-1) }, true},
	{"(u^2-1)^2+v^2", func(u, v float64) float64 { return math.Hypot(math.Abs(u)-1, v) }, true},
	{"u-log(u)+v^2", func(u, v float64) float64 { return math.Hypot(u-1, v) }, true},
	{"(u^2+v^2-1)^2", func(u, v float64) float64 { return math.Abs(math.Hypot(u, v) - 1) }, true},
	{"(u-v)^2", func(u, v float64) float64 { return math.Abs(u-v) / math.Sqrt2 }, true},
	{"u^3-3u+v^2", func(u, v float64) float64 { return math.Hypot(u-1, v) }, false},
	{"u^3+v^2", nowhere, false},
	{"u^2-v^4", nowhere, false},
	{"u^3-3uv^2", nowhere, false},
	{"exp(-u)+v^2", nowhere, true},
	{"exp(-u^2-v^2)", nowhere, true},
	{"atan(u)+v^2", nowhere, true},
	{"tanh(u)+tanh(v)", nowhere, true},
	{"1/(u^2+v^2)", nowhere, true},
	{"-1/(u^2+v^2)", nowhere, false},
	{"abs(u)+v/10", nowhere, false},
}

func nowhere(_, _ float64) float64 { return math.Inf(1) }

func pick[T any](r *rand.Rand, items ...T) T { return items[r.IntN(len(items))] }

// Whatever the method, the units, the offsets and the tolerances, "converged" is said only beside
// a minimum, and always on top of one.
func TestConvergedIsTrueOfRandomRuns(t *testing.T) {
	var ids []string
	for _, m := range methods.Methods() {
		if m.Kind == engine.Local && m.Needs == nil && m.Variables != 1 {
			ids = append(ids, m.ID)
		}
	}
	r := rand.New(rand.NewPCG(1, 2))
	converged := 0
	for range 4000 {
		land := pick(r, landscapes...)
		unit, origin := pick(r, 1, 1, 1e-6, 1e6), pick(r, 0, 0, 0.3, 1e4)
		inUnits := func(name string) string { return fmt.Sprintf("(%s/%f-%f)", name, unit, origin) }
		formula := strings.NewReplacer("u", inUnits("x"), "v", inUnits("y")).Replace(land.formula)
		at := func(u float64) string { return strings.Replace(fmt.Sprint((u+origin)*unit), "e+", "e", 1) }
		link := fmt.Sprintf("f=%s(%s)+%s&domain=%s,%s,%[4]s,%[5]s&start=%s,%s&steps=%d&stop=%s&run=%s",
			pick(r, "1", "1", "1e-12", "1e12"), formula, pick(r, "0", "0", "1", "1e9"), at(-5), at(5),
			at(math.Round(600*r.Float64()-300)/100), at(math.Round(600*r.Float64()-300)/100), pick(r, 20, 300, 2000),
			pick(r, "grad:1e-8", "grad:1e-8", "grad:0", "grad:0.01", "cost:1e-6", "move:1e-3"), pick(r, ids...))
		o := enginetest.Run(t, link).Outcome
		distance := land.distance(o.Last.W.X/unit-origin, o.Last.W.Y/unit-origin)
		switch {
		case o.Status == engine.Converged && distance > 0.02,
			o.Status != engine.Converged && distance < 1e-9 && math.Abs(o.Last.W.X/unit-origin) < 100,
			o.Status == engine.Diverged && land.bounded && distance < 0.02:
			t.Errorf("%s\n%s at %g from a minimum, %v: %s", link, o.Status, distance, o.Last.W, o.Reason)
		case o.Status == engine.Converged:
			converged++
		}
	}
	if converged < 500 {
		t.Errorf("only %d runs converged, too few to show anything", converged)
	}
}
