package formula

import (
	"regexp"
	"strings"

	"zigzag/surfaces/base/msg"
)

var (
	texCommand   = regexp.MustCompile(`^\\(?:[a-zA-Z]+|[{}|\\])?`)
	texDelimiter = regexp.MustCompile(`^\\(left|right) *(\||\\\|)`)
	texTables    = []struct {
		pattern *regexp.Regexp
		token
	}{
		{regexp.MustCompile(`^\\begin\{d?cases\}|^\\left *\\\{ *\\begin\{(?:array\} *\{\w+|matrix)\}`), token{kind: opening, shape: casesOpen}},
		{regexp.MustCompile(`^\\end\{d?cases\}|^\\end\{(?:array|matrix)\} *\\right(?:\.|\s*$)`), token{kind: closing, shape: casesClose}},
		{regexp.MustCompile(`^\\begin\{(?:[pb]?matrix|array\} *\{\w+)\}`), token{kind: opening, shape: matrixOpen}},
		{regexp.MustCompile(`^\\end\{(?:[pb]?matrix|array)\}`), token{kind: closing, shape: matrixClose}},
	}
	texTokens = map[string]token{
		"cdot": {kind: '*', shape: '·'}, "times": {kind: '*'}, "ast": {kind: '*'}, "odot": {kind: '*', shape: '.'}, "div": {kind: '/'},
		"frac": {kind: fraction}, "dfrac": {kind: fraction}, "tfrac": {kind: fraction}, "cfrac": {kind: fraction}, "over": {kind: over},
		"sqrt": {kind: radical, op: opSqrt}, "vert": {kind: bar, shape: '|'}, "mid": {kind: bar, shape: '|'},
		"sum": {kind: series, op: opSeriesSum}, "prod": {kind: series, op: opSeriesProduct},
		"{": {kind: opening, shape: '{'}, "}": {kind: closing, shape: '}'},
		"lvert": {kind: opening, shape: '|'}, "rvert": {kind: closing, shape: '|'},
		"lVert": {kind: opening, shape: '‖'}, "rVert": {kind: closing, shape: '‖'},
		"|": {kind: bar, shape: '‖'}, "Vert": {kind: bar, shape: '‖'},
		"lfloor": {kind: opening, shape: '⌊'}, "rfloor": {kind: closing, shape: '⌋'},
		"lceil": {kind: opening, shape: '⌈'}, "rceil": {kind: closing, shape: '⌉'},
		"langle": {kind: opening, shape: '⟨'}, "rangle": {kind: closing, shape: '⟩'},
		"le": relationOf(opAtMost), "leq": relationOf(opAtMost), "leqq": relationOf(opAtMost), "leqslant": relationOf(opAtMost),
		"ge": relationOf(opAtLeast), "geq": relationOf(opAtLeast), "geqq": relationOf(opAtLeast), "geqslant": relationOf(opAtLeast),
		"lt": relationOf(opLess), "gt": relationOf(opGreater), "ne": relationOf(opUnequal), "neq": relationOf(opUnequal),
		"land": {kind: wordAnd}, "wedge": {kind: wordAnd}, "lor": {kind: wordOr}, "vee": {kind: wordOr}, "in": {kind: wordIn},
		"infty": {kind: symbol, leaf: infinity}, "bmod": {kind: '%'},
	}
)

// command reads a command of TeX.
func (l *lexer) command() {
	if match := texDelimiter.FindStringSubmatch(l.rest()); match != nil {
		l.emit(texTokens[match[1][:1]+map[string]string{"|": "vert", `\|`: "Vert"}[match[2]]], len(match[0]))
		return
	}
	for _, table := range texTables {
		if typed := table.pattern.FindString(l.rest()); typed != "" {
			l.emit(table.token, len(typed))
			return
		}
	}
	typed := texCommand.FindString(l.rest())
	name := typed[1:]
	t, isToken := texTokens[name]
	op, isFunction := functions[name]
	switch shape := l.inner().shape; {
	case isToken:
		l.emit(t, len(typed))
	case isFunction:
		l.emit(token{kind: function, op: op}, len(typed))
	case greek[name] != 0 && l.words:
		l.next++
		l.word()
	case greek[name] != 0:
		l.letter(greek[name], len(typed))
	case name == `\` && (shape == matrixOpen || shape == casesOpen || l.use == asConstraint || l.use == asRule):
		l.emit(token{kind: ';'}, len(typed))
	case name == "left" || name == "right" || name == `\`:
		l.next += len(typed)
	default:
		l.refuse(l.ahead(len(typed)), msg.T("The TeX command “{typed}” is not known here.", "typed", msg.Quote(typed)))
	}
}

var (
	otherwise  = regexp.MustCompile(`^(?:\( *)?(?i:otherwise|elsewhere|else|en otro caso|en caso contrario|si no|その他|それ以外)(?: *\))?`)
	caseFiller = regexp.MustCompile(`^(?:(?:if|for|when|si|para|cuando)\b|のとき|[,.;]\s*(?:&|\\\\|\\end))`)
)

// caseWord reads the words and punctuation in a table of cases.
func (l *lexer) caseWord() bool {
	if typed := otherwise.FindString(l.rest()); typed != "" {
		l.emit(token{kind: wordOtherwise}, len(typed))
		return true
	}
	typed := caseFiller.FindString(l.rest())
	if strings.IndexAny(typed, ",.;") == 0 {
		typed = typed[:1]
	}
	l.next += len(typed)
	return typed != ""
}
