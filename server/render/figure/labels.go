package figure

import (
	"math"
	"slices"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"

	"zigzag/engine/draw"
)

const labelSize = 13

// labels writes those of the run in focus and of the surface, each where it covers nothing written.
func (p pen) labels(time int, landmarks []draw.Mark) {
	var taken []vg.Rectangle
	spot := func(at vg.Point) { taken = append(taken, inset(vg.Rectangle{Min: at, Max: at}, -6)) }
	spot(p.place(p.Problem.Start))
	for _, t := range p.tracks {
		spot(p.place(t.steps[p.stepAt(t, time)].w))
	}
	focus := p.tracks[p.View.Focus]
	for _, m := range slices.Concat(focus.marks[p.stepAt(focus, time)], landmarks) {
		anchor, away, ok := p.anchor(m)
		if !ok {
			continue
		}
		line := wrap(m.Label.In(p.Dictionary), labelSize, p.data.Size().X/2, 1)[0]
		half := vg.Point{X: textWidth(line, labelSize)/2 + 3, Y: labelSize/2 + 2}
		for _, turn := range []float64{0, 4, 1, -1, 2, -2, 3, -3} {
			sin, cos := math.Sincos(math.Atan2(float64(away.Y), float64(away.X)) + turn*math.Pi/4)
			reach := vg.Length(7 + math.Abs(cos)*float64(half.X) + math.Abs(sin)*float64(half.Y))
			at := anchor.Add(vg.Point{X: vg.Length(cos), Y: vg.Length(sin)}.Scale(reach))
			box := vg.Rectangle{Min: at.Sub(half), Max: at.Add(half)}
			if within(p.data, box.Min) && within(p.data, box.Max) && !slices.ContainsFunc(taken, func(r vg.Rectangle) bool {
				return r.Min.X < box.Max.X && box.Min.X < r.Max.X && r.Min.Y < box.Max.Y && box.Min.Y < r.Max.Y
			}) {
				l, _ := p.lookOfMark(m, p.theme.Runs[focus.place])
				p.fill(paint(p.theme.Paper, 0.7), corners(box))
				p.write(line, labelSize, l.colour, at, text.XCenter)
				taken = append(taken, box)
				break
			}
		}
	}
}

// anchor gives the point that a mark's label belongs to, and the side that it would like to be on.
// What is too small to see gets no label.
func (p pen) anchor(m draw.Mark) (at, away vg.Point, ok bool) {
	size := m.ItemSize()
	if m.Label.IsZero() || len(m.At) < size {
		return at, away, false
	}
	item := p.placeItem(m, m.At[:size])
	if len(item) == 1 {
		return item[0], vg.Point{X: 1, Y: 1}, within(p.data, item[0])
	}
	visible := p.clip([][]vg.Point{item})
	if len(visible) == 0 {
		return at, away, false
	}
	line := visible[0]
	a, b := line[len(line)/2-1], line[len(line)/2]
	seen := distance(line[0], b) > 12
	return a.Add(b).Scale(0.5), vg.Point{X: b.Y - a.Y, Y: a.X - b.X}, seen
}
