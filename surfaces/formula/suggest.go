package formula

import (
	"slices"
	"strings"
	"unicode"

	"zigzag/surfaces/base/msg"
)

// refuseUnknown tells a misspelt or unknown name from a product of letters.
func (l *lexer) refuseUnknown(pieces []piece, size int) {
	word := strings.ToLower(l.rest()[:size])
	after := strings.TrimLeft(l.rest()[size:], " ")
	called := pieces[len(pieces)-1].letter != 0 && (strings.HasPrefix(after, "(") || strings.HasPrefix(after, "["))
	constants, unknown := 0, called && word == "gamma"
	for i, p := range pieces {
		r := unicode.ToLower(p.letter)
		if r != 0 && !strings.ContainsRune("πxywθ", r) && !slices.Contains(l.declared, string(r)) {
			constants++
			unknown = unknown || i > 0 && pieces[i-1].letter == 0
		}
	}
	if !unknown && constants < 3 && (!called || constants == 0 || len(pieces) == 1) {
		return
	}
	if _, close := msg.Likely(word, functionNames(l.use)); unknown || constants >= 2 || len(pieces) > 2 && close {
		l.refuse(l.ahead(size), unknownName(word, functionNames(l.use)))
	}
}

func unknownName(word string, known []string) msg.Text {
	switch nearest, close := msg.Likely(word, known); {
	case nearest == word:
		return msg.T("Put the argument of “{name}” in brackets, as in “{example}”.", "name", word, "example", word+"(x)")
	case close:
		return msg.T("“{typed}” is not a known name. Did you mean “{nearest}”? To multiply letters, put * between them.",
			"typed", msg.Quote(word), "nearest", nearest)
	}
	return msg.T("“{typed}” is not a known name. To multiply letters, put * between them.", "typed", msg.Quote(word))
}

// functionNames lists the names worth suggesting, the most common first.
func functionNames(u use) []string {
	names := []string{"sin", "cos", "exp", "log", "sqrt", "abs", "tan", "arcsin", "arccos", "arctan", "where", "theta", "alpha", "lambda"}
	for _, op := range operators {
		if name, _, _ := strings.Cut(op.names, " "); name != "" && (op.only == 0 || op.only == u) {
			names = append(names, name)
		}
	}
	return names
}
