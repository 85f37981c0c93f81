package formula

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"zigzag/surfaces/base/msg"
)

// headings match the ways to introduce a function. A group, if any, lists its arguments.
var headings = []*regexp.Regexp{
	regexp.MustCompile(`^\s*def +\w+ *\(([^()]*)\) *(?:-> *\w+ *)?:`),
	regexp.MustCompile(`^\s*lambda +([\pL\d_, ]+):`),
	regexp.MustCompile(`^\s*(?:@|function(?: +(?:\w+ *= *)?\w+)?) *\(([^()]*)\)`),
	regexp.MustCompile(`^\s*(?:\pL+ *: *)?(?:\(([^()]*)\)|(\\?\pL+)) *(?:=>|->|↦|→|\\mapsto)`),
	regexp.MustCompile(`^\s*(\w+ *, *\w+) *= *\w+(?:\[0\] *, *\w+\[1\])? *[;\s]`), // x, y = p
	regexp.MustCompile(`^\s*(?:\\?arg *)?\\?min *_(?:\{` + minimisedOver + `\}|\(` + minimisedOver + `\)|(\\?\pL+))`),
	regexp.MustCompile(`^\s*\\underset *\{` + minimisedOver + `\} *\{ *\\?(?:arg *\\?)?min\w* *\}`),
	regexp.MustCompile(`(?i)^\s*(?:minimi[sz](?:e|ar)\b|最小化) *:?`),
}

const minimisedOver = `\(?((?:[\pL\d, _\\]|\{\d\})+?)\)?(?: *(?:\\in|∈) *(?:\\mathbb *\{R\}|R) *(?:\^\{?\w\}?)?)? *`

var (
	// namedHeading matches "f(x,y) =", "z =" and "f <-". Its groups are the name and the arguments.
	namedHeading = regexp.MustCompile(`^\s*(?:(?:const|let|var) +)?\\?(\pL+(?:_\pL+)*)(?:_?\d+|_\{[\w ]+\})? *` +
		`(?:(?:\\left)?[(\[]([^()\[\]+*/^<>-]*?)(?:\\right)?[)\]])? *([:&]?=|<-|~)`)
	bareMin    = regexp.MustCompile(`(?i)^\s*\\?m[ií]n\.? +`)
	maximise   = regexp.MustCompile(`(?i)^\s*(?:maximi[sz](?:e|ar)\b|最大化|(?:\\?arg *)?\\?max *_|\\?m[aá]x +[^\s(\[{\\])`)
	returnWord = regexp.MustCompile(`\breturn\b`)
	ending     = regexp.MustCompile(`(?:[.,;]\s*)?(?:\bend\s*)?$`)
	letterY    = regexp.MustCompile(`(?i)(?:^|[^\pL\\])\pL?y\pL?(?:\PL|$)`)
)

// readHeading removes what introduces and ends a function, and returns the arguments that it names.
func readHeading(s source) (body source, arguments []string) {
	returnAt := -1
	if all := returnWord.FindAllStringIndex(string(s), -1); all != nil {
		returnAt = utf8.RuneCountInString(string(s[:all[len(all)-1][0]]))
	}
	s = source(ending.ReplaceAllStringFunc(returnWord.ReplaceAllStringFunc(string(s), blank), blank))
	if at := maximise.FindStringIndex(string(s)); at != nil {
		s.refuse(extent{at[0], at[1]}, msg.T("The methods minimise. To maximise f, type -(f)."))
	}
	for range 4 { // "f = @(x,y)" is two headings
		size, named := nextHeading(string(s))
		if size == 0 {
			break
		}
		s = s.without(extent{0, size})
		if named != "" {
			arguments = argumentNames(named)
		}
	}
	if returnAt > 0 {
		if before := string([]rune(s)[:returnAt]); strings.Trim(before, " \n{") != "" {
			s.refuse(extent{len(before), len(before) + len("return")}, oneExpression())
		}
	}
	return s, arguments
}

func oneExpression() msg.Text {
	return msg.T("Type the formula as one expression, with no assignments. To multiply across a line break, write *.")
}

// nextHeading returns the length of the heading that text begins with, or 0.
func nextHeading(text string) (size int, arguments string) {
	for _, heading := range headings {
		if match := heading.FindStringSubmatch(text); match != nil {
			return len(match[0]), strings.Join(match[1:], "")
		}
	}
	if word := bareMin.FindString(text); word != "" {
		rest := strings.TrimPrefix(text[len(word):], `\left`)
		if rest = strings.TrimPrefix(rest, `\`); rest != "" && (strings.IndexAny(rest, "([{") != 0 || separators(rest[1:]) == "") {
			return len(word), ""
		}
	}
	match := namedHeading.FindStringSubmatch(text)
	if match == nil {
		return 0, ""
	}
	name, arguments, rest := strings.ToLower(match[1]), match[2], text[len(match[0]):]
	op, isFunction := functions[name]
	switch {
	case isFunction && !operators[op].needsBrackets, strings.HasPrefix(rest, "="): // sin(x) = y is an equation
		return 0, ""
	case name == "y":
		if letterY.MatchString(rest) || match[3] == "<-" && !strings.HasPrefix(rest, " ") {
			return 0, ""
		}
	case match[3] == "~", len(name) < 4 && strings.ContainsAny(name, "xy") && name[0] != 'f':
		return 0, ""
	}
	return len(match[0]), arguments
}

var (
	argumentExtras = regexp.MustCompile(`[:=].*|[\s\\_{}]`)
	letterAndIndex = regexp.MustCompile(`^(\pL+)(\d*)$`)
)

// argumentNames spells each argument as the lexer does: \theta_0 becomes θ0.
func argumentNames(list string) (names []string) {
	for name := range strings.FieldsFuncSeq(list, func(r rune) bool { return r == ',' || r == ';' }) {
		name = strings.ToLower(norm.NFKC.String(argumentExtras.ReplaceAllString(name, "")))
		if match := letterAndIndex.FindStringSubmatch(name); match != nil && greek[match[1]] != 0 {
			name = string(greek[match[1]]) + match[2]
		}
		names = append(names, name)
	}
	return names
}

// separators lists the commas and semicolons of a bracket, given the text after it opens. Those
// of inner brackets are left out.
func separators(text string) string {
	found, depth := "", 0
	for _, r := range text {
		switch {
		case strings.ContainsRune("([{", r):
			depth++
		case strings.ContainsRune(")]}", r):
			if depth--; depth < 0 {
				return found
			}
		case depth == 0 && (r == ',' || r == ';'):
			found += string(r)
		}
	}
	return found
}
