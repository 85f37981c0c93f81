package canvas

import (
	"bytes"
	"compress/zlib"
	"fmt"
	"image"
	"image/color"
	"io"
	"maps"
	"slices"
	"unicode/utf16"

	"gonum.org/v1/gonum/spatial/r2"
)

// PDF is a canvas for a file of one page (ISO 32000-1). It holds no date, so one drawing always
// gives the same file.
type PDF struct {
	page    Page
	content []byte
	// objects holds the file's objects. The first has the number 1.
	objects   [][]byte
	opacities map[uint8]bool
	images    []int
	font      subset
}

// pointsPerPixel is the ratio of PDF's 72 points to CSS's 96 pixels in an inch.
const pointsPerPixel = 0.75

// NewPDF starts a file.
func NewPDF(p Page) *PDF {
	d := &PDF{page: p, opacities: map[uint8]bool{}}
	scale := pointsPerPixel * p.Scale
	d.print("%.5f 0 0 %.5f 0 %v cm 1 j\n", scale, -scale, pointsPerPixel*float64(p.Height))
	return d
}

func (d *PDF) print(format string, args ...any) { d.content = fmt.Appendf(d.content, format, args...) }

func (d *PDF) operator(name string, numbers ...float64) {
	d.content = append(append(appendNumbers(d.content, numbers...), name...), '\n')
}

// colour sets the ink for filling ("rg") or for stroking ("RG").
func (d *PDF) colour(operator string, ink color.NRGBA) {
	d.opacities[ink.A] = true
	d.print("/A%d gs %.3f %.3f %.3f %s\n", ink.A, float64(ink.R)/255, float64(ink.G)/255, float64(ink.B)/255, operator)
}

func (d *PDF) path(lines [][]r2.Vec) {
	for _, line := range lines {
		d.operator("m", line[0].X, line[0].Y)
		for _, at := range line[1:] {
			d.operator("l", at.X, at.Y)
		}
	}
}

// Fill is part of Canvas.
func (d *PDF) Fill(ink color.NRGBA, polygons ...[]r2.Vec) {
	d.colour("rg", ink)
	d.path(polygons)
	d.operator("f")
}

func (d *PDF) setPen(pen Pen) {
	ends := 1
	if len(pen.Dash) > 0 {
		ends = 0
	}
	d.colour("RG", pen.Ink)
	d.print("%v w %d J [%s] 0 d\n", hundredths(pen.Width), ends, appendNumbers(nil, pen.Dash...))
}

// Stroke is part of Canvas.
func (d *PDF) Stroke(pen Pen, lines ...[]r2.Vec) {
	d.setPen(pen)
	d.path(lines)
	d.operator("S")
}

// Discs is part of Canvas. A line of no length with round ends is a disc, in a sixth of the bytes.
func (d *PDF) Discs(ink color.NRGBA, radius float64, centres ...r2.Vec) {
	d.setPen(Pen{Ink: ink, Width: 2 * radius})
	for _, at := range centres {
		d.path([][]r2.Vec{{at, at}})
	}
	d.operator("S")
}

// Image is part of Canvas.
func (d *PDF) Image(picture *image.Paletted, box r2.Box) {
	var colours, alphas []byte
	for _, c := range picture.Palette {
		ink := color.NRGBAModel.Convert(c).(color.NRGBA)
		colours, alphas = append(colours, ink.R, ink.G, ink.B), append(alphas, ink.A)
	}
	mask := make([]byte, len(picture.Pix))
	for i, index := range picture.Pix {
		mask[i] = alphas[index]
	}
	common := fmt.Sprintf("/Subtype /Image /Width %d /Height %d /BitsPerComponent 8 /Interpolate true", picture.Rect.Dx(), picture.Rect.Dy())
	maskObject := d.addStream(common+" /ColorSpace /DeviceGray", mask)
	object := d.addStream(fmt.Sprintf("%s /SMask %d 0 R /ColorSpace [/Indexed /DeviceRGB %d <%x>]", common, maskObject, len(alphas)-1, colours), picture.Pix)
	d.images, d.opacities[255] = append(d.images, object), true
	d.print("q /A255 gs %scm /I%d Do Q\n", appendNumbers(nil, box.Size().X, 0, 0, -box.Size().Y, box.Min.X, box.Max.Y), object)
}

// Text is part of Canvas.
func (d *PDF) Text(t Text) {
	start, along := t.origin()
	show := fmt.Sprintf("/F %v Tf %sTm <%x> Tj", hundredths(t.Font.Size),
		appendNumbers(nil, along.X, along.Y, along.Y, -along.X, start.X, start.Y), d.font.encode(t.Font.Style, t.Line))
	if t.Halo.A > 0 {
		d.setPen(Pen{Ink: t.Halo, Width: haloWidth})
		d.print("BT 1 Tr %s ET\n", show)
	}
	d.colour("rg", t.Ink)
	d.print("BT 0 Tr %s ET\n", show)
}

// add returns the number of a new object.
func (d *PDF) add(format string, args ...any) int {
	d.objects = append(d.objects, fmt.Appendf(nil, format, args...))
	return len(d.objects)
}

func (d *PDF) addStream(entries string, data []byte) int {
	var packed bytes.Buffer
	packer := zlib.NewWriter(&packed)
	_, _ = packer.Write(data) // writing to memory cannot fail
	_ = packer.Close()
	return d.add("<< %s /Filter /FlateDecode /Length %d >>\nstream\n%s\nendstream", entries, packed.Len(), packed.Bytes())
}

// utf16Hex writes a text as the hexadecimal digits of UTF-16.
func utf16Hex(text string) (digits []byte) {
	for _, unit := range utf16.Encode([]rune(text)) {
		digits = fmt.Appendf(digits, "%04x", unit)
	}
	return digits
}

func (d *PDF) resources() []byte {
	text := []byte("/ExtGState <<")
	for _, alpha := range slices.Sorted(maps.Keys(d.opacities)) {
		text = fmt.Appendf(text, " /A%d << /CA %.3f /ca %.3[2]f >>", alpha, float64(alpha)/255)
	}
	text = append(text, " >> /XObject <<"...)
	for _, object := range d.images {
		text = fmt.Appendf(text, " /I%d %[1]d 0 R", object)
	}
	if text = append(text, " >>"...); len(d.font.glyphs) > 0 {
		text = fmt.Appendf(text, " /Font << /F %d 0 R >>", d.font.addTo(d))
	}
	return text
}

// Encode writes the file. Nothing can be drawn after it.
func (d *PDF) Encode(w io.Writer) error {
	resources, content := d.resources(), d.addStream("", d.content)
	page := d.add("<< /Type /Page /Parent %d 0 R /MediaBox [0 0 %v %v] /Resources << %s >> /Contents %d 0 R >>",
		len(d.objects)+2, pointsPerPixel*float64(d.page.Width), pointsPerPixel*float64(d.page.Height), resources, content)
	pages := d.add("<< /Type /Pages /Kids [%d 0 R] /Count 1 >>", page)
	catalog := d.add("<< /Type /Catalog /Pages %d 0 R /Lang <%x> >>", pages, d.page.Language)
	info := d.add("<< /Title <feff%s> /Subject <feff%s> /Creator (Zigzag) >>", utf16Hex(d.page.Title), utf16Hex(d.page.Link))

	file := []byte("%PDF-1.4\n%\xe2\xe3\xcf\xd3\n") // the second line tells mail programs that the file is binary
	table := fmt.Appendf(nil, "xref\n0 %d\n0000000000 65535 f \n", len(d.objects)+1)
	for i, object := range d.objects {
		table = fmt.Appendf(table, "%010d 00000 n \n", len(file))
		file = fmt.Appendf(file, "%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	_, err := fmt.Fprintf(w, "%s%strailer\n<< /Size %d /Root %d 0 R /Info %d 0 R >>\nstartxref\n%d\n%%%%EOF\n",
		file, table, len(d.objects)+1, catalog, info, len(file))
	return err
}
