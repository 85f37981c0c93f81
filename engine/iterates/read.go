package iterates

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/plane"
	"zigzag/surfaces/base/table"
)

// Read finds the iterates in what a program printed. The problem tells unnamed columns apart.
// The notes say what was chosen or left out.
func Read(text string, problem *engine.Problem) (path *Path, notes []msg.Text, err error) {
	if plane.Flat(problem.Surface.Domain) {
		return readOnCurve(text, problem)
	}
	t, err := table.Read(text)
	if err != nil {
		return nil, nil, err
	}
	if isSideways(t) {
		t = t.Transposed()
		t.Notes = append(t.Notes, msg.T("Each column was read as one step."))
	}
	step := stepColumn(t)
	x, y, err := pickColumns(t, step, problem)
	if err != nil {
		return nil, nil, msg.Sentences(append(t.Notes, msg.Of(err))...)
	}
	notes = t.Notes
	if len(t.Columns) > 2 && (plainName(t.Columns[x]) != "x" || plainName(t.Columns[y]) != "y") || x > y {
		notes = append(notes, msg.T("x is {x} and y is {y}.", "x", t.Columns[x].Label(), "y", t.Columns[y].Label()))
	}
	rows, faulty := t.Complete(x, y)
	if len(faulty) > 0 {
		if hasGap(t, len(rows), x, y) {
			return nil, nil, msg.T("Line {line} should have a number for x and one for y, but has “{x}” and “{y}”.",
				"line", faulty[0].Line, "x", msg.Quote(faulty[0].Cells[x].Text), "y", msg.Quote(faulty[0].Cells[y].Text))
		}
		notes = append(notes, msg.T("Left out at the end, for want of two numbers: {lines}.", "lines", table.Lines(faulty)))
	}
	if err := checkSteps(rows, step); err != nil {
		return nil, nil, err
	}
	cells := make([][2]table.Cell, len(rows))
	for k, row := range rows {
		cells[k] = [2]table.Cell{row.Cells[x], row.Cells[y]}
	}
	path, err = newPath(cells)
	return path, notes, err
}

// hasGap reports whether a row without these numbers comes before the last complete one, or first.
// A run that diverges ends in nan or inf, but a gap would renumber the steps after it.
func hasGap(t *table.Table, complete int, columns ...int) bool {
	gap := slices.IndexFunc(t.Rows, func(r table.Row) bool {
		return slices.ContainsFunc(columns, func(c int) bool { return !r.Cells[c].IsNumber })
	})
	return gap < complete || gap == 0
}

// isSideways reports whether the table has a row for x and a row for y, perhaps under one of steps.
func isSideways(t *table.Table) bool {
	if len(t.Columns) <= len(t.Rows) || len(t.Rows) < 2 || len(t.Rows) > 3 || t.Counts(0) && len(t.Columns) <= 4 {
		return false
	}
	if _, _, named := namedPair(t); named {
		return false
	}
	return len(t.Rows) == 2 || t.Transposed().Counts(0)
}

var (
	stepName   = regexp.MustCompile(`^(k|i|n|t|it|iter\pL*|step\pL*|epoch|index|paso|ステップ|反復|回数)$`)
	otherName  = regexp.MustCompile(`^([fcjlgdv][xyw]*\d?|cost\pL*|loss|val\pL*|obj\pL*|err\pL*|grad.*|norm.*|eta|lr|alpha|η|α|time|evals|コスト)$`)
	numbered   = regexp.MustCompile(`^(\pL+)(\d)$`)
	notInNames = regexp.MustCompile(`\([\pL,]+\)|_k$|[^\pL\d]`)
	subscripts = strings.NewReplacer("₀", "0", "₁", "1", "₂", "2")
)

func plainName(c table.Column) string {
	return notInNames.ReplaceAllString(subscripts.Replace(strings.ToLower(c.Name)), "")
}

// stepColumn returns the column that numbers the steps, or −1.
func stepColumn(t *table.Table) int {
	if named := slices.IndexFunc(t.Columns, func(c table.Column) bool { return stepName.MatchString(plainName(c)) }); named >= 0 {
		if len(t.Columns) > 2 || t.Counts(named) {
			return named
		}
	}
	if x, y, named := namedPair(t); len(t.Columns) > 2 && t.Counts(0) && (!named || x != 0 && y != 0) {
		return 0
	}
	return -1
}

func checkSteps(rows []table.Row, step int) error {
	for k := 1; step >= 0 && k < len(rows); k++ {
		if before, now := rows[k-1].Cells[step], rows[k].Cells[step]; before.IsNumber && now.IsNumber && now.Value != before.Value+1 {
			return msg.T("Line {line} has step {now} after step {before}. Give every step of one run, in order.",
				"line", rows[k].Line, "now", now.Text, "before", before.Text)
		}
	}
	return nil
}

// namedPair finds the columns x and y, or the only two such as w1 and w2.
func namedPair(t *table.Table) (x, y int, found bool) {
	names := make([]string, len(t.Columns))
	for i, c := range t.Columns {
		names[i] = plainName(c)
	}
	if x, y = slices.Index(names, "x"), slices.Index(names, "y"); x >= 0 && y >= 0 {
		return x, y, true
	}
	var indexed []int
	for i, name := range names {
		if numbered.MatchString(name) && !otherName.MatchString(name) {
			indexed = append(indexed, i)
		}
	}
	if len(indexed) != 2 {
		return 0, 0, false
	}
	x, y = indexed[0], indexed[1]
	if names[y] < names[x] {
		x, y = y, x
	}
	return x, y, numbered.FindStringSubmatch(names[x])[1] == numbered.FindStringSubmatch(names[y])[1]
}

// mostGuessed is the most columns among which the numbers alone may decide. Each is tried against all others.
const mostGuessed = 32

func pickColumns(t *table.Table, step int, problem *engine.Problem) (x, y int, err error) {
	if x, y, found := namedPair(t); found {
		return x, y, nil
	}
	var left []int
	for i, c := range t.Columns {
		if i != step && !otherName.MatchString(plainName(c)) {
			left = append(left, i)
		}
	}
	if len(left) == 2 {
		return left[0], left[1], nil
	}
	var likely []int
	for i := 0; i+1 < len(left) && len(t.Columns) <= mostGuessed; i++ {
		if isPointOf(t, left[i], left[i+1], problem) {
			likely = append(likely, i)
		}
	}
	if len(likely) == 1 {
		return left[likely[0]], left[likely[0]+1], nil
	}
	return 0, 0, msg.T("Which are x and y? The numbers are in {columns}. Put a header above them that names two columns x and y.",
		"columns", t.Labels())
}

// isPointOf reports whether two columns begin at the problem's start, or another holds their cost.
func isPointOf(t *table.Table, x, y int, problem *engine.Problem) bool {
	rows, _ := t.Complete(x, y)
	at := func(r table.Row) r2.Vec { return r2.Vec{X: r.Cells[x].Value, Y: r.Cells[y].Value} }
	if len(rows) == 0 {
		return false
	}
	if w := at(rows[0]); near(w.X, problem.Start.X) && near(w.Y, problem.Start.Y) {
		return true
	}
	return holdsCost(t, rows, problem, at, x, y)
}

func near(a, b float64) bool { return math.Abs(a-b) <= 2e-3*math.Abs(b) }

// holdsCost reports whether a column, other than the point's own, has the cost at the first few rows.
func holdsCost(t *table.Table, rows []table.Row, problem *engine.Problem, at func(table.Row) r2.Vec, own ...int) bool {
	rows = rows[:min(len(rows), 3)]
	for c := range t.Columns {
		differs := func(r table.Row) bool { return !near(r.Cells[c].Value, problem.Surface.Value(at(r))) }
		if !slices.Contains(own, c) && !slices.ContainsFunc(rows, differs) {
			return true
		}
	}
	return false
}
