package figure

import (
	"image/color"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"zigzag/engine/experiment"
	"zigzag/engine/experiment/screen"
	"zigzag/server/render/canvas"
	"zigzag/surfaces/base/msg"
)

// Format is one kind of file.
type Format struct {
	MediaType string
	// The default size, and the greatest width or height, in pixels.
	Width, Height, Most int

	// bytesPerPixel is the memory that its canvas and its encoder take.
	bytesPerPixel int
	write         func(*figure, io.Writer) error
}

// leastSide is the least width or height, in pixels.
const leastSide = 64

var formats = map[string]Format{
	"svg": {"image/svg+xml", 900, 600, 3200, 0, (*figure).writeSVG},
	"pdf": {"application/pdf", 900, 600, 3200, 0, (*figure).writePDF},
	"png": {"image/png", 1800, 1200, 3200, 5, (*figure).writePNG},
	"gif": {"image/gif", 900, 600, 1600, 15, (*figure).writeGIF},
}

// FindFormat looks a format up by its file extension, without the dot.
func FindFormat(name string) (Format, error) {
	format, ok := formats[strings.ToLower(name)]
	if !ok {
		return format, experiment.Refuse("", msg.T("A figure is an svg, a pdf, a png or a gif, not “{format}”.", "format", msg.Quote(name)))
	}
	return format, nil
}

// ParseSize reads a size such as 1200x630. An empty one is the format's default.
func (f Format) ParseSize(size string) (width, height int, err error) {
	if size == "" {
		return f.Width, f.Height, nil
	}
	w, h, _ := strings.Cut(strings.ReplaceAll(strings.ToLower(size), "×", "x"), "x")
	width, errWidth := strconv.Atoi(strings.TrimSpace(w))
	height, errHeight := strconv.Atoi(strings.TrimSpace(h))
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
	const drawing, cellsOfMap, perStep = 5 << 20, 12 << 20, 64
	bytes := drawing + f.bytesPerPixel*width*height
	if hasMap(e) {
		bytes += cellsOfMap
	}
	for ; e != nil; e = e.View.Pin {
		for _, run := range e.Runs {
			bytes += perStep * run.Steps
		}
	}
	return int64(bytes)
}

func (f *figure) writeSVG(w io.Writer) error {
	c := canvas.NewSVG(f.page)
	if err := f.paintStill(c); err != nil {
		return err
	}
	return c.Encode(w)
}

func (f *figure) writePDF(w io.Writer) error {
	c := canvas.NewPDF(f.page)
	if err := f.paintStill(c); err != nil {
		return err
	}
	return c.Encode(w)
}

func (f *figure) writePNG(w io.Writer) error {
	c := canvas.NewRaster(f.page)
	if err := f.paintStill(c); err != nil {
		return err
	}
	return c.EncodePNG(w, f.yield)
}

const mostFrames = 72

func (f *figure) writeGIF(w io.Writer) error {
	if stage := f.View.Stage.Picture; stage != screen.Plot {
		return experiment.Refuse("stage", msg.T("A GIF plays the plot, and cannot show “stage={stage}”. Save it as an SVG, a PDF or a PNG.", "stage", string(stage)))
	}
	pl, err := f.newPlot(mostFrames)
	if err != nil {
		return err
	}
	raster := canvas.NewRaster(f.page)
	p, pixels := f.penOn(raster), raster.Pixels.Pix
	var background []byte
	paintFrame := func(time int) error {
		if pl.time = time; background == nil || f.Surface.Drift != nil {
			if err := pl.traceContours(); err != nil {
				return err
			}
			p.fill(ink(f.theme.Paper, 1), corners(f.sheet))
			pl.paintBackground(p)
			background = append(background[:0], pixels...)
		}
		copy(pixels, background)
		pl.paintRuns(p)
		return f.err
	}

	film, last, began := canvas.NewGIF(w, raster, f.inks(), f.yield), len(pl.times)-1, f.reported
	for _, i := range []int{last / 8, last / 2, last} {
		if err := paintFrame(pl.times[i]); err != nil {
			return err
		}
		film.Sample()
	}
	for i, time := range pl.times {
		// In hundredths of a second: about six seconds in all, then a pause on the result.
		delay := min(max(600/len(pl.times), 10), 70)
		if i == last {
			delay = 250
		}
		if err := paintFrame(time); err != nil {
			return err
		}
		if err := film.AddFrame(delay); err != nil {
			return err
		}
		f.report(began + (1-began)*float64(i)/float64(len(pl.times)))
	}
	return film.Close()
}

// inks lists the theme's flat colours.
func (f *figure) inks() (inks []color.NRGBA) {
	for _, hex := range slices.Concat([]string{f.theme.Paper}, f.theme.Runs, slices.Sorted(maps.Values(f.theme.Colours))) {
		inks = append(inks, ink(hex, 1))
	}
	return inks
}
