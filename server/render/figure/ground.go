package figure

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/server/render/backdrop"
	"zigzag/server/render/style"
	"zigzag/surfaces"
	"zigzag/surfaces/contour"
)

// backdropAt makes the contours as they stand at a time.
func (f *figure) backdropAt(time int) (*backdrop.Backdrop, error) {
	box := f.sight()
	pixels := func(length, stretch float64) int {
		return int(min(math.Ceil(length*f.scale*stretch), backdrop.MaxPixels))
	}
	return backdrop.MakeAlone(f.ctx, backdrop.Request{
		Problem: &f.Problem, Key: f.Key, Cache: f.Backdrops, Box: box,
		Width:  pixels(box.Size().X, math.Hypot(f.stretch.XX, f.stretch.XY)),
		Height: pixels(box.Size().Y, math.Hypot(f.stretch.YY, f.stretch.XY)),
		Step:   f.stepAt(f.tracks[f.View.Focus], time), Shows: f.View.Shows, Yield: f.pace,
		Draft: f.Surface.Drift != nil && len(f.times) > 1,
	})
}

// ground draws all that stays the same while the runs play.
func (p pen) ground(b *backdrop.Backdrop) {
	p.fill(paint(p.theme.Paper, 1), corners(p.sheet))
	p.on(p.data).contours(b)
	for _, m := range b.Marks {
		p.on(p.data).mark(m, p.theme.Ink, 1)
	}
	if p.axes == nil {
		return
	}
	p.axes.X.Tick.Label.Handler, p.axes.Y.Tick.Label.Handler = p.typesetter, p.typesetter
	p.axes.Draw(p.on(p.frame).canvas)
	grey := p.theme.Colours["grey"]
	p.stroke(look{grey, 0.7, 1, nil}, closed(corners(p.data)))
	if p.stretch == surfaces.Identity {
		x, y := p.Surface.Axes()
		p.write(x, 14, grey, vg.Point{X: p.data.Max.X - 7, Y: p.data.Min.Y + 12}, text.XRight)
		p.write(y, 14, grey, vg.Point{X: p.data.Min.X + 7, Y: p.data.Max.Y - 12}, text.XLeft)
	}
	named := b.Marks
	if b.Validation > 0 {
		named = append(slices.Clip(named), draw.New(draw.Path, draw.Validation, r2.Vec{}).Named(engine.Validation.Label))
	}
	p.key(named)
}

func (p pen) contours(b *backdrop.Backdrop) {
	cost, validation := b.Rings()
	low, high := paint(p.theme.Low, 1), paint(p.theme.High, 1)
	bands := [][][]vg.Point{{corners(p.data)}}
	for _, rings := range cost.Above {
		bands = append(bands, p.outlines(rings))
	}
	for i, band := range bands {
		// Pixels are spared all but two coats, which still overlap so that no seam shows. An SVG would only grow.
		if i+2 < len(bands) && !p.whole {
			band = slices.Concat(band, reversed(bands[i+2]))
		}
		p.fill(style.Mix(low, high, b.Shades[i]), band...)
	}
	p.hatch(p.outlines(cost.Holes))
	for _, rings := range cost.Above {
		p.stroke(look{p.theme.Contour, 0.7, 0.75, nil}, p.lines(rings)...)
	}
	for _, rings := range validation {
		role := style.Default.Roles[draw.Validation]
		p.stroke(look{p.theme.Colours[role.Colour], 0.6, 1, role.Dash}, p.lines(rings)...)
	}
	if slices.ContainsFunc(p.tracks, func(t *track) bool { return t.Method.Kind == engine.Global }) {
		// A veil over what lies beyond the domain: its outline runs the other way, to cut a hole.
		fence := p.placeAll(p.Surface.Domain.Vertices())
		slices.Reverse(fence)
		p.fill(paint(p.theme.Paper, 0.6), corners(p.data), fence)
		p.stroke(look{p.theme.Colours["grey"], 1, 1, nil}, closed(fence))
	}
}

func (l *layout) outlines(rings []contour.Ring) [][]vg.Point {
	polygons := make([][]vg.Point, len(rings))
	for i, ring := range rings {
		for _, v := range ring {
			polygons[i] = append(polygons[i], l.place(v.Vec))
		}
	}
	return polygons
}

// lines gives the rings without their seams.
func (l *layout) lines(rings []contour.Ring) (lines [][]vg.Point) {
	for _, ring := range rings {
		line := []vg.Point{l.place(ring[len(ring)-1].Vec)}
		for _, v := range ring {
			if v.Seam {
				lines, line = append(lines, line), nil
			}
			line = append(line, l.place(v.Vec))
		}
		lines = append(lines, line)
	}
	return lines
}

// hatch covers polygons with diagonal lines, each cut where it crosses their edges.
func (p pen) hatch(polygons [][]vg.Point) {
	const spacing = 10
	p.fill(paint(p.theme.Paper, 1), polygons...)
	// Line n is where x − y = n·spacing.
	crossings := map[int][]vg.Length{}
	index := func(at vg.Point) float64 { return float64(at.X-at.Y) / spacing }
	first, last := int(index(vg.Point{Y: p.data.Max.Y})), int(index(vg.Point{X: p.data.Max.X}))
	for _, polygon := range polygons {
		for i, b := range polygon {
			a := polygon[(i+1)%len(polygon)]
			from, to := index(a), index(b)
			for n := max(int(math.Ceil(min(from, to))), first); float64(n) < max(from, to) && n <= last; n++ {
				crossings[n] = append(crossings[n], a.Y+(b.Y-a.Y)*vg.Length((float64(n)-from)/(to-from)))
			}
		}
	}
	var lines [][]vg.Point
	for n := first; n <= last; n++ {
		ys, x := crossings[n], vg.Length(n*spacing)
		slices.Sort(ys)
		for i := 1; i < len(ys); i += 2 {
			lines = append(lines, []vg.Point{{X: x + ys[i-1], Y: ys[i-1]}, {X: x + ys[i], Y: ys[i]}})
		}
	}
	p.stroke(look{p.theme.Colours["grey"], 0.45, 1, nil}, lines...)
}
