package figure

import (
	"maps"
	"slices"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/engine/experiment"
	"zigzag/surfaces"
	"zigzag/surfaces/msg"
)

// legend lies beside a wide figure's plot, and under a tall one's.
type legend struct {
	// runs holds each run's name, with the middle of its first line's left end.
	runs  []legendRun
	width vg.Length
	// rest is the room for the key to the marks.
	rest vg.Rectangle
	// terse puts no verdict under a name, for want of room.
	terse bool
}

type legendRun struct {
	at   vg.Point
	name []string
}

const (
	nameSize, noteSize = 13.5, 12
	lineHeight         = 17
	// swatch is the width of a sample, with the gap after it.
	swatch = 36
)

// placeLegend takes the legend's room from a rectangle, and returns what is left.
func (f *figure) placeLegend(room vg.Rectangle) vg.Rectangle {
	size, box := room.Size(), room
	beside := size.X >= 1.3*size.Y
	columns := 1
	if beside {
		box.Min.X = room.Max.X - min(max(size.X*0.28, 170), 250)
	} else {
		columns = min(int(size.X/230), len(f.tracks))
		box.Min.Y = room.Max.Y - size.Y*0.3
	}
	l := legend{width: box.Size().X / vg.Length(max(columns, 1))}
	var bottom vg.Length
	for _, lines := range []int{3, 2, 1} {
		l.runs, l.terse, bottom = nil, lines == 1, box.Max.Y
		for row := range slices.Chunk(f.tracks, max(columns, 1)) {
			top := bottom
			for i, t := range row {
				name := wrap(f.nameOf(t).In(f.Dictionary), nameSize, l.width-swatch, max(lines-1, 1))
				l.runs = append(l.runs, legendRun{vg.Point{X: box.Min.X + vg.Length(i)*l.width, Y: top - lineHeight/2}, name})
				bottom = min(bottom, top-vg.Length(len(name)*lineHeight+min(lines-1, 1)*(lineHeight+7)))
			}
		}
		if bottom >= box.Min.Y {
			break
		}
	}
	l.rest = vg.Rectangle{Min: box.Min, Max: vg.Point{X: box.Max.X, Y: bottom - 4}}
	if beside {
		room.Max.X = box.Min.X - 1.5*margin
	} else {
		l.rest.Min.Y = l.rest.Max.Y - 2*keyLine
		drop := vg.Point{Y: room.Min.Y - l.rest.Min.Y}
		for i := range l.runs {
			l.runs[i].at = l.runs[i].at.Add(drop)
		}
		l.rest, room.Min.Y = l.rest.Add(drop), room.Max.Y+drop.Y+margin
	}
	f.legend = l
	return room
}

// nameOf gives a run's label or, as a figure has no sliders, its method with the main settings.
func (f *figure) nameOf(t *track) msg.Text {
	const mostSettings = 2
	var settings []msg.Text
	for _, p := range t.Values.Params {
		if p.Main && len(settings) < mostSettings && (p.Symbol != "" || len(p.Choices) > 0) {
			settings = append(settings, experiment.DescribeSetting(p, t.Values))
		}
	}
	if label := f.Label(t.place); len(settings) == 0 || label.English != t.Method.Name.English {
		return label
	}
	return msg.T("{method} ({settings})", "method", t.Method.Name, "settings", settings)
}

// heading names the surface and the time.
func (p pen) heading(time int) {
	clock := msg.T("step {k}", "k", time)
	if p.View.ByEvals {
		clock = msg.Count(time, "{n} evaluation", "{n} evaluations")
	}
	title := p.Name()
	if p.Entry == nil {
		title = msg.Raw("C = " + p.Surface.Source)
	}
	if settings := p.settings(); len(settings) > 0 {
		title = msg.T("{surface} ({settings})", "surface", title, "settings", settings)
	}
	if p.stretch != surfaces.Identity {
		title = msg.T("{surface}, stretched by √H", "surface", title)
	}
	y, words := p.sheet.Max.Y-margin-8, clock.In(p.Dictionary)
	p.write(words, noteSize, p.theme.Colours["grey"], vg.Point{X: p.data.Max.X, Y: y}, text.XRight)
	room := p.data.Size().X - max(textWidth(words, noteSize), 70) - margin
	p.write(wrap(title.In(p.Dictionary), 15, room, 1)[0], 15, p.theme.Ink, vg.Point{X: p.data.Min.X, Y: y}, text.XLeft)
}

// settings lists a formula's letters, or those of a surface's settings that are not as usual.
func (f *figure) settings() (list []msg.Text) {
	for _, p := range f.Settings.Params {
		if value := f.Settings.Float(p.Key); f.Entry == nil || value != p.Default {
			list = append(list, experiment.DescribeSetting(p, f.Settings))
		}
	}
	return list
}

// verdicts names each run, and says how it stands at a time.
func (p pen) verdicts(time int) {
	for i, t := range p.tracks {
		entry := p.legend.runs[i]
		p.sampleOf(t, entry.at, 1)
		at := entry.at.Add(vg.Point{X: swatch})
		for _, line := range entry.name {
			p.write(line, nameSize, p.theme.Ink, at, text.XLeft)
			at.Y -= lineHeight
		}
		if !p.legend.terse {
			note := wrap(standing(t, p.stepAt(t, time)).In(p.Dictionary), noteSize, p.legend.width-swatch, 1)
			p.write(note[0], noteSize, p.theme.Colours["grey"], at, text.XLeft)
		}
	}
}

func (p pen) sampleOf(t *track, left vg.Point, opacity float64) {
	l, glyph := p.lookOf(t)
	p.stroke(l.faded(opacity), []vg.Point{left, left.Add(vg.Point{X: swatch - 10})})
	p.glyph(l.faded(opacity), glyph, left.Add(vg.Point{X: swatch/2 - 5}), 4)
}

// standing gives the cost at step k or, at the last, the verdict in a few words.
func standing(t *track, k int) msg.Text {
	if k < len(t.steps)-1 {
		return msg.T("cost {cost}", "cost", t.steps[k].cost)
	}
	switch t.outcome.Status {
	case engine.Converged:
		return msg.Count(k, "converged in {n} step", "converged in {n} steps")
	case engine.Saddle:
		return msg.T("at a saddle or maximum, step {k}", "k", k)
	case engine.Stalled:
		return msg.T("stalled at step {k}", "k", k)
	case engine.Stopped:
		return msg.T("stopped early at step {k}", "k", k)
	case engine.Diverged:
		return msg.T("diverged by step {k}", "k", k)
	case engine.Undefined:
		return msg.T("no value at step {k}", "k", k)
	}
	if t.Method.Kind == engine.Global {
		return msg.T("best cost {cost} by step {k}", "cost", t.outcome.Best.Cost, "k", k)
	}
	return msg.T("out of steps, at cost {cost}", "cost", t.steps[k].cost)
}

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
	if p.starts() {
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
