package formula

import (
	"math"
	"regexp"
	"strconv"
	"strings"

	"zigzag/surfaces/base/msg"
)

const exponentPart = `(?:[eE][+-]?\d+)?`

var (
	decimal      = regexp.MustCompile(`^(?:\d+\.?\d*|\.\d+)` + exponentPart)
	decimalComma = regexp.MustCompile(`^\d+(?:,|\{,\})\d+` + exponentPart)
	thousands    = regexp.MustCompile(`^([1-9]\d{0,2})((?:(?:,|\{,\})\d{3})+)(?:\D|$)`)
	commas       = strings.NewReplacer("{,}", ".", ",", ".")

	euler  = number(math.E, "e")
	pi     = number(math.Pi, `\pi `)
	degree = number(math.Pi/180, `{}^\circ `)
)

func number(value float64, tex string) *term { return &term{op: opNumber, value: value, tex: tex} }

func (l *lexer) number() {
	rest := l.rest()
	typed := decimal.FindString(rest)
	inList := len(l.lists) > 0 && l.lists[len(l.lists)-1]
	switch withComma := decimalComma.FindString(rest); {
	case l.inBareFraction() && rest[0] != '.':
		typed = rest[:1]
	case withComma != "" && !inList:
		if match := thousands.FindStringSubmatch(rest); match != nil {
			whole := match[1] + strings.ReplaceAll(commas.Replace(match[2]), ".", "")
			l.ambiguous(l.ahead(len(match[1]+match[2])), whole, commas.Replace(withComma))
		}
		typed = withComma
	}
	l.numeral(commas.Replace(typed), len(typed))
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
