package formula

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

// binding is how tightly a typeset term holds together.
type binding int

const (
	asTest binding = iota
	asSum
	asSigned
	asProduct
	asPower // also a fraction or a function with its argument: fine as a factor, not as a base
	asAtom
)

func (t *term) isNumeral() bool { return t.op == opNumber && startsWithDigit(t.tex) }

func (t *term) isEuler() bool { return t.op == opNumber && t.tex == "e" }

func startsWithDigit(tex string) bool { return tex != "" && tex[0] >= '0' && tex[0] <= '9' }

func (t *term) binding() binding {
	switch tex := operators[t.op].tex; {
	case t.isTest():
		return asTest
	case t.op == opAdd || t.op == opSub || t.op == opIf || t.isSeries():
		return asSum
	case t.op == opIndex || t.op == opElement || t.op == opList:
		return asAtom
	case t.op == opDot && t.style == '@':
		return asProduct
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
var needsDot = regexp.MustCompile(`^(?:[\d@]|\\frac)`)

func (t *term) typeset() string {
	switch t.op {
	case opNumber, opName:
		return t.tex
	case opAdd:
		return t.args[0].summand() + " + " + t.args[1].within(asProduct)
	case opSub:
		return t.args[0].summand() + " - " + t.args[1].within(asProduct)
	case opNeg:
		return "-" + t.args[0].within(asProduct)
	case opMul:
		left, right := t.args[0].within(asSigned), t.args[1].within(asProduct)
		if t.style == '.' && t.holdsList() {
			return left + ` \odot ` + right
		}
		if needsDot.MatchString(right) || strings.HasPrefix(right, `\mathit`) || t.args[0].endsInWord() {
			return left + ` \cdot ` + right
		}
		return left + " " + right
	case opPow:
		return t.args[0].within(asAtom) + "^{" + t.args[1].typeset() + "}"
	}
	if tex := t.typesetStructure(); tex != "" {
		return tex
	}
	args := make([]string, len(t.args))
	for i, arg := range t.args {
		args[i] = arg.typeset()
	}
	pattern := operators[t.op].tex
	if pattern == "" {
		name, _, _ := strings.Cut(operators[t.op].names, " ")
		pattern = `\operatorname{` + strings.ReplaceAll(name, "_", `\_`) + "}"
	}
	if !strings.Contains(pattern, "#") {
		return pattern + bracket(strings.Join(args, ", "))
	}
	return fill(pattern, args[0], args[len(args)-1])
}

// summand typesets the first term of a sum.
func (t *term) summand() string {
	if t.op == opAdd || t.op == opSub {
		return t.typeset()
	}
	return t.within(asSigned)
}

func (t *term) endsInWord() bool {
	if t.op == opMul || t.op == opNeg {
		return t.args[len(t.args)-1].endsInWord()
	}
	return strings.HasPrefix(t.tex, `\mathit`)
}

func typesetEach(terms []*term, least binding, between string) string {
	each := make([]string, len(terms))
	for i, t := range terms {
		each[i] = t.within(least)
	}
	return strings.Join(each, between)
}

// typesetStructure typesets tests, conditionals, arrays and series. It returns "" for anything else.
func (t *term) typesetStructure() string {
	switch t.op {
	case opCompare:
		tex := t.args[0].within(asSum)
		for i, relation := range t.relations {
			tex += " " + operators[relation.op].tex + " " + t.args[i+1].within(asSum)
		}
		return tex
	case opAnd, opOr:
		return typesetEach(t.args, asSum, " "+operators[t.op].tex+" ")
	case opIf:
		rows := ""
		for ; t.op == opIf; t = t.args[2] {
			rows += t.args[1].typeset() + " & " + t.args[0].typeset() + `\\ `
		}
		if t != noValue {
			rows += t.typeset() + ` & \text{else}`
		}
		return `\begin{cases}` + strings.TrimSuffix(rows, `\\ `) + `\end{cases}`
	case opList:
		rows := make([]string, len(t.args))
		for i, row := range t.args {
			if rows[i] = row.typeset(); row.op == opList {
				rows[i] = typesetEach(row.args, asTest, " & ")
			}
		}
		between := `\\ `
		if t.style == 'r' && t.args[0].op != opList {
			between = " & "
		}
		return `\begin{pmatrix}` + strings.Join(rows, between) + `\end{pmatrix}`
	case opIndex:
		return t.args[0].subscriptBase() + "_{" + typesetEach(t.args[1:], asTest, ",") + "}"
	case opElement:
		return t.args[0].subscriptBase() + "_{" + strconv.Itoa(int(t.value)+1) + "}"
	case opTranspose:
		return t.args[0].within(asAtom) + `^{\top}`
	case opDot:
		if t.style == '@' {
			return t.args[0].within(asSigned) + ` \cdot ` + t.args[1].within(asPower)
		}
	case opSeriesSum, opSeriesProduct, opSeriesList:
		return t.typesetSeries()
	}
	return ""
}

func (t *term) subscriptBase() string {
	if !strings.Contains(t.tex, "_") && t.op != opIndex && t.op != opElement {
		return t.within(asAtom)
	}
	return bracket(t.typeset())
}

func (t *term) typesetSeries() string {
	limits := "_{" + wordTeX(t.name)
	switch len(t.args) {
	case 2:
		limits += ` \in ` + t.args[1].typeset()
	case 3:
		limits += "=" + t.args[1].typeset() + "}^{" + t.args[2].typeset()
	}
	if t.op == opSeriesList {
		return `\left[` + t.args[0].typeset() + `\right]` + limits + "}"
	}
	return map[opcode]string{opSeriesSum: `\sum`, opSeriesProduct: `\prod`}[t.op] + limits + "} " + t.args[0].within(asProduct)
}

func letterTeX(r rune) string {
	switch {
	case greekNames[r] != "":
		return `\` + greekNames[r] + " "
	case r > unicode.MaxASCII:
		return `\text{` + string(r) + "}"
	}
	return string(r)
}

var wordParts = regexp.MustCompile(`^(\pL+)(?:_?(\d+)|_(\pL[\pL\d]*))?$`)

// wordTeX typesets a name of any length: beta1 as β₁, m_hat with a hat, and lr in italics.
func wordTeX(name string) string {
	parts := wordParts.FindStringSubmatch(name)
	if parts == nil {
		return `\textit{` + strings.ReplaceAll(name, "_", `\_`) + "}"
	}
	var tex string
	switch letters := []rune(parts[1]); {
	case greek[parts[1]] != 0:
		tex = letterTeX(greek[parts[1]])
	case parts[1] == "eps":
		tex = `\epsilon `
	case len(letters) == 1:
		tex = letterTeX(letters[0])
	case len(letters) == len(parts[1]):
		tex = `\mathit{` + parts[1] + "}"
	default:
		tex = `\textit{` + parts[1] + "}"
	}
	switch {
	case parts[3] == "hat" || parts[3] == "bar" || parts[3] == "tilde":
		return `\` + parts[3] + "{" + tex + "}"
	case parts[3] != "":
		return tex + `_{\text{` + parts[3] + "}}"
	case parts[2] != "":
		return tex + "_{" + parts[2] + "}"
	}
	return tex
}

// fill puts two arguments into a pattern from the table of operators.
func fill(pattern, first, second string) string {
	return strings.NewReplacer("#1", first, "#2", second).Replace(pattern)
}
