package figure

import (
	"slices"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"

	"zigzag/engine"
	"zigzag/engine/experiment"
	"zigzag/surfaces/base/msg"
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
