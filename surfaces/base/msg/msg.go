// Package msg holds sentences for people, kept apart from their values so that
// each reader can get them in their own language.
package msg

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
)

// Text is an English sentence with {named} gaps, and what fills them. The English is also the
// key of its translations. A Text is an error too: bad input is always refused with one.
type Text struct {
	English string
	// Args alternate a gap's name and its value: a number, a point, a Place, a string, a Text or a []Text.
	Args []any
}

// T makes a Text. Give english as one string literal: that is how it is found for translation.
func T(english string, args ...any) Text { return Text{english, args} }

// Raw wraps what is the same in every language, such as a symbol or a user's own words.
func Raw(s string) Text { return Text{"{raw}", []any{"raw", s}} }

// Count picks the singular or the plural; both may hold {n}. Give both as string literals.
func Count(n int, one, many string) Text {
	if n == 1 {
		return T(one, "n", n)
	}
	return T(many, "n", n)
}

// Sentences runs texts together, leaving out the empty ones.
func Sentences(texts ...Text) Text {
	var all Text
	for _, next := range texts {
		switch {
		case next.IsZero():
		case all.IsZero():
			all = next
		default:
			all = T("{first} {second}", "first", all, "second", next)
		}
	}
	return all
}

// Of finds the Text in err, or wraps its message as it stands.
func Of(err error) Text {
	if text, ok := errors.AsType[Text](err); ok {
		return text
	}
	return Raw(err.Error())
}

// IsZero reports whether there is nothing to say.
func (t Text) IsZero() bool { return t.English == "" }

// Error gives the text in English.
func (t Text) Error() string { return t.In(nil) }

// Dictionary maps English sentences to those of one language. A nil Dictionary is English.
type Dictionary map[string]string

// In gives the text in the dictionary's language. Values are never searched for further gaps.
func (t Text) In(d Dictionary) string {
	rest := cmp.Or(d[t.English], t.English)
	if len(t.Args) == 0 {
		return rest
	}
	var out strings.Builder
	for {
		before, after, _ := strings.Cut(rest, "{")
		name, after, closed := strings.Cut(after, "}")
		if !closed {
			out.WriteString(rest)
			return out.String()
		}
		out.WriteString(before)
		out.WriteString(t.fill(name, d))
		rest = after
	}
}

func (t Text) fill(name string, d Dictionary) string {
	for i := 0; i+1 < len(t.Args); i += 2 {
		if t.Args[i] == name {
			return t.show(t.Args[i+1], d)
		}
	}
	return "{" + name + "}"
}

func (t Text) show(value any, d Dictionary) string {
	switch v := value.(type) {
	case Text:
		return v.In(d)
	case []Text:
		items := make([]string, len(v))
		for i, item := range v {
			items[i] = item.In(d)
		}
		return strings.Join(items, T(", ").In(d))
	case float64:
		return Digits(v, digitsAmong(v, t.Args))
	}
	if place, ok := placeOf(value); ok {
		return place.write(digitsAmong(place, t.Args))
	}
	return fmt.Sprint(value)
}
