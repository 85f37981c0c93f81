package surfaces

import (
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/formula"
	"zigzag/surfaces/minima"
)

func typedSurface(t testing.TB, text string, letters ...Letter) *Surface {
	t.Helper()
	f, err := formula.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return Typed(f, letters)
}

func TestOnlyIsolatedMinimaAreFound(t *testing.T) {
	for text, want := range map[string][]r2.Vec{
		"(1-x)^2+100(y-x^2)^2": {{X: 1, Y: 1}}, "x^4+y^4": {{}}, "x^2+y^4": {{}}, "1e-12((x-1)^2+(y-2)^2)": {{X: 1, Y: 2}},
		"|x-1|+3|x-y|": {{X: 1, Y: 1}}, "sqrt(x^2+y^2)": {{}}, "x-ln(x)+y^2": {{X: 1}}, "exp(x^2+y^2)": {{}},
		"(x^2-1)^2+y^2": {{X: 1}, {X: -1}}, "-exp(-x^2-y^2)": {{}}, "1e9+x^2+y^2": {{}}, "x^2+1e6y^2": {{}},
		"5": nil, "x+y": nil, "x^2-y^2": nil, "1/(x^2+y^2)": nil, "-1/(x^2+y^2)": nil, "ln(x^2+y^2)": nil, "ln(x)+y^2": nil,
		"sqrt(x)+y^2": nil, "(x-0.3y)^2": nil, "|x-0.3y|": nil, "(x^2+y^2-4)^2": nil, "(x-9)^2+y^2": nil, "x^3+y^2": nil,
		"sqrt(-1-x^2)": nil, "max(x^2+y^2,1)": nil, "(x y-1)^2": nil,
	} {
		got := typedSurface(t, text).Minima()
		for _, w := range want {
			if !slices.ContainsFunc(got, func(m minima.Minimum) bool { return r2.Norm(r2.Sub(m.W, w)) < 1e-6 }) {
				t.Errorf("%s: %v is not among %v", text, w, got)
			}
		}
		if len(got) != len(want) {
			t.Errorf("%s: found %v", text, got)
		}
	}
}

func TestLibrarySurfacesMarkTheirGlobalMinima(t *testing.T) {
	for id, want := range map[string][2]int{"wells": {2, 1}, "plateau": {1, 1}, "himmelblau": {4, 4}, "camel": {6, 2}, "ackley": {5, 1}} {
		survey, _ := atDefaults(Find(id)).Survey(nil)
		global := slices.DeleteFunc(slices.Clone(survey.Minima), func(m minima.Minimum) bool { return !m.Global })
		if [2]int{len(survey.Minima), len(global)} != want {
			t.Errorf("%s: %v", id, survey.Minima)
		}
	}
}

func TestKnownMinimaGiveWayToAnotherDomain(t *testing.T) {
	s := atDefaults(Find("eggholder"))
	s.Domain = square(600)
	for _, m := range s.Minima() {
		if _, grad := s.Gradient(m.W); r2.Norm(grad) > 1e-5 {
			t.Errorf("%+v has the gradient %v", m, grad)
		}
	}
}

func TestATypedStartHasAValueAndASlope(t *testing.T) {
	for _, text := range []string{"x^2+y^2", "ln(x)+ln(y)", "sqrt(1-x^2-y^2)", "-exp(-x^2-y^2)", "exp(x^2+y^2)", "1/(x y)"} {
		s := typedSurface(t, text)
		if value, grad := s.Gradient(s.Start); !finite(value) || !(r2.Norm(grad) > 1e-6 && r2.Norm(grad) < 1e6) {
			t.Errorf("%s: at %v, %v and %v", text, s.Start, value, grad)
		}
		if far := r2.NewBox(100, 100, 100.01, 101); !far.Contains(s.StartIn(far)) {
			t.Errorf("%s: %v is outside", text, s.StartIn(far))
		}
	}
}

func TestNativeCodeAgreesWithTheFormula(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	numbers := func(c Cost, w r2.Vec) []float64 {
		value, grad := c.Gradient(w)
		h, row := c.Hessian(w), []float64{0}
		c.Row(row, []float64{w.X}, w.Y)
		return []float64{c.Value(w), value, row[0], grad.X, grad.Y, h.XX, h.XY, h.YY}
	}
	for _, entry := range closedForms {
		s := atDefaults(entry)
		opened := typedSurface(t, s.Source, s.Letters...)
		for range 50 {
			w := r2.Vec{X: 4*random.Float64() - 2, Y: 4*random.Float64() - 2}
			if got, want := numbers(s, w), numbers(opened, w); !slices.EqualFunc(got, want, closeTo) {
				t.Fatalf("%s at %v: %v, want %v", entry.ID, w, got, want)
			}
		}
	}
}

func BenchmarkGradient(b *testing.B) {
	for _, id := range []string{"rosenbrock", "ackley"} {
		s := atDefaults(Find(id))
		for name, cost := range map[string]Cost{"native": s.Cost, "typed": typedSurface(b, s.Source, s.Letters...).Cost} {
			b.Run(id+"/"+name, func(b *testing.B) {
				for b.Loop() {
					cost.Gradient(s.Start)
				}
			})
		}
	}
}

func BenchmarkTypedWithMinima(b *testing.B) {
	for _, text := range []string{"(1-x)^2+100(y-x^2)^2", "|x-0.3y|", "x^2+y^2-10cos(6x)-10cos(6y)"} {
		b.Run(text, func(b *testing.B) {
			for b.Loop() {
				typedSurface(b, text).Minima()
			}
		})
	}
}
