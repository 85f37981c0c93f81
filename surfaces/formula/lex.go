package formula

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"zigzag/surfaces/base/msg"
)

// kind is what a token is. An operator's kind is its own character.
type kind rune

const (
	end      kind = 0
	numeral  kind = '0'
	symbol   kind = 'x' // a variable, a letter, e, π or a fraction such as ½
	function kind = 'f'
	radical  kind = '√'
	fraction kind = 'F' // \frac
	opening  kind = '('
	closing  kind = ')'
	bar      kind = '|'
)

type token struct {
	kind kind
	stretch
	leaf  *term  // of a numeral or a symbol
	op    opcode // of a function or a radical
	shape rune   // of a bracket
}

// brackets gives the closing bracket of each opening one.
var brackets = map[rune]rune{'(': ')', '[': ']', '{': '}', '|': '|', '⌊': '⌋', '⌈': '⌉'}

type lexer struct {
	source
	next   int // the first byte not yet read
	tokens []token
	// lists says of each bracket now open whether it holds a list of arguments.
	lists []bool
	naming
}

func lex(typed string) *lexer {
	text, arguments := tidy(typed)
	l := &lexer{source: text, naming: naming{letters: map[string]rune{}}}
	l.declare(arguments)
	for l.next < len(text) {
		l.read()
	}
	last := len(strings.TrimRight(string(text), " "))
	l.tokens = append(l.tokens, token{stretch: stretch{last, last}})
	return l
}

func (l *lexer) rest() string { return string(l.source[l.next:]) }

// ahead is the stretch of the next size bytes.
func (l *lexer) ahead(size int) stretch { return stretch{l.next, l.next + size} }

// emit makes t of the next size bytes.
func (l *lexer) emit(t token, size int) {
	t.stretch = l.ahead(size)
	l.next += size
	switch t.kind {
	case opening:
		before := l.last(1)
		l.lists = append(l.lists, before.kind == function && before.op.binary())
	case closing:
		l.lists = l.lists[:max(0, len(l.lists)-1)]
	}
	l.tokens = append(l.tokens, t)
}

// last returns the nth token from the end.
func (l *lexer) last(n int) token {
	if n > len(l.tokens) {
		return token{}
	}
	return l.tokens[len(l.tokens)-n]
}

var (
	elementwise = regexp.MustCompile(`^\.[*/^]`)
	radicals    = map[rune]string{'√': "sqrt", '∛': "cbrt"}
)

func (l *lexer) read() {
	rest := l.rest()
	r, size := utf8.DecodeRuneInString(rest)
	switch {
	case r == ' ':
		l.next++
	case strings.HasPrefix(rest, "**"):
		l.emit(token{kind: '^'}, 2)
	case elementwise.MatchString(rest):
		l.emit(token{kind: kind(rest[1])}, 2)
	case decimal.MatchString(rest):
		l.number()
	case strings.ContainsRune("+-*/^,;=_|", r):
		l.emit(token{kind: kind(r), shape: r}, size)
	case brackets[r] != 0:
		l.emit(token{kind: opening, shape: r}, size)
	case strings.ContainsRune(")]}⌋⌉", r):
		l.emit(token{kind: closing, shape: r}, size)
	case radicals[r] != "":
		l.emit(token{kind: radical, op: functions[radicals[r]]}, size)
	case strings.ContainsRune(superscripts, r):
		l.script('^', superscripts)
	case strings.ContainsRune(subscripts, r):
		l.script('_', subscripts)
	case r == '°':
		l.emit(token{kind: symbol, leaf: degree}, size)
	case r == '\\':
		l.command()
	case isLetter(r):
		l.word()
	default:
		l.vulgarFraction(r, size)
	}
}

func isLetter(r rune) bool {
	return unicode.In(r, unicode.Latin, unicode.Greek) && (unicode.IsLower(r) || unicode.IsUpper(r)) &&
		!strings.ContainsRune(superscripts, r)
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
			l.letter(usual, size)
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

var (
	texCommand   = regexp.MustCompile(`^\\(?:[a-zA-Z]+|[{}|])?`)
	texDelimiter = regexp.MustCompile(`^\\(left|right) *\|`)
	texTokens    = map[string]token{
		"cdot": {kind: '*'}, "times": {kind: '*'}, "ast": {kind: '*'}, "div": {kind: '/'},
		"frac": {kind: fraction}, "dfrac": {kind: fraction}, "tfrac": {kind: fraction}, "cfrac": {kind: fraction},
		"sqrt": {kind: radical, op: opSqrt}, "vert": {kind: bar, shape: '|'}, "mid": {kind: bar, shape: '|'},
		"{": {kind: opening, shape: '{'}, "}": {kind: closing, shape: '}'},
		"lvert": {kind: opening, shape: '|'}, "rvert": {kind: closing, shape: '|'},
		"lfloor": {kind: opening, shape: '⌊'}, "rfloor": {kind: closing, shape: '⌋'},
		"lceil": {kind: opening, shape: '⌈'}, "rceil": {kind: closing, shape: '⌉'},
	}
)

// command reads a command of TeX.
func (l *lexer) command() {
	if match := texDelimiter.FindStringSubmatch(l.rest()); match != nil {
		l.emit(texTokens[match[1][:1]+"vert"], len(match[0]))
		return
	}
	typed := texCommand.FindString(l.rest())
	name := typed[1:]
	if t, ok := texTokens[name]; ok {
		l.emit(t, len(typed))
	} else if op, ok := functions[name]; ok {
		l.emit(token{kind: function, op: op}, len(typed))
	} else if r, ok := greek[name]; ok {
		l.letter(r, len(typed))
	} else if name == "left" || name == "right" {
		l.next += len(typed)
	} else {
		l.refuse(l.ahead(len(typed)), msg.T("The TeX command “{typed}” is not known here.", "typed", msg.Quote(typed)))
	}
}
