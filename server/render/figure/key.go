package figure

import (
	"maps"
	"slices"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"

	"zigzag/engine/draw"
	"zigzag/surfaces/base/msg"
)

const keyLine = 19

// key explains, as far as there is room, the named marks of the surface and of every frame.
func (p pen) key(landmarks []draw.Mark) {
	room := p.legend.rest
	at := vg.Point{X: room.Min.X, Y: room.Max.Y - keyLine/2}
	listed := map[string]bool{"": true}
	add := func(name msg.Text, sample func(left vg.Point)) {
		words := name.In(p.Dictionary)
		if listed[words] {
			return
		}
		listed[words] = true
		lines := wrap(words, noteSize, room.Size().X-swatch, 2)
		width := swatch + textWidth(lines[0], noteSize)
		if at.X > room.Min.X && (at.X+width > room.Max.X || room.Min.X > p.data.Max.X) {
			at = vg.Point{X: room.Min.X, Y: at.Y - keyLine}
		}
		if at.Y-vg.Length(len(lines)-1)*lineHeight < room.Min.Y {
			return
		}
		sample(at)
		for i, line := range lines {
			at.Y -= vg.Length(i) * (lineHeight - 2)
			p.write(line, noteSize, p.theme.Ink, at.Add(vg.Point{X: swatch}), text.XLeft)
		}
		at.X += width + margin
	}
	addMarks := func(marks []draw.Mark, run string) {
		for _, m := range marks {
			if len(m.At) > 0 {
				add(m.Name, func(left vg.Point) { p.sampleOfMark(m, run, left) })
			}
		}
	}

	for _, t := range p.ghosts {
		add(msg.T("pinned: {run}", "run", p.View.Pin.Label(t.place)), func(left vg.Point) { p.sampleOf(t, left, ghostOpacity) })
	}
	if p.showsStart() {
		add(msg.T("start"), func(left vg.Point) { p.start(left.Add(vg.Point{X: swatch/2 - 5})) })
	}
	addMarks(landmarks, p.theme.Ink)
	for _, t := range slices.Concat(p.tracks[p.View.Focus:], p.tracks[:p.View.Focus]) {
		for _, k := range slices.Sorted(maps.Keys(t.marks)) {
			addMarks(t.marks[k], p.theme.Runs[t.place])
		}
	}
}

func (p pen) sampleOfMark(m draw.Mark, run string, left vg.Point) {
	l, role := p.lookOfMark(m, run)
	if len(m.Opacity) > 0 {
		l = l.faded(max(slices.Max(m.Opacity), 0.4))
	}
	right := left.Add(vg.Point{X: swatch - 10})
	centre := left.Add(right).Scale(0.5)
	shape, at := m.Shape, []vg.Point{left, right}
	switch shape {
	case draw.Points:
		at = []vg.Point{centre}
	case draw.Lines:
		shape = draw.Segments
	case draw.Area, draw.Boxes, draw.Cells:
		shape, at = draw.Area, around(centre, 8, 4, 45, 0)
	case draw.Ellipses:
		at = around(centre, 7, 24, 0, 0)
	case draw.Corners:
		corner := centre.Sub(vg.Point{X: 4, Y: 4})
		at = []vg.Point{corner.Add(vg.Point{X: 30}), corner, corner.Add(vg.Point{Y: 30})}
	}
	p.item(shape, at, l, role, role.Fill)
}
