// Package formula is the one expression language. It reads costs, constraints, models and update
// rules as people type or paste them, typesets them, and compiles them to code on plain numbers,
// with exact derivatives and interval bounds.
//
// Text becomes a source (source.go), tokens (lex.go), a syntax tree (parse.go), a graph of
// numbers (build.go) and a tape (tape.go). Every operator is a row of table.go.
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

// Formula is a function of the two coordinates that has been read. It never changes.
type Formula struct {
	typed     string
	root      *term
	letters   []string
	variables Variables
	// first is the number of a vector's first element.
	first int
	// input is the name of a model's input.
	input string
	notes []msg.Text
	// operations counts them with all sums and products expanded.
	operations int
}

// Error is a refusal of a text, with the part of it that is at fault.
type Error struct {
	// Problem is the sentence without the position.
	Problem msg.Text
	// Position and Length count characters of the typed text, from 0.
	Position, Length int
	// Line counts from 1 in a rule, and is 0 in anything else.
	Line int
}

func (e *Error) Error() string { return e.Unwrap().Error() }

// Unwrap gives the whole sentence, which states the position counted from 1.
func (e *Error) Unwrap() error {
	if e.Line > 0 {
		return msg.T("Line {line}: {problem}", "line", e.Line, "problem", e.Problem)
	}
	return msg.T("Formula, position {position}: {problem}", "position", e.Position+1, "problem", e.Problem)
}

// Parse reads a cost. Its error is an *Error.
func Parse(typed string) (*Formula, error) {
	return read(typed, notation{}, func(s source, n notation) *Formula { return readCost(typed, s, n) })
}

// read tidies a text and calls reader, which panics with an *Error if it refuses the text.
func read[T any](typed string, n notation, reader func(source, notation) T) (result T, err error) {
	if length := utf8.RuneCountInString(typed); length > MaxLength {
		return result, &Error{
			Problem:  msg.T("A formula may have at most 2,000 characters, and this one has {n}.", "n", length),
			Position: MaxLength, Length: length - MaxLength,
		}
	}
	s := tidy(typed, n.use)
	err = catch(func() { result = reader(s, n) })
	if n.barsNest = true; err != nil && strings.Contains(string(s), "|") && catch(func() { result = reader(s, n) }) == nil {
		return result, nil
	}
	return result, err
}

func catch(attempt func()) (err error) {
	defer func() {
		if r := recover(); r != nil {
			refusal, ok := r.(*Error)
			if !ok {
				panic(r)
			}
			err = refusal
		}
	}()
	attempt()
	return nil
}

func readCost(typed string, s source, n notation) *Formula {
	if at := subjectTo.FindStringIndex(string(s)); at != nil {
		s.refuse(extent{at[0], at[1]}, msg.T("“{typed}” does not belong here.", "typed", s.quote(extent{at[0], at[1]})))
	}
	p := newParser(s, n)
	root := p.whole()
	if root.op == opCompare {
		p.unexpected(root.relations[0])
	}
	f, shape := p.formula(typed, root, Variables{})
	if shape != Number {
		p.refuse(root.where, msg.T("The cost must be one number, but this is {shape}. Try sum(…) or norm(…).", "shape", shape.name()))
	}
	return f
}

// formula resolves the names of a syntax tree, and checks its shapes.
func (p *parser) formula(typed string, root *term, given Variables) (*Formula, Shape) {
	r := newResolver(p, root)
	variables, numbered := r.variables(given)
	r.resolve(variables)
	f := &Formula{typed: typed, root: root, letters: slices.Sorted(maps.Keys(r.letters)), variables: variables, notes: p.notes}
	return f, f.check(p.source, numbered)
}

// check builds the formula once, to refuse wrong shapes and to find how its elements are numbered.
func (f *Formula) check(s source, numbered bool) Shape {
	b := f.checker(s, numbered)
	shape := b.build(f.root, f.scope(b.graph, func(i int, _ string) ref { return b.unknown(i) })).shape
	b.settle()
	f.number(b.first)
	f.operations = b.expanded
	return shape
}

func (f *Formula) checker(s source, numbered bool) *builder {
	b := &builder{graph: newGraph(), source: s, numbering: numbering{first: 1}}
	if numbered {
		b.numbering = numbering{first: f.variables.first, settled: true}
	}
	return b
}

// number sets the number of the first element.
func (f *Formula) number(first int) {
	if f.first = first; f.variables.vector != "" {
		f.variables.first = first
	}
}

func (f *Formula) scope(g *graph, letter func(i int, name string) ref) *scope {
	s := f.variables.scope()
	if f.input != "" {
		s = s.with(f.input, scalar(g.intern(node{identity: identity{op: opInput}, depends: onInput})))
	}
	for i, name := range f.letters {
		s = s.with(name, scalar(letter(i, name)))
	}
	return s
}

// build adds the formula, which has been checked, to a graph.
func (f *Formula) build(g *graph, letter func(i int, name string) ref) ref {
	b := builder{graph: g, numbering: numbering{first: f.first, settled: true}}
	return b.build(f.root, f.scope(g, letter)).at[0]
}

// Operations is about how many the formula has, with its sums and products expanded.
func (f *Formula) Operations() int { return f.operations }

// Source returns the text as it was typed.
func (f *Formula) Source() string { return f.typed }

// Letters lists the formula's constants, in lower case and in order.
func (f *Formula) Letters() []string { return slices.Clone(f.letters) }

// Variables says what the formula calls the coordinates.
func (f *Formula) Variables() Variables { return f.variables }

// OneVariable reports whether the formula is in x alone, or in the one argument that its heading names.
func (f *Formula) OneVariable() bool {
	names := f.variables.names()
	return f.variables.vector == "" && names[1] == "y" && f.root.mentions(names[0]) && !f.root.mentions("y")
}

// Notes tells what was assumed in reading the formula. They must be shown.
func (f *Formula) Notes() []msg.Text { return slices.Clone(f.notes) }

// TeX typesets the formula as it was read.
func (f *Formula) TeX() string { return f.root.typeset() }
