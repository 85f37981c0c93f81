package figure

import (
	"image"
	"image/color"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine/experiment"
	"zigzag/engine/experiment/screen"
	"zigzag/engine/maps"
	"zigzag/server/render/canvas"
	"zigzag/server/render/mapview"
	"zigzag/server/render/style"
	"zigzag/surfaces/base/msg"
)

// mapKind returns the kind of map that a link asks for. Without the key "map" it is the basins.
func mapKind(e *experiment.Experiment) maps.Kind {
	if id, _, _ := experiment.SplitSpec(e.View.Map); id != "" {
		return maps.Kind(id)
	}
	return maps.Basins
}

// hasMap reports whether a link's figure needs the many runs of a map. Basins and the ends of many
// seeds lie on the plot; a sweep lies beside it.
func hasMap(e *experiment.Experiment) bool {
	stage := e.View.Stage.Picture
	return stage == screen.Map || stage == screen.Plot && e.View.Map != "" && mapKind(e) != maps.Sweep
}

// drawMap makes the link's map. Basins cover a box of the plane, with about so many cells.
func (f *figure) drawMap(box r2.Box, cells r2.Vec) (_ *mapview.Drawing, err error) {
	var turns maps.Turns
	if f.options.Workers != nil {
		if turns, err = f.options.Workers(); err != nil {
			return nil, err
		}
	}
	view := mapview.Screen{Box: box, Width: cells.X, Height: cells.Y, Dark: f.View.Dark, Words: f.options.Dictionary}
	return mapview.Draw(f.ctx, f.Experiment, view, turns, func(done float64) { f.report(0.9 * done) })
}

func paintMap(p pen) error {
	if mapKind(p.Experiment) == maps.Basins {
		return paintPlot(p)
	}
	d, err := p.drawMap(r2.Box{}, r2.Vec{})
	if err != nil {
		return err
	}
	name := p.Label(p.View.Focus) // a sweep varies the settings that a run's usual name gives
	if d.Kind == maps.Seeds {
		name = p.runName(p.View.Focus)
	}
	room := p.paintCaption(p.paintTitle(p.room(), titleFont, p.translate(name), p.joined(p.surfaceName())), d.Note)
	if d.Kind == maps.Seeds {
		p.paintSeeds(room, d)
	} else {
		p.paintSweep(room, d)
	}
	return nil
}

var unitSquare = r2.Box{Max: r2.Vec{X: 1, Y: 1}}

func (p pen) paintSweep(room r2.Box, d *mapview.Drawing) {
	entries := append(mapEntries(d), p.currentEntry(d)...)
	a := p.placeChartAxes(p.paintKey(room, entries, besideIf(d.Y != nil && isWide(p.room()))), d.Lines)
	pr, inner := filled(a.area, unitSquare), p.labelling(a.area)
	inner.paintMapCells(&pr, unitSquare, d.Cells, 2)
	a.paint(p)
	inner.paintCurves(&a, d.Lines)
	for _, t := range d.Ticks {
		line := []r2.Vec{pr.place(xy(t.Share, 0)), pr.place(xy(t.Share, 1))}
		inner.stroke(look{p.theme.Ink, 0.8, 1.25, []float64{2, 3}}, line)
		var anchors []anchor
		for _, share := range []float64{0.95, 0.87, 0.79, 0.71} {
			anchors = append(anchors, anchor{between(line[0], line[1], share), 0, 4})
		}
		inner.labels.add(label{t.Label, p.theme.Ink, anchors})
	}
	inner.paintCurrent(pr.place(d.Current), 6)
	inner.paintLabels()
}

// paintSeeds draws the spread of the costs above a square for each seed.
func (p pen) paintSeeds(room r2.Box, d *mapview.Drawing) {
	if !p.thumbnail {
		columns, rows := float64(d.Cells.Rect.Dx()), float64(d.Cells.Rect.Dy())
		side := min(0.45*room.Size().X/columns, 0.25*room.Size().Y/rows, 16)
		top := room.Max.Y - max(side*rows, 3*lineHeight(nameFont)+10)
		grid := r2.NewBox(room.Min.X, top, room.Min.X+side*columns, top+side*rows)
		pr := filled(grid, unitSquare)
		p.paintSquares(grid, d.Cells)
		p.within(grid).paintCurrent(pr.place(d.Current), max(0.4*side, 3))
		fitKey(r2.NewBox(grid.Max.X+1.5*margin, top, min(room.Max.X, grid.Max.X+320), room.Max.Y), append(mapEntries(d), p.currentEntry(d)...)).paint(p)
		room.Max.Y = top - margin/2
	}
	if entries := p.curveEntries(d.Lines); len(entries) > 0 && !p.thumbnail {
		room = p.paintKey(room, entries, besideIf(false))
	}
	a := p.placeChartAxes(room, d.Lines)
	p.paintGridLines(&a)
	a.paint(p)
	p.paintCurves(&a, d.Lines)
}

// paintSquares draws each pixel of a small picture as a square, with gaps between them.
func (p pen) paintSquares(box r2.Box, cells *image.Paletted) {
	side := box.Size().X / float64(cells.Rect.Dx())
	squares := make([][][]r2.Vec, len(cells.Palette))
	for i, index := range cells.Pix {
		corner := r2.Add(box.Min, r2.Scale(side, xy(float64(i%cells.Stride), float64(i/cells.Stride))))
		squares[index] = append(squares[index], corners(grown(r2.Box{Min: corner, Max: r2.Add(corner, xy(side, side))}, -0.06*side)))
	}
	for index, group := range squares {
		p.fill(cells.Palette[index].(color.NRGBA), group...)
	}
}

// paintMapCells lays a map's cells over a box, as an image with so many pixels to a length.
func (p pen) paintMapCells(pr *projection, box r2.Box, cells *image.Paletted, density float64) {
	columns, rows := float64(cells.Rect.Dx()), float64(cells.Rect.Dy())
	p.paintImage(pr, box, density, cells.Palette, func(share r2.Vec) uint8 {
		return cells.ColorIndexAt(int(share.X*columns), int(rows)-1-int(share.Y*rows))
	})
}

// paintCurrent rings the link's own run in a map.
func (p pen) paintCurrent(at r2.Vec, radius float64) {
	p.glyphs(look{p.theme.Paper, 1, 4, nil}, "ring", radius, 0, at)
	p.glyphs(look{p.theme.Ink, 1, 1.75, nil}, "ring", radius, 0, at)
}

func (f *figure) currentEntry(d *mapview.Drawing) []entry {
	if !inside(unitSquare, d.Current) {
		return nil
	}
	return []entry{{name: f.translate(msg.T("current run")), sample: func(p pen, box r2.Box) { p.paintCurrent(box.Center(), 5) }}}
}

// mapEntries explains a map's shading and its colours, with the share of the cells that has each.
func mapEntries(d *mapview.Drawing) (entries []entry) {
	gradient := func(p pen, box r2.Box, colours []string) {
		stops := make([]color.NRGBA, len(colours))
		for i, hex := range colours {
			stops[i] = style.RGB(hex)
		}
		if len(stops) > 0 {
			p.paintGradient(box, stops...)
			p.stroke(look{p.grey(), 0.5, 0.5, nil}, closed(corners(box)))
		}
	}
	if legend := d.Legend; legend != nil {
		entries = append(entries, entry{name: legend.Label, second: func(p pen, line r2.Box, font canvas.Font) {
			ends := across(line)
			p.write(legend.Low, font, p.grey(), ends[0], left)
			p.write(legend.High, font, p.grey(), ends[1], right)
			gradient(p, r2.NewBox(ends[0].X+font.Width(legend.Low)+5, ends[0].Y-6, ends[1].X-font.Width(legend.High)-5, ends[1].Y+6), legend.Colours)
		}})
	}
	for _, kind := range d.Key {
		percent := msg.Number(100*kind.Share) + "%"
		if kind.Share == 0 {
			percent = "< 0.1%"
		}
		entries = append(entries, entry{name: kind.Label, value: percent, sample: func(p pen, box r2.Box) { gradient(p, box, kind.Colours) }})
	}
	return entries
}
