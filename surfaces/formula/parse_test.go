package formula

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"gonum.org/v1/gonum/spatial/r2"
)

var spellings = map[string][]string{
	"x^2+3*y^2": {
		"w_1^2 + 3w_2^2", "w₁² + 3w₂²", `\theta_{1}^{2}+3\theta_2^2`, "theta1^2+3theta2^2", "x1^2+3x2^2", "x(1)^2 + 3*x(2)^2",
		"x[0]**2 + 3*x[1]**2", "x[1]^2 + 3*x[2]^2", "f = @(x,y) x.^2 + 3.*y.^2;", "lambda x, y: x**2 + 3*y**2",
		"def f(x, y):\n    return x**2 + 3*y**2", "f[x_, y_] := x^2 + 3 y^2", "f(u, v) = u^2 + 3v^2", "C(w1,w2)=w1^2+3w2^2",
		`$f(x,y) = x^2 + 3\,y^2$`, `{\displaystyle f(x,y)=x^{2}+3y^{2}}`, `\[ x^2 + 3 \cdot y^2 \]`, "𝑥² + 3𝑦²", "ｚ＝ｘ＾２＋３ｙ＾２",
		"Math.pow(x, 2) + 3*pow(y,2)", "[x]^2+3{y}^2", "x^2+by^2", "xx+3yy", "min f(x,y) = x^2+3y^2", "cost = x^2+3y^2", "x^2--3y^2", "f <- function(x, y) x^2 + 3*y^2", `J(\theta)=\theta_1^2+3\theta_2^2`,
	},
	"sqrt(x)*y":             {"√(x)y", `\sqrt{x}y`, "y√x", "Sqrt[x] y", "raíz(x)·y", "x^0,5y", "x^½·y", "x^(1/2)y"},
	"cbrt(y)":               {`\sqrt[3]{y}`, "∛y"},
	"0.5*x":                 {"½x", `\frac12x`, `\frac{x}{2}`, `0{,}5x`, "0,500x", "x÷2", "5e-1x", "2^-1*x", "2⁻¹x", "２α ｘ", `2\alpha x`},
	"abs(abs(x)-abs(y))":    {"||x|-|y||", `\left|\left|x\right|-\lvert y\rvert\right|`, "Abs[|x|-abs(y)]"},
	"abs(x-2*abs(y))":       {"|x-2|y||", "|x-2*|y||"},
	"abs(x)*abs(y)":         {"|x||y|", "|x| |y|"},
	"exp(x)*sin(y)":         {"e^x sin y", "e^xsin(y)", `\mathrm{e}^{x}\operatorname{sen}(y)`, "E^x Sin[y]", "eˣ seno(y)"},
	"sin(2*pi*x)*cos(y)":    {"sin 2πx cos y", "sin(2pix)cosy", `\sin\left(2\pi x\right)\cos y`, "sin(360°x)cos(y)"},
	"sin(x)^2":              {"sin²x", "sin^2 x", `\sin^{2}(x)`},
	"sin(0.5*x)+max(0,5*y)": {"sin(0,5x)+max(0,5y)", "sin(0,5x)+max(0; 5y)", "sin(0,5x)+max(-1,0,5y)"},
	"ln(x)/ln(2)":           {"log_2(x)", "log₂x", "log2(x)", `\log_{2} x`},
	"4*x^2+9*y^2":           {"a^2x^2+b^2y^2"},
}

func TestSpellingsOfOneFormula(t *testing.T) {
	w := r2.Vec{X: 0.7, Y: -1.3}
	for plain, others := range spellings {
		for _, typed := range others {
			t.Run(typed, func(t *testing.T) {
				if got, want := compile(t, typed).Value(w), compile(t, plain).Value(w); !near(got, want) {
					t.Errorf("got %v, want %v", got, want)
				}
			})
		}
	}
}

var refusals = []struct {
	typed    string
	position int
	says     string
}{
	{"y + 1/2x", 4, "“(1/2)x” or “1/(2x)”"}, {"e^2x", 0, "“e^(2)x” or “e^(2x)”"}, {"e^xy", 0, "“e^(x)y” or “e^(xy)”"},
	{"1,000x", 0, "“1000” or “1.000”"}, {"√2x", 0, "“√(2)x” or “√(2x)”"}, {"sin x/2", 0, "“sin(x)/2” or “sin(x/2)”"},
	{"x^1/2", 0, "“x^(1)/2” or “x^(1/2)”"}, {"2½x", 0, "“2*½” or “(2+½)”"}, {"sin^-1(x)", 0, "asin"},
	{"max(0,5, x)", 4, "“0.5” or “0, 5”"}, {"log2x", 0, "“log2(x)” or “log(2x)”"}, {"x[1]^2", 0, "“x1” or “x2”"},
	{"x++y", 1, "%20"}, {"x+*+y", 1, "%20"}, {"x+w1", 2, "different pairs"}, {"θ1+x2", 3, "different pairs"},
	{"x+y2", 2, "y^2"}, {"w3", 0, "not a variable"}, {"π·sinn(x)", 2, "“sin”"}, {"foo(x)", 0, "not a known name"},
	{"epx(x)", 0, "not a known name"}, {"gamma(x)", 0, "not a known name"}, {"A x + a y", 6, "same constant"},
	{"", 0, "empty"}, {"x²+(y", 3, "closing “)”"}, {"(x]", 0, "closing “)”"}, {"x)", 1, "closes no"}, {"x^2 +", 4, "too soon"},
	{"2 3", 2, "operator"}, {"1.2.3", 3, "operator"}, {"y = x^2", 2, "equation"}, {"xy = 1", 3, "equation"}, {"sin(x) = y", 7, "equation"}, {"x,y", 1, "comma"}, {"x!", 1, "no meaning"},
	{"Sin(x) = y", 7, "equation"}, {"exp^(x)+y", 0, "exp(-x)"}, {"exp -x^2-y^2", 0, "in brackets"}, {"sin^2+y", 0, "in brackets"},
	{"x²^3", 0, "“(x²)^…” or “x^(2^…)”"},
	{"1e999", 0, "too large"}, {"max(x)", 0, "two arguments"}, {"sin(x,y)", 0, "one argument"}, {"log(x,2)", 0, "base"},
	{`\int x`, 0, "TeX"}, {"x<y", 1, "no meaning"}, {"x\xff", 1, "no meaning"},
	{strings.Repeat("(", 101) + "x" + strings.Repeat(")", 101), 100, "100 levels"},
	{strings.Repeat("x^", 101) + "x", 202, "100 levels"}, {strings.Repeat("π", 2001), 2000, "2,000"},
}

func TestRefusalsSayWhereAndWhy(t *testing.T) {
	for _, want := range refusals {
		_, err := Parse(want.typed)
		got, ok := errors.AsType[*Error](err)
		if !ok || got.Position != want.position || !strings.Contains(got.Error(), want.says) ||
			!strings.Contains(got.Error(), fmt.Sprint("position ", want.position+1)) {
			t.Errorf("%.40s: %v", want.typed, err)
		}
	}
}

func TestFormulasAtTheLimitsStayInProportion(t *testing.T) {
	for _, typed := range []string{
		strings.Repeat("sin(x y+", 100) + "x" + strings.Repeat(")", 100),
		strings.Repeat("(x+y)*", 333) + "xy", strings.Repeat("x/y/", 499) + "x", strings.Repeat("x^y^", 50) + "x",
	} {
		if size := compile(t, typed).hessian().size(); size > 40*len(typed) {
			t.Errorf("%.20s…: the Hessian takes %d registers", typed, size)
		}
	}
}

func TestLettersAndTypesetting(t *testing.T) {
	f, err := Parse("-B(x-1)^2/2 + a*2^(-y) - (α - |x|)*3e-2")
	if err != nil {
		t.Fatal(err)
	}
	const want = `\frac{-B (x - 1)^{2}}{2} + a \cdot 2^{-y} - (\alpha  - \left|x\right|) \cdot 3\cdot 10^{-2}`
	if f.TeX() != want || !slices.Equal(f.Letters(), []string{"a", "b", "α"}) {
		t.Errorf("%s with %v", f.TeX(), f.Letters())
	}
}

func FuzzParse(f *testing.F) {
	for _, others := range spellings {
		for _, typed := range others {
			f.Add(typed)
		}
	}
	for _, refusal := range refusals {
		f.Add(refusal.typed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		parsed, err := Parse(typed)
		if refusal, ok := errors.AsType[*Error](err); ok {
			if refusal.Position+refusal.Length > utf8.RuneCountInString(typed) {
				t.Fatalf("%v points outside the text", err)
			}
			return
		}
		if tex := parsed.TeX(); strings.Count(tex, "{") != strings.Count(tex, "}") {
			t.Fatalf("typeset as %s", tex)
		}
		values := map[string]float64{}
		for _, letter := range parsed.Letters() {
			values[letter] = 1.5
		}
		p, w := parsed.Compile(values), r2.Vec{X: 0.7, Y: -1.3}
		p.Curvature(w)
		p.Enclose(r2.NewBox(0, -2, 1, -1))
		row := []float64{0}
		p.Row(row, []float64{w.X}, w.Y)
		if value, _ := p.Gradient(w); !near(value, p.Value(w)) || !near(value, row[0]) {
			t.Fatalf("the values %v, %v and %v differ", value, p.Value(w), row[0])
		}
	})
}
