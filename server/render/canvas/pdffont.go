package canvas

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"image"
	"slices"

	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// subset gathers the glyphs that a PDF uses, from all the typefaces, into one embedded font. Go's
// PDF libraries embed only TrueType outlines, and the Japanese typeface has PostScript ones.
type subset struct {
	// The glyph at index i has the code i+1. Code 0 is reserved.
	glyphs []glyph
	codes  map[glyph]uint16
}

// encode returns the two-byte codes of a line's glyphs.
func (s *subset) encode(style Style, line string) (codes []byte) {
	if s.codes == nil {
		s.codes = map[glyph]uint16{}
	}
	for g := range style.glyphs(line) {
		if s.codes[g] == 0 {
			s.glyphs = append(s.glyphs, g)
			s.codes[g] = uint16(len(s.glyphs))
		}
		codes = binary.BigEndian.AppendUint16(codes, s.codes[g])
	}
	return codes
}

// addTo adds the font's objects to a file, and returns the number of the main one.
func (s *subset) addTo(d *PDF) int {
	var widths []byte
	programs := [][]byte{{endChar}}
	for _, g := range s.glyphs {
		widths, programs = appendNumbers(widths, g.advance), append(programs, charstring(g))
	}
	// Subsets in one document must differ in name, and a document may include many figures.
	name, sum := []byte("AAAAAA+Zigzag"), crc32.ChecksumIEEE(slices.Concat(programs...))
	for i := range 6 {
		name[i], sum = name[i]+byte(sum%26), sum/26
	}
	file := d.addStream("/Subtype /CIDFontType0C", compactFont(name, programs))
	descriptor := d.add("<< /Type /FontDescriptor /FontName /%s /Flags 4 /FontBBox %v /ItalicAngle 0 /Ascent 905 /Descent -212 /CapHeight %v /StemV 80 /FontFile3 %d 0 R >>",
		name, fontBox, CapHeight*em, file)
	glyphs := d.add("<< /Type /Font /Subtype /CIDFontType0 /BaseFont /%s /CIDSystemInfo << /Registry (Adobe) /Ordering (Identity) /Supplement 0 >> /FontDescriptor %d 0 R /W [1 [%s]] >>",
		name, descriptor, widths)
	characters := d.addStream("", s.toUnicode())
	return d.add("<< /Type /Font /Subtype /Type0 /BaseFont /%s /Encoding /Identity-H /DescendantFonts [%d 0 R] /ToUnicode %d 0 R >>", name, glyphs, characters)
}

// toUnicode maps codes to characters, so that the text can be searched and copied.
func (s *subset) toUnicode() []byte {
	text := []byte("/CIDInit /ProcSet findresource begin 12 dict begin begincmap\n" +
		"/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def /CMapName /Adobe-Identity-UCS def /CMapType 2 def\n" +
		"1 begincodespacerange <0000> <ffff> endcodespacerange\n")
	for block := range slices.Chunk(s.glyphs, 100) { // the format's limit
		text = fmt.Appendf(text, "%d beginbfchar\n", len(block))
		for _, g := range block {
			text = fmt.Appendf(text, "<%04x> <%s>\n", s.codes[g], utf16Hex(string(g.character)))
		}
		text = append(text, "endbfchar\n"...)
	}
	return append(text, "endcmap CMapName currentdict /CMap defineresource pop end end\n"...)
}

// fontBox holds every glyph: left, bottom, right, top.
var fontBox = []int{-1100, -1100, 3000, 1900}

// The operators of Type 2 charstrings (Adobe's Technical Note 5177).
const (
	lineTo   = 5
	curveTo  = 8
	endChar  = 14
	moveTo   = 21
	shortInt = 28
)

// charstring writes a glyph's width and outline.
func charstring(g glyph) (program []byte) {
	number := func(n int) {
		program = binary.BigEndian.AppendUint16(append(program, shortInt), uint16(n))
	}
	var pen image.Point
	var last fixed.Point26_6
	add := func(operator byte, points ...fixed.Point26_6) {
		for _, last = range points {
			next := image.Point{last.X.Round(), -last.Y.Round()}
			number(next.X - pen.X)
			number(next.Y - pen.Y)
			pen = next
		}
		program = append(program, operator)
	}
	number(int(g.advance))
	for _, segment := range g.outline() {
		switch p := segment.Args; segment.Op {
		case sfnt.SegmentOpMoveTo:
			add(moveTo, p[0])
		case sfnt.SegmentOpLineTo:
			add(lineTo, p[0])
		case sfnt.SegmentOpQuadTo: // the same curve as a cubic
			twice := p[0].Add(p[0])
			add(curveTo, last.Add(twice).Div(fixed.I(3)), p[1].Add(twice).Div(fixed.I(3)), p[1])
		case sfnt.SegmentOpCubeTo:
			add(curveTo, p[0], p[1], p[2])
		}
	}
	return append(program, endChar)
}

// The keys of a compact font's dictionaries (Adobe's Technical Note 5176).
const (
	keyFontBox     = "\x05"
	keyCharset     = "\x0f"
	keyCharStrings = "\x11"
	keyPrivate     = "\x12"
	keyWidth       = "\x14"
	keyRegistry    = "\x0c\x1e"
	keyCount       = "\x0c\x22"
	keyFontDicts   = "\x0c\x24"
	keyFontSelect  = "\x0c\x25"
)

// compactFont makes a CID-keyed font in the Compact Font Format, in which glyph i has the code i.
func compactFont(name []byte, programs [][]byte) []byte {
	const adobe, identity = 391, 392 // the numbers of a font's first two strings
	count := uint16(len(programs))
	// Each of these is one range that covers all the glyphs.
	charset := binary.BigEndian.AppendUint16([]byte{2, 0, 1}, count-2)
	fontSelect := binary.BigEndian.AppendUint16([]byte{3, 0, 1, 0, 0, 0}, count)
	charStrings, private := cffIndex(programs...), cffEntry(keyWidth, 0)

	// Numbers have a fixed size, so the head's length does not depend on the offsets that it holds.
	head := func(length int) []byte {
		selectAt := length + len(charset)
		stringsAt := selectAt + len(fontSelect)
		top := slices.Concat(cffEntry(keyRegistry, adobe, identity, 0), cffEntry(keyFontBox, fontBox...), cffEntry(keyCount, len(programs)),
			cffEntry(keyCharset, length), cffEntry(keyFontSelect, selectAt), cffEntry(keyCharStrings, stringsAt),
			cffEntry(keyFontDicts, stringsAt+len(charStrings)+len(private)))
		return slices.Concat([]byte{1, 0, 4, 4}, cffIndex(name), cffIndex(top), cffIndex([]byte("Adobe"), []byte("Identity")), cffIndex())
	}
	file := slices.Concat(head(len(head(0))), charset, fontSelect, charStrings)
	return slices.Concat(file, private, cffIndex(cffEntry(keyPrivate, len(private), len(file))))
}

func cffEntry(key string, numbers ...int) (entry []byte) {
	const longInt = 29
	for _, n := range numbers {
		entry = binary.BigEndian.AppendUint32(append(entry, longInt), uint32(n))
	}
	return append(entry, key...)
}

// cffIndex writes a list of byte strings: their count, their offsets, and then themselves.
func cffIndex(items ...[]byte) []byte {
	index := binary.BigEndian.AppendUint16(nil, uint16(len(items)))
	if len(items) == 0 {
		return index
	}
	index, offset := append(index, 4, 0, 0, 0, 1), 1
	for _, item := range items {
		offset += len(item)
		index = binary.BigEndian.AppendUint32(index, uint32(offset))
	}
	return append(index, slices.Concat(items...)...)
}
