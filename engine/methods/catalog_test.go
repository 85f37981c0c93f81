package methods_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/engine/enginetest"
	"zigzag/engine/methods"
	"zigzag/surfaces/base/param"
)

// awkward are typed surfaces with holes, poles, no slope and no floor.
var awkward = []string{"f=log(x)+y^2", "f=1/(x^2+y^2)", "f=5", "f=x+y", "f=exp(x^2+y^2)", "f=sqrt(-1-x^2-y^2)", "f=log(x)", "f=1/x", "f=sqrt(-1-x^2)"}

// eachPairing runs check for every method on every surface that it accepts.
func eachPairing(t *testing.T, typed []string, check func(t *testing.T, m *engine.Method, landscape string)) {
	for _, m := range methods.Methods() {
		t.Run(m.ID, func(t *testing.T) {
			t.Parallel()
			var landscapes []string
			for _, id := range methods.SurfacesFor(m) {
				landscapes = append(landscapes, "surface="+id)
			}
			if m.Variables == 1 {
				landscapes = append(landscapes, methods.Home(m))
			}
			for _, landscape := range typed {
				if m.Needs == nil && m.RunsOn(enginetest.Shared(t, landscape).Surface) == nil {
					landscapes = append(landscapes, landscape)
				}
			}
			for _, landscape := range landscapes {
				t.Run(landscape, func(t *testing.T) { check(t, m, landscape) })
			}
		})
	}
}

// same compares by printing, under which NaN equals NaN.
func same(a, b enginetest.Result) bool {
	return fmt.Sprint(a.Steps, a.Readings, a.Outcome.Status) == fmt.Sprint(b.Steps, b.Readings, b.Outcome.Status)
}

func checkSane(t *testing.T, link string, r enginetest.Result) {
	t.Helper()
	if n := len(r.Steps); n == 0 || n > r.Setup.Steps+1 || r.Outcome.Steps != n-1 {
		t.Fatalf("%s: %d steps, the outcome says %d", link, n, r.Outcome.Steps)
	}
	if reason := r.Outcome.Reason.Error(); reason == "" || strings.ContainsAny(reason, "{}") {
		t.Errorf("%s: %s, with the reason %q", link, r.Outcome.Status, reason)
	}
	for k, step := range r.Steps {
		if k > 0 && step.Evals < r.Steps[k-1].Evals {
			t.Fatalf("%s: evals fall at step %d", link, k)
		}
		if r.Setup.Method.Kind == engine.Global && !r.Problem.Contains(step.W) {
			t.Fatalf("%s: step %d, %v, is outside the domain", link, k, step.W)
		}
		surface := r.Problem.Surface.At(k)
		if cost := surface.Value(step.W); math.Abs(cost-step.Cost) > 1e-9*(1+math.Abs(cost)) {
			t.Fatalf("%s: step %d costs %v, not %v", link, k, cost, step.Cost)
		}
		if _, grad := surface.Gradient(step.W); r.Setup.Method.Gradient && math.Abs(grad.X-step.Grad.X) > 1e-9*(1+math.Abs(grad.X)) {
			t.Fatalf("%s: step %d has the gradient %v, not %v", link, k, grad, step.Grad)
		}
	}
}

func TestRunsAreSaneAndRepeatFromTheirCanonicalLink(t *testing.T) {
	eachPairing(t, awkward, func(t *testing.T, m *engine.Method, landscape string) {
		link := landscape + "&steps=30&run=" + m.ID
		first := enginetest.Run(t, link)
		checkSane(t, link, first)
		canonical := enginetest.Shared(t, link).Link()
		if again := enginetest.Shared(t, canonical).Link(); again != canonical {
			t.Errorf("%s became %s", canonical, again)
		}
		if !same(first, enginetest.Run(t, canonical)) {
			t.Errorf("%s does not repeat the run", canonical)
		}
	})
}

func TestDefaultsMakeProgress(t *testing.T) {
	eachPairing(t, nil, func(t *testing.T, m *engine.Method, landscape string) {
		r := enginetest.Run(t, landscape+"&run="+m.ID)
		bareNewton := m.ID == "newton"
		if start := r.Problem.Surface.Value(r.Problem.Start); !bareNewton && !(r.Outcome.Best.Cost < start && r.Outcome.Status != engine.Diverged) {
			t.Errorf("from %v to %v, %s: %v", start, r.Outcome.Best.Cost, r.Outcome.Status, r.Outcome.Reason)
		}
	})
}

func TestRunsCanBeCancelled(t *testing.T) {
	eachPairing(t, nil, func(t *testing.T, m *engine.Method, landscape string) {
		e := enginetest.Shared(t, landscape+"&stop=grad:0&run="+m.ID)
		ctx, cancel := context.WithCancel(t.Context())
		cancel()
		setup := e.Runs[0].Setup
		setup.Steps = engine.MaxSteps
		outcome, err := engine.Run(ctx, &e.Problem, &setup, engine.Observer{})
		if !errors.Is(err, context.Canceled) && (err != nil || outcome.Steps == engine.MaxSteps) {
			t.Errorf("took %d steps, error %v", outcome.Steps, err)
		}
	})
}

func TestRunsKeepToTheirBudget(t *testing.T) {
	eachPairing(t, nil, func(t *testing.T, m *engine.Method, landscape string) {
		const budget = 137
		for k, step := range enginetest.Run(t, fmt.Sprintf("%s&evals=%d&run=%s", landscape, budget, m.ID)).Steps {
			if k > 0 && step.Evals > budget {
				t.Fatalf("step %d has spent %d", k, step.Evals)
			}
		}
	})
}

// ends lists a setting's choices, or the ends of its slider and of its range.
func ends(p *param.Param) []string {
	values := p.ChoiceIDs()
	for _, x := range []float64{p.Slider.Min, p.Slider.Max, p.Allowed.Min, p.Allowed.Max, 1e-300, 1e300, -1e300, 1 - 1e-16} {
		if len(p.Choices) == 0 && p.Accepts(x) && !slices.Contains(values, p.Format(x)) {
			values = append(values, p.Format(x))
		}
	}
	return values
}

func TestEverySettingIsSafeAtItsEnds(t *testing.T) {
	eachPairing(t, awkward[:1], func(t *testing.T, m *engine.Method, landscape string) {
		for _, p := range m.OwnParamsOn(enginetest.Shared(t, landscape).Surface) {
			if p.Optional && landscape != awkward[0] && landscape != "surface=regression" {
				continue // the settings that many methods share would triple the time
			}
			for _, value := range ends(p) {
				link := fmt.Sprintf("%s&steps=4&run=%s,%s:%s", landscape, m.ID, p.Key, value)
				if when := p.When; len(when.Is) > 0 {
					link += "," + when.Key + ":" + when.Is[0]
				}
				if m.Check != nil || p.Key == "local" && m.Inner(value).Needs != nil {
					if _, err := enginetest.Sharing.Parse(link); err != nil {
						continue // settings that do not go together, or with the surface, are refused
					}
				}
				watch := &engine.Watch{From: 4, Shows: enginetest.AllLayers, Panels: true, Detail: func(*engine.Detail) bool { return true }}
				checkSane(t, link, enginetest.RunWatched(t, link, watch))
			}
		}
	})
}

func TestDeclarationsAreWhole(t *testing.T) {
	for _, m := range methods.Methods() {
		if m.Name.IsZero() || m.About.IsZero() || m.Rule == "" || len(m.Symbols) == 0 || methods.Find(m.ID) != m {
			t.Errorf("%s lacks a name, a description, a rule, its symbols or an id of its own", m.ID)
		}
		for _, p := range m.Params {
			slides := p.Slider.Min < p.Slider.Max && p.Accepts(p.Default) && (!p.Slider.Log || p.Slider.Min > 0)
			if p.Label.IsZero() || p.Help.IsZero() || len(p.Choices) == 0 && !slides {
				t.Errorf("%s: %s lacks a label, help, a slider or a good default", m.ID, p.Key)
			}
		}
		landscape := methods.Home(m) + "&steps=30&run=" + m.ID
		start, other := "&start=1,0.5", "&start=0.5,-1"
		if m.Variables == 1 {
			start, other = "&start=1", "&start=0.5"
		}
		usual := enginetest.Run(t, landscape+start)
		if same(usual, enginetest.Run(t, landscape+other)) != m.IgnoresStart {
			t.Errorf("%s: IgnoresStart is wrongly %v", m.ID, m.IgnoresStart)
		}
		random := m.Random != nil && m.Random(usual.Setup.Values)
		if same(usual, enginetest.Run(t, landscape+start+"&seed=2")) == random {
			t.Errorf("%s: Random is wrongly %v", m.ID, random)
		}
	}
}

func TestEveryStepIsExplainedWithItsOwnNumbers(t *testing.T) {
	eachPairing(t, awkward, func(t *testing.T, m *engine.Method, landscape string) {
		link := landscape + "&steps=6&run=" + m.ID
		var details []*engine.Detail
		keep := func(d *engine.Detail) bool { checkMarks(t, d); details = append(details, d); return true }
		listed := func(layer *draw.Layer) bool {
			if !slices.Contains(m.Layers, layer) {
				t.Errorf("it draws on the layer %q, which it does not list", layer.ID)
			}
			return true
		}
		watched := enginetest.RunWatched(t, link, &engine.Watch{Shows: listed, Panels: true, Detail: keep})
		if !same(watched, enginetest.Run(t, link)) {
			t.Fatal("watching changed the run")
		}
		if len(details) != len(watched.Steps) {
			t.Fatalf("%d details for %d steps", len(details), len(watched.Steps))
		}
		for k, d := range details {
			var numbers []string
			for _, eq := range d.Equations {
				if strings.Count(eq.Worked, "@") != len(eq.Numbers) || strings.Count(eq.Worked, "{") != strings.Count(eq.Worked, "}") {
					t.Errorf("step %d: %q does not fit its %d numbers", k, eq.Worked, len(eq.Numbers))
				}
				numbers = append(numbers, fmt.Sprint(eq.Numbers...))
			}
			if sentence := d.Sentence.Error(); sentence == "" || strings.ContainsAny(sentence, "{}") {
				t.Errorf("step %d is explained as %q", k, sentence)
			}
			w := fmt.Sprint(watched.Steps[k].W)
			if watched.Problem.OnCurve() {
				w = fmt.Sprint(watched.Steps[k].W.X)
			}
			if !strings.Contains(strings.Join(numbers, " "), w) {
				t.Errorf("step %d: its point %s is not among the equations' numbers %v", k, w, numbers)
			}
		}
	})
}

func checkMarks(t *testing.T, d *engine.Detail) {
	t.Helper()
	marks := slices.Clone(d.Marks)
	for _, panel := range d.Panels {
		marks = append(marks, panel.Marks...)
	}
	for _, mark := range marks {
		if len(mark.At)%mark.ItemSize() != 0 {
			t.Errorf("step %d: %s of %d points", d.K, mark.Shape, len(mark.At))
		}
	}
}

func TestDefaultsAreAllowedAtTheMostSamples(t *testing.T) {
	for _, m := range methods.Methods() {
		for _, id := range methods.SurfacesFor(m) {
			if enginetest.Shared(t, "surface="+id).Surface.Samples != nil {
				enginetest.Shared(t, "surface="+id+",n:10000&run="+m.ID)
			}
		}
	}
}
