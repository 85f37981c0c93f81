// Package figure draws what a link has on its stage: the plot, a chart, a step's views or a map.
// It paints the data that the page paints, with the constants of package style.
package figure

import (
	"context"
	"io"
	"math"
	"time"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine/experiment"
	"zigzag/engine/experiment/screen"
	"zigzag/engine/maps"
	"zigzag/server/render/backdrop"
	"zigzag/server/render/canvas"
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
	// Wordless leaves out the axes and all words, as a thumbnail does.
	Wordless bool
	// NoRuns leaves the plot with its surface alone.
	NoRuns bool
	// Yield, unless nil, is called about every millisecond of work, and stops it with an error.
	Yield func() error
	// Workers, unless nil, is called before a map is made, and schedules the map's runs.
	Workers func() (maps.Turns, error)
	// Backdrops, unless nil, is a cache of contours that is shared with others.
	Backdrops *backdrop.Cache
	// Progress, unless nil, is told of the share of the work that is done, from 0 to 1.
	Progress func(done float64)
}

// Write draws the experiment as its link shows it. Bad input, and a picture that the format cannot
// show, give an *experiment.InputError before anything is written.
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
	if err := kind.write(f, w); err != nil {
		return err
	}
	f.report(1)
	return nil
}

// Omitted says how to get the picture that a link has beside the plot. It is empty if there is none.
func Omitted(e *experiment.Experiment) msg.Text {
	beside := screen.Picture(e.View.Panel)
	if beside == "" && mapKind(e) == maps.Sweep {
		beside = screen.Map
	}
	if e.View.Stage.Picture == screen.Plot &&
		(beside == screen.Chart || beside == screen.Views || beside == screen.Why || beside == screen.Map && mapKind(e) != maps.Basins) {
		return msg.T("The figure shows the plot. For the picture beside it, add “stage={stage}” to the link.", "stage", string(beside))
	}
	return msg.Text{}
}

// figure is one figure that is being made. Its lengths are the page's CSS pixels, with y downwards.
type figure struct {
	*experiment.Experiment
	options Options
	ctx     context.Context
	theme   *style.Theme
	page    canvas.Page
	// sheet is the whole figure.
	sheet r2.Box
	// thumbnail says that there is no room for axes or words.
	thumbnail bool

	// err stops all further drawing.
	err      error
	yielded  time.Time
	reported float64
}

const (
	// usualArea is the size of the drawing. A figure with more pixels is the same drawing, sharper.
	usualArea = 720 * 480
	// presenterScale enlarges type and lines for a link in presenter mode, as the page does.
	presenterScale = 1.25
	// A figure that is narrower or lower than this is a thumbnail.
	leastWidth, leastHeight = 420, 280
)

func newFigure(ctx context.Context, e *experiment.Experiment, o Options) *figure {
	f := &figure{Experiment: e, options: o, ctx: ctx, theme: style.Default.Theme(e.View.Dark)}
	if o.Link == "" {
		o.Link = e.Link()
	}
	width, height := float64(o.Width), float64(o.Height)
	scale := max(1, math.Sqrt(width*height/usualArea))
	if e.View.Present {
		scale *= presenterScale
	}
	if f.thumbnail = o.Wordless || width < leastWidth || height < leastHeight; f.thumbnail {
		scale = 1
	} else {
		scale = min(scale, width/leastWidth, height/leastHeight)
	}
	f.page = canvas.Page{Width: o.Width, Height: o.Height, Scale: scale, Title: f.translate(e.Name()), Link: o.Link, Language: e.Lang}
	f.sheet = r2.Box{Max: f.page.Size()}
	return f
}

// paintStill draws what is on the stage.
func (f *figure) paintStill(c canvas.Canvas) error {
	paint := map[screen.Picture]func(pen) error{
		screen.Plot: paintPlot, screen.Chart: paintChart, screen.Map: paintMap, screen.Views: paintViews, screen.Why: paintWhy,
	}[f.View.Stage.Picture]
	p := f.penOn(c)
	p.fill(ink(f.theme.Paper, 1), corners(f.sheet))
	if err := paint(p); err != nil {
		return err
	}
	return f.err
}

func (f *figure) translate(text msg.Text) string { return text.In(f.options.Dictionary) }

// yield lets other work run, if a millisecond has passed, and says whether to stop.
func (f *figure) yield() error {
	if f.err == nil && time.Since(f.yielded) > time.Millisecond {
		if f.err = f.ctx.Err(); f.err == nil && f.options.Yield != nil {
			f.err = f.options.Yield()
		}
		f.yielded = time.Now()
	}
	return f.err
}

// report passes on the share of the work that is done, if it has grown.
func (f *figure) report(done float64) {
	if f.options.Progress != nil && done > f.reported {
		f.reported = done
		f.options.Progress(done)
	}
}
