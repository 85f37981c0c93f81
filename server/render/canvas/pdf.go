package canvas

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"io"
	"strconv"
	"time"

	"codeberg.org/go-pdf/fpdf"
	"golang.org/x/image/font/sfnt"
	"gonum.org/v1/gonum/spatial/r2"
)

// PDF is a canvas for a file of one page. Its date is fixed, so one drawing always gives the same file.
type PDF struct {
	file   *fpdf.Fpdf
	images int
	// families names the typefaces that have been used. One that cannot be embedded has no name.
	families map[*sfnt.Font]string
}

// pointsPerPixel is the ratio of PDF's 72 points to CSS's 96 pixels in an inch.
const pointsPerPixel = 0.75

// NewPDF starts a file.
func NewPDF(p Page) *PDF {
	size := fpdf.SizeType{Wd: pointsPerPixel * float64(p.Width), Ht: pointsPerPixel * float64(p.Height)}
	file := fpdf.NewCustom(&fpdf.InitType{UnitStr: fpdf.UnitPoint, Size: size})
	file.SetTitle(p.Title, true)
	file.SetSubject(p.Link, true)
	file.SetCreator("Zigzag", true)
	file.SetLang(p.Language)
	file.SetCreationDate(time.Unix(0, 0).UTC())
	file.SetModificationDate(time.Unix(0, 0).UTC())
	file.SetCatalogSort(true)
	file.SetAutoPageBreak(false, 0)
	file.AddPage()
	file.SetLineJoinStyle("round")
	file.TransformBegin()
	file.TransformScaleXY(100*pointsPerPixel*p.Scale, 0, 0)
	return &PDF{file: file, families: map[*sfnt.Font]string{}}
}

func (d *PDF) setInk(ink color.NRGBA) {
	d.file.SetAlpha(float64(ink.A)/255, "Normal")
	d.file.SetFillColor(int(ink.R), int(ink.G), int(ink.B))
	d.file.SetTextColor(int(ink.R), int(ink.G), int(ink.B))
}

func (d *PDF) setPen(pen Pen) {
	d.file.SetAlpha(float64(pen.Ink.A)/255, "Normal")
	d.file.SetDrawColor(int(pen.Ink.R), int(pen.Ink.G), int(pen.Ink.B))
	d.file.SetLineWidth(pen.Width)
	d.file.SetDashPattern(pen.Dash, 0)
	if len(pen.Dash) > 0 {
		d.file.SetLineCapStyle("butt")
	} else {
		d.file.SetLineCapStyle("round")
	}
}

func (d *PDF) path(lines [][]r2.Vec) {
	for _, line := range lines {
		d.file.MoveTo(line[0].X, line[0].Y)
		for _, at := range line[1:] {
			d.file.LineTo(at.X, at.Y)
		}
	}
}

// Fill is part of Canvas.
func (d *PDF) Fill(ink color.NRGBA, polygons ...[]r2.Vec) {
	d.setInk(ink)
	d.path(polygons)
	d.file.DrawPath("F")
}

// Stroke is part of Canvas.
func (d *PDF) Stroke(pen Pen, lines ...[]r2.Vec) {
	d.setPen(pen)
	d.path(lines)
	d.file.DrawPath("D")
}

// Discs is part of Canvas. A line of no length with round ends is a disc, in a sixth of the bytes.
func (d *PDF) Discs(ink color.NRGBA, radius float64, centres ...r2.Vec) {
	d.setPen(Pen{Ink: ink, Width: 2 * radius})
	for _, at := range centres {
		d.path([][]r2.Vec{{at, at}})
	}
	d.file.DrawPath("D")
}

// Image is part of Canvas.
func (d *PDF) Image(picture *image.Paletted, box r2.Box) {
	// The library knows no translucent colour in a palette.
	full := image.NewNRGBA(picture.Rect)
	for y := picture.Rect.Min.Y; y < picture.Rect.Max.Y; y++ {
		for x := picture.Rect.Min.X; x < picture.Rect.Max.X; x++ {
			full.Set(x, y, picture.At(x, y))
		}
	}
	var file bytes.Buffer
	d.file.SetError(png.Encode(&file, full))
	d.images++
	name, options := strconv.Itoa(d.images), fpdf.ImageOptions{ImageType: "png", AllowNegativePosition: true}
	d.file.RegisterImageOptionsReader(name, options, &file)
	d.file.SetAlpha(1, "Normal")
	d.file.ImageOptions(name, box.Min.X, box.Min.Y, box.Size().X, box.Size().Y, false, options, 0, "")
}

// Encode writes the file. Nothing can be drawn after it.
func (d *PDF) Encode(w io.Writer) error {
	d.file.TransformEnd()
	return d.file.Output(w)
}
