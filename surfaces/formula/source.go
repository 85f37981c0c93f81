package formula

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"zigzag/surfaces/base/msg"
)

// source is the typed text with each character in its plain form, and with spaces in place of
// comments and decoration. It has as many characters as were typed, so positions carry over.
type source string

// extent is a part of a source, in bytes.
type extent struct{ from, to int }

func (s source) at(where extent) string { return string(s[where.from:where.to]) }

// quote gives a part of the source for a message, without repeated spaces.
func (s source) quote(where extent) string {
	return msg.Quote(strings.Join(strings.Fields(s.at(where)), " "))
}

// refuse panics with an *Error, which the function catch returns.
func (s source) refuse(where extent, why msg.Text) {
	panic(&Error{Problem: why, Position: utf8.RuneCountInString(string(s[:where.from])), Length: utf8.RuneCountInString(s.at(where))})
}

func (s source) ambiguous(where extent, one, other string) {
	s.refuse(where, msg.T("“{typed}” can be read in two ways. Write “{one}” or “{other}”.",
		"typed", s.quote(where), "one", one, "other", other))
}

// without returns the source with spaces in place of a part.
func (s source) without(where extent) source {
	return s[:where.from] + source(blank(s.at(where))) + s[where.to:]
}

func blank(text string) string { return strings.Repeat(" ", utf8.RuneCountInString(text)) }

const (
	superscripts = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ˣʸⁿᵏⁱ"
	subscripts   = "₀₁₂₃₄₅₆₇₈₉₊₋₌ᵢⱼₖₜ"
)

// lookalikes gives, for a plain character, those that keyboards and typesetters put in its place.
var lookalikes = map[rune]string{
	'-': "−–—‐‑‒ー", '*': "×∗✕\u2062", '·': "⋅∙•・", '/': "÷∕⁄", '^': "ˆ", '|': "∣│", '‖': "∥", ',': "、", '.': "。",
	'[': "「【〔", ']': "」】〕", '≤': "≦⩽", '≥': "≧⩾", '\'': "’′", '∑': "Σ", '∏': "Π", '⊙': "∘",
	' ': "\u200b\u2060\u2061\ufeff$`▒├┤",
}

func plain(r rune) rune {
	switch {
	case r == '\n' || r == 'ᵀ' || strings.ContainsRune(superscripts+subscripts, r):
		return r
	case unicode.IsSpace(r):
		return ' '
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
	regexp.MustCompile(`(?s)^\s*\{ *\\(?:display|text)style(.*)\}\s*$`),
	regexp.MustCompile(`\\(?:tag|label)\*? *\{[^{}]*\}|\\(?:nonumber|notag|limits)`),
	regexp.MustCompile(`\\(?:operatorname\*?|math(?:rm|it|bf|sf|cal)|boldsymbol|bm|vec|text(?:rm|bf|it)?|mbox) *\{([^{}]*)\}`),
	regexp.MustCompile(`\\(?:begin|end)\{(?:equation|align|aligned|split|gather|multline|displaymath)\*?\}`),
	regexp.MustCompile(`(\\\\)|\\(?:displaystyle|textstyle|q?quad|[Bb]igg?[lr]?|[,;:! ()\[\]])`),
	regexp.MustCompile(`〖([a-z]{2,})〗`),
	regexp.MustCompile(`(?i)\b(?:np|numpy|jnp|math|torch|tf|sp|sympy|scipy|LinearAlgebra)\.(?:(?:linalg|math|random|special)\.)?|\b(?:LA|linalg)\.|\bstd::|\bself\.`),
	regexp.MustCompile(`, *(?:axis|dim) *= *-?\d|, *dtype *= *\w+|(,) *(?:ord|nrow|ncol|base) *=`),
}

var (
	blockComment = regexp.MustCompile(`(?s)/\*.*?\*/|\(\*\s.*?\*\)|""".*?"""`)
	lineComment  = regexp.MustCompile(`%\*%|%%|#\d|(#|%|//)[^\n]*`)
	texWord      = regexp.MustCompile(`\\[a-zA-Z]{2}`)
	// leftDivision matches MATLAB's A\b, by whether the text is a rule: only there has a matrix a name.
	leftDivision = map[bool]*regexp.Regexp{
		false: regexp.MustCompile(`(\] *)\\([ (\[\pL])`), true: regexp.MustCompile(`([\pL\d)\]] *)\\([ (\[\pL])`),
	}
	longWord = regexp.MustCompile(`\pL{3,}|[\p{Han}\p{Hiragana}\p{Katakana}]`)
)

// tidy makes a source of the typed text.
func tidy(typed string, u use) source {
	text := blockComment.ReplaceAllStringFunc(strings.Map(plain, typed), blank)
	text = lineComment.ReplaceAllStringFunc(text, func(match string) string {
		// % and // are operators too, so they begin a comment only before words.
		if match[0] == '#' && !startsWithDigit(match[1:]) || isProse(match) {
			return blank(match)
		}
		return match
	})
	if !texWord.MatchString(text) {
		text = leftDivision[u == asRule].ReplaceAllString(text, "$1∖$2")
	}
	for _, wrapping := range wrappings {
		text = wrapping.ReplaceAllStringFunc(text, func(match string) string {
			if at := wrapping.FindStringSubmatchIndex(match); len(at) > 2 && at[2] >= 0 {
				return blank(match[:at[2]]) + match[at[2]:at[3]] + blank(match[at[3]:])
			}
			return blank(match)
		})
	}
	return source(text)
}

// isProse reports whether text begins with words: it has a word that no formula knows, and no
// operator comes before that word.
func isProse(text string) bool {
	for _, at := range longWord.FindAllStringIndex(text, -1) {
		word := strings.ToLower(text[at[0]:at[1]])
		if _, known := functions[word]; !known && greek[word] == 0 && keywords[word] == 0 {
			return !strings.ContainsAny(text[:at[0]], `+*^\`)
		}
	}
	return false
}
