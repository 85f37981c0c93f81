package param

import (
	"errors"
	"slices"

	"zigzag/surfaces/base/msg"
)

// Values holds one value for each of a list of settings. Copies share their values; see Clone.
type Values struct {
	Params []*Param
	slots  []slot
}

type slot struct {
	value float64
	given bool
}

// Defaults returns the settings at their declared defaults.
func Defaults(params []*Param) Values {
	v := Values{params, make([]slot, len(params))}
	for i, p := range params {
		v.slots[i].value = p.Default
	}
	return v
}

// Clone returns values that can be changed without changing v.
func (v Values) Clone() Values { return Values{v.Params, slices.Clone(v.slots)} }

// With returns the values and one more setting.
func (v Values) With(p *Param, x float64) Values {
	return Values{append(slices.Clip(v.Params), p), append(slices.Clip(v.slots), slot{x, true})}
}

// Find returns the setting with that key, or nil.
func (v Values) Find(key string) *Param {
	if i := v.index(key); i >= 0 {
		return v.Params[i]
	}
	return nil
}

func (v Values) index(key string) int {
	for i, p := range v.Params {
		if p.Key == key {
			return i
		}
	}
	return -1
}

// Float returns a number. Asking for a setting that was never declared is a bug, and panics.
func (v Values) Float(key string) float64 { return v.slots[v.index(key)].value }

// Int returns a whole number.
func (v Values) Int(key string) int { return int(v.Float(key)) }

// Choice returns the id of what was chosen.
func (v Values) Choice(key string) string { return v.Find(key).Choices[v.Int(key)].ID }

// Or returns a number, or the fallback if there is no such setting.
func (v Values) Or(key string, fallback float64) float64 {
	if i := v.index(key); i >= 0 {
		return v.slots[i].value
	}
	return fallback
}

// Applies reports whether a setting has an effect, given the others.
func (v Values) Applies(p *Param) bool {
	switch when := p.When; {
	case when.Key == "":
		return true
	case len(when.Is) == 0:
		return v.Float(when.Key) != 0
	default:
		return slices.Contains(when.Is, v.Choice(when.Key))
	}
}

// Given reports whether the value was set, not left to its default.
func (v Values) Given(key string) bool { return v.slots[v.index(key)].given }

// Set gives a setting a value that is known to be allowed.
func (v Values) Set(key string, x float64) { v.slots[v.index(key)] = slot{x, true} }

// Suggest replaces a default, rounded to three digits. It leaves a given value alone, and
// ignores an x that the setting does not accept.
func (v Values) Suggest(key string, x float64) { v.SuggestExactly(key, Round(x, 3)) }

// SuggestExactly is Suggest without the rounding.
func (v Values) SuggestExactly(key string, x float64) {
	if i := v.index(key); !v.slots[i].given && v.Params[i].Accepts(x) {
		v.slots[i].value = x
	}
}

// AnyOptional reports whether any Optional setting is not at its Default. It is quicker than
// asking for each by its key, which counts in a map of many short runs.
func (v Values) AnyOptional() bool {
	for i, p := range v.Params {
		if p.Optional && v.slots[i].value != p.Default {
			return true
		}
	}
	return false
}

// NeedAutoDefaults reports whether a setting whose default depends on the surface was left out.
// An Optional setting does not count, since links leave it out.
func (v Values) NeedAutoDefaults() bool {
	for i, p := range v.Params {
		if p.Auto && !p.Optional && !v.slots[i].given {
			return true
		}
	}
	return false
}

// Parse sets one value as a person typed it. Owner names the surface or method in an error.
func (v Values) Parse(owner, key, typed string) error {
	i := v.index(key)
	if i < 0 {
		return v.unknown(owner, key)
	}
	x, err := v.Params[i].Parse(typed)
	if err != nil {
		sentence := msg.T("{owner}: {problem}", "owner", owner, "problem", msg.Of(err))
		if outside, ok := errors.AsType[*RangeError](err); ok {
			return &RangeError{outside.param, sentence}
		}
		return sentence
	}
	if v.slots[i].given && v.slots[i].value != x {
		return msg.T("{owner}: “{key}” is given twice, with different values.", "owner", owner, "key", key)
	}
	v.slots[i] = slot{x, true}
	return nil
}

func (v Values) unknown(owner, key string) error {
	if len(v.Params) == 0 {
		return msg.T("{owner} takes no parameters, so “{key}” is not allowed.", "owner", owner, "key", msg.Quote(key))
	}
	keys := make([]string, len(v.Params))
	for i, p := range v.Params {
		keys[i] = p.Key
	}
	return msg.Sentences(msg.T("{owner} has no parameter “{key}”.", "owner", owner, "key", msg.Quote(key)),
		msg.Suggest(key, keys))
}

// Append writes the values as a link holds it: ",key:value" each, with prefix before the key.
func (v Values) Append(link []byte, prefix string) []byte {
	for i, p := range v.Params {
		if p.Optional && v.off(i) {
			continue
		}
		link = append(link, ',')
		link = append(link, prefix...)
		link = append(link, p.Key...)
		link = append(link, ':')
		link = append(link, p.Format(v.slots[i].value)...)
	}
	return link
}

// off reports whether a link means the same without an optional setting, and loses nothing that was set.
func (v Values) off(i int) bool {
	p, slot := v.Params[i], v.slots[i]
	switch {
	case p.When.Key == "" || !p.Auto:
		return slot.value == p.Default
	case v.Applies(p): // left out, it would get an automatic default
		return false
	}
	return !slot.given
}
