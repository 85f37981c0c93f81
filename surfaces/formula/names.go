package formula

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"zigzag/surfaces/base/msg"
)

var greek = map[string]rune{
	"alpha": 'α', "beta": 'β', "gamma": 'γ', "delta": 'δ', "epsilon": 'ε', "varepsilon": 'ε', "zeta": 'ζ',
	"eta": 'η', "theta": 'θ', "vartheta": 'θ', "kappa": 'κ', "lambda": 'λ', "mu": 'μ', "nu": 'ν', "pi": 'π',
	"rho": 'ρ', "sigma": 'σ', "tau": 'τ', "phi": 'φ', "varphi": 'φ', "psi": 'ψ', "omega": 'ω',
}

// greekNames is the reverse of greek.
var greekNames = func() map[rune]string {
	names := map[rune]string{}
	for name, letter := range greek {
		if !strings.HasPrefix(name, "var") {
			names[letter] = name
		}
	}
	return names
}()

var keywords = map[string]kind{
	"and": wordAnd, "or": wordOr, "not": wordNot, "if": wordIf, "then": wordThen, "else": wordElse,
	"for": wordFor, "in": wordIn, "true": wordOtherwise, "otherwise": wordOtherwise,
}

// longestName is at least the length in bytes of every name that is found inside a run of letters.
const longestName = 10

var (
	identifier   = regexp.MustCompile(`^[\p{Latin}\p{Greek}][\p{Latin}\p{Greek}\d_]*`)
	loopVariable = regexp.MustCompile(`\bfor +(\pL\w*) *(?:in\b|=|∈)`)
	plainName    = regexp.MustCompile(`^(?:\pL\d*|[xy]+)$`)
)

// declare collects the words that a heading or a loop makes names.
func (l *lexer) declare() {
	l.declared = slices.Clone(l.arguments)
	for _, match := range loopVariable.FindAllStringSubmatch(string(l.source), -1) {
		l.declared = append(l.declared, argumentNames(match[1])...)
	}
}

func named(name, tex string) *term { return &term{op: opName, name: name, tex: tex} }

// word reads a run of letters.
func (l *lexer) word() {
	typed := identifier.FindString(l.rest())
	if at := strings.IndexFunc(typed, func(r rune) bool { return strings.ContainsRune(superscripts+subscripts+"ᵀ", r) }); at > 0 {
		typed = typed[:at]
	}
	switch name := strings.ReplaceAll(strings.ToLower(typed), "_", ""); {
	case !l.words && slices.Contains(l.declared, name) && !plainName.MatchString(name):
		l.name(named(name, wordTeX(typed)), len(typed))
	case l.knownWord(typed):
	case l.words:
		l.wholeName(typed)
	default:
		l.letters()
	}
}

// knownWord reads a keyword, or the name of a function that is called.
func (l *lexer) knownWord(typed string) bool {
	word, after := strings.ToLower(typed), strings.TrimLeft(l.rest()[len(typed):], " .")
	after = strings.TrimPrefix(after, `\left`)
	called := strings.HasPrefix(after, "(") || strings.HasPrefix(after, "[")
	keyword := keywords[word]
	if keyword == wordFor || keyword == wordIn {
		if !loopVariable.MatchString(string(l.source)) && (keyword != wordIn || l.use != asConstraint) {
			keyword = 0
		}
	} else if !l.conditions {
		keyword = 0
	}
	op, isFunction := functions[word]
	if l.r && (typed == "c" || typed == "t") {
		op, isFunction = map[string]opcode{"c": opList, "t": opTranspose}[typed], true
	}
	switch {
	case isFunction && (called || l.last(1).kind == method) && l.mayCall(op, word, after):
		l.emit(token{kind: function, op: op}, len(typed))
	case isFunction && l.words && !operators[op].needsBrackets && l.startsArgument(after):
		l.emit(token{kind: function, op: op}, len(typed))
	case keyword != 0:
		l.emit(token{kind: keyword}, len(typed))
	case word == "inf" || word == "infinity":
		l.emit(token{kind: symbol, leaf: infinity}, len(typed))
	case word == "pi" && strings.HasPrefix(after, "()"):
		l.emit(token{kind: symbol, leaf: pi}, strings.Index(l.rest(), "()")+2)
	default:
		return false
	}
	return true
}

// mayCall reports whether a word before a bracket is the function of that name.
func (l *lexer) mayCall(op opcode, word, after string) bool {
	switch {
	case operators[op].only != 0:
		return l.use == operators[op].only
	case op == opIf || op == opAnd || op == opOr || op == opNot: // "if (x < 0) … else …" has one argument
		return l.conditions && after != "" && (separators(after[1:]) != "" || word == "not")
	}
	return true
}

// startsArgument reports whether an operand comes next, so that the "sin" of "sin x" is no name.
func (l *lexer) startsArgument(after string) bool {
	r, _ := utf8.DecodeRuneInString(after)
	return isLetter(r) || unicode.IsDigit(r)
}

// wholeName reads a name where names are words. A Greek letter ends its name, so ηg is η times g.
func (l *lexer) wholeName(typed string) {
	first, size := utf8.DecodeRuneInString(typed)
	if spelled := greekNames[first]; spelled != "" && len(typed) > size && isLetter([]rune(typed[size:])[0]) {
		typed = typed[:size]
	} else if at := strings.IndexFunc(typed[size:], func(r rune) bool { return greekNames[r] != "" }); at >= 0 && first != 'Δ' {
		typed = typed[:size+at]
	}
	typed = strings.TrimRight(typed, "_")
	name, size := typed, len(typed)
	if index := subscript.FindStringSubmatch(l.rest()[size:]); index != nil {
		name, size = name+norm.NFKC.String(strings.Join(index[1:], "")), size+len(index[0])
	}
	leaf := pi
	if name = CanonicalName(name); name != "pi" {
		leaf = named(name, wordTeX(name))
	}
	l.emit(token{kind: symbol, leaf: leaf}, size)
}

var underscoreBeforeDigits = regexp.MustCompile(`_(\d+)$`)

// CanonicalName gives the one spelling of a name in a rule: η is eta, and β₁ and beta_1 are beta1.
func CanonicalName(name string) string {
	name = underscoreBeforeDigits.ReplaceAllString(norm.NFKC.String(name), "$1")
	if first, size := utf8.DecodeRuneInString(name); greekNames[first] != "" {
		return greekNames[first] + name[size:]
	}
	return name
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
		if op, ok := functions[name]; ok && !operators[op].needsBrackets {
			return piece{size: size, op: op}
		}
		if r, ok := greek[name]; ok {
			return piece{size: size, letter: r}
		}
	}
	r, size := utf8.DecodeRuneInString(text)
	return piece{size: size, letter: r}
}

// letters reads a run of letters, such as "xy" or "ycos", as the names that it is made of.
func (l *lexer) letters() {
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

var (
	subscript = regexp.MustCompile(`^(?:_?(\d+)|_\{ *(\d+) *\}|_\((\d+)\)|([₀-₉]+))`)
	// MATLAB picks an element with round brackets, and Mathematica with double square ones.
	bracketedIndex = regexp.MustCompile(`^(?:\( *(?::, *)?(\d)(?:, *:)? *\)|\\left\((\d)\\right\)|\[\[(\d)\]\]|\[ *(?:(?::|\.\.\.), *)?(\d)(?:, *:)? *\])`)
	// The $ of a spreadsheet's $A$1 has become a space.
	fixedRow = regexp.MustCompile(`^ (\d+)`)
)

// letter reads the next size bytes, which spell r.
func (l *lexer) letter(r rune, size int) {
	lower, after := unicode.ToLower(r), l.rest()[size:]
	leaf := named(string(lower), letterTeX(r))
	if !slices.Contains(l.declared, leaf.name) && (lower == 'e' || lower == 'π') {
		if index := subscript.FindString(after); index != "" {
			l.refuseIndex(l.ahead(size+len(index)), l.rest()[:size], index)
		}
		l.emit(token{kind: symbol, leaf: map[rune]*term{'e': euler, 'π': pi}[lower]}, size)
		return
	}
	l.name(leaf, size)
}

// name reads a name of size bytes, and any number that follows as its index.
func (l *lexer) name(leaf *term, size int) {
	after := l.rest()[size:]
	index := subscript.FindStringSubmatch(after)
	if index == nil && l.last(1).kind != '_' {
		index = bracketedIndex.FindStringSubmatch(after)
	}
	if index == nil && l.spreadsheet {
		index = fixedRow.FindStringSubmatch(after)
	}
	if index != nil {
		digits := norm.NFKC.String(strings.Join(index[1:], ""))
		value, _ := strconv.ParseFloat(digits, 64)
		leaf.where = l.ahead(size)
		leaf = apply(opIndex, leaf, number(value, digits))
		leaf.style, size = indexStyle(index[0]), size+len(index[0])
	}
	l.emit(token{kind: symbol, leaf: leaf}, size)
}

// indexStyle is '[' for x[1], '(' for x(1) and x[[1]], '_' for x_1 and x₁, and '1' for x1.
func indexStyle(typed string) rune {
	switch {
	case startsWithDigit(typed):
		return '1'
	case strings.HasPrefix(typed, "[["), typed[0] == '(', typed[0] == '\\':
		return '('
	case typed[0] == '[':
		return '['
	}
	return '_'
}

func (s source) refuseIndex(whole extent, name, index string) {
	if startsWithDigit(index) && index != "0" && index != "1" {
		s.refuse(whole, msg.T("“{typed}” is not a variable. For a power write “{power}”, and for a product “{product}”.",
			"typed", s.quote(whole), "power", name+"^"+msg.Quote(index), "product", name+"*"+msg.Quote(index)))
	}
	s.refuse(whole, msg.T("“{typed}” is not a variable. The variables are x and y, or w1 and w2; a constant is a single letter.",
		"typed", s.quote(whole)))
}
