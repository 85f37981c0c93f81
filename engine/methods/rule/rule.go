// Package rule makes a method of an update rule that a user has typed, and writes the built-in
// methods as such rules.
package rule

import (
	"cmp"
	"slices"
	"strings"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/engine/methods/firstorder"
	"zigzag/engine/methods/linesearch"
	"zigzag/engine/verdict"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
	"zigzag/surfaces/formula"
)

// maxReadings is how many of a rule's numbers the table and the charts show.
const maxReadings = 4

// readingPrefix keeps a name such as x or cost apart from the columns that every run has.
const readingPrefix = "rule_"

// Typed is a rule as a method.
type Typed struct {
	engine.Method
	// Source is the rule as it was typed.
	Source string
	// Notes tell what was assumed in reading it.
	Notes []msg.Text

	code *formula.Rule
	// keys are those of the settings, in the order in which the code takes them.
	keys []string
	// stepSize is the setting that seems to be the step size, or nil.
	stepSize *param.Param
	// takesBatches says that the settings "batch" and "order" are those of the first-order methods.
	takesBatches bool
}

// New reads a rule. A mistake in it is a *formula.Error.
func New(name, source string) (*Typed, error) {
	code, err := formula.ParseRule(source)
	if err != nil {
		return nil, err
	}
	t := &Typed{Source: source, Notes: code.Notes(), code: code}
	t.Method = engine.Method{
		ID: name, Name: msg.Raw(name), About: msg.T("A rule that was typed, and is kept in the link."), Rule: code.TeX(),
		Kind: engine.Local, Gradient: true, Search: t.search, Advice: t.advice,
		Layers: []*draw.Layer{draw.Moves},
		Work: func(param.Values) float64 {
			return 1 + float64(code.Evaluations) + float64(code.Searches)*linesearch.Exact.Work
		},
		Overhead: func(v param.Values) float64 {
			return code.Work + firstorder.RowWork*float64(t.batch(v)*(1+code.Evaluations))
		},
		KindFor: t.kindFor,
		Random:  func(v param.Values) bool { return code.Random || t.batch(v) > 0 && firstorder.OrderIsRandom(v) },
	}
	if !code.MakesCalls() {
		t.SearchMany = t.searchMany
	}
	if code.Random {
		t.Kind = engine.Sampled
	}
	if code.Searches > 0 {
		t.Layers = append(t.Layers, draw.Probes)
	}
	names := code.Readings()
	for _, name := range names[:min(len(names), maxReadings)] {
		reading := &engine.Reading{Key: readingPrefix + name, Symbol: formula.Symbol(name), Label: msg.Raw(formula.Symbol(name))}
		t.Readings = append(t.Readings, reading)
		t.Charts = append(t.Charts, engine.Chart{ID: reading.Key, Title: reading.Label, Lines: []engine.Line{{Reading: reading}}})
	}
	if err := t.declareSettings(); err != nil {
		return nil, err
	}
	t.declareBatches()
	t.noteCounters()
	return t, nil
}

// noteCounters warns of a setting with a name that textbooks give to the step's number.
func (t *Typed) noteCounters() {
	for _, key := range []string{"t", "i", "it", "iter", "epoch"} {
		if t.Declares(key) && (t.stepSize == nil || t.stepSize.Key != key) {
			t.Notes = append(t.Notes, msg.T("“{name}” is never assigned, so it is a constant. The step’s number is k.", "name", key))
		}
	}
}

func (t *Typed) kindFor(v param.Values) engine.Kind {
	if t.batch(v) > 0 {
		return engine.Sampled
	}
	return t.Kind
}

// Key gives the key of a rule's setting in a link, from its name in any spelling. It has no
// underscore, to which Markdown gives a meaning.
func Key(name string) string {
	return strings.ToLower(strings.ReplaceAll(formula.CanonicalName(name), "_", ""))
}

// Declares reports whether the rule has a setting with that key.
func (t *Typed) Declares(key string) bool {
	return slices.ContainsFunc(t.Params, func(p *param.Param) bool { return p.Key == key })
}

func (t *Typed) advice(_ *engine.Problem, v param.Values, o *engine.Outcome) msg.Text {
	blewUp := slices.Contains([]verdict.Symptom{verdict.Unstable, verdict.Cycles, verdict.Overshoots}, o.Symptom)
	switch {
	case o.Symptom == verdict.Overshoots && t.kindFor(v) == engine.Sampled: // chance alone does that
	case blewUp && t.stepSize != nil:
		return msg.T("Try a smaller {setting}, and check that the rule steps against the gradient.", "setting", cmp.Or(t.stepSize.Symbol, t.stepSize.Key))
	case o.Symptom == verdict.Unstable:
		return msg.T("Check that the rule steps against the gradient.")
	}
	return msg.Text{}
}
