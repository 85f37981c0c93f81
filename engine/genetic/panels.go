package genetic

import (
	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine/draw"
	"zigzag/surfaces/msg"
)

// mostRows is as many rows of genes as a panel can tell apart.
const mostRows = 64

func (v *scene) showPanels() {
	genes := v.matrixPanel
	if v.coding.real {
		genes = v.genesPanel
	}
	panel := genes(min(len(v.rows), mostRows))
	panel.ID, panel.Y = "genes", msg.T("individual")
	if len(v.rows) > mostRows {
		panel.Note = msg.Sentences(panel.Note, msg.T("These are the first {shown} of {all} individuals.", "shown", mostRows, "all", len(v.rows)))
	}
	if v.row < mostRows {
		// The frame stands clear of the row, so as not to hide it.
		y, half := float64(v.row+1), 0.5+panel.Box.Size().Y/150
		panel.Marks = append(panel.Marks, draw.New(draw.Boxes, draw.Active,
			r2.Vec{X: panel.Box.Min.X, Y: y - half}, r2.Vec{X: panel.Box.Max.X, Y: y + half}).For("child"))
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
	if !v.coding.real && v.descended(v.row) {
		v.Panel(v.familyPanel())
	}
	v.Panel(v.sharesPanel())
}

// appendCells adds a row of a matrix of bits.
func (c coding) appendCells(cells []byte, genes, crossed, flipped genome) []byte {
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

// fromMate selects the bits that a row took from its second parent.
func (v *scene) fromMate(row int) genome {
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

func (v *scene) matrixPanel(rows int) draw.Panel {
	var cells []byte
	cuts := draw.New(draw.Segments, draw.Step).Named(msg.T("cut")).For("cut")
	for row := range rows {
		cells = v.coding.appendCells(cells, v.genesOf(row), v.fromMate(row), v.mutations(row))
		if v.wasCrossed(row) {
			x, y := float64(v.rows[row].cut), float64(row+1)
			cuts.At = append(cuts.At, r2.Vec{X: x, Y: y - 0.5}, r2.Vec{X: x, Y: y + 0.5})
		}
	}
	box, marks := v.coding.matrix(cells)
	marks[0].Pickable = true
	return draw.Panel{
		Title: msg.T("The population’s bits"), X: msg.T("bits of x, then bits of y"), Box: box, Marks: append(marks, cuts),
		Note: msg.T("Each row is an individual: point at one to follow it. Ones are dark, hatched bits came from the second parent, and ringed bits mutated."),
	}
}

// genesPanel stands in for the matrix when the genes are real: a row has a dot for x and one for y.
func (v *scene) genesPanel(rows int) draw.Panel {
	panel := draw.Panel{
		Title: msg.T("The population’s genes"), X: msg.T("share of the way across the domain"),
		Box:  r2.Box{Min: r2.Vec{Y: 0.5}, Max: r2.Vec{X: 1, Y: float64(rows) + 0.5}},
		Note: msg.T("Each row is an individual: point at one to follow it."),
	}
	blends := draw.New(draw.Segments, draw.Guide).Named(msg.T("moved by crossover"))
	steps := draw.New(draw.Segments, draw.Uphill).Named(msg.T("moved by mutation")).For("mutation")
	var dots [2]draw.Mark
	for gene, name := range [2]string{"x", "y"} {
		dots[gene] = draw.Mark{Shape: draw.Points, Role: draw.Member, Name: msg.Raw(name), Group: gene + 1, Pickable: true}
		for row := range rows {
			one := &v.rows[row]
			at := func(genes genome) r2.Vec {
				return r2.Vec{X: float64(v.coding.halves(genes)[gene]) / float64(v.coding.top()), Y: float64(row + 1)}
			}
			dots[gene].At = append(dots[gene].At, at(v.genesOf(row)))
			if v.wasCrossed(row) {
				blends.At = append(blends.At, at(v.parents[one.parent].genes), at(one.blended))
			}
			if v.coding.halves(v.mutations(row))[gene] != 0 {
				steps.At = append(steps.At, at(one.blended), at(one.born))
			}
		}
	}
	panel.Marks = []draw.Mark{blends, steps, dots[0], dots[1]}
	return panel
}

// familyPanel enlarges the row in the spotlight, under its parents.
func (v *scene) familyPanel() draw.Panel {
	one, tail := &v.rows[v.row], v.fromMate(v.row)
	cells := v.coding.appendCells(nil, v.genesOf(v.row), tail, v.mutations(v.row))
	names := []msg.Text{msg.T("child")}
	if one.crossed {
		cells, names = v.coding.appendCells(cells, v.parents[one.mate].genes, tail, 0), append(names, msg.Raw("B"))
	}
	cells, names = v.coding.appendCells(cells, v.parents[one.parent].genes, 0, 0), append(names, msg.Raw("A"))
	box, marks := v.coding.matrix(cells)
	if x := float64(one.cut); one.crossed {
		marks = append(marks, draw.New(draw.Segments, draw.Step, r2.Vec{X: x, Y: box.Min.Y}, r2.Vec{X: x, Y: box.Max.Y}).For("cut"))
	}
	box.Min.X = -box.Max.X / 5
	for i, name := range names {
		marks = append(marks, draw.New(draw.Label, draw.Parent, r2.Vec{X: box.Min.X / 2, Y: float64(i) + 0.75}).Labelled(name))
	}
	box.Max.Y = 3.5
	return draw.Panel{ID: "family", Title: msg.T("Individual {row} and its parents", "row", v.row+1), Box: box, Marks: marks}
}

// sharesPanel sets the copies that each parent could expect beside those that it got.
func (v *scene) sharesPanel() draw.Panel {
	counts, _ := v.copies()
	n := float64(len(v.parents))
	bars := draw.New(draw.Area, draw.Member, r2.Vec{X: 0.5}).Named(msg.T("expected: share × population")).For("share")
	drawn := draw.New(draw.Points, draw.Parent).Named(msg.T("copies drawn"))
	spotlight, spotlit := draw.New(draw.Points, draw.Active).For("child"), v.row
	if v.phase != evaluating {
		spotlit = v.rows[v.row].parent
	}
	tallest := 2.0
	for place, r := range v.lottery.rank(v.parents) {
		x, expected := float64(place+1), v.lottery.share(r.index)*(n-float64(v.elite))
		if place < v.elite {
			expected++
		}
		bars.At = append(bars.At, r2.Vec{X: x - 0.5, Y: expected}, r2.Vec{X: x + 0.5, Y: expected})
		tallest = max(tallest, expected)
		if v.phase != evaluating {
			drawn.At = append(drawn.At, r2.Vec{X: x, Y: float64(counts[r.index])})
			tallest = max(tallest, float64(counts[r.index]))
		}
		if r.index == spotlit {
			spotlight.At = []r2.Vec{{X: x, Y: expected}}
		}
	}
	bars.At = append(bars.At, r2.Vec{X: n + 0.5})
	return draw.Panel{
		ID: "shares", Title: msg.T("Selection shares"), X: msg.T("parents, from best to worst"), Y: msg.T("copies"),
		Box:   r2.Box{Min: r2.Vec{X: 0.5}, Max: r2.Vec{X: n + 0.5, Y: 1.1 * tallest}},
		Marks: []draw.Mark{bars, drawn, spotlight}, Note: v.takeover(),
	}
}
