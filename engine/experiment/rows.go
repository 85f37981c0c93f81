package experiment

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"golang.org/x/text/width"
	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine/experiment/linktext"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/param"
	"zigzag/surfaces/base/table"
	"zigzag/surfaces/samples"
)

// The limits of a user's data.
const (
	leastRows = 2
	// largestCell keeps the squares of squares finite.
	largestCell = 1e60
	// LinkReserve is what a table leaves free in its link, for later edits.
	LinkReserve = 1 << 10
)

// Rows are a user's points, with the names of x and y if they have any.
type Rows struct {
	Points  []r2.Vec
	Columns [2]string
}

// parseRows reads the keys "data" and "columns".
func parseRows(data, columns string) (*Rows, error) {
	rows := &Rows{}
	x, y, _ := strings.Cut(columns, ",")
	rows.Columns = [2]string{columnName(x), columnName(y)}
	for item := range strings.SplitSeq(width.Fold.String(data), ";") {
		if strings.TrimSpace(item) == "" {
			continue
		}
		first, second, _ := strings.Cut(item, ",")
		x, isX := param.ParseNumber(first)
		y, isY := param.ParseNumber(second)
		if !isX || !isY {
			return nil, msg.T("Row {n} of “data” must be two numbers x,y, with a point for decimals, not “{typed}”. Rows are separated by semicolons.",
				"n", len(rows.Points)+1, "typed", msg.Quote(item))
		}
		rows.Points = append(rows.Points, r2.Vec{X: x, Y: y})
	}
	return rows, rows.Check()
}

// columnName shortens a heading to fit an axis. It has no comma, which separates the two in a link.
func columnName(heading string) string {
	const longest = 40
	name := []rune(strings.Join(strings.Fields(strings.ReplaceAll(heading, ",", " ")), " "))
	if len(name) > longest {
		name = append(name[:longest-1], '…')
	}
	return string(name)
}

// Check refuses rows that are too few, too many or too large to fit a model to.
func (r *Rows) Check() error {
	if len(r.Points) < leastRows {
		return msg.T("Two weights need at least two rows of data.")
	}
	if len(r.Points) > samples.MaxRows {
		return msg.T("The data has {n} rows. The limit is {limit}.", "n", len(r.Points), "limit", samples.MaxRows)
	}
	if i := slices.IndexFunc(r.Points, func(p r2.Vec) bool { return max(math.Abs(p.X), math.Abs(p.Y)) > largestCell }); i >= 0 {
		return msg.T("The numbers of the data must lie within ±1e60, and row {n} is {point}.", "n", i+1, "point", r.Points[i])
	}
	return nil
}

// PickRows takes two columns of a table. The notes say how it was read, and count the rows that are left out.
func PickRows(t *table.Table, x, y int) (rows *Rows, notes []msg.Text) {
	complete, incomplete := t.Complete(x, y)
	rows = &Rows{Columns: [2]string{columnName(t.Columns[x].Name), columnName(t.Columns[y].Name)}}
	for _, row := range complete {
		rows.Points = append(rows.Points, r2.Vec{X: row.Cells[x].Value, Y: row.Cells[y].Value})
	}
	notes = slices.Clone(t.Notes)
	if len(incomplete) > 0 {
		notes = append(notes, msg.T("Rows left out for want of two numbers: {n} ({lines}).", "n", len(incomplete), "lines", table.Lines(incomplete)))
	}
	return rows, notes
}

func formatPoint(p r2.Vec) string { return linktext.FormatNumbers(p.X, p.Y) }

// Data writes the value of the key "data".
func (r *Rows) Data() string {
	items := make([]string, len(r.Points))
	for i, p := range r.Points {
		items[i] = formatPoint(p)
	}
	return strings.Join(items, ";")
}

// Names writes the value of the key "columns", which is empty if they have no names.
func (r *Rows) Names() string {
	if r.Columns == [2]string{} {
		return ""
	}
	return linktext.Escape(r.Columns[0]) + "," + linktext.Escape(r.Columns[1])
}

// Binary reports whether every y is 0 or 1, as the logistic loss needs.
func (r *Rows) Binary() bool { return !slices.ContainsFunc(r.Points, isNotClass) }

func isNotClass(p r2.Vec) bool { return p.Y != 0 && p.Y != 1 }

// Sample returns all the rows if their Data takes at most so many bytes. Otherwise it returns as
// many as do fit, drawn at random by the seed, in their own order.
func (r *Rows) Sample(bytes int, seed uint64) *Rows {
	order := rand.New(rand.NewPCG(seed, 0x726f7773)).Perm(len(r.Points))
	n := 0
	for bytes++; n < len(order); n++ {
		if bytes -= len(formatPoint(r.Points[order[n]])) + 1; bytes < 0 {
			break
		}
	}
	sample := &Rows{Columns: r.Columns}
	for _, i := range slices.Sorted(slices.Values(order[:n])) {
		sample.Points = append(sample.Points, r.Points[i])
	}
	return sample
}

// RoomFor returns the bytes that the link has for the Data of other rows.
func (e *Experiment) RoomFor(rows *Rows) int {
	room := MaxLinkSize - LinkReserve - len(e.Link()) - len(rows.Names())
	if e.Data != nil {
		room += len(e.Data.Data()) + len(e.Data.Names())
	}
	return room
}

// rowsThatFit says, of a link that is too long, how much of its data it has room for.
func rowsThatFit(link string) msg.Text {
	data, rest := Take(link, "data")
	room := MaxLinkSize - LinkReserve - len(rest)
	if data == "" || room <= 0 {
		return msg.Text{}
	}
	return msg.T("About {n} of its rows would fit. Paste them into the page for a sample, or use -data FILE on the command line.",
		"n", strings.Count(data[:min(room, len(data))], ";"))
}

// CheckModelOn says why the landscape's model cannot be fitted to other rows, or returns nil.
func (l *Landscape) CheckModelOn(rows *Rows) error {
	if l.Data == nil {
		return nil
	}
	_, err := dataLandscape(&query{values: map[string]string{
		"data": rows.Data(), "model": l.Data.Model, "let": Lookup(l.Key, "let"), "standardise": param.Format(l.Settings.Float("standardise")),
	}}, false)
	return err
}

// landscapeWithRows builds the landscape on the reader's rows. If a link cannot hold them, its Key has none.
func (r Reader) landscapeWithRows(q *query) (*Landscape, error) {
	if err := r.Rows.Check(); err != nil {
		return nil, Refuse("data", err)
	}
	data := r.Rows.Data()
	q.values["data"] = data
	if r.Rows.Names() != "" {
		q.values["columns"] = strings.Join(r.Rows.Columns[:], ",")
	}
	l, err := Reader{FillLetters: r.FillLetters}.findLandscape(q)
	if err != nil {
		return nil, err
	}
	room := MaxLinkSize - LinkReserve - (len(l.Key) - len(data))
	for _, values := range q.lists {
		room -= len(strings.Join(values, ""))
	}
	if len(data) > room {
		l.Key, l.Data.Outside = strings.Replace(l.Key, "&data="+data, "", 1), true
		l.warnings = append(l.warnings, msg.T("All {n} rows are used, but a link has room for only about {fit}. The link in the output therefore has no rows: give the same -data with it.",
			"n", len(r.Rows.Points), "fit", len(r.Rows.Sample(room, 1).Points)))
	}
	return l, nil
}
