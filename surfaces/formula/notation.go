package formula

import (
	"regexp"
	"strings"
)

// use is what a text is read as. The language is the same for all; they differ in their names.
type use int

const (
	asCost use = iota
	asConstraint
	asModel
	asRule
	asDefinition // a formula in the table of operators
)

// notation says how to read the signs that mean different things in different languages.
type notation struct {
	use use
	// words says that "ab" is one name, not a times b.
	words bool
	// barsNest reads a bar before an operand as opening even inside bars, as |x-2|y|| needs.
	barsNest bool
	// arguments are the names that the heading gives.
	arguments []string

	// arrays says that square brackets hold vectors and matrices; otherwise they only group.
	arrays bool
	// conditions says that "if" and "or" are words, not products.
	conditions bool
	// In TeX, braces are invisible. In MATLAB, [1, 2] is a row. In R, c(1, 2) is a vector. In a
	// spreadsheet, LOG has base 10.
	tex, matlab, r, spreadsheet bool
}

var (
	arraySigns = regexp.MustCompile(`['ᵀ@‖⊤]|%\*%|\\top|\\\||\\[lr]?Vert|matrix|\.T\b|\|\|[^|]+\|\||[}\]] *\. *[\pL{\[]|\pL *\. *\{|` +
		`\[[^\[\]]*;|\[ *-?[\d.]+(?: +|, *)-?[\d.]+ *\]|\[ *x[ ,]+y *\]|` +
		`(?i:\b(?:sum|prod|mean|total|norm|dot|array|tensor|transpose|piecewise|inv|det|solve|outer|diag) *[(\[])`)
	transposedFactor = regexp.MustCompile(`\^(?:T|\{ *T *\}) *[\pL(\[\\*·]`)
	conditionSigns   = regexp.MustCompile(`[<>=≤≥≠∈]|\\(?:[lg]eq?|[lg]t|neq?|in)\b`)
	texSigns         = regexp.MustCompile(`\\|[\^_]\{`)
	matlabSigns      = regexp.MustCompile(`@ *\(\w+\)|'|\.[*^]|\[[^\[\]]*;`)
	rSigns           = regexp.MustCompile(`%\*%|\bfunction *\(`)
	spreadsheetSign  = regexp.MustCompile(`^\s*=`)
)

// prepare finds the notation of a source, and removes its heading.
func (n *notation) prepare(s source) source {
	n.matlab = n.use != asRule && matlabSigns.MatchString(string(s))
	n.r = rSigns.MatchString(string(s))
	if n.use == asCost || n.use == asModel {
		if sign := spreadsheetSign.FindString(string(s)); sign != "" {
			n.spreadsheet, s = true, s.without(extent{0, len(sign)})
		}
		s, n.arguments = readHeading(s)
	}
	text := string(s)
	n.tex = texSigns.MatchString(text)
	n.conditions = n.use == asRule || conditionSigns.MatchString(text)
	n.arrays = n.use == asRule || arraySigns.MatchString(text) ||
		transposedFactor.MatchString(text) && !strings.ContainsAny(text, "yY")
	return s
}
