package canvas

import (
	"bytes"
	"fmt"
	"strconv"
	"unicode/utf16"

	"golang.org/x/image/font/sfnt"
	"gonum.org/v1/gonum/spatial/r2"
)

// PDF's ways to render text.
const (
	filledText = iota
	strokedText
	_
	invisibleText
)

// span is a part of a line in one typeface.
type span struct {
	// family is empty if the part is drawn as outlines.
	family, text string
	advance      float64
}

// family embeds a typeface and returns its name. The library embeds only TrueType outlines, and
// the Japanese typeface has PostScript ones, so that gets no name.
func (d *PDF) family(face *sfnt.Font) string {
	name, known := d.families[face]
	if !known {
		var source bytes.Buffer
		_, err := face.WriteSourceTo(nil, &source)
		if d.file.SetError(err); !bytes.HasPrefix(source.Bytes(), []byte("OTTO")) {
			name = "face" + strconv.Itoa(len(d.families))
			d.file.AddUTF8FontFromBytes(name, "", source.Bytes())
		}
		d.families[face] = name
	}
	return name
}

func (d *PDF) spans(t Text) (spans []span) {
	for g := range t.Font.Style.glyphs(t.Line) {
		family := d.family(g.face)
		if g.index == 0 || utf16.RuneLen(g.character) != 1 { // the library has two bytes for a character
			family = ""
		}
		if len(spans) == 0 || spans[len(spans)-1].family != family {
			spans = append(spans, span{family: family})
		}
		last := &spans[len(spans)-1]
		last.text, last.advance = last.text+string(g.character), last.advance+g.advance*t.Font.Size/em
	}
	return spans
}

// Text is part of Canvas.
func (d *PDF) Text(t Text) {
	start, _ := t.origin()
	d.file.TransformBegin()
	defer d.file.TransformEnd()
	if t.Turned {
		d.file.TransformRotate(90, start.X, start.Y)
	}
	spans := d.spans(t)
	if t.Halo.A > 0 {
		d.setPen(Pen{Ink: t.Halo, Width: haloWidth})
		d.write(spans, t.Font, start, strokedText)
	}
	d.setInk(t.Ink)
	d.write(spans, t.Font, start, filledText)
}

func (d *PDF) write(spans []span, font Font, at r2.Vec, mode int) {
	for _, s := range spans {
		if s.family != "" {
			d.show(s.family, s.text, font.Size, at, mode)
		} else if d.path(Text{Line: s.text, Font: font, At: at}.contours()); mode == strokedText {
			d.file.DrawPath("D")
		} else {
			d.file.DrawPath("F")
			d.makeSearchable(s, font.Size, at)
		}
		at.X += s.advance
	}
}

func (d *PDF) show(family, text string, size float64, at r2.Vec, mode int) {
	d.file.SetFont(family, "", size)
	d.file.SetTextRenderingMode(mode)
	d.file.Text(at.X, at.Y, text)
}

// makeSearchable lays invisible dashes over outlines, and says what text they stand for.
func (d *PDF) makeSearchable(s span, size float64, at r2.Vec) {
	var digits, dashes []byte
	for _, unit := range utf16.Encode([]rune(s.text)) {
		digits, dashes = fmt.Appendf(digits, "%04x", unit), append(dashes, "—"...)
	}
	d.file.RawWriteStr("/Span << /ActualText <feff" + string(digits) + "> >> BDC")
	d.show(d.family(sans()), string(dashes), size, at, invisibleText)
	d.file.RawWriteStr("EMC")
}
