package figure

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/engine/maps"
	"zigzag/server/render/backdrop"
	"zigzag/server/render/canvas"
	"zigzag/server/render/style"
	"zigzag/surfaces"
	"zigzag/surfaces/base/plane"
	"zigzag/surfaces/contour"
)

// traceContours makes the contours as they stand at the plot's time.
func (pl *plot) traceContours() (err error) {
	box := pl.sight()
	size := pl.pixelsOf(box)
	var reached []r2.Vec
	for _, t := range pl.tracks {
		reached = append(reached, t.outcome.Best.W)
	}
	pl.backdrop, err = backdrop.MakeAlone(pl.ctx, backdrop.Request{
		Problem: &pl.Problem, Key: pl.Key, Cache: pl.options.Backdrops, Box: box, Reached: reached,
		Width: int(min(math.Ceil(size.X), backdrop.MaxPixels)), Height: int(min(math.Ceil(size.Y), backdrop.MaxPixels)),
		Step: pl.stepAt(pl.tracks[pl.View.Focus], pl.time), Shows: pl.View.Shows, Yield: pl.yield,
		Draft: pl.Surface.Drift != nil && len(pl.times) > 1,
	})
	if err == nil {
		pl.contourLabels = pl.backdrop.Labels(box, size)
	}
	return err
}

func (pl *plot) surfaceMarks() markSet {
	return markSet{marks: pl.backdrop.Marks, runColour: pl.theme.Runs[0], opacity: style.Marks.SurfaceOpacity}
}

// paintBackground draws all that stays the same while the runs play.
func (pl *plot) paintBackground(p pen) {
	s, inner := style.Marks.Contour, p.within(pl.area)
	cost, validation := pl.backdrop.Rings()
	lines := look{pl.theme.Contour, s.Opacity, s.Width, nil}
	if pl.View.Present {
		lines.colour, lines.opacity = style.Blend(pl.theme.Contour, pl.theme.Ink, s.PresenterInk), 1
	}
	if d := pl.drawing; d != nil && d.Kind == maps.Basins {
		inner.paintMapCells(&pl.projection, r2.NewBox(d.X.Edges[0], d.Y.Edges[0], d.X.Edges[1], d.Y.Edges[1]), d.Cells, 1)
		lines.colour, lines.opacity = pl.theme.Ink, s.OverMap
	} else {
		pl.paintBands(inner, cost.Above)
	}
	inner.hatch(pl.outlines(cost.Holes))
	for _, rings := range cost.Above {
		inner.stroke(lines, pl.lines(rings)...)
	}
	for _, rings := range validation {
		role := style.Default.Roles[draw.Validation]
		inner.stroke(look{pl.theme.Colours[role.Colour], s.Opacity, 1, role.Dash}, pl.lines(rings)...)
	}
	if slices.ContainsFunc(pl.tracks, func(t *track) bool { return t.Kind() == engine.Global }) {
		// The domain's outline runs the other way round from the area's, and so cuts a hole in the shade.
		box := pl.Surface.Domain
		if pl.Surface.IsCurve() {
			tall := plane.Grow(pl.sight(), 2)
			box.Min.Y, box.Max.Y = tall.Min.Y, tall.Max.Y
		}
		domain := pl.placeAll(corners(box))
		inner.fill(ink(pl.theme.Paper, s.Veil), corners(pl.area), domain)
		inner.stroke(look{pl.grey(), s.Veil, 1, nil}, closed(domain))
	}
	inner.paintMarks(&pl.projection, pl.surfaceMarks())
	if pl.stretch != surfaces.Identity {
		pl.paintGrid(inner)
	}
	pl.axes.paint(p)
	pl.caption.paint(p)
}

func (pl *plot) paintBands(p pen, above [][]contour.Ring) {
	low, high := style.RGB(pl.theme.Low), style.RGB(pl.theme.High)
	// Rings run the other way round from the area once y is turned downwards.
	bands := [][][]r2.Vec{reversed(corners(pl.area))}
	for _, rings := range above {
		bands = append(bands, pl.outlines(rings))
	}
	_, isRaster := p.canvas.(*canvas.Raster)
	for i, band := range bands {
		// A pixel is painted only twice: the bands still overlap, so no seam shows. A vector file would only grow.
		if isRaster && i+2 < len(bands) {
			band = slices.Concat(band, reversed(bands[i+2]...))
		}
		p.fill(style.Mix(low, high, pl.backdrop.Shades[i]), band...)
	}
}

// paintGrid carries each tick across a stretched plane, where the lines of one value lean.
func (pl *plot) paintGrid(p pen) {
	var lines [][]r2.Vec
	for _, t := range pl.axes.xTicks {
		at := pl.axes.onBottom(t.share)
		lines = append(lines, endless(at, r2.Add(at, r2.Unit(pl.perY))))
	}
	for _, t := range pl.axes.yTicks {
		at := pl.axes.onLeft(t.share)
		lines = append(lines, endless(at, r2.Add(at, r2.Unit(pl.perX))))
	}
	p.stroke(look{pl.grey(), 0.45, 1, nil}, lines...)
}

func (pl *plot) outlines(rings []contour.Ring) [][]r2.Vec {
	polygons := make([][]r2.Vec, len(rings))
	for i, ring := range rings {
		polygons[i] = make([]r2.Vec, len(ring))
		for j, v := range ring {
			polygons[i][j] = pl.place(v.Vec)
		}
	}
	return polygons
}

// lines returns the rings without their seams.
func (pl *plot) lines(rings []contour.Ring) (lines [][]r2.Vec) {
	for _, ring := range rings {
		line := []r2.Vec{pl.place(ring[len(ring)-1].Vec)}
		for _, v := range ring {
			if v.Seam {
				lines, line = append(lines, line), nil
			}
			line = append(line, pl.place(v.Vec))
		}
		lines = append(lines, line)
	}
	return lines
}

// hatch covers polygons with diagonal lines, each cut where it crosses their edges.
func (p pen) hatch(polygons [][]r2.Vec) {
	p.fill(ink(p.theme.Paper, 1), polygons...)
	// Line n is where x + y = n·spacing.
	spacing := style.Marks.Contour.Hatch
	index := func(at r2.Vec) float64 { return (at.X + at.Y) / spacing }
	first, last := int(index(p.clip.Min)), int(index(p.clip.Max))
	crossings := map[int][]float64{}
	for _, polygon := range polygons {
		for i, b := range polygon {
			a := polygon[(i+1)%len(polygon)]
			from, to := index(a), index(b)
			for n := max(int(math.Ceil(min(from, to))), first); float64(n) < max(from, to) && n <= last; n++ {
				crossings[n] = append(crossings[n], between(a, b, (float64(n)-from)/(to-from)).Y)
			}
		}
	}
	var lines [][]r2.Vec
	for n := first; n <= last; n++ {
		ys, sum := crossings[n], float64(n)*spacing
		slices.Sort(ys)
		for i := 1; i < len(ys); i += 2 {
			lines = append(lines, []r2.Vec{xy(sum-ys[i-1], ys[i-1]), xy(sum-ys[i], ys[i])})
		}
	}
	p.stroke(look{p.grey(), 0.45, 1, nil}, lines...)
}
