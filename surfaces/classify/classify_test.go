package classify_test

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces"
	"zigzag/surfaces/base/plane"
	"zigzag/surfaces/classify"
	"zigzag/surfaces/formula"
)

func cost(t testing.TB, text string) *surfaces.Surface {
	t.Helper()
	f, err := formula.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return surfaces.Typed(f, nil)
}

func scale(budget *classify.Budget) classify.Scale {
	return classify.Scale{Domain: plane.Square(r2.Vec{}, 5), Fine: 1e-6, Reach: 0.01, Budget: budget}
}

func TestEachShapeIsNamedAndPlaced(t *testing.T) {
	beside := r2.Vec{X: 0.001, Y: -0.002}
	for _, c := range []struct {
		formula string
		w       r2.Vec
		want    classify.Shape
		// most is a bound on the work, which maps pay for every cell.
		most int
	}{
		{"x^2+x*y+3y^2", beside, classify.Bowl, 10},
		{"x^2+1e9(y-x^2)^2", r2.Vec{X: 1e-4}, classify.Bowl, 2000},
		{"x^4+y^4", beside, classify.FlatBowl, 200},
		{"x^4+y^2", r2.Vec{}, classify.FlatBowl, 200},
		{"abs(x)+2abs(y)", beside, classify.KinkedBowl, 4000},
		{"-sin(sqrt(x^2+y^2))/sqrt(x^2+y^2)+abs(x)", r2.Vec{X: 1e-9}, classify.KinkedBowl, 4000},
		{"sqrt(x)+y^2", r2.Vec{}, classify.EdgeBowl, 1000},
		{"(x-0.3y)^2", r2.Vec{}, classify.Valley, 1000},
		{"(x^2+y^2-1)^2", r2.Vec{X: 1}, classify.Valley, 1000},
		{"x^2-y^2", beside, classify.Saddle, 10},
		{"-x^2-y^2", beside, classify.Maximum, 10},
		{"-x^4-y^4", beside, classify.Maximum, 1500},
		{"1e9+x^3+y^2", beside, classify.FlatSaddle, 1500},
		{"x*y^2", r2.Vec{}, classify.FlatSaddle, 1500},
		{"x+y", beside, classify.Slope, 10},
		{"exp(x-20)+y^2", r2.Vec{}, classify.Slope, 1000},
		{"x^3+x/1e4+y^2", r2.Vec{}, classify.Slope, 1500},
		{"exp(x-800)+y^2", r2.Vec{}, classify.Plateau, 200},
		{"abs(x)+y/10", r2.Vec{}, classify.KinkedSlope, 2000},
		{"sqrt(x)+y", r2.Vec{}, classify.EdgeSlope, 2000},
		{"mod(x,1)+y^2", r2.Vec{}, classify.Jump, 1000},
		{"x^2+y^2+sign(x)", r2.Vec{X: 1e-9}, classify.Jump, 1000},
		{"(x-1)^(x-1)+y^2", r2.Vec{}, classify.NoArea, 200},
		{"ln(x^2+y^2)", beside, classify.Pole, 3000},
		{"ln(x^2+y^2)", r2.Vec{}, classify.Pole, 10},
		{"abs(x+y)^0.1", r2.Vec{X: 1, Y: -1}, classify.Unknown, 4000},
	} {
		budget := classify.Budget{Limit: math.MaxInt}
		got := classify.Point(cost(t, c.formula), c.w, scale(&budget))
		if got.Shape != c.want || budget.Spent > c.most || budget.Spent == 0 {
			t.Errorf("%s: shape %d for %d evaluations, want %d for at most %d", c.formula, got.Shape, budget.Spent, c.want, c.most)
		}
		if located := c.want >= classify.Pole && c.want != classify.Valley; located && r2.Norm(got.At) > r2.Norm(c.w)/4+1e-6 {
			t.Errorf("%s: placed at %v", c.formula, got.At)
		}
	}
}

func TestPlacesThatOnlyLookLikeAMinimumOrASaddle(t *testing.T) {
	for text, w := range map[string]r2.Vec{
		"100sqrt(abs(y-0.01x^2))+0.01abs(x+10)": {X: -7.832633710713665, Y: 0.6135015084620814}, // a curved cusp that slopes
		"sqrt(9-x^2-y^2)+0.001x":                {X: -math.Sqrt(9-0.04*0.04) + 1e-15, Y: 0.04},  // an edge, beside its minimum
		"exp(x+y-40)+(x^2-2x*y+y^2)":            {X: 0.7, Y: 0.7},
		"exp(x+y-40)+(0.3x-0.7y)^2":             {X: 0.7, Y: 0.3},
		"(tanh(x+y)-1)^2+(x-y)^2":               {X: 9.6, Y: 9.6},
		"sqrt(9-(x-1e3)^2-y^2)+0.01x":           {X: 1e3 - math.Sqrt(9-0.1*0.1) + 2e-13, Y: 0.1},
		"-x/(1+y^2)":                            {X: 1e30, Y: 0.24},
	} {
		s := scale(nil)
		s.Fine = max(s.Fine, 64*classify.Resolution(w))
		s.Reach = max(s.Reach, s.Fine)
		if got := classify.Point(cost(t, text), w, s); got.Shape >= classify.Pole {
			t.Errorf("%s: shape %d at %v", text, got.Shape, got.At)
		}
	}
}

func TestWorkThatIsCutShortClaimsNothing(t *testing.T) {
	for _, text := range []string{"abs(x)+abs(y)", "(x-y)^2", "x^3+y^2", "ln(x^2+y^2)", "(tanh(x+y+19)-1)^2+(x-y)^2"} {
		full := classify.Budget{Limit: math.MaxInt}
		w := r2.Vec{X: 0.001, Y: 0.001}
		want := classify.Point(cost(t, text), w, scale(&full)).Shape
		for limit := 0; limit < full.Spent; limit += 37 {
			budget := classify.Budget{Limit: limit}
			got := classify.Point(cost(t, text), w, scale(&budget)).Shape
			if got != want && got >= classify.Pole || budget.Spent > limit+700 {
				t.Fatalf("%s: shape %d after %d evaluations of %d allowed; with all it is %d", text, got, budget.Spent, limit, want)
			}
		}
		cancelled := classify.Budget{Limit: math.MaxInt, Continue: func() bool { return false }}
		if got := classify.Point(cost(t, text), w, scale(&cancelled)).Shape; got != classify.Unknown {
			t.Errorf("%s: shape %d, though it was cancelled", text, got)
		}
	}
}

func TestAFallWithoutBoundNeedsTheCostToFall(t *testing.T) {
	for text, want := range map[string][2]bool{
		"x+y^2": {true, true}, "-x^2": {true, true}, "-ln(2-x)": {false, true}, "exp(x)": {false, false},
		"atan(x)": {false, false}, "mod(x,0.7)": {false, false}, "abs(x+1e6)": {false, false},
	} {
		s, w := cost(t, text), r2.Vec{X: -0.5}
		got := [2]bool{classify.FallsForEver(s, w, r2.Vec{X: -0.1}, scale(nil)), classify.FallsAlongLine(s, w, r2.Vec{X: -1e150})}
		if got != want {
			t.Errorf("%s: steadily, and along a line: %v, want %v", text, got, want)
		}
	}
}

func TestOverflowIsToldFromAHole(t *testing.T) {
	for _, c := range []struct {
		formula string
		x, y    float64
		want    classify.Failure
	}{
		{"x^4-x^3*y+y^4", 1e200, 1e200, classify.TooHigh},
		{"x^2*y-2x^3", 1e250, 1e250, classify.TooLow},
		{"exp(x^2)", 30, 0, classify.TooHigh},
		{"ln(1+exp(x))", 800, 0, classify.InnerOverflow},
		{"exp(x)/(1+exp(x))", 800, 0, classify.InnerOverflow},
		{"1/sqrt(x)", -1, 0, classify.NoValue},
		{"1/x^2", 0, 0, classify.NoValue},
		{"sin(x)/x", 0, 0, classify.NoValue},
		{"max(x,0)/max(x,0)", -1, 0, classify.NoValue},
	} {
		if got := classify.WhyNotFinite(cost(t, c.formula), r2.Vec{X: 1, Y: 1}, r2.Vec{X: c.x, Y: c.y}); got != c.want {
			t.Errorf("%s: failure %d, want %d", c.formula, got, c.want)
		}
	}
}

// BenchmarkWeights gives the ratios that a Budget assumes.
func BenchmarkWeights(b *testing.B) {
	w := r2.Vec{X: 0.3, Y: 0.7}
	for _, text := range []string{"x^4+y^4", "sin(3x)^2+(x-1)^2*(1+sin(3y)^2)+exp(-x*y)", "abs(x-y^2)^0.3+x^1.5"} {
		s := cost(b, text)
		for name, call := range map[string]func(){
			"gradient": func() { s.Gradient(w) }, "hessian": func() { s.Hessian(w) }, "enclose": func() { s.Enclose(plane.Square(w, 1e-9)) },
		} {
			b.Run(text+" "+name, func(b *testing.B) {
				for b.Loop() {
					call()
				}
				b.ReportMetric(s.Work, "work")
			})
		}
	}
}
