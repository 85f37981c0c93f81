package figure

import (
	"strings"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/server/render/canvas"
	"zigzag/surfaces/base/msg"
)

// margin lies round the figure and between its parts.
const margin = 14

var (
	titleFont = canvas.Font{Style: canvas.Bold, Size: 16}
	nameFont  = canvas.Font{Size: 14}
	noteFont  = canvas.Font{Size: 13}
)

func lineHeight(font canvas.Font) float64 { return 1.3 * font.Size }

// room is the part of the sheet that may be drawn on.
func (f *figure) room() r2.Box {
	if f.thumbnail {
		return f.sheet
	}
	return grown(f.sheet, -margin)
}

// writeLines sets lines downwards from a top left corner, and returns the y at which they end.
func (p pen) writeLines(lines []string, font canvas.Font, colour string, corner r2.Vec) float64 {
	for _, line := range lines {
		p.write(line, font, colour, xy(corner.X, corner.Y+lineHeight(font)/2), left)
		corner.Y += lineHeight(font)
	}
	return corner.Y
}

// caption is the sentences under a picture.
type caption struct {
	corner r2.Vec
	font   canvas.Font
	lines  []string
}

// placeCaption takes a caption's room, at most a third, from the bottom of a box, and returns what is left.
func (f *figure) placeCaption(room r2.Box, words string) (caption, r2.Box) {
	if f.thumbnail || words == "" {
		return caption{}, room
	}
	c := caption{font: noteFont}
	for _, scale := range textScales {
		c.font.Size = scale * noteFont.Size
		most := max(int(room.Size().Y/3/lineHeight(c.font)), 1)
		if c.lines = c.font.Wrap(words, room.Size().X, most+1); len(c.lines) <= most {
			break
		}
		c.lines = c.font.Wrap(words, room.Size().X, most)
	}
	c.corner = xy(room.Min.X, room.Max.Y-float64(len(c.lines))*lineHeight(c.font))
	room.Max.Y = c.corner.Y - 6
	return c, room
}

func (c caption) paint(p pen) { p.writeLines(c.lines, c.font, p.grey(), c.corner) }

// paintCaption places and writes a caption, and returns the room that is left.
func (p pen) paintCaption(room r2.Box, words string) r2.Box {
	c, rest := p.placeCaption(room, words)
	c.paint(p)
	return rest
}

// writeFitted is write for a line that may be too wide. Its type shrinks by up to a quarter, and then it is cut.
func (p pen) writeFitted(line string, font canvas.Font, colour string, at r2.Vec, align, width float64) {
	font.Size *= min(max(width/(font.Width(line)+1), 0.75), 1)
	p.write(font.Wrap(line, width, 1)[0], font, colour, at, align)
}

// textScales are tried in turn on text that does not fit.
var textScales = []float64{1, 0.9, 0.8, 0.72}

// joined puts several short texts on one line.
func (f *figure) joined(parts ...msg.Text) string {
	var words []string
	for _, part := range parts {
		words = append(words, f.translate(part))
	}
	return strings.Join(words, " · ")
}
