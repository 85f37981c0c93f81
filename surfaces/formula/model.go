package formula

import (
	"maps"
	"slices"
	"strings"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/interval"
)

// Model is a formula in an input and two weights. The weights are its variables.
type Model struct{ *Formula }

// ParseModel reads a model in the input x. Its weights are its two other names that are not
// fixed, in alphabetical order; the fixed ones are its letters. Its error is an *Error.
func ParseModel(typed string, fixed []string) (Model, error) {
	reader := func(s source, n notation) Model { return readModel(typed, s, n, fixed) }
	m, err := read(typed, notation{use: asModel}, reader)
	if err != nil { // the weights may be words: Vmax*x/(Km + x)
		if inWords, wordsErr := read(typed, notation{use: asModel, words: true}, reader); wordsErr == nil {
			return inWords, nil
		}
	}
	return m, err
}

func readModel(typed string, s source, n notation, fixed []string) Model {
	p := newParser(s, n)
	root := p.whole()
	if n.words {
		p.checkWords(root, func(string) bool { return false })
		root.walk(func(t *term) bool {
			t.name = strings.ToLower(t.name)
			return true
		})
	}
	r := newResolver(p, root)
	input := "x"
	if names := r.notation.arguments; len(names) > 0 && !r.plain["x"] {
		input = names[0]
	}
	for _, m := range r.mentions {
		switch {
		case m.base.name == input && !m.indexed():
			m.tex = wordTeX(input)
		case m.base.name == "y" && !m.indexed():
			r.refuse(m.where, msg.T("A model gives y from x, so it cannot use y. Try a*x + b."))
		case m.indexed() && m.label == "":
			r.refuseIndex(m.where, m.base.name, "")
		default:
			r.constant(m)
		}
	}
	f := &Formula{typed: typed, root: root, input: input, notes: p.notes}
	var weights []string
	for _, name := range slices.Sorted(maps.Keys(r.letters)) {
		if slices.Contains(fixed, name) {
			f.letters = append(f.letters, name)
		} else {
			weights = append(weights, name)
		}
	}
	switch {
	case !r.plain[input] && n.words:
		p.refuse(root.where, msg.T("A model needs two weights besides its input x, as in a*x + b."))
	case len(weights) > 2:
		p.refuse(root.where, msg.T("A model has two weights, but this one has {names}. Put a number in place of the others.", "names", strings.Join(weights, ", ")))
	case len(weights) < 2:
		p.refuse(root.where, msg.T("A model needs two weights besides its input x, as in a*x + b."))
	}
	f.variables.pair = [2]string(weights)
	if shape := f.check(p.source, false); shape != Number || root.op == opCompare {
		p.refuse(root.where, msg.T("A model must give one number, as a*x + b does."))
	}
	return Model{f}
}

// checkWords finishes the names of a text in which they are words. It makes e a number, unless it
// is known, and refuses an unknown word that is called like a function.
func (p *parser) checkWords(root *term, known func(name string) bool) {
	root.walk(func(t *term) bool {
		if t.op != opName || known(t.name) {
			return true
		}
		_, isFunction := functions[strings.ToLower(t.name)]
		called := strings.HasPrefix(string(p.source[t.where.to:]), "(") && len(t.name) > 1 && greek[strings.TrimRight(t.name, "0123456789")] == 0
		if t.name == "e" {
			t.op, t.value = opNumber, euler.value
		} else if called || isFunction && !operators[functions[strings.ToLower(t.name)]].needsBrackets && t.name != "step" {
			p.refuse(t.where, unknownName(t.name, functionNames(p.use)))
		}
		return true
	})
}

// Weights names the two weights.
func (m Model) Weights() [2]string { return m.variables.pair }

// ModelProgram is a model compiled with values for its letters. Its derivatives and bounds are
// those in the weights w, and so is Linear. It is safe for concurrent use.
type ModelProgram struct{ code }

// Compile fixes the letters' values.
func (m Model) Compile(values map[string]float64) *ModelProgram {
	return &ModelProgram{m.Formula.Compile(values).code}
}

// Value returns the model's output for the input x.
func (p *ModelProgram) Value(w r2.Vec, x float64) float64 {
	value, _, _ := p.value.at(w.X, w.Y, x)
	return value
}

// Gradient returns the output and its gradient.
func (p *ModelProgram) Gradient(w r2.Vec, x float64) (float64, r2.Vec) { return p.gradientAt(w, x) }

// Over returns a function that bounds the output for an input, and its derivatives, over a box of
// weights, as Program.Enclose does. It is not safe for concurrent use.
func (p *ModelProgram) Over(box r2.Box) func(x float64) (value, dx, dy interval.Interval) {
	t := p.gradient
	r := t.bounded(make([]span, 0, t.size()), box)
	return func(x float64) (value, dx, dy interval.Interval) {
		if t.input != 0 {
			r[t.input] = interval.Point(x)
		}
		return t.enclose(r)
	}
}

// Values hands over the outputs for many inputs, as the first results: the fast way to cover a table.
func (p *ModelProgram) Values(w r2.Vec, xs []float64, take Take) {
	p.value.along(onInput, xs, w.X, w.Y, take)
}

// Gradients is Values with the two derivatives. Where an output is NaN, they mean nothing.
func (p *ModelProgram) Gradients(w r2.Vec, xs []float64, take Take) {
	p.gradient.along(onInput, xs, w.X, w.Y, take)
}

// Curvatures hands over the second derivatives xx, xy and yy. Where an output is NaN, they mean nothing.
func (p *ModelProgram) Curvatures(w r2.Vec, xs []float64, take Take) {
	p.hessian().along(onInput, xs, w.X, w.Y, take)
}

// Row is Values at each of the weights (firsts[i], second). It hands over the outputs in pieces, with
// the index of each piece's first input, and those for one i in order.
func (p *ModelProgram) Row(firsts []float64, second float64, xs []float64, take func(i, from int, outputs []float64)) {
	p.value.across(xs, firsts, second, take)
}
