package formula

import (
	"slices"

	"zigzag/surfaces/base/msg"
)

// mention is one place where a formula uses a name that no series binds.
type mention struct {
	// term is the name, or the index that is applied to it.
	*term
	base *term
	// label is its number or its subscript letter, if it has just that: the 1 of a1.
	label string
	// asVector says that only a vector makes sense there, as in sum(x) or x_i.
	asVector bool
}

func (m mention) indexed() bool { return m.term != m.base }

// key is the name with its label: a1, σ_x.
func (m mention) key() string { return m.base.name + m.label }

// resolver decides which names of a formula are its variables, and which are its constants.
type resolver struct {
	*parser
	mentions []mention
	// plain holds the names that are used with no index, numbered those that have a number, and
	// whole those that are used where only a vector makes sense.
	plain, numbered, whole map[string]bool
	// letters gives each constant as it was typed, by its name in lower case.
	letters map[string]string
}

func newResolver(p *parser, root *term) *resolver {
	r := &resolver{parser: p, letters: map[string]string{}, plain: map[string]bool{}, numbered: map[string]bool{}, whole: map[string]bool{}}
	r.fixDimension(root)
	r.collect(root, nil, false)
	for _, m := range r.mentions {
		if !m.indexed() {
			r.plain[m.base.name] = true
		}
		if startsWithDigit(m.label) {
			r.numbered[m.base.name] = true
		}
		if m.asVector {
			r.whole[m.base.name] = true
		}
	}
	return r
}

// fixDimension reads the n of a sum over x_1 … x_n as 2, everywhere in the formula.
func (r *resolver) fixDimension(root *term) {
	root.walk(func(t *term) bool {
		if !t.isSeries() || len(t.args) < 3 || !t.args[0].indexesBy(t.name) {
			return true
		}
		for _, name := range []string{"n", "d", "m"} {
			if !t.args[2].mentions(name) {
				continue
			}
			r.notes = append(r.notes, msg.T("“{name}” was taken for the number of variables, 2.", "name", name))
			root.walk(func(t *term) bool {
				if t.op == opName && t.name == name {
					t.op, t.value = opNumber, 2
				}
				return !t.isSeries() || t.name != name
			})
		}
		return true
	})
}

func (t *term) indexesBy(counter string) (found bool) {
	t.walk(func(t *term) bool {
		found = found || t.op == opIndex && t.args[1].mentions(counter)
		return !found
	})
	return found
}

func (t *term) holdsList() bool {
	return t.op == opList || (t.op == opMul || t.op == opNeg || t.op == opTranspose) && slices.ContainsFunc(t.args, (*term).holdsList)
}

// collect lists the mentions in t, given the counters of the series round it.
func (r *resolver) collect(t *term, counters []string, asVector bool) {
	switch {
	case t.op == opName:
		if !slices.Contains(counters, t.name) {
			r.mentions = append(r.mentions, mention{term: t, base: t, asVector: asVector})
		}
	case t.op == opIndex && t.args[0].op == opName && !slices.Contains(counters, t.args[0].name):
		m, index := mention{term: t, base: t.args[0]}, t.args[1]
		switch {
		case len(t.args) == 2 && index.isNumeral():
			m.label = index.tex
		case t.style == '_' && index.op == opName && !slices.Contains(counters, index.name):
			m.label = "_" + index.name
		default:
			m.asVector = true
			r.refuseLetters(t.args[1:], counters, msg.T("An index must be a whole number, or the counter of a sum."))
		}
		r.mentions = append(r.mentions, m)
	case t.op == opIndex:
		r.collect(t.args[0], counters, true)
		r.refuseLetters(t.args[1:], counters, msg.T("An index must be a whole number, or the counter of a sum."))
	case t.isSeries():
		r.collect(t.args[0], append(slices.Clip(counters), t.name), false)
		if len(t.args) == 2 {
			r.collect(t.args[1], counters, true)
		} else {
			r.refuseLetters(t.args[1:], counters, limitsRule())
		}
	default:
		op := &operators[t.op]
		asVector = t.op != opList && (asVector || t.op == opElement || op.forms != nil && !op.elementwise() || t.op == opMul && t.holdsList())
		for _, arg := range t.args {
			r.collect(arg, counters, asVector)
		}
	}
}

// refuseLetters refuses indexes or limits that a slider could change. They may use len(x).
func (r *resolver) refuseLetters(terms []*term, counters []string, why msg.Text) {
	for _, t := range terms {
		t.walk(func(t *term) bool {
			if t.op == functions["len"] {
				r.collect(t, counters, false)
				return false
			}
			if t.op == opName && !slices.Contains(counters, t.name) || t.isSeries() {
				r.refuse(t.where, why)
			}
			return true
		})
	}
}
