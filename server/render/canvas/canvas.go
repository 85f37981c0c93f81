// Package canvas writes one drawing as SVG, as PDF or as pixels. It knows nothing of experiments.
//
// Lengths are in CSS pixels, from the top left corner, with y downwards.
package canvas

import (
	"image"
	"image/color"
	"math"
	"strconv"

	"gonum.org/v1/gonum/spatial/r2"
)

// Canvas is something to draw on. It clips nothing, and every point must be near the page.
type Canvas interface {
	// Fill paints polygons as one shape, by the non-zero winding rule.
	Fill(ink color.NRGBA, polygons ...[]r2.Vec)
	// Stroke draws polylines of two points or more, with round joins and ends.
	Stroke(pen Pen, lines ...[]r2.Vec)
	// Discs paints circles of one radius.
	Discs(ink color.NRGBA, radius float64, centres ...r2.Vec)
	// Image stretches a picture over a box, smoothly.
	Image(picture *image.Paletted, box r2.Box)
	// Text writes one line.
	Text(t Text)
}

// Pen is the look of a line.
type Pen struct {
	Ink   color.NRGBA
	Width float64
	// Dash alternates the lengths of dashes and gaps. Dashes have flat ends.
	Dash []float64
}

// Text is one line of text.
type Text struct {
	Line string
	Font Font
	Ink  color.NRGBA
	// At lies on the baseline. Align is the share of the line that comes before it: 0, 0.5 or 1.
	At    r2.Vec
	Align float64
	// Turned text reads upwards.
	Turned bool
	// Halo, unless transparent, is an outline that keeps the text readable over lines.
	Halo color.NRGBA
}

const haloWidth = 3

// origin returns where the line begins, and the direction in which it runs.
func (t Text) origin() (start, along r2.Vec) {
	along = r2.Vec{X: 1}
	if t.Turned {
		along = r2.Vec{Y: -1}
	}
	return r2.Sub(t.At, r2.Scale(t.Align*t.Font.Width(t.Line), along)), along
}

// Page describes a file.
type Page struct {
	// Width and Height are in pixels of the file. Scale is the number of them in one CSS pixel.
	Width, Height int
	Scale         float64
	// Title, Link and Language go in the file's metadata.
	Title, Link, Language string
}

// Size is that of the drawing, in CSS pixels.
func (p Page) Size() r2.Vec {
	return r2.Vec{X: float64(p.Width) / p.Scale, Y: float64(p.Height) / p.Scale}
}

// appendNumbers writes numbers to a hundredth, each followed by a space.
func appendNumbers(text []byte, numbers ...float64) []byte {
	for _, x := range numbers {
		text = append(strconv.AppendFloat(text, hundredths(x), 'f', -1, 64), ' ')
	}
	return text
}

func hundredths(x float64) float64 { return math.Round(100*x)/100 + 0 } // adding 0 turns −0 into 0

// Circle returns a polygon that looks like a circle.
func Circle(centre r2.Vec, radius float64) []r2.Vec {
	corners := make([]r2.Vec, 12+int(4*radius))
	for i := range corners {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(len(corners)))
		corners[i] = r2.Vec{X: centre.X + radius*cos, Y: centre.Y + radius*sin}
	}
	return corners
}
