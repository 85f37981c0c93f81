package figure

import (
	"slices"

	"gonum.org/v1/plot/vg"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/server/render/style"
)

const ghostOpacity, unfocusedOpacity = 0.3, 0.55

// runs draws all that moves, as it stands at a time, over the ground that has those landmarks.
func (p pen) runs(time int, landmarks []draw.Mark) {
	data := p.on(p.data)
	drawMarks := func(rasters bool) {
		for _, t := range slices.Concat(p.tracks[p.View.Focus+1:], p.tracks[:p.View.Focus+1]) {
			opacity := unfocusedOpacity
			if t.place == p.View.Focus {
				opacity = 1
			}
			for _, m := range t.marks[p.stepAt(t, time)] {
				if (m.Shape == draw.Cells) == rasters {
					data.mark(m, p.theme.Runs[t.place], opacity)
				}
			}
		}
	}
	drawMarks(true)
	for _, t := range p.ghosts {
		data.trail(t, len(t.steps), ghostOpacity)
	}
	for _, t := range p.tracks {
		data.trail(t, p.stepAt(t, time), 1)
	}
	drawMarks(false)
	if p.showsStart() {
		data.start(p.place(p.Problem.Start))
	}
	for _, t := range slices.Backward(p.tracks) {
		data.head(t, p.stepAt(t, time))
	}
	if p.axes != nil {
		data.labels(time, landmarks)
		p.heading(time)
		p.verdicts(time)
	}
}

func (f *figure) lookOf(t *track) (l look, glyph string) {
	run := style.Default.Runs[t.place]
	return look{f.theme.Runs[t.place], 1, 2, run.Dash}, run.Glyph
}

// trail draws a run up to step k.
func (p pen) trail(t *track, k int, opacity float64) {
	l, glyph := p.lookOf(t)
	l = l.faded(opacity)
	moves, dots, radius := upTo(t.trail.moves, k), upTo(t.trail.dots, k), 2.75
	if len(t.trail.dots) > 400 {
		l.width, radius = 1, 1.6
	}
	switch t.Method.Trail {
	case engine.NoTrail:
		return
	case engine.Scattered:
		moves, l = nil, l.faded(0.6)
	case engine.Walk:
		dots, l = nil, look{l.colour, 0.4 * opacity, 0.8, nil}
	}
	var lines [][]vg.Point
	for i, m := range moves {
		if i == 0 || moves[i-1].to != m.from {
			lines = append(lines, []vg.Point{m.from})
		}
		lines[len(lines)-1] = append(lines[len(lines)-1], m.to)
	}
	p.stroke(l, lines...)
	for _, dot := range dots {
		p.glyph(l, glyph, dot.to, radius)
	}
	if t.Method.Trail == engine.Joined {
		for _, m := range upTo(t.trail.exits, k) {
			p.arrowHead(l, m.to, towards(m.from, m.to), 11)
		}
	}
}

// head marks step k, or points to it from the edge.
func (p pen) head(t *track, k int) {
	l, glyph := p.lookOf(t)
	at, centre := p.place(t.steps[k].w), middle(p.data)
	paper := look{colour: p.theme.Paper, opacity: 1}
	if within(p.data, at) {
		p.glyph(paper, glyph, at, 6.5)
		p.glyph(l, glyph, at, 5)
	}
	for ; k > 0 && !isNumber(at); k-- {
		at = p.place(t.steps[k-1].w)
	}
	ray := p.clip([][]vg.Point{{centre, at}})
	if within(p.data, at) || len(ray) == 0 {
		return
	}
	exit := move{from: centre, to: ray[0][len(ray[0])-1]}
	if moves := upTo(t.trail.moves, k); len(moves) > 0 && !within(inset(p.data, 0.01), moves[len(moves)-1].to) {
		exit = moves[len(moves)-1]
	}
	along := towards(exit.from, exit.to)
	p.arrowHead(paper, exit.to.Add(along), along, 22)
	p.arrowHead(l, exit.to.Sub(along.Scale(2)), along, 17)
}

func (p pen) start(at vg.Point) {
	p.glyph(look{colour: p.theme.Paper, opacity: 1}, "circle", at, 5.5)
	p.glyph(look{p.theme.Ink, 1, 1.75, nil}, "ring", at, 5.5)
}

func (f *figure) showsStart() bool {
	return slices.ContainsFunc(f.tracks, func(t *track) bool { return !t.Method.IgnoresStart })
}
