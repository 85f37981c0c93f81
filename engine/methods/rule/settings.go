package rule

import (
	"math/rand/v2"
	"slices"
	"strings"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/methods/descent"
	"zigzag/engine/methods/units"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
	"zigzag/surfaces/formula"
)

// maxSettings limits the sliders of one rule.
const maxSettings = 16

// Reserved are the settings that every run has.
var Reserved = []string{"steps", "label", "patience"}

// A rule's step size is the first of its settings in this list. The later names often mean
// something else, and count only when no earlier one is used.
var stepSizeKeys = strings.Fields("eta lr learningrate stepsize rate step eta0 lr0 alpha mu gamma a h t s")

// customs gives a default and a slider to the names that have a usual meaning.
var customs = []struct {
	keys string
	param.Param
}{
	{"beta beta1 b1 momentum mu gamma", param.Param{Label: msg.T("momentum"), Default: 0.9, Slider: param.Span{Max: 0.99}}},
	{"rho alpha", param.Param{Default: 0.9, Slider: param.Span{Max: 0.999}}},
	{"beta2 b2", param.Param{Label: msg.T("memory of squares"), Default: 0.999, Slider: param.Span{Max: 0.999}}},
	{"eps epsilon", param.Param{Label: msg.T("least divisor"), Default: 1e-8, Slider: param.Span{Min: 1e-12, Max: 1, Log: true}}},
	{"decay weightdecay wd", param.Param{Default: 0.01, Slider: param.Span{Max: 1}}},
	{"noise sigma", param.Param{Default: 0.1, Slider: param.Span{Max: 5}}},
	{"lambda lam damping", param.Param{Default: 1, Slider: param.Span{Min: 1e-3, Max: 1e3, Log: true}}},
	{"period warmup restart", param.Param{Default: 10, Slider: param.Span{Min: 1, Max: 10_000, Log: true}, Integer: true}},
	{"up", param.Param{Default: 1.1, Slider: param.Span{Min: 1, Max: 2}}},
	{"down shrink factor", param.Param{Default: 0.5, Slider: param.Span{Min: 0.05, Max: 1}}},
}

// declareSettings makes a setting of each free name. Any value is allowed, since only the rule
// knows what the name means.
func (t *Typed) declareSettings() error {
	names := t.code.Settings()
	if len(names) > maxSettings {
		return msg.T("A rule may have at most {n} settings.", "n", maxSettings)
	}
	for _, name := range names {
		p, key := param.Param{Default: 1, Slider: param.Span{Min: -5, Max: 5}}, Key(name)
		if slices.Contains(Reserved, key) {
			return msg.T("“{name}” is given, and cannot be set here. Use another name.", "name", name)
		}
		if t.Declares(key) { // links do not tell the case of a key
			other := names[slices.IndexFunc(names, func(other string) bool { return Key(other) == key })]
			return msg.T("“{one}” and “{other}” would be the same constant. Use another letter for one of them.", "one", other, "other", name)
		}
		for _, custom := range customs {
			if slices.Contains(strings.Fields(custom.keys), key) {
				p = custom.Param
			}
		}
		p.Key, p.Symbol, p.Allowed, p.Main = key, formula.Symbol(name), param.Any, true
		p.Help = msg.T("A name in the rule that is never assigned.")
		switch isWord := p.Symbol == name && len([]rune(name)) > 2; {
		case isWord:
			p.Symbol, p.Label = "", msg.Raw(name)
		case p.Label.IsZero():
			p.Label = msg.T("constant")
		}
		t.Params, t.keys = append(t.Params, &p), append(t.keys, key)
	}
	for _, key := range stepSizeKeys {
		if i := slices.Index(t.keys, key); i >= 0 {
			t.declareStepSize(t.Params[i])
			t.Params = slices.Insert(slices.Delete(t.Params, i, i+1), 0, t.stepSize) // as in the built-in methods
			break
		}
	}
	return nil
}

// declareStepSize fits the step size to the problem. What suits depends on whether the rule's moves
// grow with the gradient, as in gradient descent, or not, as in Adam.
func (t *Typed) declareStepSize(p *param.Param) {
	t.stepSize = p
	if p.Default = 1; p.Symbol != "" {
		p.Label = msg.T("step size")
	}
	length, steepLength := t.firstMove(1), t.firstMove(1000)
	if p.Slider = (param.Span{Max: 2}); t.code.Hessian || t.code.Searches > 0 { // such a rule finds its own length
		return
	}
	p.Default, p.Auto, p.Slider = 0.1, true, param.Span{Min: 1e-4, Max: 2, Log: true}
	usual := func(problem *engine.Problem) float64 {
		switch {
		case steepLength < 10*length:
			return problem.Width() / 50 / length
		case t.code.HasMemory():
			return descent.StepSize(problem) / 2
		}
		return descent.StepSize(problem)
	}
	t.AutoDefaults = func(problem *engine.Problem, v param.Values) {
		eta := usual(problem)
		if steepLength >= 10*length {
			eta /= 1 + eta*descent.BatchCurvature(problem, float64(t.batch(v)), v.Or("beta", 0))
		}
		if eta > 0 {
			v.Suggest(p.Key, eta)
		}
	}
	t.Hints = func(problem *engine.Problem, _ param.Values) []engine.Hint {
		// Hints run on every slider move, so the span comes from the curvature at the start alone.
		e := problem.Surface.Hessian(problem.Start).Eigen()
		scale := 1 / max(e.Max, -e.Min)
		if steepLength < 10*length {
			scale = usual(problem)
		}
		if !(scale > 0 && engine.Finite(scale)) {
			return nil
		}
		return []engine.Hint{{Key: p.Key, Span: units.LogSpan(scale/300, scale*20)}}
	}
}

// firstMove is the length of the rule's first move on a plane of this slope, with a step size of 1.
func (t *Typed) firstMove(slope float64) float64 {
	settings, defaults := make([]float64, len(t.keys)), param.Defaults(t.Params)
	for i, key := range t.keys {
		settings[i] = defaults.Float(key)
	}
	var m formula.Machine
	on := tilted{r2.Vec{X: slope, Y: slope}, rand.New(rand.NewPCG(1, 1))}
	m.Start(t.code, settings, on)
	return r2.Norm(m.Step(r2.Vec{}, 0, on.gradient))
}

// tilted is a cost that is a plane.
type tilted struct {
	gradient r2.Vec
	random   *rand.Rand
}

func (t tilted) At(p r2.Vec) (float64, r2.Vec)     { return r2.Dot(t.gradient, p), t.gradient }
func (tilted) Hessian(r2.Vec) (xx, xy, yy float64) { return 0, 0, 0 }
func (tilted) Search(r2.Vec) float64               { return 0 }
func (t tilted) Rand() *rand.Rand                  { return t.random }
