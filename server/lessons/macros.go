package lessons

import (
	"regexp"
	"strings"
)

// macros maps a command, such as \R, to its definition, written with \def. Unlike \newcommand,
// \def may replace one of the many commands that KaTeX has and LaTeX does not.
type macros map[string]string

var (
	// definitionHead matches a definition up to the brace that opens its body. Its groups are the
	// defining command, the name, and the number of arguments in LaTeX's or in TeX's form.
	definitionHead = regexp.MustCompile(`\\((?:new|renew|provide)command\*?|DeclareMathOperator\*?|g?def)\s*\{?\s*(\\[a-zA-Z]+|\\\d)\s*\}?\s*(?:\[(\d)\]|(?:#(\d))*)\s*\{`)
	texCommand     = regexp.MustCompile(`\\(?:[a-zA-Z]+|.)`)
	texArgument    = regexp.MustCompile(`#\d`)
)

// closingBrace gives the length of tex up to and including the brace that closes an open group, or 0.
func closingBrace(tex string) int {
	depth := 1
	for i := 0; i < len(tex); i++ {
		switch tex[i] {
		case '\\':
			i++
		case '{':
			depth++
		case '}':
			if depth--; depth == 0 {
				return i + 1
			}
		}
	}
	return 0
}

// definitionSize gives the length of the definition that source begins with, or 0.
func definitionSize(source []byte) int {
	const longestHead = 100
	if at := definitionHead.FindIndex(source[:min(len(source), longestHead)]); at != nil && at[0] == 0 {
		if body := closingBrace(string(source[at[1]:])); body > 0 {
			return at[1] + body
		}
	}
	return 0
}

// take remembers the definitions in tex, and returns the rest of it.
func (m macros) take(tex string) string {
	var rest strings.Builder
	for {
		head := definitionHead.FindStringSubmatch(tex)
		if head == nil {
			break
		}
		before, after, _ := strings.Cut(tex, head[0])
		size := closingBrace(after)
		if size == 0 {
			break
		}
		body, arguments := after[:size-1], 0
		if count := head[3] + head[4]; count != "" {
			arguments = int(count[0] - '0')
		}
		if star, isOperator := strings.CutPrefix(head[1], "DeclareMathOperator"); isOperator {
			body = `\operatorname` + star + "{" + body + "}"
		}
		m.define(head[2], body, arguments)
		rest.WriteString(before)
		tex = after[size:]
	}
	return rest.String() + tex
}

// define adds a macro. If arguments is negative, the body says how many there are.
func (m macros) define(name, body string, arguments int) {
	if arguments < 0 {
		arguments = 0
		for _, argument := range texArgument.FindAllString(body, -1) {
			arguments = max(arguments, int(argument[1]-'0'))
		}
	}
	m[name] = `\def` + name + "#1#2#3#4#5#6#7#8#9"[:2*arguments] + "{" + body + "}"
}

// usedBy gives the definitions that tex needs, directly or through one another.
func (m macros) usedBy(tex string) string {
	var definitions strings.Builder
	seen := map[string]bool{}
	for queue := []string{tex}; len(queue) > 0; queue = queue[1:] {
		for _, name := range texCommand.FindAllString(queue[0], -1) {
			if definition := m[name]; definition != "" && !seen[name] {
				seen[name], queue = true, append(queue, definition)
				definitions.WriteString(definition)
			}
		}
	}
	return definitions.String()
}
