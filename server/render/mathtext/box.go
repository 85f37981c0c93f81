// Package mathtext sets the TeX of equations and typed formulas, for figures. It knows the small part
// of TeX that they use, and refuses the rest.
package mathtext

import (
	"image/color"
	"math"
	"strings"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/server/render/canvas"
)

// Box is some typeset mathematics. Its origin is the left end of its baseline, with y downwards.
type Box struct {
	// Height reaches above the baseline, and Depth below it.
	Width, Height, Depth float64

	texts []canvas.Text
	lines []line
}

type line struct {
	width  float64
	points []r2.Vec
}

// These are shares of the type size.
const (
	// axis is the height of a minus sign, on which fractions and matrices are centred.
	axis      = 0.3
	lineWidth = 0.05
)

// Draw paints the box with its origin at a point.
func (b *Box) Draw(c canvas.Canvas, at r2.Vec, ink color.NRGBA) {
	var placed Box
	placed.put(b, at.X, at.Y)
	for _, text := range placed.texts {
		text.Ink = ink
		c.Text(text)
	}
	for _, l := range placed.lines {
		c.Stroke(canvas.Pen{Ink: ink, Width: l.width}, l.points)
	}
}

// AddWords writes plain words at the box's right end.
func (b *Box) AddWords(words string, font canvas.Font) {
	// An SVG would drop the spaces at the ends of a text.
	width, trimmed := b.Width+font.Width(words), strings.TrimLeft(words, " ")
	if trimmed != "" {
		b.put(text(strings.TrimRight(trimmed, " "), font), width-font.Width(trimmed), 0)
	}
	b.Width = width
}

// AddTeX sets TeX at the box's right end, with no line breaks.
func (b *Box) AddTeX(tex string, size float64) error {
	lines, err := Set(tex, size, math.Inf(1))
	for _, line := range lines {
		b.put(line, b.Width, 0)
	}
	return err
}

// put copies another box into this one, with its origin at (x, y).
func (b *Box) put(other *Box, x, y float64) {
	offset := r2.Vec{X: x, Y: y}
	for _, text := range other.texts {
		text.At = r2.Add(text.At, offset)
		b.texts = append(b.texts, text)
	}
	for _, l := range other.lines {
		moved := line{l.width, make([]r2.Vec, len(l.points))}
		for i, p := range l.points {
			moved.points[i] = r2.Add(p, offset)
		}
		b.lines = append(b.lines, moved)
	}
	b.Width, b.Height, b.Depth = max(b.Width, x+other.Width), max(b.Height, other.Height-y), max(b.Depth, other.Depth+y)
}

// stroke adds a line through the points x₀, y₀, x₁, y₁, …
func (b *Box) stroke(size float64, coordinates ...float64) {
	l := line{width: lineWidth * size}
	for i := 0; i < len(coordinates); i += 2 {
		l.points = append(l.points, r2.Vec{X: coordinates[i], Y: coordinates[i+1]})
		b.Height, b.Depth = max(b.Height, -coordinates[i+1]), max(b.Depth, coordinates[i+1])
	}
	b.lines = append(b.lines, l)
}

func text(words string, font canvas.Font) *Box {
	b := &Box{Width: font.Width(words), texts: []canvas.Text{{Line: words, Font: font}}}
	b.Height, b.Depth = font.Extent(words)
	if font.Style == canvas.Italic { // room for the slant
		b.Width += 0.04 * font.Size
	}
	return b
}

func fraction(above, below *Box, size float64) *Box {
	b, gap, pad := &Box{}, 0.16*size, 0.1*size
	width := max(above.Width, below.Width) + 4*pad
	b.put(above, (width-above.Width)/2, -axis*size-gap-max(above.Depth, 0.12*size))
	b.put(below, (width-below.Width)/2, -axis*size+gap+max(below.Height, 0.55*size))
	b.stroke(size, pad, -axis*size, width-pad, -axis*size)
	b.Width = width
	return b
}

func root(inside *Box, size float64) *Box {
	b, top, bottom := &Box{}, -max(inside.Height, 0.6*size)-0.16*size, max(inside.Depth, 0.1*size)
	hook := bottom - min(0.45*size, (bottom-top)/2)
	b.put(inside, 0.7*size, 0)
	b.Width += 0.1 * size
	b.stroke(size, 0.06*size, hook+0.08*size, 0.18*size, hook, 0.36*size, bottom, 0.62*size, top, b.Width, top)
	return b
}

// withScripts sets a superscript and a subscript, either of which may be nil, after a base.
func withScripts(base, upper, lower *Box, size float64) *Box {
	b, drop := &Box{}, 0.2*size
	b.put(base, 0, 0)
	if upper != nil {
		b.put(upper, base.Width, -max(0.42*size, base.Height-0.35*size, upper.Depth+0.2*size))
		drop = 0.3 * size
	}
	if lower != nil {
		b.put(lower, base.Width, max(drop, base.Depth-0.05*size))
	}
	b.Width += 0.04 * size
	return b
}

// matrix sets rows of cells in columns, centred on the axis. Align holds, in turn, where in its
// column a cell lies: 0 is at the left and 1 at the right.
func matrix(rows [][]*Box, align []float64, columnGap, size float64) *Box {
	var widths []float64
	for _, row := range rows {
		for i, cell := range row {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			widths[i] = max(widths[i], cell.Width)
		}
	}
	var table, centred Box
	for _, row := range rows {
		set, x := &Box{}, 0.0
		for i, cell := range row {
			set.put(cell, x+align[i%len(align)]*(widths[i]-cell.Width), 0)
			x += widths[i] + columnGap*size
		}
		// Rows of plain numbers are evenly spaced, and taller ones keep a gap.
		set.Height, set.Depth = max(set.Height+0.1*size, 0.85*size), max(set.Depth+0.1*size, 0.35*size)
		table.put(set, 0, table.Depth+set.Height)
	}
	centred.put(&table, 0, -table.Depth/2-axis*size)
	return &centred
}

// fenced sets delimiters, of which either may be "", round a box. Tall ones are drawn as lines.
func fenced(open string, inside *Box, shut string, size float64) *Box {
	b, half := &Box{}, max(inside.Height-axis*size, inside.Depth+axis*size)
	b.put(delimiter(open, half, size), 0, 0)
	b.put(inside, b.Width, 0)
	b.put(delimiter(shut, half, size), b.Width, 0)
	return b
}

// profiles gives the shape of each opening delimiter as x, y, x, y, … from its top (y = −1) to its
// bottom (y = 1), where x = 1 is next to what it holds.
var profiles = map[string][][]float64{
	"(": {arc()}, "[": {{1, -1, 0.2, -1, 0.2, 1, 1, 1}}, "|": {{0.5, -1, 0.5, 1}}, "‖": {{0.2, -1, 0.2, 1}, {0.8, -1, 0.8, 1}},
	"{": {{1, -1, 0.65, -0.96, 0.5, -0.85, 0.5, -0.15, 0.35, -0.05, 0, 0, 0.35, 0.05, 0.5, 0.15, 0.5, 0.85, 0.65, 0.96, 1, 1}},
}

var openers = map[string]string{")": "(", "]": "[", "}": "{"}

func arc() (points []float64) {
	for y := -1.0; y <= 1; y += 0.125 {
		points = append(points, math.Pow(math.Abs(y), 2.5), y)
	}
	return points
}

// delimiter makes a bracket that reaches half above the axis and half below.
func delimiter(sign string, half, size float64) *Box {
	opener, mirrored := openers[sign]
	if !mirrored {
		opener = sign
	}
	if sign == "" {
		return &Box{}
	}
	if half < 0.7*size || profiles[opener] == nil {
		return text(sign, canvas.Font{Style: canvas.Serif, Size: size})
	}
	b := &Box{Width: 0.55 * size}
	for _, profile := range profiles[opener] {
		var points []float64
		for i := 0; i < len(profile); i += 2 {
			x := profile[i]
			if mirrored {
				x = 1 - x
			}
			points = append(points, (0.13+0.29*x)*size, profile[i+1]*half-axis*size)
		}
		b.stroke(size, points...)
	}
	return b
}
