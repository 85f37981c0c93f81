package formula

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"
)

// describe gives each constraint's value at (2, 5), after a = for an equality.
func describe(constraints []Constraint) string {
	var each []string
	for _, c := range constraints {
		each = append(each, map[bool]string{true: "="}[c.Equality]+fmt.Sprint(c.Compile(letterValues).Value(r2.Vec{X: 2, Y: 5})))
	}
	return strings.Join(each, " ")
}

func TestConstraintsAreLeftMinusRight(t *testing.T) {
	for typed, want := range map[string]string{
		"x+y<=1": "6", "x+y>=1": "-6", "x^2 = y": "=-1", "x == y": "=-3", "x ≤ b": "-1", "ｘ≧０": "-2", `x \leq y`: "-3", "0<=x<=1": "-2 1",
		"3 ≥ y ≥ x": "2 -3", "x>=0, y>=1": "-2 -4", "x>=0,y>=0,5": "-2 -4.5", "x>=0; y<=0": "-2 5", "x>=0 and y<=0": "-2 5", "x, y >= 1": "-1 -4",
		"x ∈ [0,1]": "-2 1", "x, y in [-1, 1]": "-3 1 -6 4", "w1+w2<=1": "6", "x[0]<=1, x[1]<=1": "1 4", "norm(x,1)<=1": "6",
		"[1 1;1 -1]*x <= [4;0]": "3 -3", "s.t. x<1": "1", "|x|+|y|<=1": "6", "y = 1": "=4", "x<-1": "3",
	} {
		constraints, err := ParseConstraints(typed, Variables{})
		if got := describe(constraints); err != nil || got != want {
			t.Errorf("%s: %s, want %s (%v)", typed, got, want, err)
		}
	}
}

func TestConstraintsUseTheVariablesOfTheirCost(t *testing.T) {
	for typed, want := range map[string]string{
		"x^2+y^2": "", "x+y s.t. x>=1": "-1", "w0^2+w1^2 subject to w1<=1": "4", "min f(u,v) = u v, s.t. v = 1, u ≥ 0": "=4 -2",
		`\min_x \|x\|^2 \quad \text{s.t.} \quad x \ge 1`: "-1 -4", "x1+x2 sujeto a: x+y<=1": "6", "x y 制約条件 x≦1": "1",
	} {
		cost, constraints, err := ParseProblem(typed)
		if got := describe(constraints); err != nil || got != want || len(cost.Letters()) > 0 {
			t.Errorf("%s: %s, want %s (%v)", typed, got, want, err)
		}
	}
}

func TestAConstraintIsTypesetWithItsOwnLettersAndNotes(t *testing.T) {
	constraints, err := ParseConstraints("a < x <= b", Variables{})
	if err != nil {
		t.Fatal(err)
	}
	if c := constraints[0]; c.Statement != `a \le x` || !slices.Equal(c.Letters(), []string{"a"}) || len(c.Notes()) != 1 {
		t.Errorf("%s with %v and %v", c.Statement, c.Letters(), c.Notes())
	}
}

func TestWrongConstraintsAreRefused(t *testing.T) {
	for _, c := range []struct {
		typed    string
		position int
		says     string
	}{
		{"", 0, "compares two sides"}, {"x+y", 0, "compares two sides"}, {"x != 1", 2, "compares two sides"}, {"x<=", 1, "too soon"},
		{"a<=1", 0, "does not depend"}, {"x<=1,2y<=3", 3, "“1.2” or “1; 2”"}, {"0<=x,y<=1", 0, "“0<=x<=1; 0<=y<=1”"}, {"x<0 or x>1", 4, "does not belong"},
	} {
		_, err := ParseConstraints(c.typed, Variables{})
		checkRefusal(t, c.typed, err, c.position, c.says)
	}
}

func TestAModelsWeightsAreItsTwoFreeNames(t *testing.T) {
	w := r2.Vec{X: 2, Y: 5}
	for typed, want := range map[string]string{
		"a+b*x": "a b 17", "bx+a": "a b 17", "y = w0 + w1 x": "w0 w1 17", `\theta_0+\theta_1x`: "θ0 θ1 17", "b1*x^b2": "b1 b2 486",
		"y ~ a + b*x": "a b 17", "Vmax*x/(Km+x)": "km vmax 3", "slope*x+intercept": "intercept slope 17", "f(t) = a+b t": "a b 17",
		"def m(x, a, b): return a+b*x": "a b 17", "p[0]+p[1]*x": "p0 p1 17", "a+b*x+c": "a b 18", "x<1 ? a : b*x": "a b 15",
	} {
		m, err := ParseModel(typed, []string{"c"})
		if err != nil {
			t.Errorf("%s: %v", typed, err)
			continue
		}
		if got := fmt.Sprint(m.Weights()[0], " ", m.Weights()[1], " ", m.Compile(map[string]float64{"c": 1}).Value(w, 3)); got != want {
			t.Errorf("%s: %s, want %s", typed, got, want)
		}
	}
	for typed, says := range map[string]string{"a*x": "needs two", "a+b*x+c*x^2": "a, b, c", "a*y+b": "cannot use y", "a*sni(x)+b": "“sin”"} {
		if _, err := ParseModel(typed, nil); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("%s: %v", typed, err)
		}
	}
}

func TestAModelIsDifferentiatedAndBoundedInItsWeights(t *testing.T) {
	m, err := ParseModel("b1*x^b2", nil)
	if err != nil {
		t.Fatal(err)
	}
	p, w := m.Compile(nil), r2.Vec{X: 0.7, Y: 2.5}
	xs := make([]float64, 70)
	for i := range xs {
		xs[i] = float64(i) / 10
	}
	all := func(each func(r2.Vec, []float64, Take)) (first, second, third []float64) {
		each(w, xs, func(from int, a, b, c []float64) {
			first, second, third = append(first[:from], a...), append(second[:from], b...), append(third[:from], c...)
		})
		return first, second, third
	}
	values, dx, dy := all(p.Gradients)
	alone, _, _ := all(p.Values)
	_, xy, yy := all(p.Curvatures)
	for i, x := range xs {
		power, log := math.Pow(x, w.Y), math.Log(max(x, 1e-300))
		value, grad := p.Gradient(w, x)
		got := []float64{value, values[i], alone[i], grad.X, dx[i], grad.Y, dy[i], xy[i], yy[i]}
		want := []float64{w.X * power, w.X * power, w.X * power, power, power, w.X * power * log, w.X * power * log, power * log, w.X * power * log * log}
		if bounds, _, _ := p.Over(r2.NewBox(0.6, 2, 0.8, 3))(x); !slices.EqualFunc(got, want, near) || !bounds.Contains(value) {
			t.Fatalf("at %v: %v, want %v within %v", x, got, want, bounds)
		}
	}
	if line, _ := ParseModel("a*sin(x)+b/x", nil); p.Linear() || !line.Compile(nil).Linear() {
		t.Error("only the second model is linear in its weights")
	}
}
