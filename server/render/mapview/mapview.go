// Package mapview turns maps into what the page shows: pictures, with their keys and charts.
package mapview

import (
	"bytes"
	"context"
	"image"
	"image/png"
	"math"
	"time"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine"
	"zigzag/engine/draw"
	"zigzag/engine/experiment"
	"zigzag/engine/maps"
	"zigzag/server/protocol"
	"zigzag/server/render/chart"
	"zigzag/server/render/style"
	"zigzag/surfaces/base/msg"
)

// Screen is what a page asks of a map.
type Screen struct {
	// Box is what a map of basins is to cover, and Width and Height its size in pixels.
	Box           r2.Box
	Width, Height float64
	Dark          bool
	Words         msg.Dictionary
}

// Send takes a MapProgress, or a MapPicture with its PNG.
type Send func(header protocol.Message, payload []byte, last bool) error

const (
	// allowance is the work after which a page's map gets no finer. It leaves room for a pass to
	// cost more than was expected.
	allowance = experiment.MaxWork / 2 / engine.Slowdown
	// mostCells bounds the memory and the download of a map of basins.
	mostCells = 500_000
	// A pass that took less than shortest is not shown: the next is due before it could be seen.
	shortest = 8 * time.Millisecond
	// interval is the time between two reports of progress.
	interval = 100 * time.Millisecond
)

type view struct {
	*maps.Map
	theme  *style.Theme
	colour string // of the run
	words  msg.Dictionary
	// turn is for painting and encoding, which take milliseconds for a fine map.
	turn maps.Turn
}

// Drawing is a map as data. The page and package figure both paint it.
type Drawing struct {
	protocol.MapPicture
	// Cells has a pixel for each run. Its first row lies at the greatest y.
	Cells *image.Paletted
	// Lines lies over a sweep's cells, or beside those of many seeds. It is nil for basins.
	Lines *chart.Lines
	// Marks lie on the plot: they show where the runs of many seeds ended.
	Marks []draw.Mark
	// Current places the link's own run in Cells, in shares from the bottom left corner. It is NaN,
	// or outside 0 to 1, if that run is not in the map.
	Current r2.Vec
}

func newView(e *experiment.Experiment, screen Screen, turns maps.Turns) (*view, error) {
	m, err := maps.Parse(e)
	if err != nil {
		return nil, err
	}
	if m.Kind == maps.Basins {
		columns, rows := cellsFor(screen)
		m.Cover(screen.Box, columns, rows)
	}
	theme := style.Default.Theme(screen.Dark)
	return &view{Map: m, theme: theme, colour: theme.Runs[e.View.Focus], words: screen.Words, turn: turns.New()}, nil
}

// Draw makes the experiment's map, and returns the drawing that Stream would send last. It tells
// progress the share of the runs that are made.
func Draw(ctx context.Context, e *experiment.Experiment, screen Screen, turns maps.Turns, progress func(done float64)) (final *Drawing, err error) {
	v, err := newView(e, screen, turns)
	if err != nil {
		return nil, err
	}
	if v.Kind != maps.Seeds {
		err = v.Refine(ctx, turns, allowance, func(s *maps.Sketch) error {
			if progress(float64(s.Made) / float64(v.Size())); s.Final {
				final = v.drawSketch(s)
			}
			return nil
		})
		return final, err
	}
	found, err := v.Scan(ctx, turns, func(_ []maps.Cell, found maps.Findings) error {
		progress(float64(len(found.SeedStats.Ends)) / float64(v.Size()))
		return nil
	})
	if err != nil {
		return nil, err
	}
	return v.drawSeeds(found), nil
}

// Stream makes the experiment's map, and sends ever better pictures of it.
func Stream(ctx context.Context, e *experiment.Experiment, screen Screen, turns maps.Turns, send Send) error {
	v, err := newView(e, screen, turns)
	if err != nil {
		return err
	}
	if v.Kind == maps.Seeds {
		return v.streamSeeds(ctx, turns, send)
	}
	pictured, reported := time.Now(), time.Now()
	return v.Refine(ctx, turns, allowance, func(s *maps.Sketch) error {
		switch {
		case s.Final || s.Fresh && time.Since(pictured) >= shortest:
			pictured, reported = time.Now(), time.Now()
			return v.send(v.drawSketch(s), s.Final, send)
		case time.Since(reported) >= interval:
			reported = time.Now()
			return send(protocol.MapProgress{Made: s.Made, Total: v.Size()}, nil, false)
		}
		return nil
	})
}

func (v *view) streamSeeds(ctx context.Context, turns maps.Turns, send Send) error {
	var pictured time.Time
	found, err := v.Scan(ctx, turns, func(_ []maps.Cell, found maps.Findings) error {
		if time.Since(pictured) < 2*interval {
			return nil
		}
		defer func() { pictured = time.Now() }()
		if v.Learns() { // its picture needs the other runs too
			return send(protocol.MapProgress{Made: len(found.SeedStats.Ends), Total: v.Size()}, nil, false)
		}
		return v.send(v.drawSeeds(found), false, send)
	})
	if err != nil {
		return err
	}
	return v.send(v.drawSeeds(found), true, send)
}

func (v *view) send(d *Drawing, last bool, send Send) error {
	file, err := v.encode(d.Cells)
	if err != nil {
		return err
	}
	if d.Lines != nil {
		d.Chart = v.options(d.Lines)
	}
	return send(&d.MapPicture, file, last)
}

func (v *view) encode(cells *image.Paletted) ([]byte, error) {
	defer v.turn.Release()
	if err := v.turn.Yield(); err != nil {
		return nil, err
	}
	var file bytes.Buffer
	err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, cells)
	return file.Bytes(), err
}

// cellsFor gives about a cell a pixel, in numbers that halve evenly from pass to pass.
func cellsFor(screen Screen) (columns, rows int) {
	const block = 32
	width, height := max(screen.Width, 1), max(screen.Height, 1)
	shrink := min(1, math.Sqrt(mostCells/(width*height)), maps.MaxSide/max(width, height))
	return block * max(int(width*shrink/block), 1), block * max(int(height*shrink/block), 1)
}

func (v *view) newDrawing(made int) *Drawing {
	return &Drawing{
		MapPicture: protocol.MapPicture{Kind: v.Kind, Show: v.Show, Margins: v.margins(), Made: made, Total: v.Size()},
		Current:    r2.Vec{X: math.NaN(), Y: math.NaN()},
	}
}

func (v *view) drawSketch(s *maps.Sketch) *Drawing {
	out := v.newDrawing(s.Made)
	out.X, out.Y = describe(&v.X, s.Xs), describe(&v.Y, s.Ys)
	if v.Kind == maps.Basins {
		v.basins(s, out)
	} else {
		v.sweep(s, out)
	}
	return out
}

func describe(a *maps.Axis, values []float64) *protocol.MapAxis {
	if a.Key == "" {
		return nil
	}
	out := &protocol.MapAxis{Key: a.Key, Min: a.Min, Max: a.Max, Log: a.Log}
	out.Edges[0], out.Edges[1] = a.Extent()
	for _, value := range values {
		out.Values = append(out.Values, a.Format(value))
	}
	return out
}
