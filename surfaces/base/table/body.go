package table

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"zigzag/surfaces/base/msg"
)

func (r record) field(column int) string {
	if column < len(r.fields) {
		return r.fields[column]
	}
	return ""
}

// count tells the kinds of field in some columns apart. A missing number is neither kind.
func (r record) count(columns []int) (numbers, words int) {
	for _, c := range columns {
		if field := r.field(c); isNumber(field) {
			numbers++
		} else if !isMissing(field) {
			words++
		}
	}
	return numbers, words
}

// shape is what the usual record of a layout looks like.
type shape struct {
	width int
	// columns lists the fields that hold numbers.
	columns []int
}

func (l layout) fewestColumns() int {
	if l.oneColumn {
		return 1
	}
	return 2
}

// findShape takes the width that holds most numbers, so that no title or last line decides it.
func (l layout) findShape() (s shape) {
	numbersIn := map[int][]int{} // by width, then by column
	recordsOf, totalOf := map[int]int{}, map[int]int{}
	var found []int
	for _, r := range l.records {
		found = found[:0]
		for c, field := range r.fields {
			if isNumber(field) {
				found = append(found, c)
			}
		}
		width := len(r.fields)
		if totalOf[width] += len(found); len(found) < l.fewestColumns() {
			continue
		}
		if recordsOf[width]++; numbersIn[width] == nil {
			numbersIn[width] = make([]int, width)
		}
		for _, c := range found {
			numbersIn[width][c]++
		}
	}
	for _, width := range slices.Sorted(maps.Keys(numbersIn)) {
		if totalOf[width] > totalOf[s.width] {
			s.width = width
		}
	}
	for c, n := range numbersIn[s.width] {
		if 2*n >= recordsOf[s.width] {
			s.columns = append(s.columns, c)
		}
	}
	return s
}

// table tells the title, the header and the rows apart.
func (l layout) table() (*Table, error) {
	s := l.findShape()
	if len(s.columns) < l.fewestColumns() {
		return nil, l.noTable()
	}
	if err := checkSize(len(l.records), len(s.columns)); err != nil {
		return nil, err
	}
	first := l.firstRow(s)
	if first < 0 {
		return nil, l.noTable()
	}
	names, width, err := l.header(l.records[:first], s)
	if err != nil {
		return nil, err
	}
	t := &Table{}
	for _, c := range s.columns {
		t.Columns = append(t.Columns, Column{Name: record{fields: names}.field(c), Position: c + 1})
	}
	noteUnread(t, l.records[first], names, s)
	body := make([]record, 0, len(l.records)-first)
	var ignored []Row
	for _, r := range l.records[first:] {
		if l.isText(r, s) {
			ignored = append(ignored, Row{Line: r.line})
		} else {
			body = append(body, r)
		}
	}
	if len(ignored) > 0 {
		t.Notes = append(t.Notes, msg.T("Left out, as text or a total: {lines}.", "lines", Lines(ignored)))
	}
	return t, l.fill(t, body, shape{width, s.columns})
}

func (l layout) fill(t *Table, body []record, s shape) error {
	numbers := newNumberReader(body, s.columns, l.separator)
	t.Rows = make([]Row, len(body))
	for k, r := range body {
		if !l.fits(r, s) {
			t.Rows[k] = Row{Line: r.line, Cells: slices.Repeat([]Cell{{Text: strings.Join(r.fields, " ")}}, len(s.columns))}
			continue
		}
		t.Rows[k] = Row{Line: r.line, Cells: make([]Cell, len(s.columns))}
		for i, c := range s.columns {
			var err error
			if t.Rows[k].Cells[i], err = numbers.read(r, c); err != nil {
				return err
			}
		}
	}
	if !numbers.note.IsZero() {
		t.Notes = append(t.Notes, numbers.note)
	}
	return nil
}

// fits reports whether a record's fields can be matched with the columns. One number too many
// may be half of another, and without a separator nothing says which one is missing.
func (l layout) fits(r record, s shape) bool {
	if len(r.fields) < s.width {
		return l.separator != 0
	}
	return !slices.ContainsFunc(r.fields[s.width:], isNumber)
}

// firstRow finds where the rows begin, or returns −1. Faulty rows just above the first whole one
// are rows too, and not a title.
func (l layout) firstRow(s shape) int {
	first := slices.IndexFunc(l.records, func(r record) bool {
		numbers, words := r.count(s.columns)
		return numbers >= l.fewestColumns() && words == 0 && !l.isText(r, s) && !isIndexHeader(r, s)
	})
	for ; first > 0; first-- {
		r := l.records[first-1]
		numbers, words := r.count(s.columns)
		if numbers == 0 || words > 0 && len(r.fields) != s.width || l.isText(r, s) || isIndexHeader(r, s) {
			break
		}
	}
	return first
}

// isWord reports whether a field is text, and not a number with a slip in it.
func isWord(field string) bool {
	return 2*countDigits(field) < len(field) && !isMissing(field) && !isNumber(field)
}

var totals = []string{"total", "totals", "sum", "mean", "average", "suma", "media", "promedio", "合計", "平均", "計"}

// isText reports whether a record is a remark, a repeated header or a total.
func (l layout) isText(r record, s shape) bool {
	lead := strings.TrimSpace(strings.Join(r.fields[:min(len(r.fields), 2)], " "))
	word, _, _ := strings.Cut(strings.ToLower(lead), " ")
	if word == "#" || slices.Contains(totals, strings.TrimSuffix(word, ":")) {
		return true
	}
	if numbers, words := r.count(s.columns); numbers == 0 {
		if len(s.columns) == 1 && len(r.fields) == s.width { // a lone number with a slip in it is still a row
			return isWord(r.field(s.columns[0]))
		}
		return words > 0 || len(r.fields) < s.width && isWord(r.fields[0])
	}
	// A sentence that holds a number. With the usual number of fields, it may be a faulty row.
	return isWord(r.fields[0]) && len(r.fields) != s.width && (s.columns[0] == 0 || l.separator == 0)
}

// noteUnread names the first column that looks like numbers, but was taken for text.
func noteUnread(t *Table, first record, names []string, s shape) {
	for c, field := range first.fields {
		if _, read := slices.BinarySearch(s.columns, c); !read && !isWord(field) && !isMissing(field) && !isNumber(field) {
			t.Notes = append(t.Notes, msg.T("“{typed}” on line {line} is not a plain number, so {column} was left out.",
				"typed", msg.Quote(field), "line", first.line, "column", Column{record{fields: names}.field(c), c + 1}.Label()))
			return
		}
	}
}

// isIndexHeader knows the header that pandas writes over unnamed columns: 0, 1, … with nothing
// over the index.
func isIndexHeader(r record, s shape) bool {
	names := r.fields
	if names[0] == "" {
		names = names[1:]
	}
	for i, name := range names {
		if name != strconv.Itoa(i) {
			return false
		}
	}
	return len(names) == s.width-1 && len(names) > 1 && s.columns[0] == 0
}

// header returns the columns' names, and the number of fields that a row may have.
func (l layout) header(above []record, s shape) (names []string, width int, err error) {
	if l.names != nil {
		return l.names, s.width, nil
	}
	for i, r := range slices.Backward(above) {
		fields := slices.Clone(r.fields)
		if fields[0] = strings.TrimSpace(strings.TrimLeft(fields[0], "#%")); fields[0] == "" && l.separator == 0 {
			fields = fields[1:]
		}
		switch {
		case isIndexHeader(r, s):
			return nil, s.width, nil
		case names == nil && l.separator == ',' && len(fields) > 1 && 2*len(fields) <= s.width && l.allWhole(above, s):
			return nil, 0, msg.T("The header on line {line} has {names} names, and the rows have {fields} fields. If the commas are decimal commas, save the table with semicolons.",
				"line", r.line, "names", len(fields), "fields", s.width)
		case len(fields) == s.width-1 && len(fields) > 1 && l.countsRows(len(above)): // an index has no heading
			fields = slices.Insert(fields, 0, "")
		}
		isHeader := len(fields) >= s.width && (l.separator != 0 || len(fields) == s.width) &&
			!slices.ContainsFunc(s.columns[1:], func(c int) bool { return fields[c] == "" })
		// Of two headers, the second gives the units. Words between spaces may also be a title.
		if !isHeader || names != nil && (l.separator == 0 || above[i+1].line != r.line+1 || slices.ContainsFunc(fields, isNumber)) {
			break
		}
		names = fields
	}
	return names, max(len(names), s.width), nil
}

// allWhole reports whether no field of the rows has a decimal point.
func (l layout) allWhole(above []record, s shape) bool {
	return !slices.ContainsFunc(l.records[len(above):], func(r record) bool {
		return slices.ContainsFunc(s.columns, func(c int) bool { return strings.Contains(r.field(c), ".") })
	})
}

// countsRows reports whether the first row begins as an index does.
func (l layout) countsRows(first int) bool {
	return l.records[first].fields[0] == "0" || l.records[first].fields[0] == "1"
}

func (l layout) noTable() error {
	for _, r := range slices.Backward(l.records) {
		if line := strings.Join(r.fields, " "); countDigits(line) > 0 && l.oneColumn {
			return msg.T("A column of plain numbers is needed, and line {line} has “{typed}”.", "line", r.line, "typed", msg.Quote(line))
		} else if countDigits(line) > 0 {
			return msg.T("A table needs two columns of plain numbers, and line {line} has “{typed}”.", "line", r.line, "typed", msg.Quote(line))
		}
	}
	return msg.T("There are no numbers here. Give one row a line, such as “1.5, 2”.")
}
