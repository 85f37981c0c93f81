// Package table reads a table of numbers as people save, paste or print it: CSV in any locale,
// a spreadsheet's cells, and the output of NumPy, MATLAB, R and the like.
package table

import (
	"cmp"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/width"

	"zigzag/surfaces/base/msg"
)

// Table is the rows of a text, without its title, header and empty lines.
type Table struct {
	// Columns lists the columns of numbers. Columns of text are left out.
	Columns []Column
	Rows    []Row
	// Notes says how the text was read, wherever another reading was possible.
	Notes []msg.Text
}

// Column is one column of numbers.
type Column struct {
	// Name is the column's heading, or is empty.
	Name string
	// Position counts from 1, over all the columns of the text.
	Position int
}

// Row has one cell for each of the table's columns.
type Row struct {
	// Line counts from 1.
	Line  int
	Cells []Cell
}

// Cell is a number, or what stood in the place of one.
type Cell struct {
	// Text is a number in plain form, with the digits that were given: 1.50, -2e-3.
	// For any other cell it is what was typed.
	Text     string
	Value    float64
	IsNumber bool
}

// record is a row of the text that has been cut into fields.
type record struct {
	line   int
	fields []string
}

// layout is one way to cut a text into records.
type layout struct {
	records []record
	// names holds the labels that a program printed beside its numbers, or is nil.
	names []string
	// separator is the character between fields, or 0 if a field cannot be empty.
	separator rune
	// oneColumn says that a row may be a single number.
	oneColumn bool
}

// Decode turns a file into text. It reads one byte past MaxSize, so that Read refuses a longer file.
func Decode(file io.Reader) (string, error) {
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(unicode.UTF8.NewDecoder())), MaxSize+1))
	return string(text), err
}

var plainCharacters = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\ufeff", "", "\u200b", "", "−", "-", "–", "-",
	"\u00a0", " ", "\u202f", " ", "\u2009", " ", "、", ",")

// Read finds the table in a text. Its error is a msg.Text that names the cause.
func Read(text string) (*Table, error) { return read(text, false) }

// ReadOneOrMore is Read for a table that may have a single column. A flat list in brackets is one.
func ReadOneOrMore(text string) (*Table, error) { return read(text, true) }

func read(text string, oneColumn bool) (*Table, error) {
	if len(text) > MaxSize {
		return nil, msg.T("The table is larger than the limit of {limit} MiB.", "limit", MaxSize>>20)
	}
	if strings.HasPrefix(text, "PK\x03\x04") || strings.ContainsRune(text, 0) {
		return nil, msg.T("This is not a text file. Save the sheet as CSV in UTF-8, or copy its cells and paste them.")
	}
	text = plainCharacters.Replace(width.Fold.String(text))
	if err := checkCells(countCells(text)); err != nil {
		return nil, err
	}
	l, err := findLayout(text, oneColumn)
	if err = cmp.Or(err, checkSize(len(l.records), 0)); err != nil {
		return nil, err
	}
	l.oneColumn = oneColumn
	return l.table()
}

func findLayout(text string, oneColumn bool) (layout, error) {
	if line, found := findEllipsis(text); found {
		return layout{}, msg.T("Line {line} has “...” in place of some numbers. Print the whole array, or save it as CSV.", "line", line)
	}
	text = withoutTypeNames(text)
	switch {
	case isMATLAB(text):
		return readMATLAB(text)
	case isPrinted(text):
		return readPrinted(text, oneColumn)
	}
	return readDelimited(text), nil
}

// Complete splits the rows into those that have a number in each of these columns, and the others.
func (t *Table) Complete(columns ...int) (complete, incomplete []Row) {
	complete = make([]Row, 0, len(t.Rows))
	for _, row := range t.Rows {
		if slices.ContainsFunc(columns, func(c int) bool { return !row.Cells[c].IsNumber }) {
			incomplete = append(incomplete, row)
		} else {
			complete = append(complete, row)
		}
	}
	return complete, incomplete
}

// Transposed returns the table with its rows as unnamed columns.
func (t *Table) Transposed() *Table {
	turned := &Table{Notes: slices.Clone(t.Notes), Rows: make([]Row, len(t.Columns))}
	for i, row := range t.Rows {
		turned.Columns = append(turned.Columns, Column{Position: i + 1})
		for j, cell := range row.Cells {
			turned.Rows[j] = Row{Line: t.Rows[0].Line, Cells: append(turned.Rows[j].Cells, cell)}
		}
	}
	return turned
}

// Counts reports whether a column holds whole numbers that rise evenly from 0 or 1.
func (t *Table) Counts(column int) bool {
	rows, _ := t.Complete(column)
	if len(rows) < 2 {
		return false
	}
	first := rows[0].Cells[column].Value
	stride := rows[1].Cells[column].Value - first
	for k, row := range rows {
		if row.Cells[column].Value != first+float64(k)*stride {
			return false
		}
	}
	return (first == 0 || first == 1) && stride >= 1 && stride == math.Trunc(stride)
}

// Labels names the columns in a sentence, or the first few of many.
func (t *Table) Labels() (labels []msg.Text) {
	for _, c := range t.Columns[:min(len(t.Columns), 8)] {
		labels = append(labels, c.Label())
	}
	return labels
}

// Label names the column in a sentence.
func (c Column) Label() msg.Text {
	if c.Name == "" {
		return msg.T("column {n}", "n", c.Position)
	}
	return msg.T("column “{name}”", "name", msg.Quote(c.Name))
}

// Lines names the lines of some rows, or the first few of many.
func Lines(rows []Row) msg.Text {
	const most = 5
	var lines []msg.Text
	for _, row := range rows[:min(len(rows), most)] {
		lines = append(lines, msg.Raw(strconv.Itoa(row.Line)))
	}
	if len(rows) > most {
		lines = append(lines, msg.Raw("…"))
	}
	if len(rows) == 1 {
		return msg.T("line {n}", "n", rows[0].Line)
	}
	return msg.T("lines {list}", "list", lines)
}
