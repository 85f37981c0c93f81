package canvas

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"html"
	"image"
	"image/color"
	"image/png"
	"io"

	"gonum.org/v1/gonum/spatial/r2"
)

// SVG is a canvas whose text stays text. It uses only what slide programs and editors import.
type SVG struct{ text []byte }

const svgHead = `<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="%d" height="%d" viewBox="0 0 %.6g %.6g" xml:lang="%s" role="img" stroke-linejoin="round" stroke-linecap="round" font-family="Liberation Sans, Arial, Helvetica, sans-serif">
<title>%s</title>
<metadata><dc:source xmlns:dc="http://purl.org/dc/elements/1.1/">%s</dc:source></metadata>
`

// NewSVG starts a file.
func NewSVG(p Page) *SVG {
	return &SVG{fmt.Appendf(nil, svgHead, p.Width, p.Height, p.Size().X, p.Size().Y,
		html.EscapeString(p.Language), html.EscapeString(p.Title), html.EscapeString(p.Link))}
}

// Encode writes the file.
func (s *SVG) Encode(w io.Writer) error {
	_, err := w.Write(append(s.text, "</svg>\n"...))
	return err
}

func (s *SVG) print(format string, args ...any) { s.text = fmt.Appendf(s.text, format, args...) }

// colour adds the attributes for a "fill" or a "stroke".
func (s *SVG) colour(attribute string, ink color.NRGBA) {
	s.print(` %s="#%02x%02x%02x"`, attribute, ink.R, ink.G, ink.B)
	if ink.A < 255 {
		s.print(` %s-opacity="%v"`, attribute, hundredths(float64(ink.A)/255))
	}
}

// path ends an element with its data. Each line is followed by the command end.
func (s *SVG) path(lines [][]r2.Vec, end string) {
	s.print(` d="`)
	for _, line := range lines {
		s.text = append(s.text, 'M')
		for i, at := range line {
			if i == 1 {
				s.text = append(s.text, 'L')
			}
			s.text = appendNumbers(s.text, at.X, at.Y)
		}
		s.text = append(s.text, end...)
	}
	s.print("\"/>\n")
}

// Fill is part of Canvas.
func (s *SVG) Fill(ink color.NRGBA, polygons ...[]r2.Vec) {
	s.print("<path")
	s.colour("fill", ink)
	s.path(polygons, "Z")
}

// Stroke is part of Canvas.
func (s *SVG) Stroke(pen Pen, lines ...[]r2.Vec) {
	s.print(`<path fill="none" stroke-width="%v"`, hundredths(pen.Width))
	s.colour("stroke", pen.Ink)
	if len(pen.Dash) > 0 {
		s.print(` stroke-linecap="butt" stroke-dasharray="%s"`, bytes.TrimSpace(appendNumbers(nil, pen.Dash...)))
	}
	s.path(lines, "")
}

// Discs is part of Canvas.
func (s *SVG) Discs(ink color.NRGBA, radius float64, centres ...r2.Vec) {
	s.print("<g")
	s.colour("fill", ink)
	s.print(">")
	for _, at := range centres {
		s.print(`<circle cx="%v" cy="%v" r="%v"/>`, hundredths(at.X), hundredths(at.Y), hundredths(radius))
	}
	s.print("</g>\n")
}

// Image is part of Canvas.
func (s *SVG) Image(picture *image.Paletted, box r2.Box) {
	var file bytes.Buffer
	_ = png.Encode(&file, picture) // it fails only for an empty picture
	s.print(`<image x="%v" y="%v" width="%v" height="%v" preserveAspectRatio="none" xlink:href="data:image/png;base64,%s"/>`+"\n",
		hundredths(box.Min.X), hundredths(box.Min.Y), hundredths(box.Size().X), hundredths(box.Size().Y),
		base64.StdEncoding.EncodeToString(file.Bytes()))
}

const svgSerif = ` font-family="Liberation Serif, Times New Roman, serif"`

var (
	svgAnchors = map[float64]string{0.5: ` text-anchor="middle"`, 1: ` text-anchor="end"`}
	svgStyles  = map[Style]string{Bold: ` font-weight="bold"`, Serif: svgSerif, Italic: svgSerif + ` font-style="italic"`}
)

// Text is part of Canvas.
func (s *SVG) Text(t Text) {
	x, y := hundredths(t.At.X), hundredths(t.At.Y)
	start := fmt.Sprintf(`<text x="%v" y="%v" font-size="%v"%s%s`, x, y, hundredths(t.Font.Size), svgAnchors[t.Align], svgStyles[t.Font.Style])
	if t.Turned {
		start += fmt.Sprintf(` transform="rotate(-90 %v %v)"`, x, y)
	}
	// The halo is an element of its own, because slide programs ignore "paint-order".
	if t.Halo.A > 0 {
		s.print(`%s aria-hidden="true" fill="none" stroke-width="%d"`, start, haloWidth)
		s.colour("stroke", t.Halo)
		s.print(">%s</text>", html.EscapeString(t.Line))
	}
	s.print("%s", start)
	s.colour("fill", t.Ink)
	s.print(">%s</text>\n", html.EscapeString(t.Line))
}
