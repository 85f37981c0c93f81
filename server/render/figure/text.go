package figure

import (
	"image/color"
	"iter"
	"strings"
	"sync"
	"unicode"

	"codeberg.org/go-fonts/dejavu/dejavusans"
	"codeberg.org/go-fonts/liberation/liberationsansregular"
	notosansjp "eliasnaur.com/font/noto/sans/jp/regular"
	"github.com/rivo/uniseg"
	"golang.org/x/image/font/opentype"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
)

// typefaces are tried in turn for each character. Liberation Sans has Arial's widths, so an SVG
// keeps its layout on any machine; DejaVu adds mathematical signs, and Noto Japanese.
var typefaces = sync.OnceValue(func() (faces []*opentype.Font) {
	for _, file := range [][]byte{liberationsansregular.TTF, dejavusans.TTF, notosansjp.TTF} {
		face, err := opentype.Parse(file)
		if err != nil {
			panic(err) // the files are compiled in
		}
		faces = append(faces, face)
	}
	return faces
})

func typefaceFor(r rune) *opentype.Font {
	for _, face := range typefaces() {
		if index, _ := face.GlyphIndex(nil, r); index != 0 {
			return face
		}
	}
	return typefaces()[0]
}

// spans yields the stretches of a line that share a typeface.
func spans(line string, size vg.Length) iter.Seq2[font.Face, string] {
	return func(yield func(font.Face, string) bool) {
		for line != "" {
			face := typefaceFor([]rune(line[:min(4, len(line))])[0])
			end := strings.IndexFunc(line, func(r rune) bool { return typefaceFor(r) != face })
			if end < 0 {
				end = len(line)
			}
			if !yield(font.Face{Font: font.Font{Size: size}, Face: face}, line[:end]) {
				return
			}
			line = line[end:]
		}
	}
}

func textWidth(line string, size vg.Length) (width vg.Length) {
	for face, span := range spans(line, size) {
		width += face.Width(span)
	}
	return width
}

// capHeight is the height of a digit or a capital, as a share of the size.
const capHeight = 0.7

// typesetter sets single level lines, for gonum's axes and for us. YAlign measures the capitals.
type typesetter struct {
	text.Plain
	// whole leaves a line in one piece, for a reader's program that has fonts of its own.
	whole bool
}

func (typesetter) Extents(f font.Font) font.Extents {
	return font.Extents{Ascent: f.Size, Height: f.Size}
}

func (typesetter) Box(line string, f font.Font) (width, height, depth vg.Length) {
	return textWidth(line, f.Size), f.Size, 0
}

func (t typesetter) Draw(c vg.Canvas, line string, s text.Style, at vg.Point) {
	size := s.Font.Size
	at.X += vg.Length(s.XAlign) * textWidth(line, size)
	at.Y += vg.Length(s.YAlign) * capHeight * size
	c.SetColor(s.Color)
	if t.whole {
		c.FillString(font.Face{Font: s.Font, Face: typefaces()[0]}, at, line)
		return
	}
	for face, span := range spans(line, size) {
		c.FillString(face, at, span)
		at.X += face.Width(span)
	}
}

func (t typesetter) style(size vg.Length, ink color.Color, x text.XAlignment, y text.YAlignment) text.Style {
	return text.Style{Color: ink, Font: font.Font{Size: size}, XAlign: x, YAlign: y, Handler: t}
}

// wrap breaks a text into at most so many lines of a width, ending in … if it does not fit.
func wrap(s string, size, width vg.Length, most int) []string {
	s = strings.Map(func(r rune) rune {
		if !unicode.IsPrint(r) {
			return ' '
		}
		return r
	}, s)
	lines, word := []string{""}, ""
	for state := -1; s != ""; word = "" {
		// A setting or a fraction stays in one piece.
		for s != "" && (word == "" || s[0] == '=' || strings.HasSuffix(word, "= ") || strings.HasSuffix(word, "/")) {
			var segment string
			segment, s, _, state = uniseg.FirstLineSegmentInString(s, state)
			word += segment
		}
		last := &lines[len(lines)-1]
		if *last != "" && len(lines) < most && textWidth(strings.TrimSpace(*last+word), size) > width {
			lines = append(lines, word)
		} else {
			*last += word
		}
	}
	for i, line := range lines {
		lines[i] = shorten(strings.TrimSpace(line), size, width)
	}
	return lines
}

func shorten(line string, size, width vg.Length) string {
	if textWidth(line, size) <= width {
		return line
	}
	used := textWidth("…", size)
	for i, r := range line {
		if used += textWidth(string(r), size); used > width {
			return line[:i] + "…"
		}
	}
	return line
}
