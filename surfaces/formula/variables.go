package formula

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"zigzag/surfaces/base/msg"
)

// Variables says what a formula calls the two coordinates. The zero value is x and y.
type Variables struct {
	// pair names them, unless they are the elements of a vector, numbered from first.
	pair   [2]string
	vector string
	first  int
}

var xAndY = [2]string{"x", "y"}

func (v Variables) names() [2]string {
	switch {
	case v.vector != "":
		return [2]string{v.vector + strconv.Itoa(v.first), v.vector + strconv.Itoa(v.first+1)}
	case v.pair[0] == "":
		return xAndY
	}
	return v.pair
}

var loweredDigits = strings.NewReplacer("0", "₀", "1", "₁", "2", "₂", "3", "₃", "4", "₄", "5", "₅", "6", "₆", "7", "₇", "8", "₈", "9", "₉")

// Labels names the coordinates for a picture's axes: x and y, or w₁ and w₂.
func (v Variables) Labels() (x, y string) {
	names := v.names()
	return loweredDigits.Replace(names[0]), loweredDigits.Replace(names[1])
}

func (v Variables) scope() *scope {
	var s *scope
	if v.vector != "" {
		return s.with(v.vector, value{Vector, [4]ref{refX, refY}})
	}
	return s.with(v.names()[0], scalar(refX)).with(v.names()[1], scalar(refY))
}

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
	// letters gives each constant as it was typed, by its name in lower case.
	letters map[string]string
}

func newResolver(p *parser, root *term) *resolver {
	r := &resolver{parser: p, letters: map[string]string{}}
	r.fixDimension(root)
	r.collect(root, nil, false)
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

func (r *resolver) any(holds func(mention) bool) bool { return slices.ContainsFunc(r.mentions, holds) }

// plain reports whether a name is used with no index.
func (r *resolver) plain(name string) bool {
	return r.any(func(m mention) bool { return m.base.name == name && !m.indexed() })
}

func (r *resolver) usesKey(key string) bool {
	return r.any(func(m mention) bool { return m.key() == key })
}

// isVector reports whether the formula treats a name as a vector.
func (r *resolver) isVector(name string) bool {
	if r.plain("x") && r.plain("y") || name != "x" && r.plain("x") && !slices.Contains(r.arguments(), name) && !isUsualVector(name) {
		return false
	}
	return r.any(func(m mention) bool {
		return m.base.name == name && (m.asVector || startsWithDigit(m.label) && !r.plain(name))
	})
}

func (r *resolver) arguments() []string { return r.notation.arguments }

func isUsualVector(name string) bool { return name == "x" || name == "w" || name == "θ" }

var numberedName = regexp.MustCompile(`^(\pL+)([012])$`)

// fromHeading returns the variables that the heading names, if the formula uses them.
func (r *resolver) fromHeading() (v Variables, numbered, ok bool) {
	names := r.arguments()
	switch {
	case len(names) == 0, slices.Contains(names, "x") && slices.Contains(names, "y"):
		return v, false, false
	case len(names) == 1 || r.isVector(names[0]):
		if r.isVector(names[0]) {
			return Variables{vector: names[0]}, false, true
		}
		return Variables{pair: [2]string{names[0], "y"}}, false, names[0] != "y" && r.usesKey(names[0]) && !r.plain("x") && !r.plain("y")
	}
	first, second := numberedName.FindStringSubmatch(min(names[0], names[1])), numberedName.FindStringSubmatch(max(names[0], names[1]))
	if first != nil && second != nil && first[1] == second[1] && second[2][0] == first[2][0]+1 && !r.words {
		return Variables{vector: first[1], first: int(first[2][0] - '0')}, true, r.isVector(first[1])
	}
	return Variables{pair: [2]string(names)}, false, names[0] != names[1] && (r.usesKey(names[0]) || r.usesKey(names[1]))
}

// infer finds the variables of a formula whose heading does not name them.
func (r *resolver) infer() Variables {
	for _, m := range r.mentions {
		if isUsualVector(m.base.name) && r.isVector(m.base.name) {
			return Variables{vector: m.base.name}
		}
	}
	vectors, keys := map[string]bool{}, map[string]bool{}
	for _, m := range r.mentions {
		if r.isVector(m.base.name) {
			vectors[m.base.name], keys[m.key()] = true, true
		}
	}
	switch cells := slices.Sorted(maps.Keys(keys)); {
	case r.plain("x") || r.plain("y"):
	case r.spreadsheet && len(cells) == 2:
		return Variables{pair: [2]string(cells)}
	case len(vectors) == 1:
		return Variables{vector: slices.Collect(maps.Keys(vectors))[0]}
	}
	return Variables{}
}

// variables decides on the variables, and says whether their numbering is known. A constraint is
// given those of its cost.
func (r *resolver) variables(given Variables) (v Variables, numbered bool) {
	if given.vector != "" && r.any(func(m mention) bool { return m.base.name == given.vector }) && !r.plain("y") {
		return given, true
	}
	if given.pair[0] != "" && given.pair != xAndY && (r.usesKey(given.pair[0]) || r.usesKey(given.pair[1])) {
		return given, false
	}
	if v, numbered, ok := r.fromHeading(); ok {
		return v, numbered
	}
	return r.infer(), false
}

// resolve makes a constant of every name that is not one of the variables.
func (r *resolver) resolve(v Variables) {
	names := v.names()
	var firstVariable *mention
	for _, m := range r.mentions {
		isVariable := m.base.name == v.vector && !strings.HasPrefix(m.label, "_") || v.vector == "" && slices.Contains(names[:], m.key()) && !(m.asVector && m.indexed())
		if isVariable && firstVariable == nil {
			firstVariable = &m
		}
	}
	for _, m := range r.mentions {
		switch name := m.base.name; {
		case name == v.vector && !strings.HasPrefix(m.label, "_"):
			m.base.tex = wordTeX(name)
			if !m.indexed() && !m.asVector && r.use == asCost && !r.any(func(m mention) bool { return m.asVector }) {
				r.refuseMixed(firstVariable, m)
			}
		case v.vector == "" && slices.Contains(names[:], m.key()) && (m.label != "" || !m.indexed()):
			m.base.tex = wordTeX(name)
			m.merge()
		case v.vector != "" && !m.indexed() && (name == "x" || name == "y"):
			r.refuseMixed(firstVariable, m)
		default:
			r.checkLabel(m, v, firstVariable)
			r.constant(m)
		}
	}
}

// checkLabel refuses an index on a constant, unless it is a label: a1, σ_x, or x0 beside x.
func (r *resolver) checkLabel(m mention, v Variables, firstVariable *mention) {
	name, names := m.base.name, v.names()
	switch {
	case !m.indexed():
	case m.style == '(' && startsWithDigit(m.label):
		typed := r.quote(m.base.where)
		r.ambiguous(m.where, typed+"*"+m.label, typed+"_"+m.label)
	case m.label == "" || m.style == '[':
		r.refuseIndex(m.where, name, "")
	case !isUsualVector(name) && name != "y" && !slices.Contains(names[:], name):
	case r.plain(name) && (m.label == "0" || m.label[0] == '_' || m.style == '_' && r.plain("x") && r.plain("y")):
	case isUsualVector(name) && firstVariable != nil && (m.label == "1" || m.label == "2"):
		r.refuseMixed(firstVariable, m)
	case m.style == '1':
		r.refuseIndex(m.where, r.quote(m.base.where), m.label)
	default:
		r.refuseIndex(m.where, name, "")
	}
}

func (r *resolver) refuseMixed(variable *mention, other mention) {
	if variable == nil || variable.term == other.term {
		i := slices.IndexFunc(r.mentions, func(m mention) bool { return m.indexed() })
		variable = &r.mentions[max(i, 0)]
	}
	one, later := variable.where, other.where
	if one.from > later.from {
		one, later = later, one
	}
	r.refuse(later, msg.T("“{one}” and “{other}” belong to different pairs of variables. Keep to one pair, such as x and y, or w1 and w2. For a power, write x^2.",
		"one", r.quote(one), "other", r.quote(later)))
}

// merge makes one name of a name and its label. It changes the mention's term.
func (m mention) merge() {
	if m.indexed() {
		*m.term = term{op: opName, name: m.key(), tex: m.base.tex + "_{" + m.args[1].typeset() + "}", where: m.where}
	}
}

func (r *resolver) constant(m mention) {
	typed, key := m.base.tex, m.key()
	if other, ok := r.letters[key]; ok && other != typed {
		first := r.mentions[slices.IndexFunc(r.mentions, func(m mention) bool { return m.key() == key })]
		r.refuse(m.where, msg.T("“{one}” and “{other}” would be the same constant. Use another letter for one of them.",
			"one", r.quote(first.where), "other", r.quote(m.where)))
	}
	r.letters[key] = typed
	m.merge()
}
