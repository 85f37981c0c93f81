// Package mapview turns maps into what the page shows: pictures, with their keys and charts.
package mapview

import (
	"context"
	"math"
	"time"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine/experiment"
	"zigzag/engine/maps"
	"zigzag/server/protocol"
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
	allowance = experiment.MaxWork / 2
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
}

// Stream makes the experiment's map, and sends ever better pictures of it.
func Stream(ctx context.Context, e *experiment.Experiment, screen Screen, turns maps.Turns, send Send) error {
	m, err := maps.Parse(e)
	if err != nil {
		return err
	}
	theme := style.Default.Theme(screen.Dark)
	v := &view{Map: m, theme: theme, colour: theme.Runs[e.View.Focus], words: screen.Words}
	if m.Kind == maps.Seeds {
		return v.streamSeeds(ctx, turns, send)
	}
	if m.Kind == maps.Basins {
		columns, rows := cellsFor(screen)
		m.Cover(screen.Box, columns, rows)
	}
	pictured, reported := time.Now(), time.Now()
	return m.Refine(ctx, turns, allowance, func(s *maps.Sketch) error {
		switch {
		case s.Final || s.Fresh && time.Since(pictured) >= shortest:
			pictured, reported = time.Now(), time.Now()
			return v.sendSketch(s, send)
		case time.Since(reported) >= interval:
			reported = time.Now()
			return send(protocol.MapProgress{Made: s.Made, Total: m.Size()}, nil, false)
		}
		return nil
	})
}

// cellsFor gives about a cell a pixel, in numbers that halve evenly from pass to pass.
func cellsFor(screen Screen) (columns, rows int) {
	const block = 32
	width, height := max(screen.Width, 1), max(screen.Height, 1)
	shrink := min(1, math.Sqrt(mostCells/(width*height)), maps.MaxSide/max(width, height))
	return block * max(int(width*shrink/block), 1), block * max(int(height*shrink/block), 1)
}

func (v *view) newPicture(made int) *protocol.MapPicture {
	return &protocol.MapPicture{Kind: v.Kind, Show: v.Show, Margins: v.margins(), Made: made, Total: v.Size()}
}

func (v *view) sendSketch(s *maps.Sketch, send Send) error {
	out := v.newPicture(s.Made)
	out.X, out.Y = describe(&v.X, s.Xs), describe(&v.Y, s.Ys)
	paint := v.sweep
	if v.Kind == maps.Basins {
		paint = v.basins
	}
	file, err := paint(s, out)
	if err != nil {
		return err
	}
	return send(out, file, s.Final)
}

func describe(a *maps.Axis, values []float64) *protocol.MapAxis {
	if a.Key == "" {
		return nil
	}
	out := &protocol.MapAxis{Key: a.Escaped(), Min: a.Min, Max: a.Max, Log: a.Log}
	out.Edges[0], out.Edges[1] = a.Extent()
	for _, value := range values {
		out.Values = append(out.Values, a.Format(value))
	}
	return out
}

func (v *view) streamSeeds(ctx context.Context, turns maps.Turns, send Send) error {
	var pictured time.Time
	sendStats := func(stats *maps.SeedStats, last bool) error {
		out := v.newPicture(len(stats.Ends))
		file, err := v.seeds(stats, out)
		if pictured = time.Now(); err != nil {
			return err
		}
		return send(out, file, last)
	}
	found, err := v.Scan(ctx, turns, func(_ []maps.Cell, found maps.Findings) error {
		if time.Since(pictured) < 2*interval {
			return nil
		}
		return sendStats(found.SeedStats, false)
	})
	if err != nil {
		return err
	}
	return sendStats(found.SeedStats, true)
}
