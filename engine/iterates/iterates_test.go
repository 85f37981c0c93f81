package iterates_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/engine/experiment"
	"zigzag/engine/iterates"
	"zigzag/surfaces/base/msg"
)

// The programs below are written as a student would, apart from the engine, for this cost.
const problem = "f=x^4/20%2Bx^2/2%2B2y^2%2Bx*y/2&start=-2,1.5&domain=-5,5,-5,5&"

var start = r2.Vec{X: -2, Y: 1.5}

func grad(w r2.Vec) r2.Vec { return r2.Vec{X: w.X*w.X*w.X/5 + w.X + w.Y/2, Y: 4*w.Y + w.X/2} }

type program func(k int, w r2.Vec) r2.Vec

func descend(eta float64) program {
	return func(_ int, w r2.Vec) r2.Vec { return r2.Sub(w, r2.Scale(eta, grad(w))) }
}

func stale(eta float64) program {
	before := grad(start)
	return func(_ int, w r2.Vec) r2.Vec {
		g := before
		before = grad(w)
		return r2.Sub(w, r2.Scale(eta, g))
	}
}

func momentum(beta, ahead float64) program {
	const eta = 0.05
	var v r2.Vec
	return func(_ int, w r2.Vec) r2.Vec {
		v = r2.Sub(r2.Scale(beta, v), r2.Scale(eta, grad(r2.Add(w, r2.Scale(ahead, v)))))
		return r2.Add(w, v)
	}
}

func adam(corrected bool) program {
	var m, v [2]float64
	return func(k int, w r2.Vec) r2.Vec {
		var move [2]float64
		for i, g := range [2]float64{grad(w).X, grad(w).Y} {
			m[i], v[i] = 0.9*m[i]+0.1*g, 0.999*v[i]+0.001*g*g
			mHat, vHat := m[i], v[i]
			if corrected {
				mHat, vHat = m[i]/(1-math.Pow(0.9, float64(k))), v[i]/(1-math.Pow(0.999, float64(k)))
			}
			move[i] = 0.1 * mHat / (math.Sqrt(vHat) + 1e-8)
		}
		return r2.Vec{X: w.X - move[0], Y: w.Y - move[1]}
	}
}

// printed gives the steps from first to last, each in a format for x and y.
func printed(p program, format string, first, last int) string {
	var text strings.Builder
	for k, w := 0, start; k <= last; k, w = k+1, p(k+1, w) {
		if k >= first {
			fmt.Fprintf(&text, format+"\n", w.X, w.Y)
		}
	}
	return text.String()
}

func parse(t *testing.T, link string) *experiment.Experiment {
	t.Helper()
	e, err := experiment.Parse(link)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func compare(t *testing.T, runs, text string) iterates.Comparison {
	t.Helper()
	return compareWith(t, parse(t, problem+runs), text)
}

var formats = []string{"%v,%v", "%.3f %.3f", "%.6g;%.6g", "[%.8f %.8f]", "%.4e\t%.4e", "x=%.2f y=%.7f"}

func TestARightProgramAgreesInEveryFormatPastTheLinksBudget(t *testing.T) {
	for _, format := range formats {
		for first := range 2 {
			for run, p := range map[string]program{
				"gd,eta:0.1": descend(0.1), "momentum,eta:0.05,beta:0.8": momentum(0.8, 0), "adam,eta:0.1": adam(true),
			} {
				if c := compare(t, "steps=20&run="+run, printed(p, format, first, 400)); !c.Agrees || c.Step != 400 || c.Offset != first {
					t.Errorf("%s from step %d as %q: %v", run, first, format, c.Text())
				}
			}
		}
	}
}

func TestAChangeInTheLastDigitsIsFoundAtItsStep(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 100 {
		decimals, wrong := 2+random.IntN(6), 1+random.IntN(12)
		changed := func(k int, w r2.Vec) r2.Vec {
			if w = descend(0.1)(k, w); k == wrong {
				w.Y += 2 * math.Pow10(-decimals)
			}
			return w
		}
		format := fmt.Sprintf("%%.%df,%%.%df", decimals, decimals)
		if c := compare(t, "run=gd,eta:0.1", printed(changed, format, 0, 12)); c.Agrees || c.Step != wrong {
			t.Errorf("step %d is wrong in decimal %d: %v", wrong, decimals, c.Text())
		}
	}
}

func TestAShortNumberAmongLongOnesIsExact(t *testing.T) {
	// Step 1 is (−1.8005, 1.15), so 1.2 would pass if it were taken to have one decimal.
	if c := compare(t, "run=gd,eta:0.07", "[[-2. 1.5]\n [-1.8005 1.2]]"); c.Agrees || c.Step != 1 {
		t.Error(c.Text())
	}
}

func TestANumberWithAnExponentHasItsOwnDigits(t *testing.T) {
	if c := compare(t, "run=gd,eta:0.07", "-2.00000E+00,1.5\n-1.80E+00,1.15"); !c.Agrees {
		t.Error(c.Text())
	}
}

func TestASlipIsNamedOnlyIfItReproducesEveryRow(t *testing.T) {
	lateSlip := func(k int, w r2.Vec) r2.Vec { return descend(0.2+float64(k/9)*0.01)(k, w) }
	for _, format := range formats[:4] {
		for first := range 2 {
			for _, c := range []struct {
				run  string
				p    program
				step int
				slip string
			}{
				{"gd,eta:0.01", descend(-0.01), 1, "sign is wrong"},
				{"gd,eta:0.1", descend(0.2), 1, "η is 0.2, not 0.1: a factor of 2."},
				{"gd,eta:0.1", descend(0.0125), 1, "a factor of 0.125."},
				{"gd,eta:0.1", stale(0.1), 2, "step before"},
				{"gd,eta:0.1", lateSlip, 1, ""},
				{"momentum,eta:0.05,beta:0.8", momentum(0.9, 0), 2, "β is 0.9, not 0.8"},
				{"momentum,eta:0.05,beta:0.8", momentum(0.8, 0.8), 2, "as in Nesterov"},
				{"nesterov,eta:0.05,beta:0.8", momentum(0.8, 0), 2, "taken at w"},
				{"adam,eta:0.1", adam(false), 1, "The bias correction is missing."},
			} {
				got := compare(t, "run=cg&run="+c.run, printed(c.p, format, first, 12))
				if c.slip == "" && !got.Slip.IsZero() || c.slip != "" && (got.Step != c.step || !strings.Contains(got.Slip.Error(), c.slip)) {
					t.Errorf("%s from step %d as %q: %v\nwant step %d, %q", c.run, first, format, got.Text(), c.step, c.slip)
				}
			}
		}
	}
}

func TestTheColumnsOfTheIteratesAreFound(t *testing.T) {
	const path = "-2,1.5;-1.8,1;-1.5,0.5"
	e := parse(t, problem)
	for text, want := range map[string]string{
		"k,x,y,cost\n0,-2,1.5,5\n1,-1.8,1,3\n2,-1.5,0.5,1":                     path,
		"Y\tX\n1.5\t-2\n1\t-1.8\n0.5\t-1.5":                                    path,
		"iter f(x) x_1 x_2\n1 5 -2 1.5\n2 3 -1.8 1\n3 1 -1.5 0.5":              path,
		"0 -2 1.5\n1 -1.8 1\n2 -1.5 0.5":                                       path,
		"0 7 -2 1.5\n1 6 -1.8 1\n2 5 -1.5 0.5":                                 path,
		"[[-2. -1.8 -1.5]\n [1.5 1. 0.5]]":                                     path,
		"0: w=[-2 1.5] g=[1 2]\n1: w=[-1.8 1] g=[1 2]\n2: w=[-1.5 .5] g=[1 2]": path,
		"-2 1.5\n-1.8 1\n-1.5 0.5\ninf 3\nnan nan":                             path,
		"0,1\n1,2\n2,3":                       "0,1;1,2;2,3",
		"1 0 0.55\n0 1 2":                     "",
		"3 1 4\n1 5 9\n2 6 5\n3 5 8":          "Which are x and y?",
		"x,y\n1,2\n3,\n5,6":                   "Line 3 should have a number",
		"k,x,y\n0,1,2\n10,3,4\n20,5,6":        "step 10 after step 0",
		"k,x,y\n0,1,2\n1,3,4\n0,1,2\n1,5,6\n": "step 0 after step 1",
	} {
		got, notes, err := iterates.Read(text, &e.Problem)
		switch {
		case want == "":
			if err == nil && len(notes) == 0 {
				t.Errorf("%q was read without a word", text)
			}
		case err != nil && !strings.Contains(err.Error(), want):
			t.Errorf("%q: %v", text, err)
		case err == nil && string(got.Append(nil)) != want:
			t.Errorf("%q gives %s (%v)", text, got.Append(nil), msg.Sentences(notes...))
		}
	}
}

func TestAPathRacesWholeAndShowsBothMovesWhereItDiffers(t *testing.T) {
	rows := strings.ReplaceAll(printed(stale(0.1), "%.2f,%.2f", 0, 400), "\n", ";")
	e := parse(t, problem+"stop=grad:1,move:0.1&path=Mine:"+rows+"&run=gd,eta:0.1&run=mine")
	if again := parse(t, e.Link()); again.Link() != e.Link() || !strings.Contains(e.Link(), "path=mine:-2.00,1.50;") {
		t.Errorf("the canonical link is %s", e.Link())
	}
	outcome, err := engine.Run(t.Context(), &e.Problem, &e.Runs[1].Setup, engine.Observer{})
	if err != nil || outcome.Steps != 400 || outcome.Status != engine.Converged ||
		!strings.HasPrefix(outcome.Reason.Error(), "Differs from Gradient descent at step 2") {
		t.Errorf("%+v: %v", outcome, err)
	}
	var heads []r2.Vec
	_, err = engine.Run(t.Context(), &e.Problem, &e.Runs[1].Setup, engine.Observer{Watch: &engine.Watch{
		From: 2, Shows: func(*draw.Layer) bool { return true }, Detail: func(d *engine.Detail) bool {
			for _, mark := range d.Marks {
				heads = append(heads, mark.At[1])
			}
			return false
		},
	}})
	right := descend(0.1)(2, descend(0.1)(1, start))
	if err != nil || len(heads) != 2 || r2.Norm(r2.Sub(heads[1], right)) > 1e-12 || r2.Norm(r2.Sub(heads[0], right)) < 0.1 {
		t.Errorf("the arrows end at %v, and the right move at %v: %v", heads, right, err)
	}
}

func TestALinksPathIsChecked(t *testing.T) {
	for keys, want := range map[string]string{
		"path=1,2;3,4": "a name and", "path=a:": "no iterates", "path=a:1,2;3": "Step 1 must be", "path=a:1,2,300": "Step 0 must be",
		"path=a:1,2&path=A:1,2": "twice", "path=<b>:1,2": "one word",
	} {
		if _, err := experiment.Parse(keys); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %q", keys, err, want)
		}
	}
	if e := parse(t, "path=gd:1,2;3,4&run=gd"); !e.Runs[0].Method.Replays {
		t.Error("a link's own name must win over a built-in method's")
	}
}

func TestAPathIsCutAtAWholeRow(t *testing.T) {
	path, _ := iterates.Parse("1,2;30,40;5,6")
	for bytes, want := range map[int]string{2: "", 8: "1,2", 9: "1,2;30,40", 99: "1,2;30,40;5,6"} {
		if got := string(path.Within(bytes).Append(nil)); got != want {
			t.Errorf("in %d bytes: %q", bytes, got)
		}
	}
}
