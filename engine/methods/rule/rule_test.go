package rule_test

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/engine/enginetest"
	"zigzag/engine/experiment"
	"zigzag/engine/experiment/linktext"
	"zigzag/engine/methods"
	"zigzag/engine/methods/rule"
	"zigzag/surfaces"
	"zigzag/surfaces/base/msg/msgtest"
	"zigzag/surfaces/formula"
)

const (
	valley   = "f=(x-3)^4/20%2B(x-3)^2/2%2B2*(y-2)^2%2Bx*y/2&start=-2,1.5&"
	momentum = "v = beta*v - eta*g; w = w + v"
)

func typed(source, settings string) string {
	return "def=mine:" + linktext.Escape(source) + "&run=mine" + settings
}

func near(a, b r2.Vec, tolerance float64) bool {
	return math.Abs(a.X-b.X) <= tolerance*(1+math.Abs(b.X)) && math.Abs(a.Y-b.Y) <= tolerance*(1+math.Abs(b.Y))
}

func TestReferenceRulesAgreeWithPyTorchAndNumPy(t *testing.T) {
	type row struct {
		Rule, Link string
		Tolerance  float64
		W          [][2]float64
	}
	for _, want := range enginetest.Rows[row](t, "rules.json") {
		steps := enginetest.Run(t, want.Link).Steps
		if len(steps) != len(want.W) {
			t.Fatalf("%s: %d points, want %d", want.Rule, len(steps), len(want.W))
		}
		for k, w := range want.W {
			if !near(steps[k].W, r2.Vec{X: w[0], Y: w[1]}, want.Tolerance) {
				t.Fatalf("%s: step %d is %v, want %v", want.Rule, k, steps[k].W, w)
			}
		}
	}
}

// asRule makes the edit that the page makes for "Edit as rule".
func asRule(t *testing.T, problem, run string) (link, note string) {
	e := enginetest.Parse(t, problem+"run="+run)
	written := e.AsRule(0)
	source, why := written.Source, written.Note
	settings := written.Settings + strings.TrimPrefix(string(e.Runs[0].Append(nil)), e.Runs[0].Method.ID)
	edited, err := experiment.Reader{FillLetters: true}.Parse(problem + typed(source, settings))
	if err != nil {
		t.Fatalf("%s as %q: %v", run, source, err)
	}
	return edited.Link(), why.Error()
}

func TestBuiltInMethodsAsRulesGiveTheirIteratesAndCounts(t *testing.T) {
	runs := strings.Fields(`bold bold,eta:3 steepest pseudo-newton newton newton,search:exact dfp bfgs
		cg cg,rule:fr cg,rule:hs cg,rule:hessian cg,restart:2`)
	for _, id := range strings.Fields("gd momentum nesterov adagrad rmsprop adam adamw lion") {
		for _, settings := range []string{
			"", ",decay:0.1,noise:0.3", ",schedule:inverse,period:3", ",schedule:step,period:2,gamma:0.7",
			",schedule:exponential,gamma:0.9,warmup:4", ",schedule:cosine,period:5",
		} {
			runs = append(runs, id+settings)
		}
	}
	for _, problem := range []string{valley, "surface=rosenbrock&", "surface=himmelblau&start=0,0&"} {
		problem += "steps=8&stop=grad:1e-6&"
		for _, run := range runs {
			link, note := asRule(t, problem, run)
			got, want := enginetest.Run(t, link).Steps, enginetest.Run(t, problem+"run="+run).Steps
			if len(got) != len(want) || note != "" {
				t.Errorf("%s%s: %d steps, want %d. %s", problem, run, len(got), len(want), note)
				continue
			}
			for k := range want {
				// A search's probes depend on the last bits of its direction.
				searches := want[1].Evals > 2
				if !near(got[k].W, want[k].W, 1e-8) || got[k].Evals != want[k].Evals && (!searches || k <= 1) {
					t.Errorf("%s%s: step %d is %v, want %v", problem, run, k, got[k], want[k])
					break
				}
			}
		}
	}
}

func TestMethodsWithBatchesAsRulesMeetTheSameRows(t *testing.T) {
	runs := strings.Fields(`sgd sgd,batch:0 sgd,batch:5,order:draw,schedule:inverse,noise:0.1 lms lms,decay:0.1,warmup:9
		adam,batch:4,order:shuffle nesterov,batch:3,order:draw,decay:0.1 lion,batch:2`)
	for _, problem := range []string{"surface=regression&", "surface=regression,ridge:0.2&seed=5&", "data=1,2;2,3;3,3;4,6;5,7&"} {
		problem += "steps=12&"
		for _, run := range runs {
			link, note := asRule(t, problem, run)
			got, want := enginetest.Run(t, link), enginetest.Run(t, problem+"run="+run)
			same := slices.EqualFunc(got.Steps, want.Steps, func(a, b engine.Step) bool { return near(a.W, b.W, 1e-12) && a.Evals == b.Evals })
			if (!same || note != "") && run != "sgd,batch:0" || !near(got.Outcome.Last.W, want.Outcome.Last.W, 1e-12) {
				t.Errorf("%s%s: ends at %v, want %v. %s", problem, run, got.Outcome.Last, want.Outcome.Last, note)
			}
		}
	}
}

func TestTheDefaultStepSizeSuitsTheBatch(t *testing.T) {
	r := enginetest.Run(t, "surface=regression&"+typed("w -= eta*g", ",batch:1"))
	if least := r.Problem.Surface.Minima()[0].Cost; r.Outcome.Last.Cost > 1.2*least {
		t.Errorf("it ends with the cost %v, and the least is %v", r.Outcome.Last.Cost, least)
	}
}

func TestANameThatLooksLikeTheStepsNumberIsNoted(t *testing.T) {
	for source, want := range map[string]int{"w -= eta*g/(1 - beta^t)": 1, "t += 1; w -= eta*g/t": 0, "w -= t*g": 0} {
		if got := enginetest.Parse(t, typed(source, "")).Warnings; len(got) != want {
			t.Errorf("%s: %v", source, got)
		}
	}
}

func TestInABatchTheCostIsThatOfItsRows(t *testing.T) {
	// Twice Polyak's step fits a row of a linear model exactly: here a + 2b = 7.
	w := enginetest.Run(t, "data=2,7;1,1&start=1,1&steps=1&"+typed("w -= 2*C/dot(g, g)*g", ",batch:1")).Outcome.Last.W
	if !near(w, r2.Vec{X: 1.8, Y: 2.6}, 1e-12) {
		t.Errorf("it ends at %v", w)
	}
	// A name in the rule wins over the shared setting.
	if w := enginetest.Run(t, "surface=regression&start=1,1&steps=1&"+typed("w = batch*w", ",batch:3")).Outcome.Last.W; w.X != 3 {
		t.Errorf("it ends at %v", w)
	}
}

func TestASettingThatBelongsElsewhereIsNamed(t *testing.T) {
	for link, want := range map[string]string{
		"surface=regression&run=projected,batch:4":    "“batch” is a setting of: gd, momentum,",
		"surface=regression&run=ista,schedule:cosine": "ista does not take “schedule”. Allowed: eta",
		"run=gd,beta:0.9":               "“beta” is a setting of: momentum,",
		"run=gd,colour:1":               "no parameter “colour”. Allowed:",
		typed("w -= eta*g", ",batch:4"): "needs a surface made from samples",
		typed("w -= eta*g", ",noise:1"): "g += noise*randn()",
		"surface=regression&" + typed("w -= search(-g)*g", ",batch:4"): "takes no batches",
	} {
		if _, err := experiment.Parse(link); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "Did you mean") {
			t.Errorf("%s: %v", link, err)
		}
	}
}

func TestWhatARuleCannotCarryIsNamed(t *testing.T) {
	for run, want := range map[string]string{"lms,order:draw": "rows that sgd draws", "bfgs,search:wolfe": "exact line search", "newton,search:golden": "exact"} {
		if _, note := asRule(t, "surface=regression&", run); !strings.Contains(note, want) {
			t.Errorf("%s: %q", run, note)
		}
	}
	if source := enginetest.Parse(t, "run=ga").AsRule(0).Source; source != "" {
		t.Errorf("a genetic algorithm is no rule: %s", source)
	}
}

func TestSpellingsOfOneRule(t *testing.T) {
	want := enginetest.Run(t, valley+"steps=5&run=momentum,eta:0.05,beta:0.8").Outcome.Last.W
	for _, source := range []string{
		"v ← βv − ηg\nw ← w + v", "v = β*v - η g; w += v;", "v <- beta * v - eta * g\nw <- w + v", "v := beta v - eta g, w := w + v",
		"# momentum\nv = beta * v + g  # velocity\n\nw -= eta * v\nreturn w", "init v = 0\nv *= beta\nv -= eta*g\nw += v",
		"init v = np.zeros_like(w), u = 1\nv = beta*v - u*eta*grad(w)\nw = w + v", "init p = w\nd = w - p; p = w\nw += beta*d - eta*g",
		"v = beta*v -\n    eta*g\nw = w + v", "ｖ＝ｂｅｔａ＊ｖ－ｅｔａ＊ｇ；ｗ＝ｗ＋ｖ", `v \leftarrow \beta v - \eta g \\ w \gets w + v`,
		"v = beta*v - eta*I*g; w += v", "v = beta*v - eta*np.array([g[0], g[1]]); w += v", "v = beta*v - eta*H@np.linalg.solve(H, g); w += v",
		"v = beta*v - eta*H^-1*(H*g); w += v", "v = beta*v - eta*(H\\(H*g)); w += v", "e = g; v = beta*v - eta*e*ln(exp(1)); w += v",
		"v = beta*v - eta*H*(H \\ g); w += v", "v = βv − η∇C(w); w = w.copy() + v", "t += 1; v = beta*v - eta*g*t/k; w += v", "v = (beta*v if k > 1 else 0) - eta*g; w += v", "v = beta*v - eta*g + 0*dot(v, g); w += v",
		"u = v; v = beta*u - eta*np.linalg.norm(g)*g/sqrt(g'*g); w += v", "v = beta^k/beta^(k-1)*v - eta*g; w += v", "v = beta*v - eta*g\r\nw += v\r\n",
	} {
		e, err := experiment.Parse(valley + "steps=5&" + typed(source, ",η:0.05,Beta:0.8"))
		if err != nil {
			t.Errorf("%q: %v", source, err)
		} else if got := enginetest.Run(t, e.Link()).Outcome.Last.W; !near(got, want, 1e-12) {
			t.Errorf("%q ends at %v, want %v", source, got, want)
		}
	}
}

func TestSlipsAreRefusedWhereTheyStand(t *testing.T) {
	for _, c := range []struct{ source, at, says string }{
		{"", "", "must give w"}, {"x = x - eta*g", "", "must give w"}, {"w - eta*g", "w - eta*g", "Each line"}, {"w_{k+1} = w", "w_{k+1}", "Each line"},
		{"v = g\nw = w - eta*", "*", "Line 2"}, {"v = g -\nw += v", "-", "missing"}, {"w = dot(w, g)", "dot(w, g)", "a vector is needed"},
		{"w -= g*H", "g*H", "a vector and a matrix"}, {"w -= g/H", "g/H", "a vector and a matrix"}, {"w += H", "w += H", "a vector and a matrix"},
		{"w -= sqr(g)", "sqr", "“sqrt”"}, {"w -= nrom(g)*g", "nrom", "“norm”"}, {"w -= lr*grad", "grad", "the gradient g"}, {"w -= grad(1)", "1", "a vector is needed"},
		{"k += 1; w -= g", "k", "is given"}, {"init w = 0; w -= g", "w", "is given"}, {"for i in range(9):\n w -= g", "for", "no loops"},
		{"if k > 1:\n w -= g", "if", "if(test, a, b)"}, {"w -= g/|g|", "|g|", "“norm(g)” or “abs(g)”"}, {"w -= g/(g·g)", "g·g", "dot(g, g)"},
		{"w -= g[1]*g", "g[1]", "two ways"}, {"init B = 1\nw -= B*g\nB = inv(H)", "1", "a matrix is needed"}, {"w -= (g\nv = g", "(", "closing"},
		{"w -= 1/2g", "1/2g", "two ways"}, {"v = 1 = 2; w -= g", "=", "does not belong"}, {"w -= sum(sin(i*g) for i in range(999))", "sum(sin(i*g) for i in range(999))", "5,000"},
	} {
		_, err := experiment.Parse(typed(c.source, ""))
		mistake, ok := errors.AsType[*formula.Error](err)
		if !ok || string([]rune(c.source)[mistake.Position:][:mistake.Length]) != c.at || !strings.Contains(err.Error(), c.says) || !strings.HasPrefix(err.Error(), "mine: ") {
			t.Errorf("%q: %v (%+v)", c.source, err, mistake)
		}
	}
	for link, says := range map[string]string{
		"def=w=w-g": "a name and its rule", typed("w -= A*a*g", ""): "same constant", typed("w -= steps*g", ""): "is given",
		typed("w -= eta*g", ",beta:1"): "does not take", "def=a:w=g&def=A:w=g": "twice",
	} {
		if _, err := experiment.Parse(link); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("%s: %v", link, err)
		}
	}
}

func TestALinksOwnNameWinsAndItsCanonicalFormIsPlain(t *testing.T) {
	const source = "m_hat = g*2 # (doubled)\nw -= learning_rate*m_hat"
	e := enginetest.Parse(t, valley+"steps=1&def=gd:"+linktext.Escape(source)+"&run=gd,learning_rate:0.1")
	if link := e.Link(); enginetest.Parse(t, link).Link() != link || regexp.MustCompile(`[^A-Za-z0-9%&=:,.-]`).MatchString(link) {
		t.Errorf("canonical link %s", link)
	}
	if got, want := enginetest.Run(t, e.Link()).Outcome.Last.W, enginetest.Run(t, valley+"steps=1&run=gd,eta:0.2").Outcome.Last.W; !near(got, want, 1e-15) {
		t.Errorf("%v, want %v", got, want)
	}
}

func TestCallsAreCountedOnlyWhenMade(t *testing.T) {
	for source, want := range map[string]int{
		"w -= 0.01g": 5, "w += [1, 0]": 5, "w -= 0.01*grad(w + 0.1g)": 9, "p = w - 0.01g; w = if(f(p) < C, p, w) + 0*grad(p)": 5,
		"w -= 0.01*if(k == 2, grad(w + g), g)": 6, "a = f(w + g) + f(w - g); w -= 0.01g": 13, "w -= solve(hess(w + 0.01g), g)/9": 9,
	} {
		if got := enginetest.Run(t, valley+"steps=4&"+typed(source, "")).Outcome.Last.Evals; got != want {
			t.Errorf("%s: %d evaluations, want %d", source, got, want)
		}
	}
	heavy := "steps=100000&surface=neuron,n:10000&" + typed("w += search(-g)*search(-g)*search(-g)*g", "")
	if _, err := experiment.Parse(heavy); err == nil || !strings.Contains(err.Error(), "limit on one request") {
		t.Errorf("searches must count against the cap on work: %v", err)
	}
}

func TestVerdicts(t *testing.T) {
	for link, want := range map[string]engine.Status{
		typed(momentum, ",steps:2000"): engine.Converged, typed("w += eta*g", ""): engine.Diverged, typed("w -= g/(v - v)*0.1; v = g", ""): engine.Diverged,
		typed("w = w", ""): engine.Stalled, typed("w += search(g)*g", ""): engine.Stalled, "f=x%2By&" + typed("w -= search(-g)*g", ""): engine.Diverged,
		"f=x^2-y^2&start=1,1&" + typed("w -= solve(H, g)", ""): engine.Saddle, typed("w -= if(k > 20, solve(H, g), 0)", ""): engine.Converged,
	} {
		if o := enginetest.Run(t, link).Outcome; o.Status != want {
			t.Errorf("%s: %s (%s), want %s", link, o.Status, o.Reason.Error(), want)
		}
	}
}

func TestExamplesAndMomentumDescendWithNothingSet(t *testing.T) {
	adam := enginetest.Parse(t, "run=adam").AsRule(0).Source
	for _, example := range append(slices.Clone(rule.Examples), rule.Example{Source: momentum}, rule.Example{Source: adam}) {
		for _, entry := range surfaces.Library {
			r := enginetest.Run(t, "surface="+entry.ID+"&steps=100&"+typed(example.Source, ","+example.Settings))
			lowest := slices.MinFunc(r.Steps, func(a, b engine.Step) int { return int(math.Copysign(1, a.Cost-b.Cost)) })
			if !(lowest.Cost < r.Steps[0].Cost) {
				t.Errorf("%q on %s: %s", example.Source, entry.ID, r.Outcome.Reason.Error())
			}
		}
	}
}

func TestWhyShowsEachLineAndTheTermsAddedToWAreArrows(t *testing.T) {
	link := "f=x^2%2By^2&start=1,2&" + typed("a = eta/k; w += beta*v - a*g; v = -g", ",eta:0.25,beta:0.1")
	d, steps := enginetest.Detail(t, link, engine.Watch{From: 2}), enginetest.Run(t, link)
	var shown []string
	for _, e := range d.Equations {
		shown = append(shown, strings.NewReplacer(`\begin{pmatrix}`, "[", `\end{pmatrix}`, "]", `\begin{aligned}`, "", `\end{aligned}`, "", "{", "", "}", "", " ", "").Replace(e.Rule+" | "+e.Filled()))
	}
	want := []string{
		`a\leftarrow\frac\etak|&\frac0.252\\&=0.125`,
		`w\leftarroww\termt1+\betav\termt2-ag|&[0.5\\1]\\&\termt1+0.1[-2\\-4]\\&\termt2-0.125[1\\2]\\&=[0.175\\0.35]`,
		`v\leftarrow-g|v=[-1\\-2]`,
	}
	if !slices.Equal(shown, want) {
		t.Errorf("shown as\n%s", strings.Join(shown, "\n"))
	}
	memory, gradient := enginetest.Select(d.Marks, draw.Arrows, draw.Memory), enginetest.Select(d.Marks, draw.Arrows, draw.Gradient)
	if len(memory) != 1 || len(gradient) != 1 || memory[0].At[0] != steps.Steps[1].W || memory[0].At[1] != gradient[0].At[0] ||
		!near(gradient[0].At[1], steps.Steps[2].W, 1e-15) || gradient[0].Term != "t2" || gradient[0].Label.Error() != "−ag" {
		t.Errorf("arrows %+v", d.Marks)
	}
	if a := steps.Reading(2, "rule_a"); a != 0.125 {
		t.Errorf("the reading a is %v", a)
	}
}

func TestEveryRuleShowsArrowsThatAddUpToItsStep(t *testing.T) {
	sources := []string{"w *= 0.5", "a = w - 0.1g; w = a - 0.01grad(a)", "w = -0.1g + w + 0.1randn()"}
	for _, example := range rule.Examples {
		sources = append(sources, example.Source)
	}
	for _, m := range methods.Methods() {
		if source := rule.Pseudocode(m); source != "" {
			sources = append(sources, source)
		}
	}
	for _, source := range sources {
		link := "surface=rosenbrock&" + typed(source, "")
		steps, d := enginetest.Run(t, link).Steps, enginetest.Detail(t, link, engine.Watch{From: 2})
		at := steps[1].W
		for _, mark := range d.Marks {
			if mark.Shape == draw.Arrows && near(mark.At[0], at, 1e-12) {
				at = mark.At[1]
			}
		}
		if !near(at, steps[2].W, 1e-12) {
			t.Errorf("%q: the arrows end at %v, and the step at %v", source, at, steps[2].W)
		}
		for _, e := range d.Equations {
			if strings.Count(e.Worked, "@") != len(e.Numbers) || len(e.Numbers) == 0 {
				t.Errorf("%q: %s with %v", source, e.Worked, e.Numbers)
			}
		}
	}
}

func TestStartsSideBySideGetWhatEachGetsAlone(t *testing.T) {
	source := enginetest.Parse(t, "run=adam").AsRule(0).Source
	code, err := formula.ParseRule(source)
	if err != nil {
		t.Fatal(err)
	}
	points := []r2.Vec{{X: 1, Y: 2}, {X: -3, Y: 0.5}, {X: 0.1, Y: 4}}
	machines := make([]formula.Machine, len(points))
	var alone []r2.Vec
	for i, start := range points {
		machines[i].Start(code, []float64{0.9, 0.99, 0.1, 1e-8}, nil)
		link := fmt.Sprintf("f=x^2/2%%2By^2/2&start=%v,%v&steps=9&%s", start.X, start.Y, typed(source, ",beta1:0.9,beta2:0.99,eta:0.1,eps:1e-8"))
		alone = append(alone, enginetest.Run(t, link).Outcome.Last.W)
	}
	for range 9 {
		for i, w := range points {
			points[i] = machines[i].Step(w, 0, w)
		}
	}
	if !slices.Equal(points, alone) {
		t.Errorf("%v, want %v", points, alone)
	}
}

func FuzzRule(f *testing.F) {
	for _, m := range methods.Methods() {
		f.Add(rule.Pseudocode(m))
	}
	for _, source := range []string{momentum, rule.Examples[2].Source, "init v = [1 2]; w += if(rand() < 0.5, randn(), v')*g[0]", `w ← w − η H\g + sum(i*g for i in 1:2)`} {
		f.Add(source)
	}
	f.Fuzz(func(t *testing.T, source string) {
		e, err := experiment.Parse("steps=3&" + typed(source, ""))
		if mistake, ok := errors.AsType[*formula.Error](err); ok && mistake.Position+mistake.Length > len([]rune(source)) {
			t.Fatalf("%v points outside the text", err)
		}
		if msgtest.Refused(t, err) {
			return
		}
		if again := enginetest.Parse(t, e.Link()).Link(); again != e.Link() {
			t.Fatalf("%s became %s", e.Link(), again)
		}
		watch := &engine.Watch{From: 1, Shows: enginetest.AllLayers, Panels: true, Detail: func(d *engine.Detail) bool {
			for _, e := range d.Equations {
				if tex := e.Rule + e.Filled(); strings.Count(tex, "{") != strings.Count(tex, "}") || strings.Contains(tex, "@") {
					t.Errorf("shown as %s", tex)
				}
			}
			return true
		}}
		watched, plain := enginetest.RunWatched(t, e.Link(), watch), enginetest.Run(t, e.Link())
		if got, want := fmt.Sprint(watched.Steps), fmt.Sprint(plain.Steps); got != want {
			t.Fatalf("watched %s, unwatched %s", got, want)
		}
	})
}

func BenchmarkStep(b *testing.B) {
	const problem = "surface=rosenbrock&steps=1000&stop=grad:0&"
	for _, run := range []string{"gd,eta:0.001", "momentum,eta:0.0002", "adam,eta:0.01"} {
		id, settings, _ := strings.Cut(run, ",")
		b.Run(id, func(b *testing.B) { enginetest.Benchmark(b, problem+"run="+run) })
		b.Run(id+"-typed", func(b *testing.B) {
			enginetest.Benchmark(b, problem+typed(rule.Pseudocode(methods.Find(id)), ","+settings))
		})
	}
}
