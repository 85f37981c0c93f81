package formula

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/base/msg/msgtest"
)

func lines(t testing.TB, file string) []string {
	data, err := os.ReadFile("testdata/" + file)
	if err != nil {
		t.Fatal(err)
	}
	all := strings.Split(strings.TrimSuffix(string(data), "\n"), "\n")
	for i := range all {
		all[i] = strings.ReplaceAll(all[i], "⏎", "\n")
	}
	return all
}

func TestSpellingsOfOneFormula(t *testing.T) {
	var plain *Program
	for _, line := range lines(t, "spellings.txt") {
		typed, isSpelling := strings.CutPrefix(line, "\t")
		if !isSpelling {
			plain = compile(t, typed)
			continue
		}
		f, err := Parse(typed)
		if err != nil {
			t.Errorf("%s: %v", typed, err)
			continue
		}
		for _, w := range []r2.Vec{{X: 0.7, Y: -1.3}, {X: -0.4, Y: 2.1}} {
			got, gotGrad := f.Compile(letterValues).Gradient(w)
			if want, wantGrad := plain.Gradient(w); !near(got, want) || !near(gotGrad.X, wantGrad.X) || !near(gotGrad.Y, wantGrad.Y) {
				t.Errorf("%s was read as %s: at %v got %v %v, want %v %v", typed, f.TeX(), w, got, gotGrad, want, wantGrad)
				break
			}
		}
	}
}

func checkRefusal(t *testing.T, typed string, err error, position int, says string) {
	t.Helper()
	got, ok := errors.AsType[*Error](err)
	if !ok || got.Position != position || !strings.Contains(got.Error(), says) || !strings.Contains(got.Error(), fmt.Sprint("position ", position+1)) {
		t.Errorf("%.50s: %v; want %q at %d", typed, err, says, position+1)
	}
}

func TestRefusalsSayWhereAndWhy(t *testing.T) {
	for _, line := range append(lines(t, "refusals.txt"), "x\xff\t1\tno meaning", strings.Repeat("x^", 101)+"x\t202\t100 levels",
		strings.Repeat("(", 101)+"x"+strings.Repeat(")", 101)+"\t100\t100 levels", strings.Repeat("π", 2001)+"\t2000\t2,000") {
		fields := strings.Split(line, "\t")
		position, _ := strconv.Atoi(fields[1])
		_, err := Parse(fields[0])
		checkRefusal(t, fields[0], err, position, fields[2])
	}
}

func TestAGuessIsNeverSilent(t *testing.T) {
	for typed, want := range map[string]string{
		`x^2 \qquad (4)`: "number of an equation", "log(x+1,2)": "1.2", `\sum_{i=1}^n x_i`: "number of variables", "log(x+1, 2)+0,5y": "",
	} {
		f, err := Parse(typed)
		if err != nil {
			t.Fatal(err)
		}
		if notes := f.Notes(); (len(notes) == 0) != (want == "") || want != "" && !strings.Contains(notes[0].Error(), want) {
			t.Errorf("%s: %v", typed, notes)
		}
	}
}

func TestVariablesAreNamedAsTyped(t *testing.T) {
	for typed, want := range map[string]string{
		"x+y": "x y", "x^4-x": "x y alone", "y^2": "x y", "7": "x y", "f(t)=t^2": "t y alone", "w1^2": "w₁ w₂", "θ0+θ1": "θ₀ θ₁",
		"f(u,v)=u^2": "u v", "norm(x)": "x₁ x₂", "x^2+0y": "x y", "f(x,y)=x^2": "x y alone",
	} {
		f, err := Parse(typed)
		if err != nil {
			t.Fatal(err)
		}
		x, y := f.Variables().Labels()
		if got := x + " " + y + map[bool]string{true: " alone"}[f.OneVariable()]; got != want {
			t.Errorf("%s: %s, want %s", typed, got, want)
		}
	}
}

func TestFormulasAtTheLimitsStayInProportion(t *testing.T) {
	for _, typed := range []string{
		strings.Repeat("sin(x y+", 100) + "x" + strings.Repeat(")", 100),
		strings.Repeat("(x+y)*", 333) + "xy", strings.Repeat("x/y/", 499) + "x", strings.Repeat("x^y^", 50) + "x",
		strings.Repeat("[[", 45) + "x" + strings.Repeat(",y],[1,2]][0][0]", 45),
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
	for _, line := range append(lines(f, "spellings.txt"), lines(f, "refusals.txt")...) {
		typed, _, _ := strings.Cut(strings.TrimPrefix(line, "\t"), "\t")
		f.Add(typed)
	}
	for _, typed := range []string{"x+y s.t. 0<=x<=1, y=2", "x, y ∈ [0, 1]", "[1 2;3 4]*x >= 0", "y = a*x+b", "Vmax*x/(Km+x)", "init B = I; w -= B*grad(w)"} {
		f.Add(typed)
	}
	f.Fuzz(readEveryWay)
}

// A fuzzer that changes bytes seldom makes a whole word, so this one splices tokens of real formulas.
func TestSplicedFormulasAreReadOrRefused(t *testing.T) {
	random, pieces := rand.New(rand.NewPCG(5, 6)), regexp.MustCompile(`\\?\pL+|\d+|(?s:.)`)
	var texts [][]string
	for _, line := range append(lines(t, "spellings.txt"), strings.Split(
		"x+y s.t. 0<=x<=1, y=2|x, y ∈ [0, 1]|[1 2;3 4]*x >= 0|init B = I; d = -B*g; w += search(d)*d; B += outer(d, grad(w))|v = if(k > 1, beta*v, randn()); w -= g[0]*v", "|")...) {
		texts = append(texts, pieces.FindAllString(strings.TrimPrefix(line, "\t"), -1))
	}
	for i := range 1500 {
		tokens := slices.Clone(texts[random.IntN(len(texts))])
		if i%4 == 0 { // the constraints and rules
			tokens = slices.Clone(texts[len(texts)-1-random.IntN(5)])
		}
		for range 1 + random.IntN(2) {
			other, at := texts[random.IntN(len(texts))], random.IntN(len(tokens)+1)
			from := random.IntN(len(other))
			tokens = slices.Replace(tokens, at, min(at+random.IntN(4), len(tokens)), other[from:min(from+random.IntN(6), len(other))]...)
		}
		readEveryWay(t, strings.Join(tokens, ""))
	}
}

func readEveryWay(t *testing.T, typed string) {
	defer func() {
		if r := recover(); r != nil {
			t.Errorf("%q: %v\n%s", typed, r, debug.Stack())
		}
	}()
	cost, constraints, err := ParseProblem(typed)
	if !refused(t, typed, err) {
		exercise(t, cost)
	}
	alone, err := ParseConstraints(typed, Variables{})
	refused(t, typed, err)
	for _, c := range append(constraints, alone...) {
		exercise(t, c.Formula)
	}
	if m, err := ParseModel(typed, nil); !refused(t, typed, err) {
		exercise(t, m.Formula)
	}
	if r, err := ParseRule(typed); !refused(t, typed, err) {
		r.TeX()
	}
}

func refused(t *testing.T, typed string, err error) bool {
	if refusal, ok := errors.AsType[*Error](err); ok && (refusal.Length < 0 || refusal.Position+refusal.Length > utf8.RuneCountInString(typed)) {
		t.Fatalf("%v points outside the text", err)
	}
	return msgtest.Refused(t, err)
}

func exercise(t *testing.T, f *Formula) {
	if tex := f.TeX(); strings.Count(tex, "{") != strings.Count(tex, "}") {
		t.Fatalf("typeset as %s", tex)
	}
	values := map[string]float64{}
	for _, letter := range f.Letters() {
		values[letter] = 1.5
	}
	p, w := f.Compile(values), r2.Vec{X: 0.7, Y: -1.3}
	p.Curvature(w)
	p.Enclose(r2.NewBox(0, -2, 1, -1))
	f.Residuals(values)
	row := []float64{0}
	p.Row(row, []float64{w.X}, w.Y)
	if value, _ := p.Gradient(w); !near(value, p.Value(w)) || !near(value, row[0]) {
		t.Fatalf("the values %v, %v and %v differ", value, p.Value(w), row[0])
	}
}
