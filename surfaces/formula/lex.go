package formula

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"zigzag/surfaces/base/msg"
)

// openBracket is a bracket that the lexer has not seen closed.
type openBracket struct {
	token
	// of is the function whose arguments it holds, if any.
	of opcode
	// separators lists its commas and semicolons.
	separators string
}

type lexer struct {
	source
	notation
	next   int // the first byte not yet read
	tokens []token
	open   []openBracket
	// declared lists the words that the text itself introduces as names.
	declared []string
	// bars counts the bars so far, and compared says that a comparison has been read.
	bars     int
	compared bool
	notes    []msg.Text
}

func lex(s source, n notation) *lexer {
	l := &lexer{source: s, notation: n}
	l.declare()
	for l.next < len(s) {
		l.read()
	}
	last := len(strings.TrimRight(string(l.source), " \n"))
	l.tokens = append(l.tokens, token{extent: extent{last, last}})
	return l
}

func (l *lexer) rest() string { return string(l.source[l.next:]) }

// ahead is the extent of the next size bytes.
func (l *lexer) ahead(size int) extent { return extent{l.next, l.next + size} }

// last returns the nth token from the end.
func (l *lexer) last(n int) token {
	if n > len(l.tokens) {
		return token{}
	}
	return l.tokens[len(l.tokens)-n]
}

// inner returns the innermost open bracket.
func (l *lexer) inner() openBracket {
	if len(l.open) == 0 {
		return openBracket{}
	}
	return l.open[len(l.open)-1]
}

// emit makes t of the next size bytes.
func (l *lexer) emit(t token, size int) {
	t.extent = l.ahead(size)
	if l.spaceSeparates(t) {
		l.tokens = append(l.tokens, token{kind: ',', shape: ' ', extent: l.ahead(0)})
	}
	l.next += size
	switch t.kind {
	case opening:
		b := l.opened(t)
		l.open, t = append(l.open, b), b.token
	case closing:
		l.open = l.open[:max(0, len(l.open)-1)]
	case bar:
		l.bars++
	case relation:
		l.compared = true
	}
	l.tokens = append(l.tokens, t)
}

// opened decides whether a bracket holds a list.
func (l *lexer) opened(t token) openBracket {
	b := openBracket{token: t, separators: separators(l.rest())}
	switch before := l.last(1); {
	case before.kind == function:
		b.of = before.op
		// Mathematica, which calls with square brackets, has no decimal comma.
		b.list = before.op.mostArguments() > 1 || (t.shape == '[' || l.spreadsheet) && operators[before.op].withTwo != 0
	case t.shape == '[':
		b.list = l.arrays || before.kind == wordIn
	case t.shape == '{':
		b.list = l.arrays && !l.tex || l.conditions && strings.Contains(l.rest(), ":") && before.kind != '^'
	case t.shape == '(':
		b.list = l.inner().of == opPiecewise
	default:
		b.list = t.shape == '⟨'
	}
	return b
}

// spaceSeparates reports whether t begins a new element, as 2 and -8 do in MATLAB's [2 -8].
func (l *lexer) spaceSeparates(t token) bool {
	b, before := l.inner(), l.last(1)
	if !b.list || b.shape != '[' || b.of != 0 || l.tex || l.use == asDefinition ||
		strings.Contains(b.separators, ",") || !before.endsOperand() || before.to == t.from {
		return false
	}
	signed := (t.kind == '-' || t.kind == '+') && !strings.HasPrefix(string(l.source[t.to:]), " ")
	return (signed || t.beginsOperand()) && !strings.Contains(string(l.source), " for ")
}

// signs lists the operators, each before those that it begins with.
var signs = []struct {
	typed string
	token
}{
	{"%*%", token{kind: '*', shape: '@'}}, {"%%", token{kind: '%'}}, {"%", token{kind: '%'}}, {"∖", token{kind: '*', shape: '∖'}}, {"@", token{kind: '*', shape: '@'}},
	{"**", token{kind: '^'}}, {".^", token{kind: '^', shape: '.'}}, {".*", token{kind: '*', shape: '.'}}, {"⊙", token{kind: '*', shape: '.'}},
	{"./", token{kind: '/', shape: '.'}}, {".+", token{kind: '+'}}, {".-", token{kind: '-'}}, {"·", token{kind: '*', shape: '·'}},
	{".'", token{kind: transpose}}, {"'", token{kind: transpose}}, {"ᵀ", token{kind: transpose}},
	{"<=", relationOf(opAtMost)}, {"=<", relationOf(opAtMost)}, {"≤", relationOf(opAtMost)},
	{">=", relationOf(opAtLeast)}, {"=>", relationOf(opAtLeast)}, {"≥", relationOf(opAtLeast)},
	{"!=", relationOf(opUnequal)}, {"~=", relationOf(opUnequal)}, {"<>", relationOf(opUnequal)}, {"≠", relationOf(opUnequal)},
	{"===", relationOf(opEqual)}, {"==", relationOf(opEqual)}, {"=", token{kind: relation, op: opEqual, shape: '='}},
	{"<", relationOf(opLess)}, {">", relationOf(opGreater)},
	{"&&", token{kind: wordAnd}}, {"∨", token{kind: wordOr}}, {"¬", token{kind: wordNot}}, {"∈", token{kind: wordIn}},
	{"√", token{kind: radical, op: opSqrt}}, {"∛", token{kind: radical, op: opCbrt}},
	{"∑", token{kind: series, op: opSeriesSum}}, {"∏", token{kind: series, op: opSeriesProduct}},
	{"|", token{kind: bar, shape: '|'}}, {"‖", token{kind: bar, shape: '‖'}},
	{"°", token{kind: symbol, leaf: degree}}, {"∞", token{kind: symbol, leaf: infinity}},
}

func relationOf(op opcode) token { return token{kind: relation, op: op} }

func (l *lexer) read() {
	rest := l.rest()
	r, size := utf8.DecodeRuneInString(rest)
	switch {
	case r == ' ':
		l.next++
	case l.use == asRule && l.ruleSign():
	case l.inner().shape == casesOpen && l.caseWord():
	case l.signInContext(r, size):
	case r == '\n' || r == '~' && !strings.HasPrefix(rest, "~="):
		l.next++
	case decimal.MatchString(rest):
		l.number()
	case l.sign():
	case strings.ContainsRune("+-*/^,;_?:", r):
		l.emit(token{kind: kind(r), shape: r}, size)
	case brackets[r] != 0:
		l.emit(token{kind: opening, shape: r}, size)
	case strings.ContainsRune(")]}⌋⌉〗⟩", r):
		l.emit(token{kind: closing, shape: r}, size)
	case strings.ContainsRune(superscripts, r):
		l.script('^', superscripts)
	case strings.ContainsRune(subscripts, r):
		l.script('_', subscripts)
	case r == '\\':
		l.command()
	case isLetter(r):
		l.word()
	default:
		l.vulgarFraction(r, size)
	}
}

func (l *lexer) sign() bool {
	for _, s := range signs {
		if strings.HasPrefix(l.rest(), s.typed) {
			l.emit(s.token, len(s.typed))
			return true
		}
	}
	return false
}

func isLetter(r rune) bool {
	return unicode.In(r, unicode.Latin, unicode.Greek) && (unicode.IsLower(r) || unicode.IsUpper(r)) &&
		!strings.ContainsRune(superscripts+subscripts, r)
}

// script reads a run of raised or lowered characters as the mark and a bracket.
func (l *lexer) script(mark kind, alphabet string) {
	l.emit(token{kind: mark}, 0)
	l.emit(token{kind: opening, shape: '{'}, 0)
	for {
		r, size := utf8.DecodeRuneInString(l.rest())
		if !strings.ContainsRune(alphabet, r) {
			break
		}
		switch usual := plain([]rune(norm.NFKC.String(string(r)))[0]); {
		case unicode.IsDigit(usual):
			size = len(l.rest()) - len(strings.TrimLeft(l.rest(), string([]rune(alphabet)[:10])))
			l.numeral(norm.NFKC.String(l.rest()[:size]), size)
		case unicode.IsLetter(usual):
			l.emit(token{kind: symbol, leaf: named(string(usual), string(usual))}, size)
		case usual == '=':
			l.emit(token{kind: relation, op: opEqual, shape: '='}, size)
		default:
			l.emit(token{kind: kind(usual), shape: usual}, size)
		}
	}
	l.emit(token{kind: closing, shape: '}'}, 0)
}

func (l *lexer) vulgarFraction(r rune, size int) {
	above, below, _ := strings.Cut(norm.NFKC.String(string(r)), "⁄")
	numerator, _ := strconv.ParseFloat(above, 64)
	denominator, err := strconv.ParseFloat(below, 64)
	if err != nil {
		l.refuse(l.ahead(size), msg.T("“{typed}” has no meaning in a formula.",
			"typed", strings.Trim(strconv.QuoteRuneToGraphic(r), "'")))
	}
	l.emit(token{kind: symbol, leaf: apply(opDiv, number(numerator, above), number(denominator, below))}, size)
}
