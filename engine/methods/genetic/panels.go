package genetic

import (
	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine/draw"
	"zigzag/surfaces/base/msg"
)

// maxRows is as many rows of genes as a panel can tell apart.
const maxRows = 64

func (v *phaseView) showPanels() {
	panel := v.matrixPanel(min(len(v.rows), maxRows))
	if len(v.rows) > maxRows {
		panel.Note = msg.Sentences(panel.Note, msg.T("These are the first {shown} of {all} individuals.", "shown", maxRows, "all", len(v.rows)))
	}
	highlighted := []int{v.row}
	if v.followed >= 0 {
		highlighted = v.followedRows()
	}
	frames := draw.New(draw.Boxes, draw.Active).For("child")
	for _, row := range highlighted {
		// The frame stands clear of the row, so as not to hide it.
		if y, half := float64(row+1), 0.5+panel.Box.Size().Y/150; row < maxRows {
			frames.At = append(frames.At, r2.Vec{X: panel.Box.Min.X, Y: y - half}, r2.Vec{X: panel.Box.Max.X, Y: y + half})
		}
	}
	panel.Marks = append(panel.Marks, frames)
	if v.followed >= 0 {
		panel.Note = msg.Sentences(v.fate(), panel.Note)
	}
	if v.K == 0 {
		v.Panel(panel)
		return
	}
	// What a phase is about comes first, where a small screen shows it.
	if v.phase == evaluating || v.phase == reproducing {
		v.Panel(v.sharesPanel())
		v.Panel(panel)
		return
	}
	v.Panel(panel)
	if v.descended(v.row) {
		v.Panel(v.familyPanel())
	}
	v.Panel(v.sharesPanel())
}

// appendCells adds a row of a matrix of bits.
func (c coding) appendCells(cells []byte, genes, crossed, flipped genome) []byte {
	if c.real {
		genes, crossed, flipped = c.bars(genes, crossed, flipped)
	}
	for position := range c.length() {
		var cell byte
		for flag, bits := range [...]genome{draw.BitSet: genes, draw.BitCrossed: crossed, draw.BitFlipped: flipped} {
			if bits&c.bit(position) != 0 {
				cell |= byte(flag)
			}
		}
		cells = append(cells, cell)
	}
	return cells
}

// bars pictures two real genes as bars of set bits, as long as their values. A blended genome is
// marked all along, and a mutated gene at its tip.
func (c coding) bars(genes, crossed, flipped genome) (bars, crossedGenes, tips genome) {
	halves := c.halves(genes)
	for gene, value := range halves[:c.coordinates()] {
		start := gene * c.bits
		tip := start + int(value*uint64(c.bits)>>c.bits)
		bars |= c.tail(start) &^ c.tail(tip+1)
		if c.halves(flipped)[gene] != 0 {
			tips |= c.bit(tip)
		}
	}
	return bars, bars & crossed, tips
}

// fromMate selects the bits that a row took from its second parent.
func (v *phaseView) fromMate(row int) genome {
	if !v.wasCrossed(row) {
		return 0
	}
	return v.coding.tail(v.rows[row].cut)
}

// matrix makes the marks for so many rows of bits: the cells, and the line between x and y.
func (c coding) matrix(cells []byte) (box r2.Box, marks []draw.Mark) {
	box = r2.Box{Min: r2.Vec{Y: 0.5}, Max: r2.Vec{X: float64(c.length()), Y: float64(len(cells)/c.length()) + 0.5}}
	matrix := draw.New(draw.Cells, draw.Bits, box.Min, box.Max)
	matrix.Cells, matrix.Columns = cells, c.length()
	middle := float64(c.bits)
	return box, []draw.Mark{matrix, draw.New(draw.Segments, draw.Guide, r2.Vec{X: middle, Y: box.Min.Y}, r2.Vec{X: middle, Y: box.Max.Y})}
}

func (v *phaseView) matrixPanel(rows int) draw.Panel {
	var cells []byte
	cuts := draw.New(draw.Segments, draw.Step).Named(msg.T("crossover point")).For("cut")
	for row := range rows {
		cells = v.coding.appendCells(cells, v.genesOf(row), v.fromMate(row), v.mutations(row))
		if v.wasCrossed(row) && !v.coding.real {
			x, y := float64(v.rows[row].cut), float64(row+1)
			cuts.At = append(cuts.At, r2.Vec{X: x, Y: y - 0.5}, r2.Vec{X: x, Y: y + 0.5})
		}
	}
	box, marks := v.coding.matrix(cells)
	marks[0].Pickable = true
	panel := draw.Panel{ID: "genes", Y: msg.T("individual"), Box: box, Marks: marks}
	if v.coding.real {
		panel.Title = msg.T("The population’s genes")
		panel.Note = msg.T("Each row is an individual: point at one to follow it. Its bars show how far across the domain x and y lie; hatched bars were blended, and ringed ones mutated.")
		return panel
	}
	panel.Title, panel.X, panel.Marks = msg.T("The population’s bits"), msg.T("bits of x, then bits of y"), append(panel.Marks, cuts)
	if v.OnCurve() {
		panel.X = msg.T("bits of x")
	}
	panel.Note = msg.T("Each row is an individual: point at one to follow it. Ones are dark, hatched bits came from the second parent, and ringed bits mutated.")
	return panel
}

// familyPanel enlarges the highlighted row, under its parents.
func (v *phaseView) familyPanel() draw.Panel {
	one, tail := &v.rows[v.row], v.fromMate(v.row)
	cells := v.coding.appendCells(nil, v.genesOf(v.row), tail, v.mutations(v.row))
	names := []msg.Text{msg.T("child")}
	if one.crossed {
		cells, names = v.coding.appendCells(cells, v.parents[one.mate].genes, tail, 0), append(names, msg.Raw("B"))
	}
	cells, names = v.coding.appendCells(cells, v.parents[one.parent].genes, 0, 0), append(names, msg.Raw("A"))
	box, marks := v.coding.matrix(cells)
	if x := float64(one.cut); one.cut > 0 {
		marks = append(marks, draw.New(draw.Segments, draw.Step, r2.Vec{X: x, Y: box.Min.Y}, r2.Vec{X: x, Y: box.Max.Y}).For("cut"))
	}
	box.Min.X = -box.Max.X / 5
	for i, name := range names {
		marks = append(marks, draw.New(draw.Label, draw.Parent, r2.Vec{X: box.Min.X / 2, Y: float64(i) + 0.75}).Labelled(name))
	}
	return draw.Panel{ID: "family", Title: msg.T("Individual {row} and its parents", "row", v.row+1), Box: box, Marks: marks}
}

// sharesPanel sets the copies that each parent could expect beside those that it got.
func (v *phaseView) sharesPanel() draw.Panel {
	counts, _ := v.copies()
	n := float64(len(v.parents))
	bars := draw.New(draw.Area, draw.Member, r2.Vec{X: 0.5}).Named(msg.T("expected: share × population")).For("share")
	drawn := draw.New(draw.Points, draw.Curve).Named(msg.T("copies drawn"))
	highlight, highlighted := draw.New(draw.Points, draw.Active).For("child"), v.row
	if v.followed >= 0 {
		highlighted = v.followed
	} else if v.phase != evaluating {
		highlighted = v.rows[v.row].parent
	}
	tallest := 2.0
	for place, r := range v.selector.rank(v.parents) {
		x, expected := float64(place+1), v.selector.share(r.index)*(n-float64(v.elite))
		if place < v.elite {
			expected++
		}
		bars.At = append(bars.At, r2.Vec{X: x - 0.5, Y: expected}, r2.Vec{X: x + 0.5, Y: expected})
		tallest = max(tallest, expected)
		if v.phase != evaluating && counts[r.index] > 0 {
			drawn.At = append(drawn.At, r2.Vec{X: x, Y: float64(counts[r.index])})
			tallest = max(tallest, float64(counts[r.index]))
		}
		if r.index == highlighted {
			highlight.At = []r2.Vec{{X: x, Y: expected}}
		}
	}
	bars.At = append(bars.At, r2.Vec{X: n + 0.5})
	return draw.Panel{
		ID: "shares", Title: msg.T("Selection shares"), X: msg.T("parents, from best to worst"), Y: msg.T("copies"),
		Box:   r2.Box{Min: r2.Vec{X: 0.5}, Max: r2.Vec{X: n + 0.5, Y: 1.1 * tallest}},
		Marks: []draw.Mark{bars, drawn, highlight}, Note: v.takeover(),
	}
}
