package figure

import (
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/server/render/canvas"
	"zigzag/server/render/style"
	"zigzag/surfaces/base/msg"
)

// paintRuns draws all that moves, as it stands at the plot's time.
func (pl *plot) paintRuns(p pen) {
	inner := p.labelling(pl.area)
	for _, t := range pl.ghosts {
		l, glyph := pl.lookOfGhost(t)
		pl.trails[t].paint(inner, l, glyph, len(t.steps), style.Marks.GhostScale)
	}
	for _, t := range pl.tracks {
		l, glyph := pl.lookOfRun(t)
		pl.trails[t].paint(inner, l, glyph, pl.headStep(t), 1)
	}
	// The run in focus lies on top.
	focus := pl.View.Focus
	order := slices.Concat(pl.tracks[:focus], pl.tracks[focus+1:], pl.tracks[focus:focus+1])
	for _, t := range order {
		pl.paintTail(inner, t)
	}
	for _, t := range order {
		inner.paintMarks(&pl.projection, pl.marksOf(t, pl.stepAt(t, pl.time)))
	}
	inner.paintMarks(&pl.projection, pl.overlay())
	for _, start := range pl.starts() {
		inner.paintStart(pl.place(start))
	}
	for _, t := range order {
		pl.paintHead(inner, t)
	}
	for _, m := range pl.backdrop.Marks {
		if items := placeItems(&pl.projection, m); !m.Label.IsZero() && len(items) > 0 {
			inner.labels.add(inner.labelOf(m, pl.theme.Ink, items[0]))
		}
	}
	inner.paintContourLabels(&pl.projection, pl.contourLabels)
	inner.paintLabels()
	pl.title.paint(p, pl.clock(pl.time))
	pl.key.paint(p)
}

// marksOf returns the marks that a run shows of step k.
func (pl *plot) marksOf(t *track, k int) markSet {
	set := markSet{runColour: pl.theme.Runs[t.index], opacity: 1, labelled: t.index == pl.View.Focus}
	if !set.labelled {
		set.opacity = style.Marks.UnfocusedOpacity
	}
	if detail := t.details[k]; detail != nil {
		set.marks = slices.DeleteFunc(slices.Clone(detail.Marks), func(m draw.Mark) bool {
			return !set.labelled && slices.Contains(style.Marks.FocusOnly, m.Shape) || m.Shape == draw.Corners && pl.scalesDiffer
		})
	}
	return set
}

// showsMarks reports whether a run shows any marks. One with no trail is nothing but its marks.
func (pl *plot) showsMarks(t *track) bool {
	return t.index == pl.View.Focus || len(pl.tracks) <= style.Marks.MostMarkedRuns || t.Method.TrailOn(pl.Surface) == engine.NoTrail
}

// headStep returns the step that a run has reached. A step that is shown phase by phase is not over yet.
func (pl *plot) headStep(t *track) int {
	k := pl.stepAt(t, pl.time)
	if pl.View.Phase > 0 && t.index == pl.View.Focus {
		return max(k-1, 0)
	}
	return k
}

func (f *figure) lookOfRun(t *track) (l look, glyph string) {
	run := style.Default.Runs[t.index]
	return look{f.theme.Runs[t.index], 1, style.Marks.Trail.Width, run.Dash}, run.Glyph
}

func (f *figure) lookOfGhost(t *track) (l look, glyph string) {
	l, glyph = f.lookOfRun(t)
	l.colour = style.Blend(l.colour, f.theme.High, style.Marks.GhostFade)
	return l, glyph
}

// paintTail picks the last moves of a walk out from its cloud.
func (pl *plot) paintTail(p pen, t *track) {
	k := pl.headStep(t)
	if t.Method.TrailOn(pl.Surface) != engine.Walk {
		return
	}
	l, _ := pl.lookOfRun(t)
	l.width = style.Marks.Trail.TailWidth
	tail := t.steps[max(k-style.Marks.Trail.Tail, 0) : k+1]
	for i := 1; i < len(tail); i++ {
		p.stroke(l.faded(float64(i)/float64(len(tail))), []r2.Vec{pl.place(tail[i-1].w), pl.place(tail[i].w)})
	}
}

// paintHead marks a run's current point, and the places where its path has left the view.
func (pl *plot) paintHead(p pen, t *track) {
	s, k := style.Marks.Head, pl.headStep(t)
	l, glyph := pl.lookOfRun(t)
	var exits []move
	for _, m := range upTo(pl.trails[t].moves, k) {
		if !m.lands && t.Method.Trail == engine.Joined {
			if exits = append(exits, m); len(exits) <= s.Exits {
				p.paintExit(l, m, s.Exit)
			}
		}
	}
	head := pl.place(t.steps[k].w)
	if inside(pl.area, head) {
		p.glyphs(l, glyph, s.Radius, s.Rim, head)
	} else if len(exits) > 0 {
		p.paintExit(l, exits[len(exits)-1], s.Outside)
	} else if from, to, seen := clipSegment(pl.area, pl.area.Center(), head); seen {
		p.paintExit(l, move{from: from, to: to}, s.Outside)
	}
}

func (p pen) paintExit(l look, exit move, length float64) {
	angle := heading(exit.from, exit.to)
	head := arrowhead(moved(exit.to, angle, -2), angle, length)
	p.stroke(look{p.theme.Paper, 1, 2, nil}, closed(head))
	p.fill(ink(l.colour, 1), head)
}

// starts lists the points that runs set out from.
func (pl *plot) starts() (points []r2.Vec) {
	for _, t := range pl.tracks {
		if start := pl.Surface.Drawn(t.problem.Start); !t.Method.IgnoresStart && !slices.Contains(points, start) {
			points = append(points, start)
		}
	}
	return points
}

func (p pen) paintStart(at r2.Vec) {
	const radius = 5.5
	p.glyphs(look{colour: p.theme.Paper, opacity: 1}, "circle", radius, 0, at)
	p.glyphs(look{p.theme.Ink, 1, 1.75, nil}, "ring", radius, 0, at)
}

// runEntries returns the key's entries for the runs and for the pinned ones.
func (pl *plot) runEntries() (entries []entry) {
	sample := func(l look, glyph string) func(pen, r2.Box) {
		return func(p pen, box r2.Box) {
			p.stroke(l, across(box))
			p.glyphs(l, glyph, 4, 0, box.Center())
		}
	}
	for _, t := range pl.tracks {
		entries = append(entries, entry{
			name: pl.translate(pl.runName(t.index)), sample: sample(pl.lookOfRun(t)),
			second: func(p pen, line r2.Box, font canvas.Font) {
				words := pl.translate(progressOf(t, pl.headStep(t)))
				p.writeFitted(words, font, p.grey(), across(line)[0], left, line.Size().X)
			},
		})
	}
	for _, t := range pl.ghosts {
		name := msg.T("pinned: {run}", "run", pl.View.Pin.Label(t.index))
		entries = append(entries, entry{name: pl.translate(name), sample: sample(pl.lookOfGhost(t))})
	}
	return entries
}

// progressOf gives the cost at step k or, at the last, the verdict in a few words.
func progressOf(t *track, k int) msg.Text {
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
	case engine.Infeasible:
		return msg.T("infeasible at step {k}", "k", k)
	case engine.Undefined:
		return msg.T("no value at step {k}", "k", k)
	}
	if t.Kind() == engine.Global {
		return msg.T("best cost {cost} by step {k}", "cost", t.outcome.Best.Cost, "k", k)
	}
	return msg.T("out of steps, at cost {cost}", "cost", t.steps[k].cost)
}
