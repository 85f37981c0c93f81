// Package param declares the settings of surfaces and methods. One declaration gives a
// setting its validation, its place in a link, its slider and its line in the reference.
package param

import (
	"math"
	"slices"

	"zigzag/surfaces/base/msg"
)

// Param is one setting: a number, or one of a few named choices.
type Param struct {
	Key    string
	Symbol string   // as printed beside the slider, such as η; may be empty
	Label  msg.Text // two or three words, lower case
	Help   msg.Text // one sentence

	// Default is the value of a setting that is left out. For a choice it is an index.
	Default float64
	// Auto says that the default depends on the surface or the start.
	Auto bool
	// Follows names a setting that resets this one to its default when it changes.
	Follows string

	Allowed Range // what a link may hold
	Slider  Span  // what a slider covers at first
	Integer bool
	Choices []Choice

	// Main settings are always shown; the others are behind "More".
	Main bool
	// When says when the setting has an effect. Otherwise it is hidden.
	When Condition
	// Optional settings are left out of a link while they are off: at their Default, or without
	// effect. The Default of such a setting is part of the link format.
	Optional bool
	// NeedsSamples settings exist only on a surface that is made from samples.
	NeedsSamples bool
	// NeedsConstraints settings are hidden while there are no constraints.
	NeedsConstraints bool
	// NeedsPlane says that the setting changes nothing on a curve, and is not offered there.
	NeedsPlane bool
}

// Choice is one named value of a setting.
type Choice struct {
	ID    string
	Label msg.Text
}

// Switch returns the choices of a setting that is off (0) or on (1).
func Switch(off, on msg.Text) []Choice { return []Choice{{"0", off}, {"1", on}} }

// spellings gives the id of a choice by the other ways in which people write it.
var spellings = map[string]string{
	"false": "0", "no": "0", "off": "0", "true": "1", "yes": "1", "on": "1", "grey": "gray",
}

// Condition holds when the choice Key is one of Is or, if Is is empty, when the number Key is not 0.
// The zero Condition always holds.
type Condition struct {
	Key string
	Is  []string
}

// Span is the interval that a slider covers.
type Span struct {
	Min, Max float64
	Log      bool
}

// Range is an interval of finite numbers, whose ends are included unless marked open.
type Range struct {
	Min, Max         float64
	OpenMin, OpenMax bool
}

// The ranges that most settings have.
var (
	Any         = Range{Min: math.Inf(-1), Max: math.Inf(1)}
	Positive    = Range{Max: math.Inf(1), OpenMin: true}
	NonNegative = Range{Max: math.Inf(1)}
	Probability = Range{Max: 1}
)

// Between is the range from lo to hi, both included.
func Between(lo, hi float64) Range { return Range{Min: lo, Max: hi} }

// Contains reports whether x is a finite number in the range.
func (r Range) Contains(x float64) bool {
	return !math.IsInf(x, 0) && (x > r.Min || x == r.Min && !r.OpenMin) && (x < r.Max || x == r.Max && !r.OpenMax)
}

// Describe says in words what the setting accepts.
func (p *Param) Describe() msg.Text {
	if len(p.Choices) > 0 {
		ids := make([]msg.Text, len(p.Choices))
		for i, choice := range p.Choices {
			ids[i] = msg.Raw(choice.ID)
		}
		return msg.T("one of {choices}", "choices", ids)
	}
	bounds := p.Allowed.inequality(p.Key)
	switch {
	case p.Integer:
		return msg.T("a whole number with {bounds}", "bounds", bounds)
	case bounds == p.Key:
		return msg.T("a number")
	}
	return msg.T("a number with {bounds}", "bounds", bounds)
}

func (r Range) inequality(key string) string {
	sign := map[bool]string{true: " < ", false: " ≤ "}
	if !math.IsInf(r.Min, 0) {
		key = Format(r.Min) + sign[r.OpenMin] + key
	}
	if !math.IsInf(r.Max, 0) {
		key += sign[r.OpenMax] + Format(r.Max)
	}
	return key
}

// Parse reads a value of the setting as a person typed it.
func (p *Param) Parse(typed string) (float64, error) {
	if len(p.Choices) > 0 {
		return p.parseChoice(Fold(typed))
	}
	x, ok := ParseNumber(typed)
	if !ok || !p.Accepts(x) {
		return 0, &RangeError{p, msg.T("“{key}” must be {allowed}, not “{typed}”.",
			"key", p.Key, "allowed", p.Describe(), "typed", msg.Quote(typed))}
	}
	return x, nil
}

// Accepts reports whether x is a value of a numeric setting.
func (p *Param) Accepts(x float64) bool {
	return p.Allowed.Contains(x) && (!p.Integer || x == math.Trunc(x))
}

func (p *Param) parseChoice(id string) (float64, error) {
	if i := slices.IndexFunc(p.Choices, func(c Choice) bool { return c.ID == id || c.ID == spellings[id] }); i >= 0 {
		return float64(i), nil
	}
	return 0, msg.Sentences(msg.T("“{typed}” is not a choice of “{key}”.", "typed", msg.Quote(id), "key", p.Key),
		msg.Suggest(id, p.ChoiceIDs()))
}

// ChoiceIDs lists the choices as a link spells them. It is nil for a number.
func (p *Param) ChoiceIDs() (ids []string) {
	for _, choice := range p.Choices {
		ids = append(ids, choice.ID)
	}
	return ids
}

// Format writes a value of the setting as a link holds it.
func (p *Param) Format(x float64) string {
	if len(p.Choices) > 0 {
		return p.Choices[int(x)].ID
	}
	return Format(x)
}
