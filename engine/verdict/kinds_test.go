package verdict_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/enginetest"
	"zigzag/engine/methods"
	"zigzag/surfaces/base/param"
	"zigzag/surfaces/base/plane"
)

var localMethods = sync.OnceValue(func() (ids []string) {
	for _, m := range methods.Methods() {
		if m.Kind == engine.Local && m.Needs == nil && m.Variables != 1 {
			ids = append(ids, m.ID)
		}
	}
	return ids
})

// hardCase is a formula in u and v, with what is true of it.
type hardCase struct {
	formula string
	// distance is from a point to the nearest local minimum.
	distance func(u, v float64) float64
	// is lists further facts: "bounded" below, "total" if it has a value everywhere, and "saddles"
	// if it has a stationary point that is no minimum.
	is string
}

func point(u0, v0 float64) func(u, v float64) float64 {
	return func(u, v float64) float64 { return math.Hypot(u-u0, v-v0) }
}

var hardKinds = map[string][]hardCase{
	"cusps": {
		{"100sqrt(abs(v-0.1u^2))+0.01abs(u+1)", point(-1, 0.1), "bounded total saddles"},
		{"sqrt(abs(v))+0.001(u-2)^2", point(2, 0), "bounded total"},
		{"abs(v-sin(u))^0.25+0.01abs(u)", point(0, 0), "bounded total"},
		{"abs(v)^0.1+0.001abs(u-1)", point(1, 0), "bounded total"},
		{"cbrt(v^2)+u/1000", nowhere, "total"},
		{"sqrt(abs(u^2+v^2-4))+0.001u", point(-2, 0), "bounded total saddles"},
		{"sqrt(9-u^2-v^2)+0.001u", point(-3, 0), "bounded saddles"},
		{"sqrt(abs(v))", func(_, v float64) float64 { return math.Abs(v) }, "bounded total"},
	},
	"poles": {
		{"ln(u^2+v^2)", nowhere, ""},
		{"ln(abs(u)+2abs(v))+u^2", nowhere, ""},
		{"ln(abs(u))+v^2", nowhere, ""},
		{"0.01ln(u^2+v^2)+u^2+v^2", nowhere, ""},
		{"ln(u^2-2u+1+v^2)", nowhere, ""},
		{"-1/sqrt(abs(u)+abs(v))", nowhere, ""},
		{"1/u+v^2", nowhere, ""},
		{"ln(u^2+v^2+1e-6)", point(0, 0), "bounded total"},
		{"(u^2+v^2)*ln(u^2+v^2)^2+u^2+v^2", point(0, 0), "bounded saddles"},
	},
	"saturating slopes": {
		{"(tanh(u)-1)^2+v^2", nowhere, "bounded total"},
		{"(tanh(u+v)-1)^2+(u-v)^2", nowhere, "bounded total"},
		{"(erf(u)-1)^2+abs(v)", nowhere, "bounded total"},
		{"(1/(1+exp(-4u))-1)^2+v^2", nowhere, "bounded total"},
		{"1-tanh(u)+(v-sin(u/4))^2", nowhere, "bounded total"},
		{"(tanh(u)-1)^2+(tanh(v)+1)^2", nowhere, "bounded total"},
		{"max(u,0)^2+v^2", func(u, v float64) float64 { return math.Hypot(max(u, 0), v) }, "bounded total"},
	},
	"asymptotes": {
		{"exp(u)+v^2", nowhere, "bounded total"},
		{"exp(5u)+10v^2", nowhere, "bounded total"},
		{"exp(u)+exp(-v)", nowhere, "bounded total"},
		{"ln(1+exp(u))+v^4", nowhere, "bounded total"},
		{"1/(1+u^2)+v^2", nowhere, "bounded total saddles"},
		{"sqrt(1+u^2)-u+v^2", nowhere, "bounded total"},
	},
	"lines of values": {
		{"u^u+v^2", point(1/math.E, 0), "bounded"},
		{"(-2)^u+v^2", nowhere, ""},
		{"sqrt(-sin(pi*u)^2)+v", nowhere, ""},
	},
	"saw teeth": {
		{"mod(u,1)+v^2", func(u, v float64) float64 { return math.Hypot(u-math.Round(u), v) }, "bounded total"},
		{"mod(u,0.7)+mod(v,2)", func(u, v float64) float64 { return math.Hypot(math.Remainder(u, 0.7), math.Remainder(v, 2)) }, "bounded total"},
		{"floor(u)-u+abs(v)", nowhere, "bounded total"},
		{"atan(tan(u))+v^2", nowhere, "bounded total"},
		{"u^2+v^2+sign(u)", nowhere, "bounded total"},
	},
	"overflow": {
		{"u^2*(1+v)^3+v^2", point(0, 0), "total saddles"},
		{"u^4-4u^2*v^2+v^4", nowhere, "total saddles"},
		{"u^6-u^5*v+v^6", point(0, 0), "bounded total"},
		{"u^3*v-u*v^3+u", nowhere, "total saddles"},
	},
}

// frame places a formula in u and v on the plot: turned, shifted, and with its own unit on each axis.
type frame struct {
	sin, cos     float64
	origin, unit r2.Vec
}

func randomFrame(random *rand.Rand) frame {
	f := frame{cos: 1, origin: pick(random, r2.Vec{}, r2.Vec{}, r2.Vec{X: 0.3, Y: -1.7}, r2.Vec{X: 100, Y: 40})}
	f.unit = pick(random, r2.Vec{X: 1, Y: 1}, r2.Vec{X: 1, Y: 1}, r2.Vec{X: 1e-3, Y: 1e-3}, r2.Vec{X: 1e3, Y: 1e3}, r2.Vec{X: 50, Y: 1e-4})
	if random.IntN(2) == 0 {
		f.sin, f.cos = math.Sincos(2 * math.Pi * random.Float64())
	}
	return f
}

var variable = regexp.MustCompile(`[uv]`)

// link gives the surface, its domain and a start.
func (f frame) link(formula string, start r2.Vec) string {
	n := param.Format
	x, y := fmt.Sprintf("(x/%s-(%s))", n(f.unit.X), n(f.origin.X)), fmt.Sprintf("(y/%s-(%s))", n(f.unit.Y), n(f.origin.Y))
	u, v := x, y
	if f.sin != 0 {
		u, v = fmt.Sprintf("(%s*%s+(%s)*%s)", n(f.cos), x, n(f.sin), y), fmt.Sprintf("(%s*%s-(%s)*%s)", n(f.cos), y, n(f.sin), x)
	}
	formula = variable.ReplaceAllStringFunc(formula, func(name string) string { return map[string]string{"u": u, "v": v}[name] })
	at := func(p r2.Vec) r2.Vec { return plane.Times(r2.Add(p, f.origin), f.unit) }
	low, high, start := at(r2.Vec{X: -5, Y: -5}), at(r2.Vec{X: 5, Y: 5}), at(start)
	return fmt.Sprintf("f=%s&domain=%s,%s,%s,%s&start=%s,%s", formula, n(low.X), n(high.X), n(low.Y), n(high.Y), n(start.X), n(start.Y))
}

func (f frame) undo(w r2.Vec) (u, v float64) {
	p := r2.Sub(plane.Over(w, f.unit), f.origin)
	return f.cos*p.X + f.sin*p.Y, f.cos*p.Y - f.sin*p.X
}

// falsehood says what is wrong with a verdict, or nothing.
func (c hardCase) falsehood(o *engine.Outcome, u, v float64) string {
	is, reason := strings.Fields(c.is), o.Reason.Error()
	switch {
	case o.Status == engine.Converged && !(c.distance(u, v) <= 0.02 || c.distance(u, v) <= 0.1 && strings.Contains(reason, "very flat")):
		return "there is no minimum there"
	case o.Status == engine.Saddle && !slices.Contains(is, "saddles"):
		return "there is no saddle"
	case o.Status == engine.Diverged && slices.Contains(is, "bounded") && (strings.Contains(reason, "without bound") || strings.Contains(reason, "has no minimum")):
		return "the cost is bounded below"
	case o.Status == engine.Diverged && strings.Contains(reason, "growing") && strings.Count(c.formula, "mod") == 2:
		return "the cost is bounded above"
	case o.Status == engine.Undefined && slices.Contains(is, "total") && !strings.Contains(reason, "too large"):
		return "the formula has a value everywhere"
	case o.Status == engine.Undefined && strings.Count(c.formula, "(") <= 1 && slices.Contains(is, "total") && !strings.Contains(c.formula, "exp"):
		return "a polynomial overflows only by diverging"
	}
	return contradiction(o)
}

// contradiction finds two phrases that no reason may hold together.
func contradiction(o *engine.Outcome) string {
	reason := strings.ToLower(o.Reason.Error())
	for _, pair := range [][2]string{
		{"blew up|runs away|diverging|without bound|no value", "neither shrinks nor grows|more steps\\.|larger η|zig-zags"},
		{"bounces", "more steps|larger η"},
		{"without bound|plateau|levels off", "smaller η|larger η|more steps\\.|zig-zags|tighter"},
		{"it is at a (very flat )?local minimum", "try "},
	} {
		if matches(pair[0], reason) && matches(pair[1], reason) {
			return "the advice contradicts the verdict"
		}
	}
	return ""
}

var patterns sync.Map

func matches(pattern, text string) bool {
	compiled, ok := patterns.Load(pattern)
	if !ok {
		compiled, _ = patterns.LoadOrStore(pattern, regexp.MustCompile(pattern))
	}
	return compiled.(*regexp.Regexp).MatchString(text)
}

func TestNoFalseClaimOnHardKindsOfSurface(t *testing.T) {
	for kind, cases := range hardKinds {
		t.Run(kind, func(t *testing.T) {
			random, counts := rand.New(rand.NewPCG(5, uint64(len(kind)))), map[engine.Status]int{}
			for range 300 * *effort {
				c, f := pick(random, cases...), randomFrame(random)
				start := r2.Vec{X: float64(random.IntN(61)-30) / 10, Y: float64(random.IntN(61)-30) / 10}
				link := f.link(pick(random, "", "", "1e-6*", "1e6*")+"("+c.formula+")"+pick(random, "", "", "", "+1"), start) +
					pick(random, "", "", "&steps=2000", "&stop=grad:0") + "&run=" + pick(random, localMethods()...)
				o := enginetest.Run(t, link).Outcome
				counts[o.Status]++
				u, v := f.undo(o.Last.W)
				if wrong := c.falsehood(&o, u, v); wrong != "" {
					t.Errorf("%s at (%g, %g): %s\n%s\n%s: %s", c.formula, u, v, wrong, link, o.Status, o.Reason)
				}
			}
			t.Log(counts)
		})
	}
}

// Caution has a price too: a run that starts on a minimum must be told so.
func TestHardMinimaAreStillRecognised(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	for _, formula := range []string{
		"100sqrt(abs(v-0.1u^2))+abs(u)", "sqrt(abs(u))+sqrt(abs(v))", "sqrt(abs(v))", "abs(v-u^2)", "abs(u)+v^2", "sqrt(u^2+v^2)^0.5",
		"ln(u^2+v^2+1e-6)", "max(u,0)^2+v^2", "max(u-1,0)^2+v^2", "max(u-1,0)+abs(v)", "(v-u^2)^2", "u^2*v^2", "u^4+v^2", "u^6+v^6",
		"u^2+1e8(v-u^2)^2", "max(u^2+v^2-1,0)",
	} {
		for range 12 * *effort {
			link := randomFrame(random).link(formula, r2.Vec{}) + "&steps=0&run=gd"
			if o := enginetest.Run(t, link).Outcome; o.Status != engine.Converged {
				t.Errorf("%s\n%s\n%s: %s", formula, link, o.Status, o.Reason)
			}
		}
	}
}
