package formula

import (
	"math"
	"regexp"
	"strconv"
	"strings"

	"zigzag/surfaces/base/msg"
)

const exponentPart = `(?:(?:[eE]|\*\^)[+-]?\d+)?`

var (
	decimal      = regexp.MustCompile(`^(?:\d+\.?\d*|\.\d+)` + exponentPart)
	decimalComma = regexp.MustCompile(`^(\d+)(,|\{,\})(\d+)` + exponentPart)
	thousands    = regexp.MustCompile(`^([1-9]\d{0,2})((?:(?:,|\{,\})\d{3})+)(?:\D|$)`)
	usualDigits  = strings.NewReplacer("{,}", ".", ",", ".", "*^", "e")

	euler    = number(math.E, "e")
	pi       = number(math.Pi, `\pi `)
	degree   = number(math.Pi/180, `{}^\circ `)
	infinity = number(math.Inf(1), `\infty `)
	noValue  = number(math.NaN(), `\text{NaN}`)
)

func number(value float64, tex string) *term { return &term{op: opNumber, value: value, tex: tex} }

func wholeNumber(n int) *term { return number(float64(n), strconv.Itoa(n)) }

func (l *lexer) number() {
	rest := l.rest()
	typed := decimal.FindString(rest)
	switch withComma := decimalComma.FindStringSubmatch(rest); {
	case l.inBareFraction() && rest[0] != '.':
		typed = rest[:1]
	case withComma != nil && l.commaIsDecimal(withComma):
		if match := thousands.FindStringSubmatch(rest); match != nil {
			whole := match[1] + strings.ReplaceAll(usualDigits.Replace(match[2]), ".", "")
			l.ambiguous(l.ahead(len(match[1]+match[2])), whole, usualDigits.Replace(withComma[0]))
		}
		typed = withComma[0]
	}
	l.numeral(usualDigits.Replace(typed), len(typed))
}

// commaIsDecimal decides on a comma between digits, given the groups of decimalComma.
func (l *lexer) commaIsDecimal(match []string) bool {
	typed, before, after, b := match[0], match[1], match[3], l.inner()
	switch {
	case match[2] != ",", b.of != 0 && strings.Contains(b.separators, ";"):
		return true
	case b.list:
		return false
	case operators[b.of].withTwo == 0 || before == "0" || after[0] == '0' || len(b.separators) > 1:
		return true
	}
	// The function has an optional second argument, so the comma may separate.
	isFirst := l.last(1).kind == opening && (before != "1" || b.of != opLog)
	isLast := strings.HasPrefix(strings.TrimLeft(l.rest()[len(typed):], " "), ")") && (after != "1" || b.of != opLog)
	switch {
	case b.of == opLog && isLast && !isFirst && l.last(1).kind != opening && (after == "2" || after == "10"):
		l.notes = append(l.notes, msg.T("In “{typed}”, {base} was taken for the base of the logarithm. For a decimal number, write “{decimal}”.",
			"typed", typed, "base", after, "decimal", before+"."+after))
		return false
	case isFirst || isLast:
		l.ambiguous(l.ahead(len(typed)), before+"."+after, before+", "+after)
	}
	return true
}

// inBareFraction reports whether an argument of \frac is due, which takes one digit: \frac12.
func (l *lexer) inBareFraction() bool {
	return l.last(1).kind == fraction || l.last(2).kind == fraction && l.last(1).kind != opening
}

// numeral makes a token of the next size bytes, which spell these digits.
func (l *lexer) numeral(digits string, size int) {
	value, err := strconv.ParseFloat(digits, 64)
	if err != nil {
		l.refuse(l.ahead(size), msg.T("The number “{typed}” is too large.", "typed", msg.Quote(digits)))
	}
	tex, power, scientific := strings.Cut(strings.ToLower(digits), "e")
	if tex = strings.TrimSuffix(tex, "."); tex[0] == '.' {
		tex = "0" + tex
	}
	if scientific {
		tex = strings.TrimPrefix(tex+`\cdot 10^{`+strings.TrimPrefix(power, "+")+"}", `1\cdot `)
	}
	l.emit(token{kind: numeral, leaf: number(value, tex)}, size)
}
