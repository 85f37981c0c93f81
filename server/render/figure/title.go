package figure

import (
	"regexp"
	"strings"
	"unicode"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/server/render/canvas"
	"zigzag/server/render/mathtext"
)

// formula marks a formula among the words of a title, where it passes through translation as one word.
// It is typeset if there is room, and otherwise written as it was typed.
func formula(tex, typed string) string {
	return "\x02" + tex + "\x1f" + strings.Join(strings.FieldsFunc(typed, unicode.IsControl), " ") + "\x03"
}

var formulaInWords = regexp.MustCompile(`\x02([^\x1f]*)\x1f([^\x03]*)\x03`)

func asTyped(words string) string { return formulaInWords.ReplaceAllString(words, "$2") }

// typeset sets words that hold formulas on one line. It returns nil if they hold none, or do not fit.
func typeset(words string, font canvas.Font, width float64) *mathtext.Box {
	const larger, mostHeight = 1.15, 4 // the serif face of formulas looks small
	between, formulas := formulaInWords.Split(words, -1), formulaInWords.FindAllStringSubmatch(words, -1)
	if len(formulas) == 0 {
		return nil
	}
	for _, scale := range textScales {
		line, scaled := &mathtext.Box{}, canvas.Font{Style: font.Style, Size: scale * font.Size}
		line.AddWords(between[0], scaled)
		for i, match := range formulas {
			if line.AddTeX(match[1], larger*scaled.Size) != nil {
				return nil
			}
			line.AddWords(between[i+1], scaled)
		}
		if line.Width <= width && line.Height+line.Depth <= mostHeight*font.Size {
			return line
		}
	}
	return nil
}

// title is the line at the top of a picture, with a detail such as the step at its right end.
type title struct {
	box  r2.Box
	font canvas.Font
	// The title is either typeset or in lines.
	typeset *mathtext.Box
	lines   []string
	// baseline is the y of the first line, and detailBaseline that of the detail. They differ if the two do not fit on one line.
	baseline, detailBaseline float64
}

// extent measures the first line of words that are set in a font or, if they hold formulas, as a box.
func extent(line string, font canvas.Font, box *mathtext.Box) (width, height, depth float64) {
	height = (lineHeight(font) + canvas.CapHeight*font.Size) / 2
	if depth = lineHeight(font) - height; box == nil {
		return font.Width(line), height, depth
	}
	return box.Width, max(height, box.Height), max(depth, box.Depth)
}

// placeTitle takes a title's room from the top of a box, and returns what is left.
func (f *figure) placeTitle(room r2.Box, font canvas.Font, words, widestDetail string) (title, r2.Box) {
	if f.thumbnail {
		return title{}, room
	}
	width := room.Size().X
	t := title{box: room, font: font, typeset: typeset(words, font, width), lines: font.Wrap(asTyped(words), width, 2)}
	if t.typeset != nil {
		t.lines = []string{""}
	}
	titleWidth, height, depth := extent(t.lines[0], font, t.typeset)
	detailWidth, detailHeight, detailDepth := extent(asTyped(widestDetail), noteFont, typeset(widestDetail, noteFont, width))
	depth += float64(len(t.lines)-1) * lineHeight(font)
	if widestDetail != "" && titleWidth+margin+detailWidth > width {
		t.baseline = room.Min.Y + height
		t.detailBaseline = t.baseline + depth + detailHeight
	} else {
		t.baseline = room.Min.Y + max(height, detailHeight)
		t.detailBaseline = t.baseline
	}
	room.Min.Y = max(t.baseline+depth, t.detailBaseline+detailDepth) + 6
	return t, room
}

func (t title) paint(p pen, detail string) {
	if t.lines == nil {
		return
	}
	for i, line := range t.lines {
		p.text(canvas.Text{Line: line, Font: t.font, Ink: ink(p.theme.Ink, 1), At: xy(t.box.Min.X, t.baseline+float64(i)*lineHeight(t.font))})
	}
	if t.typeset != nil {
		t.typeset.Draw(p.canvas, xy(t.box.Min.X, t.baseline), ink(p.theme.Ink, 1))
	}
	width, at, align := t.box.Size().X, xy(t.box.Max.X, t.detailBaseline), float64(right)
	if t.detailBaseline != t.baseline {
		at.X, align = t.box.Min.X, left
	}
	if box := typeset(detail, noteFont, width); box != nil {
		box.Draw(p.canvas, xy(at.X-align*box.Width, at.Y), ink(p.grey(), 1))
	} else {
		p.text(canvas.Text{Line: noteFont.Wrap(asTyped(detail), width, 1)[0], Font: noteFont, Ink: ink(p.grey(), 1), At: at, Align: align})
	}
}

// paintTitle places and writes a title, and returns the room that is left.
func (p pen) paintTitle(room r2.Box, font canvas.Font, words, detail string) r2.Box {
	t, rest := p.placeTitle(room, font, words, detail)
	t.paint(p, detail)
	return rest
}
