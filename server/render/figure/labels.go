package figure

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine/draw"
	"zigzag/server/render/backdrop"
	"zigzag/server/render/canvas"
	"zigzag/server/render/style"
)

// label is a few words that belong beside something in a plotting area.
type label struct {
	words, colour string
	// anchors are the places where it may stand, the best first.
	anchors []anchor
}

// anchor is a point for a label to stand beside: gap away, and best in the direction side.
type anchor struct {
	at        r2.Vec
	side, gap float64
}

// labeller finds clear places for labels. It keeps a coarse map of where there is ink. A nil
// labeller ignores all that it is told.
type labeller struct {
	area    r2.Box
	inked   []bool
	columns int
	waiting []label
	// written holds the boxes of words that are already there.
	written []r2.Box
}

// inkCell is the side of one cell of the map of ink.
const inkCell = 4

func newLabeller(area r2.Box) *labeller {
	columns, rows := int(area.Size().X/inkCell)+1, int(area.Size().Y/inkCell)+1
	return &labeller{area: area, columns: columns, inked: make([]bool, columns*rows)}
}

// labelling returns a pen that clips to a plotting area and gathers its labels.
func (p pen) labelling(area r2.Box) pen {
	if p.clip = area; !p.thumbnail {
		p.labels = newLabeller(area)
	}
	return p
}

func (l *labeller) add(next label) {
	if l != nil {
		l.waiting = append(l.waiting, next)
	}
}

// eachCell visits the cells of the map that a box touches.
func (l *labeller) eachCell(box r2.Box, visit func(inked *bool)) {
	from, to := r2.Sub(box.Min, l.area.Min), r2.Sub(box.Max, l.area.Min)
	for row := max(int(from.Y/inkCell), 0); row <= min(int(to.Y/inkCell), len(l.inked)/l.columns-1); row++ {
		for column := max(int(from.X/inkCell), 0); column <= min(int(to.X/inkCell), l.columns-1); column++ {
			visit(&l.inked[row*l.columns+column])
		}
	}
}

func (l *labeller) avoidSpot(at r2.Vec, radius float64) {
	if l != nil {
		l.eachCell(grown(r2.Box{Min: at, Max: at}, radius), func(inked *bool) { *inked = true })
	}
}

func (l *labeller) avoidLine(line []r2.Vec) {
	for i := 1; i < len(line) && l != nil; i++ {
		steps := math.Ceil(distance(line[i-1], line[i])/inkCell) + 1
		for step := 0.0; step <= steps; step++ {
			l.avoidSpot(between(line[i-1], line[i], step/steps), 0)
		}
	}
}

// paintLabels writes each waiting label in the clearest place that is left. It leaves out one that
// would cover another, and one whose anchor is so near another's that a reader could not tell them apart.
func (p pen) paintLabels() {
	if p.labels == nil {
		return
	}
	font := canvas.Font{Size: style.Marks.Label.Size}
	written := p.labels.written
	var named []r2.Vec
	for _, next := range p.labels.waiting {
		line := font.Wrap(next.words, 0.6*p.labels.area.Size().X, 1)[0]
		free := slices.DeleteFunc(next.anchors, func(a anchor) bool {
			return slices.ContainsFunc(named, func(at r2.Vec) bool { return distance(at, a.at) < style.Marks.Label.Apart })
		})
		if box, at, found := p.labels.place(free, xy(font.Width(line), 1.1*font.Size), written); found {
			written, named = append(written, grown(box, 2)), append(named, at)
			p.text(canvas.Text{
				Line: line, Font: font, Ink: ink(next.colour, 1), Halo: ink(p.theme.Paper, 0.7),
				At: xy(box.Center().X, box.Center().Y+canvas.CapHeight*font.Size/2), Align: centred,
			})
		}
	}
}

// paintContourLabels writes each contour's cost across its line, at the first place that has no ink yet.
func (p pen) paintContourLabels(pr *projection, labels []backdrop.Label) {
	if p.labels == nil {
		return
	}
	s := style.Marks.Contour
	font, colour := canvas.Font{Size: s.LabelSize}, style.Blend(p.theme.Contour, p.theme.Ink, s.LabelInk)
	for _, next := range labels {
		half := xy(font.Width(next.Text)/2+2, 0.7*font.Size)
		for _, w := range next.Places {
			at := pr.place(w)
			box := r2.Box{Min: r2.Sub(at, half), Max: r2.Add(at, half)}
			taken := !inside(p.labels.area, box.Min) || !inside(p.labels.area, box.Max)
			p.labels.eachCell(box, func(inked *bool) { taken = taken || *inked })
			if taken || slices.ContainsFunc(p.labels.written, func(other r2.Box) bool { return overlap(box, other) }) {
				continue
			}
			p.labels.written = append(p.labels.written, box)
			p.text(canvas.Text{
				Line: next.Text, Font: font, Ink: ink(colour, 1), Halo: ink(p.theme.Paper, 0.7),
				At: xy(at.X, at.Y+canvas.CapHeight*font.Size/2), Align: centred,
			})
			break
		}
	}
}

// place returns the box of a size that covers the least ink beside one of the anchors, and that anchor's point.
func (l *labeller) place(anchors []anchor, size r2.Vec, written []r2.Box) (best r2.Box, at r2.Vec, found bool) {
	least := math.Inf(1)
	// lean moves a box from being centred on a point to being beside it.
	lean := func(share float64) float64 { return min(max(2.5*share, -1), 1)/2 - 0.5 }
	for rank, a := range anchors {
		for order, eighths := range []float64{0, 4, 1, -1, 3, -3, 2, -2} {
			direction := moved(r2.Vec{}, a.side+eighths*math.Pi/4, 1)
			corner := r2.Add(r2.Add(a.at, r2.Scale(a.gap, direction)), xy(lean(direction.X)*size.X, lean(direction.Y)*size.Y))
			box, area := r2.Box{Min: corner, Max: r2.Add(corner, size)}, grown(l.area, -2)
			if !inside(area, box.Min) || !inside(area, box.Max) || slices.ContainsFunc(written, func(other r2.Box) bool { return overlap(box, other) }) {
				continue
			}
			cost := 0.3*float64(order) + 0.5*float64(rank)
			l.eachCell(box, func(inked *bool) {
				if *inked {
					cost++
				}
			})
			if cost < least {
				best, at, found, least = box, a.at, true, cost
			}
		}
	}
	return best, at, found
}

const up, upRight = -math.Pi / 2, -math.Pi / 4

// anchorsOf lists the places for the label of a mark's item. One too small to see has none.
func anchorsOf(area r2.Box, shape draw.Shape, item []r2.Vec, radius float64) (anchors []anchor) {
	s := style.Marks.Label
	switch {
	case len(item) == 0 || len(item) == 1 && !inside(area, item[0]):
		return nil
	case shape == draw.Label:
		return []anchor{{item[0], up, s.Gap / 2}}
	case shape == draw.Points:
		return []anchor{{item[0], upRight, radius + 0.8*s.Gap}}
	case isClosed(shape):
		item = closed(item)
	}
	var segments [][2]r2.Vec
	reach := 0.0
	for _, line := range clipLines(area, item) {
		for i := 1; i < len(line); i++ {
			segments = append(segments, [2]r2.Vec{line[i-1], line[i]})
			reach = max(reach, distance(segments[0][0], line[i]))
		}
	}
	if reach < s.Least {
		return nil
	}
	shares := []float64{0.55, 0.75, 0.35, 1}
	if shape == draw.Lines || len(segments) > 1 {
		shares = []float64{0.9, 0.1, 0.75, 0.25, 0.6, 0.4}
	}
	for _, share := range shares {
		whole, part := math.Modf(0.999 * share * float64(len(segments)))
		from, to := segments[int(whole)][0], segments[int(whole)][1]
		// The label stands at right angles to the line, on its upper side.
		side := heading(from, to) + math.Copysign(math.Pi/2, from.X-to.X)
		anchors = append(anchors, anchor{between(from, to, part), side, s.Gap})
	}
	return anchors
}
