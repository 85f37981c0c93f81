package figure

import (
	"image"
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"zigzag/engine/draw"
	"zigzag/server/render/style"
	"zigzag/surfaces/base/plane"
)

// paintImage covers the part of a box that is in view with an image of so many pixels to a length.
// Colour gives a pixel's index in the palette from its place in the box, in shares from the box's
// least corner. Outside the box the index is 0, which must be transparent.
func (p pen) paintImage(pr *projection, box r2.Box, density float64, palette color.Palette, colour func(share r2.Vec) uint8) {
	size := pr.area.Size()
	picture := image.NewPaletted(image.Rect(0, 0, int(density*size.X)+1, int(density*size.Y)+1), palette)
	pixel := plane.Over(size, xy(float64(picture.Rect.Dx()), float64(picture.Rect.Dy())))
	for row := 0; row < picture.Rect.Dy() && p.yield() == nil; row++ {
		for column := range picture.Rect.Dx() {
			w := pr.invert(r2.Add(pr.area.Min, xy((float64(column)+0.5)*pixel.X, (float64(row)+0.5)*pixel.Y)))
			if share := plane.Over(r2.Sub(w, box.Min), box.Size()); share.X >= 0 && share.X < 1 && share.Y >= 0 && share.Y < 1 {
				picture.Pix[row*picture.Stride+column] = colour(share)
			}
		}
	}
	if p.yield() == nil {
		p.canvas.Image(picture, pr.area)
	}
}

// paintCells draws a mark of the shape draw.Cells.
func (p pen) paintCells(pr *projection, m draw.Mark, l look) {
	if m.Columns == 0 || len(m.Cells) < m.Columns || len(m.At) < 2 {
		return
	}
	box, grid := r2.Box{Min: m.At[0], Max: m.At[1]}.Canon(), xy(float64(m.Columns), float64(len(m.Cells)/m.Columns))
	if m.Role == draw.Bits {
		p.paintBits(pr, m, box, grid, l)
		return
	}
	palette := make(color.Palette, 256)
	for i := range palette {
		palette[i] = ink(l.colour, l.opacity*float64(i)/255)
	}
	cell := func(x, y float64) float64 {
		return float64(m.Cells[int(min(max(y, 0), grid.Y-1))*m.Columns+int(min(max(x, 0), grid.X-1))])
	}
	p.paintImage(pr, box, 0.5, palette, func(share r2.Vec) uint8 {
		x, u := math.Modf(share.X*grid.X + 0.5)
		y, v := math.Modf(share.Y*grid.Y + 0.5)
		return uint8((1-v)*((1-u)*cell(x-1, y-1)+u*cell(x, y-1)) + v*((1-u)*cell(x-1, y)+u*cell(x, y)))
	})
}

const bitFlags = draw.BitSet | draw.BitCrossed | draw.BitFlipped

// bitColour is dark for a 1 and pale for a 0. Its hue says how the bit has changed.
func (f *figure) bitColour(flags byte, l look) color.NRGBA {
	hue, share := l.colour, style.Marks.Bits.Zero
	if flags&draw.BitFlipped != 0 {
		hue, share = f.theme.Colours["red"], style.Marks.Bits.ChangedZero
	} else if flags&draw.BitCrossed != 0 {
		hue, share = f.theme.Colours["violet"], style.Marks.Bits.ChangedZero
	}
	if flags&draw.BitSet != 0 {
		share = style.Marks.Bits.One
	}
	return ink(style.Blend(f.theme.Paper, hue, share), l.opacity)
}

// paintBits draws a matrix of bits. Where there is room, a crossed bit is also slashed and a flipped one ringed.
func (p pen) paintBits(pr *projection, m draw.Mark, box r2.Box, grid r2.Vec, l look) {
	const leastCell, gap = 3, 0.6
	cell := plane.Over(pr.apply(box.Size()), grid)
	side := min(cell.X, -cell.Y)
	if !(side >= leastCell) {
		palette := color.Palette{color.NRGBA{}}
		for flags := range byte(bitFlags + 1) {
			palette = append(palette, p.bitColour(flags, l))
		}
		p.paintImage(pr, box, 2, palette, func(share r2.Vec) uint8 {
			return 1 + m.Cells[int(share.Y*grid.Y)*m.Columns+int(share.X*grid.X)]&bitFlags
		})
		return
	}
	var squares [bitFlags + 1][][]r2.Vec
	var slashes [][]r2.Vec
	var flipped []r2.Vec
	reach, half := min(0.42*side, 4), xy((cell.X-gap)/2, (-cell.Y-gap)/2)
	for i, flags := range m.Cells {
		centre := r2.Add(pr.place(box.Min), xy((float64(i%m.Columns)+0.5)*cell.X, (float64(i/m.Columns)+0.5)*cell.Y))
		squares[flags&bitFlags] = append(squares[flags&bitFlags], corners(r2.Box{Min: r2.Sub(centre, half), Max: r2.Add(centre, half)}))
		if flags&draw.BitFlipped != 0 {
			flipped = append(flipped, centre)
		} else if flags&draw.BitCrossed != 0 {
			slashes = append(slashes, []r2.Vec{r2.Add(centre, xy(-reach, reach)), r2.Add(centre, xy(reach, -reach))})
		}
	}
	for flags, group := range squares {
		for batch := range slices.Chunk(group, 256) {
			p.fill(p.bitColour(byte(flags), l), batch...)
		}
	}
	p.stroke(look{p.theme.Paper, 1, 0.8, nil}, slashes...)
	p.glyphs(look{colour: p.theme.Paper, opacity: 1}, "circle", reach, 0, flipped...)
	p.glyphs(look{p.theme.Colours["red"], 1, 1.25, nil}, "ring", reach, 0, flipped...)
}

func (p pen) sampleOfCells(m draw.Mark, l look, box r2.Box) {
	if m.Role != draw.Bits {
		p.paintGradient(box, ink(l.colour, 0.1*l.opacity), ink(l.colour, l.opacity))
		return
	}
	m.Cells, m.Columns = []byte{draw.BitSet, 0, draw.BitSet | draw.BitCrossed, 0, draw.BitSet, draw.BitCrossed}, 3
	unit := r2.Box{Max: xy(1, 1)}
	pr := filled(box, unit)
	p.paintBits(&pr, m, unit, xy(3, 2), l)
}

// paintGradient fills a box with colours that blend from left to right.
func (p pen) paintGradient(box r2.Box, stops ...color.NRGBA) {
	const steps = 24
	if len(stops) == 1 {
		p.fill(stops[0], corners(box))
		return
	}
	paper := style.RGB(p.theme.Paper)
	opaque := func(c color.NRGBA) color.NRGBA { return style.Mix(paper, c, float64(c.A)/255) }
	// Each step is painted to the box's end, under the next, so that no seams show.
	for step := range steps {
		stop, share := math.Modf((float64(step) + 0.5) / steps * float64(len(stops)-1))
		from := xy(box.Min.X+box.Size().X*float64(step)/steps, box.Min.Y)
		p.fill(style.Mix(opaque(stops[int(stop)]), opaque(stops[int(stop)+1]), share), corners(r2.Box{Min: from, Max: box.Max}))
	}
}
