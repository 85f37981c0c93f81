package table

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"zigzag/surfaces/base/msg"
)

var (
	variableLine = regexp.MustCompile(`(?m)^[ \t]*(\w+) =[ \t]*(?:\d+[×x]\d+.*)?$`)
	factorLine   = regexp.MustCompile(`(?m)^[ \t]*1\.0+e([-+]\d+) \*[ \t]*$`)
	columnsLine  = regexp.MustCompile(`(?m)^[ \t]*Columns? \d+(?: (?:through|and) \d+)?:?[ \t]*$`)
)

// variable is a matrix as MATLAB or Octave displays it.
type variable struct {
	name string
	rows []record
	// power is the exponent of the common factor above the numbers, or is empty.
	power string
	// next is the row that the next line continues, as a wide matrix comes a few columns at a time.
	next int
}

func isMATLAB(text string) bool {
	sample := sampleOf(text)
	return factorLine.MatchString(sample) || columnsLine.MatchString(sample) || variableLine.MatchString(sample) && !isPrinted(sample)
}

func (v *variable) add(line int, fields []string) {
	for i, field := range fields {
		if v.power != "" && isNumber(field) {
			fields[i] += "e" + v.power
		}
	}
	if v.next == len(v.rows) {
		v.rows = append(v.rows, record{line: line})
	}
	v.rows[v.next].fields = append(v.rows[v.next].fields, fields...)
	v.next++
}

// values lists the variable's numbers, row by row.
func (v *variable) values() (all []string) {
	for _, row := range v.rows {
		all = append(all, row.fields...)
	}
	return all
}

func scanMATLAB(text string) []*variable {
	variables := []*variable{{}}
	number := 0
	for line := range strings.SplitSeq(text, "\n") {
		number++
		v, fields := variables[len(variables)-1], strings.Fields(line)
		if len(fields) == 0 {
			continue
		}
		if slices.ContainsFunc(fields, isWord) || fields[len(fields)-1] == "*" {
			if match := variableLine.FindStringSubmatch(line); match != nil {
				variables = append(variables, &variable{name: match[1]})
			} else if match := factorLine.FindStringSubmatch(line); match != nil {
				v.power = match[1]
			} else if columnsLine.MatchString(line) {
				v.next = 0
			}
			continue
		}
		v.add(number, fields)
	}
	return slices.DeleteFunc(variables, func(v *variable) bool { return len(v.rows) == 0 })
}

// readMATLAB reads one matrix, vectors that are its columns, or variables displayed in a loop.
func readMATLAB(text string) (layout, error) {
	variables := scanMATLAB(text)
	switch {
	case len(variables) == 0:
		return layout{}, nil
	case len(variables) == 1:
		return layout{records: variables[0].rows}, nil
	case slices.ContainsFunc(variables[1:], func(v *variable) bool { return v.name == variables[0].name }):
		return loopOf(variables), nil
	}
	rows := len(variables[0].values())
	if err := checkSize(rows, len(variables)); err != nil {
		return layout{}, err
	}
	l := layout{records: make([]record, rows)}
	for _, v := range variables {
		values := v.values()
		if len(values) != len(l.records) || len(v.rows) > 1 && len(v.rows[0].fields) > 1 {
			return layout{}, msg.T("There are several variables here, such as “{first}” and “{second}”. Give only the one with the table.",
				"first", msg.Quote(variables[0].name), "second", msg.Quote(variables[1].name))
		}
		for i, value := range values {
			l.records[i] = record{v.rows[min(i, len(v.rows)-1)].line, append(l.records[i].fields, value)}
		}
		l.names = append(l.names, v.name)
	}
	return l, nil
}

// loopOf begins a record each time that the first variable is displayed.
func loopOf(variables []*variable) (l layout) {
	for _, v := range variables {
		if v.name == variables[0].name {
			l.records = append(l.records, record{line: v.rows[0].line})
		}
		r, values := &l.records[len(l.records)-1], v.values()
		r.fields = append(r.fields, values...)
		for i := 0; i < len(values) && len(l.records) == 1; i++ {
			l.names = append(l.names, v.name+"["+strconv.Itoa(i)+"]")
		}
	}
	return l
}
