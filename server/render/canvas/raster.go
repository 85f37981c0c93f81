package canvas

import (
	"image"
	"image/color"
	"math"

	"github.com/golang/freetype/raster"
	"golang.org/x/image/draw"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"gonum.org/v1/gonum/spatial/r2"
)

// Raster is a canvas of pixels. They have no transparency, so the drawing must cover the page.
type Raster struct {
	Pixels *image.RGBA

	page       Page
	rasterizer *raster.Rasterizer
	// line is kept from stroke to stroke, to save allocations.
	line raster.Path
}

// NewRaster starts a picture.
func NewRaster(p Page) *Raster {
	r := &Raster{Pixels: image.NewRGBA(image.Rect(0, 0, p.Width, p.Height)), page: p, rasterizer: raster.NewRasterizer(p.Width, p.Height)}
	r.rasterizer.UseNonZeroWinding = true
	return r
}

func (r *Raster) length(x float64) fixed.Int26_6 {
	return fixed.Int26_6(math.Round(64 * r.page.Scale * x))
}

func (r *Raster) point(at r2.Vec) fixed.Point26_6 {
	return fixed.Point26_6{X: r.length(at.X), Y: r.length(at.Y)}
}

// paint colours the shape that the rasterizer holds, and empties it.
func (r *Raster) paint(ink color.NRGBA) {
	r.rasterizer.Rasterize(raster.PainterFunc(func(spans []raster.Span, _ bool) {
		for _, span := range spans {
			blend(r.Pixels.Pix[span.Y*r.Pixels.Stride:][4*span.X0:4*span.X1], ink, span.Alpha*uint32(ink.A)/0xffff)
		}
	}))
	r.rasterizer.Clear()
}

// blend lays a colour over a row of pixels, with an opacity from 0 to 255.
func blend(row []byte, ink color.NRGBA, opacity uint32) {
	if opacity == 255 && len(row) > 0 { // most pixels of a figure are filled here
		row[0], row[1], row[2], row[3] = ink.R, ink.G, ink.B, 255
		for done := 4; done < len(row); done *= 2 {
			copy(row[done:], row[:done])
		}
		return
	}
	red, green, blue, rest := uint32(ink.R)*opacity+127, uint32(ink.G)*opacity+127, uint32(ink.B)*opacity+127, 255-opacity
	for ; len(row) >= 4; row = row[4:] {
		row[0] = uint8((red + uint32(row[0])*rest) / 255)
		row[1] = uint8((green + uint32(row[1])*rest) / 255)
		row[2] = uint8((blue + uint32(row[2])*rest) / 255)
		row[3] = 255
	}
}

// Fill is part of Canvas.
func (r *Raster) Fill(ink color.NRGBA, polygons ...[]r2.Vec) {
	for _, polygon := range polygons {
		r.rasterizer.Start(r.point(polygon[len(polygon)-1]))
		for _, at := range polygon {
			r.rasterizer.Add1(r.point(at))
		}
	}
	r.paint(ink)
}

// Stroke is part of Canvas.
func (r *Raster) Stroke(pen Pen, lines ...[]r2.Vec) {
	ends, joins := raster.RoundCapper, raster.RoundJoiner
	if pen.Width <= 1 { // too thin for round joins to show
		joins = raster.BevelJoiner
	}
	if len(pen.Dash) > 0 {
		ends, lines = raster.ButtCapper, dashes(lines, pen.Dash)
	}
	for _, line := range lines {
		last := r.point(line[0])
		r.line.Clear()
		r.line.Start(last)
		empty := len(r.line)
		for _, at := range line[1:] {
			if next := r.point(at); next != last { // a segment of no length has no direction
				r.line.Add1(next)
				last = next
			}
		}
		if len(r.line) > empty {
			r.rasterizer.AddStroke(r.line, r.length(pen.Width), ends, joins)
		}
	}
	r.paint(pen.Ink)
}

// dashes cuts lines into the dashes of a pattern.
func dashes(lines [][]r2.Vec, pattern []float64) (pieces [][]r2.Vec) {
	for _, line := range lines {
		part, left := 0, pattern[0]
		pieces = append(pieces, []r2.Vec{line[0]})
		extend := func(at r2.Vec) {
			if part%2 == 0 {
				pieces[len(pieces)-1] = append(pieces[len(pieces)-1], at)
			}
		}
		for i, to := range line[1:] {
			from := line[i]
			for length := r2.Norm(r2.Sub(to, from)); ; {
				if length <= left {
					left -= length
					extend(to)
					break
				}
				from, length = r2.Add(from, r2.Scale(left/length, r2.Sub(to, from))), length-left
				extend(from)
				if part++; part%2 == 0 {
					pieces = append(pieces, []r2.Vec{from})
				}
				left = pattern[part%len(pattern)]
			}
		}
	}
	return pieces
}

// Discs is part of Canvas.
func (r *Raster) Discs(ink color.NRGBA, radius float64, centres ...r2.Vec) {
	outline := Circle(r2.Vec{}, radius)
	for _, centre := range centres {
		r.rasterizer.Start(r.point(r2.Add(centre, outline[len(outline)-1])))
		for _, offset := range outline {
			r.rasterizer.Add1(r.point(r2.Add(centre, offset)))
		}
	}
	r.paint(ink)
}

// Image is part of Canvas.
func (r *Raster) Image(picture *image.Paletted, box r2.Box) {
	// Scaling is several times faster from RGBA than from a palette.
	source := image.NewRGBA(picture.Rect)
	draw.Draw(source, source.Rect, picture, image.Point{}, draw.Src)
	from, to := r.point(box.Min), r.point(box.Max)
	draw.ApproxBiLinear.Scale(r.Pixels, image.Rect(from.X.Round(), from.Y.Round(), to.X.Round(), to.Y.Round()), source, source.Rect, draw.Over, nil)
}

// Text is part of Canvas.
func (r *Raster) Text(t Text) {
	contours := t.contours()
	if t.Halo.A > 0 {
		r.Stroke(Pen{Ink: t.Halo, Width: haloWidth}, contours...)
	}
	r.Fill(t.Ink, contours...)
}

// contours returns the outlines of the line's glyphs, in their places.
func (t Text) contours() (contours [][]r2.Vec) {
	start, along := t.origin()
	along = r2.Scale(t.Font.Size/em, along)
	for g := range t.Font.Style.glyphs(t.Line) {
		for _, contour := range flatten(g.outline()) {
			for i, p := range contour {
				contour[i] = r2.Vec{X: start.X + p.X*along.X - p.Y*along.Y, Y: start.Y + p.X*along.Y + p.Y*along.X}
			}
			contours = append(contours, contour)
		}
		start = r2.Add(start, r2.Scale(g.advance, along))
	}
	return contours
}

// flatten turns a glyph's curves into polygons, by de Casteljau's algorithm.
func flatten(outline sfnt.Segments) (contours [][]r2.Vec) {
	const piecesPerCurve = 6
	var pen r2.Vec
	for _, segment := range outline {
		degree, pieces := 1, 1
		switch segment.Op {
		case sfnt.SegmentOpMoveTo:
			contours = append(contours, nil)
		case sfnt.SegmentOpQuadTo:
			degree, pieces = 2, piecesPerCurve
		case sfnt.SegmentOpCubeTo:
			degree, pieces = 3, piecesPerCurve
		}
		controls := [4]r2.Vec{pen}
		for i, p := range segment.Args[:degree] {
			controls[i+1] = r2.Vec{X: float64(p.X) / 64, Y: float64(p.Y) / 64}
		}
		for piece := range pieces {
			share, points := float64(piece+1)/float64(pieces), controls
			for level := degree; level > 0; level-- {
				for i := range level {
					points[i] = r2.Add(points[i], r2.Scale(share, r2.Sub(points[i+1], points[i])))
				}
			}
			pen = points[0]
			contours[len(contours)-1] = append(contours[len(contours)-1], pen)
		}
	}
	return contours
}
