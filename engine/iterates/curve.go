package iterates

import (
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/table"
)

// readOnCurve is Read for one variable: one column holds the iterates, and each becomes (x, 0).
func readOnCurve(text string, problem *engine.Problem) (path *Path, notes []msg.Text, err error) {
	t, err := table.ReadOneOrMore(text)
	if err != nil {
		return nil, nil, err
	}
	if len(t.Rows) == 1 && len(t.Columns) > 1 && t.Columns[0].Name == "" {
		t = t.Transposed()
		t.Notes = append(t.Notes, msg.T("Each column was read as one step."))
	}
	x, step, found := pickColumn(t, problem)
	if !found {
		return nil, nil, msg.Sentences(append(t.Notes, msg.T("Which is x? The numbers are in {columns}. Give one column with decimal points, or a header that names one x.",
			"columns", t.Labels()))...)
	}
	notes = t.Notes
	if len(t.Columns) > 1 {
		notes = append(notes, msg.T("A curve has one variable: x is {x}.", "x", t.Columns[x].Label()))
	}
	rows, faulty := t.Complete(x)
	if len(faulty) > 0 {
		if hasGap(t, len(rows), x) {
			return nil, nil, msg.T("Line {line} should have a number for x, but has “{x}”.", "line", faulty[0].Line, "x", msg.Quote(faulty[0].Cells[x].Text))
		}
		notes = append(notes, msg.T("Left out at the end, for want of a number: {lines}.", "lines", table.Lines(faulty)))
	}
	if err := checkSteps(rows, step); err != nil {
		return nil, nil, err
	}
	cells := make([][2]table.Cell, len(rows))
	for k, row := range rows {
		cells[k] = [2]table.Cell{row.Cells[x], table.NewCell("0")}
	}
	path, err = newPath(cells)
	return path, notes, err
}

// pickColumn finds the column of x, and that of the steps or −1.
func pickColumn(t *table.Table, problem *engine.Problem) (x, step int, found bool) {
	if len(t.Columns) == 1 {
		return 0, -1, true
	}
	x = slices.IndexFunc(t.Columns, func(c table.Column) bool { return plainName(c) == "x" })
	var left []int
	for i, c := range t.Columns {
		isZero := !slices.ContainsFunc(t.Rows, func(r table.Row) bool { return r.Cells[i].Value != 0 })
		if !isZero && !otherName.MatchString(plainName(c)) {
			left = append(left, i)
		}
	}
	if step = stepColumn(t); step < 0 && x != 0 && len(left) > 1 && t.Counts(0) {
		step = 0
	}
	if x >= 0 {
		return x, step, true
	}
	left = slices.DeleteFunc(left, func(i int) bool { return i == step })
	if len(left) > 1 && len(t.Columns) <= mostGuessed {
		left = slices.DeleteFunc(left, func(i int) bool { return !hasCostBeside(t, i, problem) })
	}
	if len(left) != 1 {
		return 0, 0, false
	}
	return left[0], step, true
}

// hasCostBeside reports whether another column holds the cost at a column's first few numbers.
func hasCostBeside(t *table.Table, x int, problem *engine.Problem) bool {
	rows, _ := t.Complete(x)
	return holdsCost(t, rows, problem, func(r table.Row) r2.Vec { return r2.Vec{X: r.Cells[x].Value} }, x)
}
