package figure

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"html"
	"image"
	"image/png"
	"io"
	"slices"
	"strings"

	"gonum.org/v1/plot/vg"
	vgdraw "gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgsvg"
)

func (f *figure) penOn(c vg.Canvas) pen {
	return pen{figure: f, canvas: vgdraw.Canvas{Canvas: c, Rectangle: f.sheet}}
}

func (f *figure) raster() (pen, *image.RGBA) {
	c := vgimg.NewWith(vgimg.UseWH(f.sheet.Max.X, f.sheet.Max.Y), vgimg.UseDPI(f.dpi))
	return f.penOn(c), c.Image().(*image.RGBA)
}

// still draws the last frame.
func (p pen) still() error {
	time := p.times[len(p.times)-1]
	b, err := p.backdropAt(time)
	if err != nil {
		return err
	}
	p.ground(b)
	p.runs(time, b.Marks)
	return p.err
}

// The drawing's text takes its font from our root element, which names fallbacks.
var svgTidier = strings.NewReplacer(
	`style="font-family:Liberation Sans;font-variant:none;font-weight:normal;font-style:normal;`, `style="`,
	`xlink:href="data:image/jpg;`, `preserveAspectRatio="none" xlink:href="data:image/png;`,
)

const svgHead = `<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="%d" height="%d" viewBox="0 0 %.5g %.5g" role="img" stroke-linejoin="round" font-family="Liberation Sans, Arial, Helvetica, sans-serif">
<title>%s</title>
<metadata><dc:source xmlns:dc="http://purl.org/dc/elements/1.1/">%s</dc:source></metadata>
`

func (f *figure) writeSVG(w io.Writer) error {
	c := vgsvg.New(f.sheet.Max.X, f.sheet.Max.Y)
	p := f.penOn(c)
	p.whole = true
	if err := p.still(); err != nil {
		return err
	}
	var drawing strings.Builder
	if _, err := c.WriteTo(&drawing); err != nil {
		return err
	}
	_, body, _ := strings.Cut(drawing.String(), "<g ")
	head := fmt.Sprintf(svgHead, f.Width, f.Height, f.sheet.Max.X, f.sheet.Max.Y,
		html.EscapeString(f.Name().In(f.Dictionary)), html.EscapeString(f.Options.Link))
	_, err := io.WriteString(w, head+"<g "+svgTidier.Replace(body))
	return err
}

func (f *figure) writePNG(w io.Writer) error {
	p, picture := f.raster()
	if err := p.still(); err != nil {
		return err
	}
	file := pacedBuffer{pace: f.pace}
	if err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, picture); err != nil {
		return err
	}
	// The link goes straight after the signature and the header. Many programs read only tEXt.
	const afterHeader = 8 + 25
	_, err := w.Write(slices.Concat(file.Bytes()[:afterHeader],
		chunk("iTXt", "Source\x00\x00\x00\x00\x00"+f.Options.Link), chunk("tEXt", "Comment\x00"+f.Options.Link),
		file.Bytes()[afterHeader:]))
	return err
}

func chunk(kind, data string) []byte {
	c := append(binary.BigEndian.AppendUint32(nil, uint32(len(data))), kind+data...)
	return binary.BigEndian.AppendUint32(c, crc32.ChecksumIEEE(c[4:]))
}

// pacedBuffer lets an encoder give way, and be stopped, whenever it writes.
type pacedBuffer struct {
	bytes.Buffer
	pace func() error
}

func (b *pacedBuffer) Write(data []byte) (int, error) {
	if err := b.pace(); err != nil {
		return 0, err
	}
	return b.Buffer.Write(data)
}
