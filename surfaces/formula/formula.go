// Package formula reads a cost as people type or paste it, typesets it, and compiles it with its
// exact derivatives and its interval bounds.
package formula

import (
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"zigzag/surfaces/base/msg"
)

// The limits of a formula.
const (
	MaxLength  = 2000 // characters
	MaxNesting = 100  // levels
)

// Formula is a cost that has been read. It never changes.
type Formula struct {
	typed   string
	root    *term
	letters []string
	vector  rune
}

// Vector returns the letter of the variables if they are numbered, as in w1 and w2, or else 0.
func (f *Formula) Vector() rune { return f.vector }

// term is one node of the syntax tree.
type term struct {
	op    opcode
	args  []*term
	value float64 // of a number
	name  string  // of a letter
	tex   string  // of a leaf
}

func apply(op opcode, args ...*term) *term { return &term{op: op, args: args} }

// Error is a refusal of a formula, with the stretch of it that is at fault.
type Error struct {
	Text msg.Text
	// Position and Length count characters of the typed text, from 0.
	Position, Length int
}

func (e *Error) Error() string { return e.Text.Error() }

// Unwrap gives the sentence, which states the position counted from 1.
func (e *Error) Unwrap() error { return e.Text }

// Parse reads a formula. Its error is an *Error.
func Parse(typed string) (*Formula, error) {
	if n := utf8.RuneCountInString(typed); n > MaxLength {
		why := msg.T("A formula may have at most 2,000 characters, and this one has {n}.", "n", n)
		return nil, located(why, MaxLength, n-MaxLength)
	}
	f, err := attempt(typed, false)
	if err != nil && strings.Contains(typed, "|") {
		if nested, nestedErr := attempt(typed, true); nestedErr == nil {
			return nested, nil
		}
	}
	return f, err
}

func attempt(typed string, barsNest bool) (f *Formula, err error) {
	defer func() {
		if r := recover(); r != nil {
			refusal, ok := r.(*Error)
			if !ok {
				panic(r)
			}
			err = refusal
		}
	}()
	return read(typed, barsNest), nil
}

// read panics with an *Error if it refuses the formula.
func read(typed string, barsNest bool) *Formula {
	l := lex(typed)
	p := parser{source: l.source, tokens: l.tokens, barsNest: barsNest}
	return &Formula{typed, p.formula(), slices.Sorted(maps.Keys(l.letters)), l.family}
}

func located(why msg.Text, position, length int) *Error {
	return &Error{msg.T("Formula, position {position}: {problem}", "position", position+1, "problem", why), position, length}
}

// Source returns the formula as it was typed.
func (f *Formula) Source() string { return f.typed }

// Letters lists the formula's constants, in lower case and in order.
func (f *Formula) Letters() []string { return slices.Clone(f.letters) }

// TeX typesets the formula as it was read.
func (f *Formula) TeX() string { return f.root.typeset() }
