package canvas

import (
	"encoding/binary"
	"image"
	"image/color"
	"maps"
	"math"
	"slices"
)

// palette is a GIF's 256 colours, of which the first is transparent.
type palette struct {
	colours color.Palette
	// known caches each pixel's index. Neighbouring pixels are mostly equal, so the last is kept too.
	known     map[uint32]uint8
	last      uint32
	lastIndex uint8
}

func countColours(counts map[uint32]int, picture *image.RGBA) {
	for at := 0; at < len(picture.Pix); {
		pixel, from := pixelAt(picture.Pix, at), at
		for at < len(picture.Pix) && pixelAt(picture.Pix, at) == pixel {
			at += 4
		}
		counts[pixel] += (at - from) / 4
	}
}

// choosePalette starts from the inks and keeps adding the colour that is missed most, by
// how common it is and how far from those chosen. Flat bands come out exact, with no dithering.
func choosePalette(counts map[uint32]int, inks []color.NRGBA) *palette {
	p := &palette{colours: color.Palette{color.NRGBA{}}, known: map[uint32]uint8{}}
	pixels := slices.Sorted(maps.Keys(counts))
	weights, missed := make([]float64, len(pixels)), make([]float64, len(pixels))
	for i, pixel := range pixels {
		weights[i], missed[i] = math.Pow(float64(counts[pixel]), 0.75), math.Inf(1)
	}
	for worst := 0; len(p.colours) < 256; {
		next := colourOf(pixels[worst])
		if len(inks) > 0 {
			next, inks = inks[0], inks[1:]
		}
		p.colours, worst = append(p.colours, next), 0
		for i, pixel := range pixels {
			if missed[i] = min(missed[i], weights[i]*float64(difference(next, colourOf(pixel)))); missed[i] > missed[worst] {
				worst = i
			}
		}
	}
	return p
}

func (p *palette) nearest(pixel uint32) uint8 {
	if pixel == p.last {
		return p.lastIndex
	}
	index, ok := p.known[pixel]
	if !ok {
		least := math.MaxInt
		for i, c := range p.colours[1:] {
			if d := difference(c.(color.NRGBA), colourOf(pixel)); d < least {
				index, least = uint8(i+1), d
			}
		}
		p.known[pixel] = index
	}
	p.last, p.lastIndex = pixel, index
	return index
}

func difference(a, b color.NRGBA) int {
	r, g, blue := int(a.R)-int(b.R), int(a.G)-int(b.G), int(a.B)-int(b.B)
	return 3*r*r + 4*g*g + 2*blue*blue
}

func pixelAt(pix []byte, at int) uint32 { return binary.LittleEndian.Uint32(pix[at:]) }

func colourOf(pixel uint32) color.NRGBA {
	return color.NRGBA{uint8(pixel), uint8(pixel >> 8), uint8(pixel >> 16), 255}
}
