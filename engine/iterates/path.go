// Package iterates reads the iterates that someone's own program printed, replays them as a run,
// and compares them with a method's.
package iterates

import (
	"math"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/surfaces/base/msg"
	"zigzag/surfaces/base/table"
)

// Path is a list of iterates, with the digits that they were given to.
type Path struct {
	W []r2.Vec
	// margin is, for each iterate, how far rounding to the given digits can have moved it.
	margin []r2.Vec
	cells  [][2]table.Cell
}

func newPath(cells [][2]table.Cell) (*Path, error) {
	if len(cells) > engine.MaxSteps+1 {
		return nil, msg.T("There are {n} iterates. The limit is {limit}.", "n", len(cells), "limit", engine.MaxSteps+1)
	}
	p := &Path{cells: cells}
	x, y := precisionOf(cells, 0), precisionOf(cells, 1)
	for _, pair := range cells {
		p.W = append(p.W, r2.Vec{X: pair[0].Value, Y: pair[1].Value})
		p.margin = append(p.margin, r2.Vec{X: x.margin(pair[0]), Y: y.margin(pair[1])})
	}
	return p, nil
}

// Parse reads a path as a link holds it: x,y;x,y;….
func Parse(text string) (*Path, error) {
	var cells [][2]table.Cell
	for item := range strings.SplitSeq(text, ";") {
		if item = strings.TrimSpace(item); item == "" {
			continue
		}
		x, y, _ := strings.Cut(strings.ReplaceAll(item, "−", "-"), ",")
		pair := [2]table.Cell{table.NewCell(strings.TrimSpace(x)), table.NewCell(strings.TrimSpace(y))}
		if !pair[0].IsNumber || !pair[1].IsNumber || strings.Contains(y, ",") {
			return nil, msg.T("Step {k} must be two numbers, x,y, not “{typed}”.", "k", len(cells), "typed", msg.Quote(item))
		}
		cells = append(cells, pair)
	}
	if len(cells) == 0 {
		return nil, msg.T("There are no iterates. Write them as x,y;x,y;….")
	}
	return newPath(cells)
}

// Append writes the path as Parse reads it. It keeps zeros at the end of a number, since they
// say how exact it is.
func (p *Path) Append(link []byte) []byte {
	for k, pair := range p.cells {
		if k > 0 {
			link = append(link, ';')
		}
		link = append(append(append(link, pair[0].Text...), ','), pair[1].Text...)
	}
	return link
}

// Within returns the longest beginning of the path that Append writes in so many bytes.
func (p *Path) Within(bytes int) *Path {
	n := 0
	for bytes++; n < len(p.cells); n++ {
		if bytes -= len(p.cells[n][0].Text) + len(p.cells[n][1].Text) + 2; bytes < 0 {
			break
		}
	}
	return &Path{p.W[:n], p.margin[:n], p.cells[:n]}
}

// digits is how one number was written.
type digits struct {
	decimals, significant int
	// exponent is the power of ten that was written after the number, if one was.
	exponent    int
	hasExponent bool
}

func digitsOf(cell table.Cell) (d digits) {
	mantissa, power, hasExponent := strings.Cut(strings.TrimPrefix(cell.Text, "-"), "e")
	whole, decimals, _ := strings.Cut(mantissa, ".")
	d.decimals, d.significant = len(decimals), len(strings.TrimLeft(whole+decimals, "0"))
	d.exponent, _ = strconv.Atoi(power)
	d.hasExponent = hasExponent
	return d
}

// precision is the most digits that a program printed with no exponent. Many leave out zeros at
// the end, so a lone "1.5" among longer numbers is as exact as they are.
type precision struct{ decimals, significant int }

// precisionOf takes both columns together, unless this one has a fixed format of its own.
func precisionOf(cells [][2]table.Cell, column int) precision {
	var own, both precision
	first, fixed, varies := digitsOf(cells[0][column]), true, false
	for _, pair := range cells {
		d := digitsOf(pair[column])
		own.include(d)
		both.include(d)
		both.include(digitsOf(pair[1-column]))
		fixed, varies = fixed && d.decimals == first.decimals, varies || pair[column] != cells[0][column]
	}
	const fewestRows = 4 // fewer may have equal decimals by chance
	if fixed && varies && first.decimals > 0 && len(cells) >= fewestRows {
		return own
	}
	return both
}

func (p *precision) include(d digits) {
	if !d.hasExponent {
		p.decimals, p.significant = max(p.decimals, d.decimals), max(p.significant, d.significant)
	}
}

// margin is half a unit of a number's last digit, in a format of fixed decimals or of fixed
// significant digits, whichever is coarser there.
func (p precision) margin(cell table.Cell) float64 {
	d := digitsOf(cell)
	if d.hasExponent {
		return 0.5 * math.Pow10(d.exponent-d.decimals)
	}
	power := -p.decimals
	if d.significant > 0 {
		power = max(power, d.significant-d.decimals-p.significant)
	}
	return 0.5 * math.Pow10(power)
}
