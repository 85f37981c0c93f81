package canvas

import (
	"iter"
	"slices"
	"sync"
	"unicode"

	"codeberg.org/go-fonts/dejavu/dejavusans"
	"codeberg.org/go-fonts/liberation/liberationsansbold"
	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"codeberg.org/go-fonts/liberation/liberationserifitalic"
	"codeberg.org/go-fonts/liberation/liberationserifregular"
	notosansjp "eliasnaur.com/font/noto/sans/jp/regular"
	"golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// Style chooses a typeface.
type Style int

// The styles.
const (
	Regular Style = iota
	Bold
	// Serif and Italic are for mathematics.
	Serif
	Italic
)

// Font is a style at a size.
type Font struct {
	Style Style
	Size  float64
}

// CapHeight is the height of a capital or a digit, as a share of a font's size.
const CapHeight = 0.7

// typeface is a font file, parsed when it is first needed.
type typeface func() *sfnt.Font

func newTypeface(file []byte) typeface {
	return sync.OnceValue(func() *sfnt.Font {
		parsed, err := sfnt.Parse(file)
		if err != nil {
			panic(err) // the files are compiled in
		}
		return parsed
	})
}

// Liberation has the widths of Arial and Times, so an SVG keeps its layout on any machine. DejaVu
// adds mathematical signs, and Noto adds Japanese.
var (
	sans      = newTypeface(liberationsansregular.TTF)
	fallbacks = []typeface{sans, newTypeface(dejavusans.TTF), newTypeface(notosansjp.TTF)}
	typefaces = [...][]typeface{
		Regular: fallbacks,
		Bold:    slices.Concat([]typeface{newTypeface(liberationsansbold.TTF)}, fallbacks),
		Serif:   slices.Concat([]typeface{newTypeface(liberationserifregular.TTF)}, fallbacks),
		Italic:  slices.Concat([]typeface{newTypeface(liberationserifitalic.TTF)}, fallbacks),
	}
)

// em is the size at which glyphs are measured. It is also the unit of a PDF's fonts.
const em = 1000

// glyph is one character in one typeface. Index 0 is the box for a character that no typeface has.
type glyph struct {
	face      *sfnt.Font
	index     sfnt.GlyphIndex
	character rune
	// advance is its width, at the size em.
	advance float64
}

// glyphs yields each character of a line, in the first typeface that has it.
func (s Style) glyphs(line string) iter.Seq[glyph] {
	return func(yield func(glyph) bool) {
		var buffer sfnt.Buffer
		for _, character := range line {
			g := glyph{face: sans(), character: character}
			for _, face := range typefaces[s] {
				if index, _ := face().GlyphIndex(&buffer, character); index != 0 {
					g.face, g.index = face(), index
					break
				}
			}
			advance, _ := g.face.GlyphAdvance(&buffer, g.index, fixed.I(em), font.HintingNone) // the index is the face's own
			if g.advance = float64(advance.Round()); !yield(g) {
				return
			}
		}
	}
}

// outline returns the glyph's contours at the size em, with y downwards.
func (g glyph) outline() sfnt.Segments {
	segments, _ := g.face.LoadGlyph(nil, g.index, fixed.I(em), nil) // the index is the face's own
	return segments
}

// Width measures a line.
func (f Font) Width(line string) (width float64) {
	for g := range f.Style.glyphs(line) {
		width += g.advance
	}
	return width * f.Size / em
}

// Extent measures how far a line's ink reaches above its baseline and below it.
func (f Font) Extent(line string) (height, depth float64) {
	for g := range f.Style.glyphs(line) {
		bounds := g.outline().Bounds()
		height, depth = max(height, -float64(bounds.Min.Y.Round())), max(depth, float64(bounds.Max.Y.Round()))
	}
	return height * f.Size / em, depth * f.Size / em
}

// CanDraw reports whether some typeface has a character. Lines are set from left to right, letter by
// letter, which would spoil Arabic and Hebrew.
func CanDraw(character rune) bool {
	return character < unicode.MaxASCII || !unicode.In(character, unicode.Arabic, unicode.Hebrew) &&
		slices.Collect(Regular.glyphs(string(character)))[0].index != 0
}
