package formula

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"zigzag/surfaces/base/msg"
)

// source is the typed text with each character in its plain form, and with what says nothing
// blanked out. It has as many characters as were typed, so positions carry over.
type source string

// stretch is a part of a source, in bytes.
type stretch struct{ from, to int }

func (s source) at(where stretch) string { return string(s[where.from:where.to]) }

// quote gives a stretch for a message, without the blanks that stand for what was dropped.
func (s source) quote(where stretch) string {
	return msg.Quote(strings.Join(strings.Fields(s.at(where)), " "))
}

// refuse unwinds to Parse with an error.
func (s source) refuse(where stretch, why msg.Text) {
	panic(located(why, utf8.RuneCountInString(string(s[:where.from])), utf8.RuneCountInString(s.at(where))))
}

func (s source) ambiguous(where stretch, one, other string) {
	s.refuse(where, msg.T("“{typed}” can be read in two ways. Write “{one}” or “{other}”.",
		"typed", s.quote(where), "one", one, "other", other))
}

const (
	superscripts = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ˣʸⁿ"
	subscripts   = "₀₁₂₃₄₅₆₇₈₉"
)

// lookalikes gives, for a plain character, those that keyboards and typesetters put in its place.
var lookalikes = map[rune]string{
	'-': "−–—‐‑‒ー", '*': "×·⋅∙•∗・✕\u2062", '/': "÷∕⁄", '^': "ˆ∧", '|': "∣│", ',': "、", '.': "。",
	'[': "「【〔", ']': "」】〕", '(': "〖", ')': "〗", ' ': "\u200b\u2060\u2061\ufeff~$`",
}

func plain(r rune) rune {
	if unicode.IsSpace(r) {
		return ' '
	}
	if strings.ContainsRune(superscripts+subscripts, r) {
		return r
	}
	if folded := []rune(norm.NFKC.String(string(r))); len(folded) == 1 {
		r = folded[0]
	}
	for usual, others := range lookalikes {
		if strings.ContainsRune(others, r) {
			return usual
		}
	}
	return r
}

// wrappings match what surrounds the mathematics in a paste. Their first group, if any, is kept.
var wrappings = []*regexp.Regexp{
	regexp.MustCompile(`^ *\{ *\\(?:display|text)style(.*)\} *$`),
	regexp.MustCompile(`\\(?:operatorname|mathrm|mathit|mathbf|boldsymbol|text) *\{([^{}]*)\}`),
	regexp.MustCompile(`\\(?:begin|end)\{(?:equation|align|displaymath)\*?\}|\\(?:displaystyle|textstyle|q?quad|[Bb]igg?[lr]?|[,;:! ()\[\]])`),
	regexp.MustCompile(`(?i)\b(?:np|numpy|jnp|math|torch|tf|sp|sympy)\.|\bstd::`),
	regexp.MustCompile(`[.,;] *$`),
}

// heading matches one way of naming the cost: "f(x,y) =", "z =", "lambda x, y:", "@(x,y)".
// One of its groups may hold the arguments.
var heading = regexp.MustCompile(`^ *(?:` +
	`def +\w+ *\(([^()]*)\) *:|lambda +([\pL\d_, ]+):|(?:@|function) *\(([^()]*)\)|return\b|\(([^()]*)\) *(?:=>|->|↦|\\mapsto)|` +
	`(?:min\pL* +)?\\?(?P<name>[^xyXY\PL]+)(?:_?\d|_\pL|_\{\w+\})? *(?:(?:\\left)?[(\[]([^()\[\]+*/^-]*?)(?:\\right)?[)\]])? *(?:[:&]?=|<-))`)

// tidy makes a source of the typed text, and returns the arguments that its heading names.
func tidy(typed string) (s source, arguments []string) {
	text := strings.Map(plain, typed)
	for _, wrapping := range wrappings {
		text = wrapping.ReplaceAllStringFunc(text, func(match string) string {
			if at := wrapping.FindStringSubmatchIndex(match); len(at) > 2 {
				return blank(match[:at[2]]) + match[at[2]:at[3]] + blank(match[at[3]:])
			}
			return blank(match)
		})
	}
	for range 2 { // "f = @(x,y)" is two headings
		if match := heading.FindStringSubmatch(text); match != nil {
			name := &match[heading.SubexpIndex("name")]
			if _, isFunction := functions[strings.ToLower(*name)]; isFunction { // sin(x) = y is an equation
				break
			}
			*name = ""
			text = blank(match[0]) + text[len(match[0]):]
			if named := strings.Join(match[1:], ""); named != "" {
				arguments = strings.Split(strings.NewReplacer(" ", "", "_", "", `\`, "").Replace(strings.ToLower(named)), ",")
			}
		}
	}
	return source(text), arguments
}

func blank(text string) string { return strings.Repeat(" ", utf8.RuneCountInString(text)) }
