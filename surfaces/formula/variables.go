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

func (r *resolver) any(holds func(mention) bool) bool { return slices.ContainsFunc(r.mentions, holds) }

func (r *resolver) usesKey(key string) bool {
	return r.any(func(m mention) bool { return m.key() == key })
}

// isVector reports whether the formula treats a name as a vector.
func (r *resolver) isVector(name string) bool {
	if r.plain["x"] && r.plain["y"] || name != "x" && r.plain["x"] && !slices.Contains(r.notation.arguments, name) && !isUsualVector(name) {
		return false
	}
	return r.whole[name] || r.numbered[name] && !r.plain[name]
}

func isUsualVector(name string) bool { return name == "x" || name == "w" || name == "θ" }

var numberedName = regexp.MustCompile(`^(\pL+)([012])$`)

// fromHeading returns the variables that the heading names, if the formula uses them.
func (r *resolver) fromHeading() (v Variables, numbered, ok bool) {
	names := r.notation.arguments
	switch {
	case len(names) == 0, slices.Contains(names, "x") && slices.Contains(names, "y"):
		return v, false, false
	case len(names) == 1 || r.isVector(names[0]):
		if r.isVector(names[0]) {
			return Variables{vector: names[0]}, false, true
		}
		return Variables{pair: [2]string{names[0], "y"}}, false, names[0] != "y" && r.usesKey(names[0]) && !r.plain["x"] && !r.plain["y"]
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
	case r.plain["x"] || r.plain["y"]:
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
	if given.vector != "" && r.any(func(m mention) bool { return m.base.name == given.vector }) && !r.plain["y"] {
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
	inVector := func(m mention) bool { return m.base.name == v.vector && !strings.HasPrefix(m.label, "_") }
	inPair := func(m mention) bool {
		return v.vector == "" && slices.Contains(names[:], m.key()) && (m.label != "" || !m.indexed())
	}
	var firstVariable *mention
	if i := slices.IndexFunc(r.mentions, func(m mention) bool { return inVector(m) || inPair(m) }); i >= 0 {
		firstVariable = &r.mentions[i]
	}
	for _, m := range r.mentions {
		switch name := m.base.name; {
		case inVector(m):
			m.base.tex = wordTeX(name)
			if !m.indexed() && r.use == asCost && len(r.whole) == 0 {
				r.refuseMixed(firstVariable, m)
			}
		case inPair(m):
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
	case r.plain[name] && (m.label == "0" || m.label[0] == '_' || m.style == '_' && r.plain["x"] && r.plain["y"]):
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
