package formula

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/diff/fd"
	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/interval"
)

// everyOperator lists a formula for each row of the table that has a name, and for the rest.
func everyOperator(first, second string) []string {
	var formulas []string
	for code, op := range operators {
		name, _, _ := strings.Cut(op.names, " ")
		if opcode(code).binary() && name != "" {
			formulas = append(formulas, name+"(u, v)")
		} else if name != "" {
			formulas = append(formulas, name+"(u)")
		}
	}
	formulas = append(formulas, "u+v", "u-v", "u*v", "u/v", "-u", "u^2", "u^3", "u^-2", "u^-3", "u^1.5", "u^-0.7", "u^101", "2^u", `\sqrt[5]{u}`)
	for i, f := range formulas {
		name, arguments, isCall := strings.Cut(f, "(")
		if put := strings.NewReplacer("u", "("+first+")", "v", "("+second+")"); isCall {
			formulas[i] = name + "(" + put.Replace(arguments)
		} else {
			formulas[i] = put.Replace(f)
		}
	}
	return formulas
}

func TestDerivativesAgreeWithDifferences(t *testing.T) {
	settings := &fd.Settings{Formula: fd.Central, Step: 1e-6}
	for _, typed := range everyOperator("x y", "x - y^2") {
		p, checked := compile(t, typed), 0
		for _, w := range []r2.Vec{{X: 0.7, Y: 0.6}, {X: -0.7, Y: 1.1}, {X: 1.3, Y: 0.9}} {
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
	for _, typed := range []string{"sign(x)", "floor(x)", "1/x", "tan(2x)", "sqrt(x)", "atan2(y, x)"} {
		if _, dx, _ := compile(t, typed).Enclose(r2.NewBox(-1, -1, 1, 1)); dx != interval.Entire {
			t.Errorf("%s: %v", typed, dx)
		}
	}
}
