package canvas

import (
	"bytes"
	"image"
	"image/color"
	"image/gif"
	"io"
	"slices"
)

// GIF writes a looping animation of a raster, frame by frame. Each frame holds only the pixels
// that changed.
type GIF struct {
	raster *Raster
	w      io.Writer
	yield  func() error
	// inks are colours that the palette must have. The rest are chosen from counts.
	inks    []color.NRGBA
	counts  map[uint32]int
	palette *palette
	// before holds the last frame's pixels. Every frame uses indexes in turn.
	before, indexes []byte
}

// NewGIF starts an animation whose palette has the inks. It calls yield often, and stops at its error.
func NewGIF(w io.Writer, r *Raster, inks []color.NRGBA, yield func() error) *GIF {
	return &GIF{raster: r, w: w, yield: yield, inks: inks, counts: map[uint32]int{}, indexes: make([]byte, len(r.Pixels.Pix)/4)}
}

// Sample counts the raster's present colours for the palette. Call it before the first frame.
func (g *GIF) Sample() { countColours(g.counts, g.raster.Pixels) }

// AddFrame writes the raster as it is now, to be shown for so many hundredths of a second.
func (g *GIF) AddFrame(delay int) error {
	if g.palette == nil {
		g.palette = choosePalette(g.counts, g.inks)
	}
	head, frame, err := g.encode(g.changes(), delay)
	if err != nil {
		return err
	}
	if g.before == nil {
		frame = slices.Concat(head, []byte(loopForEver), comment(g.raster.page.Link), frame)
	}
	g.before = append(g.before[:0], g.raster.Pixels.Pix...)
	_, err = g.w.Write(frame)
	return err
}

// Close ends the file.
func (g *GIF) Close() error {
	_, err := io.WriteString(g.w, ";")
	return err
}

const loopForEver = "\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"

func comment(text string) []byte {
	extension := []byte{0x21, 0xfe}
	for block := range slices.Chunk([]byte(text), 255) {
		extension = append(append(extension, byte(len(block))), block...)
	}
	return append(extension, 0)
}

// encode cuts a GIF of one frame into its head, with the palette, and the frame itself. The
// library would otherwise need every frame in memory at once.
func (g *GIF) encode(frame *image.Paletted, delay int) (head, body []byte, err error) {
	const headSize = 13 + 3*256
	file := yieldingBuffer{yield: g.yield}
	err = gif.EncodeAll(&file, &gif.GIF{
		Image: []*image.Paletted{frame}, Delay: []int{delay}, Disposal: []byte{gif.DisposalNone},
		Config: image.Config{ColorModel: frame.Palette, Width: g.raster.page.Width, Height: g.raster.page.Height},
	})
	if err != nil {
		return nil, nil, err
	}
	return file.Bytes()[:headSize], file.Bytes()[headSize : file.Len()-1], nil
}

// changes returns the rows that differ from the last frame's, transparent where they agree.
func (g *GIF) changes() *image.Paletted {
	pixels, bounds, stride := g.raster.Pixels.Pix, g.raster.Pixels.Rect, g.raster.Pixels.Stride
	same := func(y int) bool {
		return g.before != nil && bytes.Equal(pixels[y*stride:][:stride], g.before[y*stride:][:stride])
	}
	for bounds.Dy() > 1 && same(bounds.Min.Y) {
		bounds.Min.Y++
	}
	for bounds.Dy() > 1 && same(bounds.Max.Y-1) {
		bounds.Max.Y--
	}
	width := bounds.Dx()
	frame := &image.Paletted{Pix: g.indexes[:width*bounds.Dy()], Stride: width, Rect: bounds, Palette: g.palette.colours}
	clear(frame.Pix)
	for row := 0; row < bounds.Dy() && g.yield() == nil; row++ {
		for i := row * width; i < (row+1)*width; i++ {
			at := bounds.Min.Y*stride + 4*i
			if pixel := pixelAt(pixels, at); g.before == nil || pixel != pixelAt(g.before, at) {
				frame.Pix[i] = g.palette.nearest(pixel)
			}
		}
	}
	return frame
}

// yieldingBuffer lets other work run, and can stop an encoder, whenever the encoder writes.
type yieldingBuffer struct {
	bytes.Buffer
	yield func() error
}

func (b *yieldingBuffer) Write(data []byte) (int, error) {
	if err := b.yield(); err != nil {
		return 0, err
	}
	return b.Buffer.Write(data)
}
