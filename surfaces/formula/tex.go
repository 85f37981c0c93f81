package formula

import (
	"regexp"
	"strings"
)

// binding is how tightly a typeset term holds together.
type binding int

const (
	asSum binding = iota
	asSigned
	asProduct
	asPower // also a fraction or a function with its argument: fine as a factor, not as a base
	asAtom
)

func (t *term) isNumeral() bool { return t.op == opNumber && startsWithDigit(t.tex) }

func startsWithDigit(tex string) bool { return tex[0] >= '0' && tex[0] <= '9' }

func (t *term) binding() binding {
	switch tex := operators[t.op].tex; {
	case t.op == opAdd || t.op == opSub:
		return asSum
	case t.op == opNeg:
		return asSigned
	case t.op == opMul && t.args[0].binding() == asSigned:
		return asSigned
	case t.op == opMul:
		return asProduct
	case len(t.args) == 0 && !strings.Contains(t.tex, "^"), strings.HasPrefix(tex, `\left`):
		return asAtom
	}
	return asPower
}

// within typesets t, in brackets unless it binds at least so tightly.
func (t *term) within(least binding) string {
	if t.binding() < least {
		return bracket(t.typeset())
	}
	return t.typeset()
}

// bracket uses brackets that grow only round what is tall, since they bring space with them.
func bracket(tex string) string {
	if strings.Contains(tex, `\frac`) || strings.Contains(tex, `\sqrt`) || strings.Contains(tex, "(") {
		return `\left(` + tex + `\right)`
	}
	return "(" + tex + ")"
}

// needsDot matches a factor that would run into the one before it.
var needsDot = regexp.MustCompile(`^(?:\d|\\frac)`)

func (t *term) typeset() string {
	switch t.op {
	case opNumber, opX, opY, opLetter:
		return t.tex
	case opAdd:
		return t.args[0].typeset() + " + " + t.args[1].within(asProduct)
	case opSub:
		return t.args[0].typeset() + " - " + t.args[1].within(asProduct)
	case opNeg:
		return "-" + t.args[0].within(asProduct)
	case opMul:
		left, right := t.args[0].within(asSigned), t.args[1].within(asProduct)
		if needsDot.MatchString(right) {
			return left + ` \cdot ` + right
		}
		return left + " " + right
	case opPow:
		return t.args[0].within(asAtom) + "^{" + t.args[1].typeset() + "}"
	}
	args := make([]string, len(t.args))
	for i, arg := range t.args {
		args[i] = arg.typeset()
	}
	pattern := operators[t.op].tex
	if !strings.Contains(pattern, "#") {
		return pattern + bracket(strings.Join(args, ", "))
	}
	return fill(pattern, args[0], args[len(args)-1])
}

// fill puts two arguments into a pattern from the table of operators.
func fill(pattern, first, second string) string {
	return strings.NewReplacer("#1", first, "#2", second).Replace(pattern)
}
