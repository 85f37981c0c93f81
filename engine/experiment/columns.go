package experiment

import (
	"slices"
	"strconv"
	"strings"

	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
	"zigzag/surfaces/base/table"
)

// ReadData reads a table of data. Two long rows are taken for x and y.
func ReadData(text string) (*table.Table, error) {
	t, err := table.Read(text)
	if err == nil && len(t.Rows) == 2 && len(t.Columns) > 4 {
		t = t.Transposed()
		t.Notes = append(t.Notes, msg.T("The table has two long rows, so each was read as a column."))
	}
	return t, err
}

// findColumn returns the column with that heading or, failing that, that position from 1; or −1.
func findColumn(t *table.Table, name string) int {
	name = param.Fold(columnName(name))
	if i := slices.IndexFunc(t.Columns, func(c table.Column) bool { return param.Fold(columnName(c.Name)) == name }); i >= 0 && name != "" {
		return i
	}
	return slices.IndexFunc(t.Columns, func(c table.Column) bool { return strconv.Itoa(c.Position) == name })
}

// NamedColumns finds the columns of x and y from a text such as "time,mass" or "1,3".
func NamedColumns(t *table.Table, names string) (x, y int, err error) {
	first, second, _ := strings.Cut(names, ",")
	if x, y = findColumn(t, first), findColumn(t, second); x < 0 || y < 0 {
		return 0, 0, msg.T("“{typed}” does not name two columns of numbers. They are in {columns}.", "typed", msg.Quote(names), "columns", t.Labels())
	}
	return x, y, nil
}

// LikelyColumns guesses the columns of x and y. It is sure if they are named so, or are the only two
// besides one that numbers the rows.
func LikelyColumns(t *table.Table) (x, y int, sure bool) {
	if x, y, err := NamedColumns(t, "x,y"); err == nil {
		return x, y, true
	}
	if len(t.Columns) > 2 && t.Counts(0) {
		x = 1
	}
	sure = len(t.Columns)-x == 2
	if named := findColumn(t, "y"); named == x {
		return x + 1, x, sure
	} else if named >= 0 {
		return x, named, sure
	}
	if sure && findColumn(t, "x") == x+1 {
		return x + 1, x, true
	}
	return x, x + 1, sure
}
