package formula

import (
	"regexp"
	"slices"
	"strings"

	"zigzag/surfaces/base/msg"
)

var (
	transposeMark = regexp.MustCompile(`^(?:\.T\b|\^ *(?:T|⊤|\\top|\\intercal|\{ *(?:T|⊤|\\top|\\intercal) *\}))`)
	// slicesOfOne are the slices that leave one element of two: the first, then the second.
	slicesOfOne = [2]*regexp.Regexp{
		regexp.MustCompile(`^(?:\[0?:-?1\]|[(\[]1:end-1[)\]]|\[-2\])`),
		regexp.MustCompile(`^(?:\[1:\]|[(\[](?:2:)?end[)\]]|\[-1\])`),
	}
)

// signInContext reads the signs whose meaning depends on what stands round them.
func (l *lexer) signInContext(r rune, size int) bool {
	rest, before := l.rest(), l.last(1)
	leader := leaderDots.FindString(rest)
	joinsTests := strings.ContainsRune("∧|&", r) && l.compared && before.endsOperand() && conditionSigns.MatchString(rest)
	if before.kind == symbol && before.to == l.next {
		for i, slice := range slicesOfOne {
			if typed := slice.FindString(rest); typed != "" {
				l.emit(token{kind: element, leaf: wholeNumber(i)}, len(typed))
				return true
			}
		}
	}
	switch {
	case (r == '.' || r == '^') && l.arrays && transposeMark.MatchString(rest):
		l.emit(token{kind: transpose}, len(transposeMark.FindString(rest)))
	case r == '.' && before.kind == function && strings.HasPrefix(rest, ".("): // Julia's sin.(x)
		l.next++
	case r == '.' && l.arrays && before.endsOperand() && afterDot.MatchString(rest):
		l.dot()
	case r == '∧' && joinsTests && !startsWithDigit(rest[size:]):
		l.emit(token{kind: wordAnd}, size)
	case r == '∧': // some Japanese keyboards give it for ^
		l.emit(token{kind: '^'}, size)
	case strings.HasPrefix(rest, "||") && joinsTests && l.bars%2 == 0:
		l.emit(token{kind: wordOr}, 2)
	case r == '|' && joinsTests && l.bars%2 == 0 && before.shape == ')' && strings.HasPrefix(strings.TrimLeft(rest[1:], " "), "("):
		l.emit(token{kind: wordOr}, 1)
	case (r == '!' || r == '~') && l.conditions && !before.endsOperand() && strings.HasPrefix(rest[1:], "("):
		l.emit(token{kind: wordNot}, 1)
	case r == '&' && !strings.HasPrefix(rest, "&&"):
		l.ampersand(joinsTests)
	case strings.HasPrefix(rest, "//"):
		l.ambiguous(l.ahead(2), "floor(a/b)", "a/b")
	case leader != "" && finalNumber.MatchString(rest[len(leader):]):
		l.emit(token{kind: ','}, len(leader))
	case (r == '(' || r == '[') && l.use != asRule:
		return l.equationNumber()
	default:
		return false
	}
	return true
}

var afterDot = regexp.MustCompile(`^\. *[\pL({\[]`)

// dot reads the dot of x.sum(), or Mathematica's product x.y.
func (l *lexer) dot() {
	if _, ok := functions[strings.ToLower(identifier.FindString(l.rest()[1:]))]; ok {
		l.emit(token{kind: method}, 1)
	} else {
		l.emit(token{kind: '*', shape: '@'}, 1)
	}
}

func (l *lexer) ampersand(joinsTests bool) {
	switch shape := l.inner().shape; {
	case shape == matrixOpen || shape == casesOpen:
		l.emit(token{kind: column}, 1)
	case l.tex && (!joinsTests || l.use == asConstraint): // it only aligns lines
		l.next++
	default:
		l.emit(token{kind: wordAnd}, 1)
	}
}

var (
	finalNumber = regexp.MustCompile(`^[(\[] *\d+(?:\.\d+)*([a-z]|-\d+)? *[)\]]\s*$`)
	leaderDots  = regexp.MustCompile(`^(?:\.\.+|··+|…|\\[cl]?dots| )+`)
	firstNumber = regexp.MustCompile(`^\(\d+(?:\.\d+)?\) +[\pL\d(\\]`)
)

// equationNumber drops the (4) that a book prints beside a formula, if it stands well apart.
func (l *lexer) equationNumber() bool {
	if typed := firstNumber.FindString(l.rest()); typed != "" && len(l.tokens) == 0 {
		number := typed[:strings.Index(typed, ")")+1]
		l.refuseEquationNumber(l.ahead(len(number)), number+"*")
	}
	match, before := finalNumber.FindStringSubmatch(l.rest()), l.last(1)
	if match == nil || len(l.open) > 0 {
		return false
	}
	gap, where := l.next-before.to, l.ahead(len(strings.TrimSpace(match[0])))
	punctuated := before.kind == ',' || before.kind == ';'
	switch {
	case punctuated:
		l.tokens = l.tokens[:len(l.tokens)-1]
	case !before.endsOperand() && (before.kind != bar || l.bars%2 == 1), gap == 0, match[1] != "" && gap < 4:
		return false
	case gap < 3:
		l.refuseEquationNumber(where, "*"+l.quote(where))
	}
	l.notes = append(l.notes, msg.T("“{typed}” was taken for the number of an equation, and left out.", "typed", l.quote(where)))
	l.source = l.without(where)
	return true
}

func (l *lexer) refuseEquationNumber(where extent, product string) {
	l.refuse(where, msg.T("“{typed}” may be a factor or the number of an equation. Write “{product}”, or remove it.",
		"typed", l.quote(where), "product", product))
}

// ruleSign reads the signs that only rules have: ∇, those that assign, and the end of a line.
func (l *lexer) ruleSign() bool {
	if typed := nabla.FindString(l.rest()); typed != "" {
		l.emit(token{kind: function, op: opGradient}, len(typed))
		return true
	}
	if len(l.open) > 0 {
		return false
	}
	rest, target := l.rest(), l.last(1).kind == symbol || l.last(1).kind == closing
	if rest[0] == '\n' && !strings.ContainsRune("+-*/^", rune(l.last(1).kind)) || rest[0] == '\n' && l.nextLineAssigns() {
		l.emit(token{kind: ';'}, 1)
		return true
	}
	match := assignment.FindStringSubmatch(rest)
	if match == nil || !target || strings.HasPrefix(rest, "==") || match[0] == "<-" && l.assigned() {
		return false
	}
	l.emit(token{kind: assign, op: map[string]opcode{"+": opAdd, "-": opSub, "*": opMul, "/": opDiv}[match[1]]}, len(match[0]))
	return true
}

var nabla = regexp.MustCompile(`^(?:∇|\\nabla) *[fCJLE]?`)

var assignment = regexp.MustCompile(`^(?:([-+*/:]?)=|←|<-|\\(?:leftarrow|gets)\b)`)

// nextLineAssigns reports whether the next line is an assignment, and so cannot continue this one.
func (l *lexer) nextLineAssigns() bool { return assignmentLine.MatchString(l.rest()) }

var assignmentLine = regexp.MustCompile(`^\s*[\pL\d_ ]+(?:[-+*/:]?=[^=]|←)`)

// assigned reports whether this line of a rule has had its sign of assignment.
func (l *lexer) assigned() bool {
	for _, t := range slices.Backward(l.tokens) {
		if t.kind == assign || t.kind == ';' {
			return t.kind == assign
		}
	}
	return false
}
