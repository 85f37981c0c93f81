package table

import (
	"cmp"
	"iter"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const (
	numberPattern = `[-+]?(?:\d+\.?\d*|\.\d+)(?:[eEdD][-+]?\d+)?`
	labelPattern  = `[\pL_‖|∇][\pL\d_‖|]*(?:\[\d+\]|\(\pL\w*\))?`
)

var (
	ellipsis = regexp.MustCompile(`(?m)(?:^|[\d.\]],?)[ \t]*(?:\.\.\.|…|⋮),?(?:[ \t]+(?:\.\.\.|⋮))*(?:[ \t]*\n[\s\[]*[-\d]|[ \t]+[-\d\[])`)
	// A program prints these with its numbers, and they would be taken for more numbers or labels.
	scalarType = regexp.MustCompile(`(?:np|numpy)\.(?:float|int)\d+\(([^()]*)\)|tensor\((` + numberPattern + `)(?:,[^()]*)?\)`)
	typeNames  = regexp.MustCompile(`(?m),\s*(?:dtype|grad_fn|requires_grad|device)=[^,)]*|,\s*shape=\([^)]*\)|\b(?:np\.)?(?:[aA]rray|tensor|matrix)\(|` +
		`\[\d+,\]|\[,\d+\]|^[ \t]*\[\d+\][ \t]|^\d+(?:×\d+|-element) .*:$|^(?:In |Out)\[\d+\]:`)

	vector     = regexp.MustCompile(`[\[({]\s*` + numberPattern + `[\s,;\][]+` + numberPattern)
	assignment = regexp.MustCompile(`[\pL\d)\]|‖]\s*=\s*[-+]?\.?\d|\pL\w*["']?\s*:\s*[-+]?\.?\d`)
	token      = regexp.MustCompile(`(?i:[-+]?\b(?:nan|inf)\b)|` + labelPattern + `|` + numberPattern + `|[][(){};\n]`)

	pointDecimal  = regexp.MustCompile(`\d\.\d`)
	commaDecimal  = regexp.MustCompile(`(\d),(\d)`)
	commaDecimals = regexp.MustCompile(`\d,\d+[;,]?[ \t]+[\pL\d_ =:]*-?\d+,\d`)
)

// sampleOf returns enough of a text to tell its kind.
func sampleOf(text string) string {
	const size = 64 << 10
	return text[:min(len(text), size)]
}

func findEllipsis(text string) (line int, found bool) {
	at := ellipsis.FindStringIndex(sampleOf(text))
	if at == nil {
		return 0, false
	}
	return 1 + strings.Count(text[:at[0]], "\n"), true
}

// withoutTypeNames keeps the number of lines, so that messages name the right one.
func withoutTypeNames(text string) string {
	if sample := sampleOf(text); !scalarType.MatchString(sample) && !typeNames.MatchString(sample) {
		return text
	}
	return typeNames.ReplaceAllStringFunc(scalarType.ReplaceAllString(text, "$1$2"), func(name string) string {
		if strings.HasSuffix(name, "(") {
			return "("
		}
		return strings.Repeat("\n", strings.Count(name, "\n"))
	})
}

// isPrinted reports whether most of a text's numbers stand in brackets or after labels.
func isPrinted(text string) bool {
	printed, plain, depth := 0, 0, 0
	for line := range strings.Lines(sampleOf(text)) {
		opened := depth > 0
		depth = max(0, depth+strings.Count(line, "[")-strings.Count(line, "]"))
		if opened || depth > 0 || vector.MatchString(line) || len(assignment.FindAllStringIndex(line, 2)) == 2 {
			printed += countDigits(line)
		} else {
			plain += countDigits(line)
		}
	}
	return printed > plain
}

// printedNumber is a number with its place among the brackets.
type printedNumber struct {
	text, label string
	line        int
	// statement counts the line ends outside brackets. Part counts all line ends, and semicolons.
	statement, part int
	// brackets identifies the outermost few brackets around the number.
	brackets []int
}

// tokens gives them one at a time, since a list of all would be many times larger than the text.
func tokens(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for line := range strings.Lines(text) {
			for at := token.FindStringIndex(line); at != nil; at = token.FindStringIndex(line) {
				if !yield(line[at[0]:at[1]]) {
					return
				}
				line = line[at[1]:]
			}
		}
	}
}

// scanPrinted stops one number past MaxCells.
func scanPrinted(text string) []printedNumber {
	const deepest = 6
	numbers := make([]printedNumber, 0, countCells(text))
	at := printedNumber{line: 1}
	depth, opened := 0, 0
	for t := range tokens(text) {
		switch t {
		case "[", "(", "{":
			if depth, opened = depth+1, opened+1; depth <= deepest {
				at.brackets = append(slices.Clip(at.brackets), opened) // earlier numbers share the old list
			}
		case "]", ")", "}":
			depth = max(0, depth-1)
			at.brackets, at.label = at.brackets[:min(depth, deepest)], ""
		case ";":
			at.part++
		case "\n":
			at.line, at.part = at.line+1, at.part+1
			if depth == 0 {
				at.statement, at.label = at.statement+1, ""
			}
		default:
			if !isNumber(t) && !isMissing(t) {
				at.label = t
				continue
			}
			at.text = t
			if numbers = append(numbers, at); len(numbers) > MaxCells {
				return numbers
			}
			if depth == 0 {
				at.label = ""
			}
		}
	}
	return numbers
}

// readPrinted makes a record of each statement. If one statement holds the whole list, it makes
// a record of each item.
func readPrinted(text string, oneColumn bool) (layout, error) {
	if !pointDecimal.MatchString(text) && len(commaDecimals.FindAllStringIndex(text, 2)) == 2 && strings.Count(text, "[") != 1 {
		text = commaDecimal.ReplaceAllString(text, "$1.$2")
	}
	numbers := scanPrinted(text)
	if err := checkCells(int64(len(numbers))); err != nil {
		return layout{}, err
	}
	recordOf := func(n printedNumber) int { return n.statement }
	if list := onlyList(numbers); list != nil {
		numbers, recordOf = list, itemOf(list)
		if oneColumn && isFlat(list) && !strings.Contains(text, ";") {
			return columnOf(list[:min(len(list), MaxRows+1)]), nil
		}
	}
	l := layout{oneColumn: oneColumn}
	last := map[int][]printedNumber{} // the last record of each width
	for len(numbers) > 0 {
		end := slices.IndexFunc(numbers, func(n printedNumber) bool { return recordOf(n) != recordOf(numbers[0]) })
		if end < 0 {
			end = len(numbers)
		}
		if err := cmp.Or(checkSize(len(l.records)+1, 0), checkSize(1, end)); err != nil {
			return layout{}, err
		}
		r := record{numbers[0].line, make([]string, end)}
		for i, n := range numbers[:end] {
			r.fields[i] = n.text
		}
		l.records, last[end], numbers = append(l.records, r), numbers[:end], numbers[end:]
	}
	width := l.findShape().width
	l.names = namesOf(last[width])
	// A line such as "eta = 0.1" above the rows is a title.
	isRow := func(r record) bool { return len(r.fields) == width }
	if first := slices.IndexFunc(l.records, isRow); first >= 0 {
		l.records = l.records[first:]
	}
	return l, nil
}

// onlyList keeps only the numbers in brackets if they all belong to one statement, and otherwise returns nil.
func onlyList(numbers []printedNumber) []printedNumber {
	inStatement := map[int]int{}
	for _, n := range numbers {
		if len(n.brackets) > 0 {
			inStatement[n.statement]++
		}
	}
	maps.DeleteFunc(inStatement, func(_, count int) bool { return count < 2 })
	if len(inStatement) != 1 {
		return nil
	}
	return slices.DeleteFunc(numbers, func(n printedNumber) bool { return len(n.brackets) == 0 || inStatement[n.statement] == 0 })
}

// isFlat reports whether all of a list's numbers stand in the same brackets.
func isFlat(list []printedNumber) bool {
	return slices.Equal(list[0].brackets, list[len(list)-1].brackets)
}

// columnOf makes a record of each number, wherever the list's lines were wrapped.
func columnOf(list []printedNumber) (l layout) {
	for _, n := range list {
		l.records = append(l.records, record{n.line, []string{n.text}})
	}
	return l
}

// itemOf tells a list's items apart by the outermost brackets that do not hold all of it.
func itemOf(list []printedNumber) func(printedNumber) int {
	first, last := list[0].brackets, list[len(list)-1].brackets
	for depth := range min(len(first), len(last)) {
		if first[depth] != last[depth] {
			return func(n printedNumber) int { return n.brackets[min(depth, len(n.brackets)-1)] }
		}
	}
	return func(n printedNumber) int { return n.part }
}

// namesOf gives each number its label. The numbers of a vector w are w[0], w[1], ….
func namesOf(numbers []printedNumber) []string {
	names := make([]string, len(numbers))
	index := 0
	for i, n := range numbers {
		continues := i > 0 && n.label != "" && numbers[i-1].label == n.label
		if index++; !continues {
			index = 0
		}
		if names[i] = n.label; continues || n.label != "" && i+1 < len(numbers) && numbers[i+1].label == n.label {
			names[i] += "[" + strconv.Itoa(index) + "]"
		}
	}
	return names
}
