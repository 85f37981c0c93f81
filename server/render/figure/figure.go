// Package figure draws an experiment as an SVG, a PNG or an animated GIF.
package figure

import (
	"context"
	"io"
	"math"
	"strconv"
	"strings"
	"time"

	"zigzag/engine/experiment"
	"zigzag/server/render/backdrop"
	"zigzag/server/render/style"
	"zigzag/surfaces/base/msg"
)

// Options are what a figure needs besides its experiment. The zero value will do.
type Options struct {
	// Width and Height are in pixels; zero takes the format's default.
	Width, Height int
	Dictionary    msg.Dictionary
	// Link goes in the file's metadata; if empty, the experiment's own link does.
	Link string
	// Yield, unless nil, is called about every millisecond of work, and stops it with an error.
	Yield func() error
	// Backdrops, unless nil, is shared with other figures.
	Backdrops *backdrop.Cache
	// Progress, unless nil, is told of the share of the work that is done, from 0 to 1.
	Progress func(done float64)
}

// Format is one kind of file.
type Format struct {
	MediaType string
	// The default size, and the greatest width or height, in pixels.
	Width, Height, Most int

	frames int
	write  func(*figure, io.Writer) error
}

// leastSide is the least width or height, in pixels.
const leastSide = 64

var formats = map[string]Format{
	"svg": {"image/svg+xml", 900, 600, 3200, 1, (*figure).writeSVG},
	"png": {"image/png", 1800, 1200, 3200, 1, (*figure).writePNG},
	"gif": {"image/gif", 900, 600, 1600, 72, (*figure).writeGIF},
}

// FindFormat looks a format up by its file extension, without the dot.
func FindFormat(name string) (Format, error) {
	format, ok := formats[strings.ToLower(name)]
	if !ok {
		return format, experiment.Refuse("", msg.T("A figure is an svg, a png or a gif, not “{format}”.", "format", msg.Quote(name)))
	}
	return format, nil
}

// ParseSize reads a size such as 1200x630. An empty one is the format's default.
func (f Format) ParseSize(size string) (width, height int, err error) {
	if size == "" {
		return f.Width, f.Height, nil
	}
	w, h, _ := strings.Cut(strings.ToLower(size), "x")
	width, errWidth := strconv.Atoi(w)
	height, errHeight := strconv.Atoi(h)
	if errWidth != nil || errHeight != nil {
		return 0, 0, experiment.Refuse("size", msg.T("“size” is a width and a height in pixels, such as 1200x630, not “{typed}”.", "typed", msg.Quote(size)))
	}
	return width, height, f.checkSize(width, height)
}

func (f Format) checkSize(width, height int) error {
	if min(width, height) < leastSide || max(width, height) > f.Most {
		return experiment.Refuse("size", msg.T("In this format, a figure’s width and height must be from {least} to {most} pixels.", "least", leastSide, "most", f.Most))
	}
	return nil
}

// Memory estimates how many bytes a figure takes while it is being made.
func (f Format) Memory(e *experiment.Experiment, width, height int) int64 {
	const contours, perStep, perPixel = 3 << 20, 64, 5
	bytes := contours + perPixel*width*height*min(f.frames, 3)
	for ; e != nil; e = e.View.Pin {
		for _, run := range e.Runs {
			bytes += perStep * run.Steps
		}
	}
	return int64(bytes)
}

// Write draws the experiment as its link shows it. A GIF plays it from the start to that step.
// Bad input gives an *experiment.InputError, before anything is written.
func Write(ctx context.Context, w io.Writer, e *experiment.Experiment, format string, o Options) error {
	kind, err := FindFormat(format)
	if err != nil {
		return err
	}
	if o.Width == 0 && o.Height == 0 {
		o.Width, o.Height = kind.Width, kind.Height
	}
	if err := kind.checkSize(o.Width, o.Height); err != nil {
		return err
	}
	f := newFigure(ctx, e, o)
	if err := f.play(kind.frames); err != nil {
		return err
	}
	f.layOut()
	if err := kind.write(f, w); err != nil {
		return err
	}
	f.report(1)
	return nil
}

// figure is one figure in the making. Its lengths are the page's CSS pixels, with y upwards.
type figure struct {
	Options
	*experiment.Experiment
	ctx   context.Context
	theme *style.Theme
	// dpi is 72 times the number of pixels in a length: a larger figure is the same one, sharper.
	dpi int

	story
	layout

	// err stops all further drawing.
	err   error
	paced time.Time
}

func newFigure(ctx context.Context, e *experiment.Experiment, o Options) *figure {
	f := &figure{Options: o, Experiment: e, ctx: ctx, theme: style.Default.Theme(e.View.Dark)}
	if o.Link == "" {
		f.Options.Link = e.Link()
	}
	f.dpi = int(72 * max(1, math.Sqrt(float64(o.Width*o.Height)/(900*600))))
	return f
}

// pace gives way to other work, if a millisecond has passed, and says whether to stop.
func (f *figure) pace() error {
	if f.err == nil && time.Since(f.paced) > time.Millisecond {
		if f.err = f.ctx.Err(); f.err == nil && f.Yield != nil {
			f.err = f.Yield()
		}
		f.paced = time.Now()
	}
	return f.err
}

func (f *figure) report(done float64) {
	if f.Progress != nil {
		f.Progress(done)
	}
}
