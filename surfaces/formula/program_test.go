package formula

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/diff/fd"
	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/interval"
)

// everyOperator lists a formula for each row of the table that has a name, in each of its forms,
// and for the rest. Its arguments are made of the two formulas given.
func everyOperator(first, second string) []string {
	formulas := []string{
		"U+V", "U-V", "U*V", "U/V", "-U", "U^2", "U^3", "U^-2", "U^-3", "U^1.5", "U^-0.7", "U^101", "2^U", `\sqrt[5]{U}`,
		"U<V", "U<=V", "U==V", "U>V", "U>=V", "U!=V", "U<V && V<1", "U<V || V<1", "not(U<V)", "0<U<V",
		"if(U<V, U^2, sin(V))", "if(U>0, sqrt(U), V)", "if(U==0, 1, V/U)", "piecewise(U<0, V^2, U<1, U*V)", "round(U, 1)", "step(U, V)",
		"log(U, 3)", "norm([U;V], 3)", "norm([U;V], inf)", "[U V]*[V;1]", "sum([U V]*[U,V;1,U])", "det([U;V]*[1 U]+[U,V;1,U]*[V,1;2,U])",
	}
	for i, f := range formulas {
		formulas[i] = "1*(" + f + ")"
	}
	arguments := map[rune]string{'n': "U", 'v': "[U;V]", 'm': "[U,V;1,U*V+3]"}
	for code, op := range operators {
		name, _, _ := strings.Cut(op.names, " ")
		if name == "" || op.only != 0 || op.sized || slices.Contains([]opcode{opAnd, opOr, opNot}, opcode(code)) {
			continue
		}
		if op.elementwise() {
			formulas = append(formulas, name+"("+strings.Join([]string{"U", "V", "1"}[:opcode(code).leastArguments()], ", ")+")")
		}
		for _, shapes := range slices.Sorted(maps.Keys(op.forms)) {
			var args []string
			for _, shape := range shapes {
				args = append(args, arguments[shape])
			}
			call := name + "(" + strings.Join(args, ", ") + ")"
			if _, err := Parse("sum(" + strings.NewReplacer("U", "x", "V", "y").Replace(call) + ")"); err != nil {
				call += "*[1;2]" // it gives a matrix
			}
			formulas = append(formulas, "sum("+call+")")
		}
	}
	for i, f := range formulas { // x and y stand alone first, so that neither is taken for a vector
		formulas[i] = "0x+0y+" + strings.NewReplacer("U", "("+first+")", "V", "("+second+")").Replace(f)
	}
	return formulas
}

func TestDerivativesAgreeWithDifferences(t *testing.T) {
	settings := &fd.Settings{Formula: fd.Central, Step: 1e-6}
	for _, typed := range everyOperator("x y", "x - y^2") {
		p, checked := compile(t, typed), 0
		for _, w := range []r2.Vec{{X: 0.7, Y: 0.6}, {X: -0.7, Y: 1.1}, {X: 1.3, Y: 0.93}} {
			value, grad := p.Gradient(w)
			if math.IsNaN(value) {
				continue
			}
			slopes := func(of func(r2.Vec) float64) []float64 {
				return fd.Gradient(nil, func(v []float64) float64 { return of(r2.Vec{X: v[0], Y: v[1]}) }, []float64{w.X, w.Y}, settings)
			}
			xx, xy, yy := p.Curvature(w)
			got := []float64{grad.X, grad.Y, xx, xy, xy, yy}
			want := slices.Concat(slopes(p.Value),
				slopes(func(v r2.Vec) float64 { _, g := p.Gradient(v); return g.X }),
				slopes(func(v r2.Vec) float64 { _, g := p.Gradient(v); return g.Y }))
			if checked++; !slices.EqualFunc(got, want, func(a, b float64) bool { return math.Abs(a-b) <= 1e-6*(1+math.Abs(b)) }) {
				t.Errorf("%s at %v: %v, want %v", typed, w, got, want)
			}
		}
		if checked == 0 {
			t.Errorf("%s has no value at any point tried", typed)
		}
	}
}

func TestDerivativesAtTheOrigin(t *testing.T) {
	nan, inf := math.NaN(), math.Inf(1)
	for typed, want := range map[string][6]float64{ // value, gradient, Hessian
		"x^2+y^3+x^1+y^0": {1, 1, 0, 2, 0, 0}, "(x-1)^-2+y^100": {1, 2, 0, 6, 0, 0}, "(x-1)^101": {-1, 101, 0, -10100, 0, 0},
		"|x|+|y|^3": {}, "max(x,x)+min(y,1)": {0, 1, 1}, "|x|^2.5+|y|^b": {}, "sqrt(x^2+y^2)": {0, 0, 0, inf, 0, inf},
		"hypot(x,y)^2": {0, 0, 0, 2, 0, 2}, "max(1,sqrt(x))": {1}, "0ln(x-1)": {nan, nan, nan, nan, nan, nan}, "|x|^2+y abs(y)^2": {0, 0, 0, 2, 0, 0},
	} {
		p := compile(t, typed)
		value, grad := p.Gradient(r2.Vec{})
		xx, xy, yy := p.Curvature(r2.Vec{})
		if got := []float64{value, grad.X, grad.Y, xx, xy, yy}; !slices.EqualFunc(got, want[:], near) {
			t.Errorf("%s: %v, want %v", typed, got, want)
		}
	}
}

func TestQuadraticsAreRecognised(t *testing.T) {
	for typed, want := range map[string]bool{
		"(x-a)^2/3+sin(1)x y": true, "x^a+y": true, "5": true, "x^2+0y^4": true, "x^2y": false, "|x|": false, "x^2/y": false,
	} {
		if compile(t, typed).Quadratic() != want {
			t.Errorf("%s: want %v", typed, want)
		}
	}
}

func TestRowsAgreeWithValues(t *testing.T) {
	xs, row := make([]float64, 150), make([]float64, 150)
	for i := range xs {
		xs[i] = float64(i)/30 - 2
	}
	for _, typed := range append(everyOperator("x+cos(y)", "y"), "x", "y", "3") {
		p := compile(t, typed)
		p.Row(row, xs, 0.4)
		for i, x := range xs {
			if want := p.Value(r2.Vec{X: x, Y: 0.4}); !near(row[i], want) {
				t.Fatalf("%s at %v: %v, want %v", typed, x, row[i], want)
			}
		}
	}
}

// randomSide returns a stretch of any size and place, often with a round number at an end.
func randomSide(random *rand.Rand) (lo, hi float64) {
	lo = random.NormFloat64() * math.Pow(10, float64(random.IntN(5)-2))
	if random.IntN(3) == 0 {
		lo = float64(random.IntN(7) - 3)
	}
	hi = lo + random.NormFloat64()*math.Pow(10, 2-12*math.Pow(random.Float64(), 3))*float64(min(random.IntN(9), 1))
	return min(lo, hi), max(lo, hi)
}

func TestEnclosuresHoldEverySampledValueAndSlope(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	pick := func(lo, hi float64) float64 {
		inside := min(lo+random.Float64()*(hi-lo), hi)
		return []float64{lo, hi, inside, inside, min(max(math.Round(inside), lo), hi)}[random.IntN(5)]
	}
	for _, typed := range slices.Concat(everyOperator("x", "y"), everyOperator("x/y", "ln(x)")) {
		p := compile(t, typed)
		for range 400 {
			var box r2.Box
			box.Min.X, box.Max.X = randomSide(random)
			box.Min.Y, box.Max.Y = randomSide(random)
			values, dx, dy := p.Enclose(box)
			for range 12 {
				w := r2.Vec{X: pick(box.Min.X, box.Max.X), Y: pick(box.Min.Y, box.Max.Y)}
				value, grad := p.Gradient(w)
				if w.Y == 0 && strings.Contains(typed, "x/y") || math.IsNaN(value) || math.IsInf(value, 0) {
					continue // no value
				}
				holds := func(a interval.Interval, x float64) bool { return a.Contains(x) || math.IsNaN(x) }
				if !values.Contains(value) || !holds(dx, grad.X) || !holds(dy, grad.Y) {
					t.Fatalf("%s at %v in %v: %v %v is not in %v %v %v", typed, w, box, value, grad, values, dx, dy)
				}
			}
		}
	}
}

func TestSlopesAreNotBoundedAcrossAJumpOrAHole(t *testing.T) {
	for _, typed := range []string{"sign(x)", "floor(x)", "1/x", "tan(2x)", "sqrt(x)", "atan2(y, x)", "x<0 ? 1 : x", "x<2 ? 1/x : x"} {
		if _, dx, _ := compile(t, typed).Enclose(r2.NewBox(-1, -1, 1, 1)); dx != interval.Entire {
			t.Errorf("%s: %v", typed, dx)
		}
	}
}

func TestABoxInsideOnePieceIsBoundedByThatPieceAlone(t *testing.T) {
	value, dx, _ := compile(t, "x<0 ? x^2 : ln(x)+100").Enclose(r2.NewBox(-2, 0, -1, 1))
	if !near(value.Lo, 1) || !near(value.Hi, 4) || !near(dx.Lo, -4) || !near(dx.Hi, -2) {
		t.Errorf("%v with slopes %v", value, dx)
	}
}

func TestSumsOfSquaresGiveTheirResiduals(t *testing.T) {
	w := r2.Vec{X: 0.7, Y: -1.3}
	for typed, want := range map[string]int{
		"(1-x)^2+100(y-x^2)^2": 2, "0.5*(x^2+b(y-1)^2)/4-3": 2, "norm([1 2;3 4]*x-[1;1])^2": 2, "x^4+x^2y^2+x x": 3, "7-(-(sin(x)^2))": 1,
		`\sum_{k=1}^5 (x e^{ky}-k)^2`: 5, "x^2-y^2": 0, "x^2+y": 0, "x^2+x y+y^2": 0, "(1-b)x^2": 0, "sqrt(x^2+y^2)": 0, "4": 0,
	} {
		f, err := Parse(typed)
		if err != nil {
			t.Fatal(err)
		}
		residuals, sum := f.Residuals(letterValues)
		for _, r := range residuals {
			sum += r.Value(w) * r.Value(w)
		}
		if len(residuals) != want || want > 0 && !near(sum, f.Compile(letterValues).Value(w)) {
			t.Errorf("%s: %d residuals, whose squares add up to %v", typed, len(residuals), sum)
		}
	}
}

func BenchmarkGradient(b *testing.B) {
	p := compile(b, "(1-x)^2+100(y-x^2)^2")
	for b.Loop() {
		p.Gradient(r2.Vec{X: 0.7, Y: -1.3})
	}
}
