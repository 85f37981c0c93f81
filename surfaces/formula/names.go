package formula

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
	"golang.org/x/text/unicode/norm"

	"zigzag/surfaces/base/msg"
)

var greek = map[string]rune{
	"alpha": 'α', "beta": 'β', "gamma": 'γ', "delta": 'δ', "epsilon": 'ε', "varepsilon": 'ε', "zeta": 'ζ',
	"eta": 'η', "theta": 'θ', "vartheta": 'θ', "kappa": 'κ', "lambda": 'λ', "mu": 'μ', "nu": 'ν', "pi": 'π',
	"rho": 'ρ', "sigma": 'σ', "tau": 'τ', "phi": 'φ', "varphi": 'φ', "psi": 'ψ', "omega": 'ω',
}

// longestName is at least the length in bytes of every name of a function or a Greek letter.
const longestName = 10

// naming keeps track of what the letters of one formula stand for.
type naming struct {
	// declared holds the two letters that a heading such as "f(u,v) =" makes the variables.
	declared []rune
	// family is the letter of the numbered variables in use, or 0 for a pair of plain letters.
	family rune
	// firstVariable is the first one met, as typed.
	firstVariable string
	// letters gives each constant's letter as typed, by its name in lower case.
	letters map[string]rune
}

func (n *naming) declare(arguments []string) {
	var pair []rune
	for _, name := range arguments {
		if r, ok := greek[name]; ok {
			pair = append(pair, r)
		} else if utf8.RuneCountInString(name) == 1 {
			pair = append(pair, []rune(name)...)
		}
	}
	n.declared = []rune("xy")
	if len(arguments) == 2 && len(pair) == 2 && pair[0] != pair[1] && string(pair) != "yx" {
		n.declared = pair
	}
}

// piece is one name within a run of letters.
type piece struct {
	size   int
	op     opcode // of a function
	letter rune   // otherwise
}

// firstPiece takes the longest name that text begins with, or else one letter.
func firstPiece(text string) piece {
	for size := min(len(text), longestName); size > 1; size-- {
		name := strings.ToLower(text[:size])
		if op, ok := functions[name]; ok {
			return piece{size: size, op: op}
		}
		if r, ok := greek[name]; ok {
			return piece{size: size, letter: r}
		}
	}
	r, size := utf8.DecodeRuneInString(text)
	return piece{size: size, letter: r}
}

// word reads a run of letters, such as "xy" or "ycos", as the names that it is made of.
func (l *lexer) word() {
	var pieces []piece
	size := 0
	for {
		if r, _ := utf8.DecodeRuneInString(l.rest()[size:]); !isLetter(r) {
			break
		}
		pieces = append(pieces, firstPiece(l.rest()[size:]))
		size += pieces[len(pieces)-1].size
	}
	l.refuseUnknown(pieces, size)
	for _, p := range pieces {
		if p.letter != 0 {
			l.letter(p.letter, p.size)
		} else {
			l.emit(token{kind: function, op: p.op}, p.size)
		}
	}
}

// refuseUnknown tells a misspelt or unknown name from a product of letters.
func (l *lexer) refuseUnknown(pieces []piece, size int) {
	word := strings.ToLower(l.rest()[:size])
	after := strings.TrimLeft(l.rest()[size:], " ")
	called := pieces[len(pieces)-1].letter != 0 && (strings.HasPrefix(after, "(") || strings.HasPrefix(after, "["))
	constants, unknown := 0, called && word == "gamma"
	for i, p := range pieces {
		if r := unicode.ToLower(p.letter); r != 0 && r != 'π' && !strings.ContainsRune("wθ"+string(l.declared), r) {
			constants++
			unknown = unknown || i > 0 && pieces[i-1].letter == 0
		}
	}
	if !unknown && constants < 3 && (!called || constants == 0 || len(pieces) == 1) {
		return
	}
	nearest := msg.Nearest(word, usualNames)
	if unknown || constants >= 2 || len(pieces) > 2 && levenshtein.ComputeDistance(word, nearest) == 1 {
		l.refuse(l.ahead(size), msg.T("“{typed}” is not a known name. Did you mean “{nearest}”? To multiply letters, put * between them.",
			"typed", msg.Quote(word), "nearest", nearest))
	}
}

var usualNames = func() (names []string) {
	for _, op := range operators {
		if name, _, _ := strings.Cut(op.names, " "); name != "" {
			names = append(names, name)
		}
	}
	return append(names, "log")
}()

var (
	subscript = regexp.MustCompile(`^(?:_?(\d+)|_\{ *(\d+) *\}|([₀-₉]+))`)
	// An index in brackets is how MATLAB, Python and R pick an element of a vector.
	bracketedIndex = regexp.MustCompile(`^(?:\(([12])\)|\[(\d)\])`)
)

// letter reads the next size bytes, which spell r, and any index that follows.
func (l *lexer) letter(r rune, size int) {
	lower := unicode.ToLower(r)
	index := subscript.FindStringSubmatch(l.rest()[size:])
	vector := strings.ContainsRune("xwθ", lower)
	if index == nil && vector {
		index = bracketedIndex.FindStringSubmatch(l.rest()[size:])
	}
	switch axis := slices.Index(l.declared, lower); {
	case index != nil && vector:
		l.numbered(lower, index, size)
	case index != nil:
		l.refuseIndex(index, size)
	case axis >= 0:
		l.variable(0, axis, letterTeX(lower), size)
	case lower == 'e':
		l.emit(token{kind: symbol, leaf: euler}, size)
	case lower == 'π':
		l.emit(token{kind: symbol, leaf: pi}, size)
	default:
		l.constant(r, size)
	}
}

func (l *lexer) constant(r rune, size int) {
	name := strings.ToLower(string(r))
	if other, ok := l.letters[name]; ok && other != r {
		l.refuse(l.ahead(size), msg.T("“{one}” and “{other}” would be the same constant. Use another letter for one of them.",
			"one", string(other), "other", string(r)))
	}
	l.letters[name] = r
	l.emit(token{kind: symbol, leaf: &term{op: opLetter, name: name, tex: letterTeX(r)}}, size)
}

func (l *lexer) numbered(family rune, index []string, size int) {
	digits := norm.NFKC.String(strings.Join(index[1:], ""))
	numbers := []string{"1", "2"}
	if index[0][0] == '[' && !strings.Contains(string(l.source), "[2]") {
		numbers = []string{"0", "1"}
		if digits == "1" && !strings.Contains(string(l.source), "[0]") {
			l.ambiguous(l.ahead(size+len(index[0])), string(family)+"1", string(family)+"2")
		}
	}
	axis := slices.Index(numbers, digits)
	if axis < 0 {
		l.refuseIndex(index, size)
	}
	l.variable(family, axis, letterTeX(family)+[]string{"_{1}", "_{2}"}[axis], size+len(index[0]))
}

func (l *lexer) refuseIndex(index []string, size int) {
	whole, name := l.ahead(size+len(index[0])), l.rest()[:size]
	if digits := index[0]; digits == index[1] && digits != "0" && digits != "1" {
		l.refuse(whole, msg.T("“{typed}” is not a variable. For a power write “{power}”, and for a product “{product}”.",
			"typed", l.quote(whole), "power", name+"^"+msg.Quote(digits), "product", name+"*"+msg.Quote(digits)))
	}
	l.refuse(whole, msg.T("“{typed}” is not a variable. The variables are x and y, or w1 and w2; a constant is a single letter.",
		"typed", l.quote(whole)))
}

func (l *lexer) variable(family rune, axis int, tex string, size int) {
	if l.firstVariable == "" {
		l.family, l.firstVariable = family, l.quote(l.ahead(size))
	}
	if family != l.family {
		l.refuse(l.ahead(size), msg.T("“{one}” and “{other}” belong to different pairs of variables. Keep to one pair, such as x and y, or w1 and w2. For a power, write x^2.",
			"one", l.firstVariable, "other", l.quote(l.ahead(size))))
	}
	l.emit(token{kind: symbol, leaf: &term{op: opX + opcode(axis), tex: tex}}, size)
}

func letterTeX(r rune) string {
	for name, letter := range greek {
		if letter == r && !strings.HasPrefix(name, "var") {
			return `\` + name + " "
		}
	}
	if r > unicode.MaxASCII {
		return `\text{` + string(r) + "}"
	}
	return string(r)
}
