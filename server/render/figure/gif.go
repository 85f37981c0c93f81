package figure

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"image/gif"
	"io"
	"slices"

	"zigzag/server/render/backdrop"
)

// writeGIF streams the frames, each holding only the pixels that changed.
func (f *figure) writeGIF(w io.Writer) error {
	p, picture := f.raster()
	var b *backdrop.Backdrop
	var ground []byte
	render := func(time int) (err error) {
		if b == nil || f.Surface.Drift != nil {
			if b, err = f.backdropAt(time); err != nil {
				return err
			}
			p.ground(b)
			ground = append(ground[:0], picture.Pix...)
		}
		copy(picture.Pix, ground)
		p.runs(time, b.Marks)
		return f.err
	}

	last := len(f.times) - 1
	counts := map[uint32]int{}
	for _, i := range []int{last / 8, last / 2, last} {
		if err := render(f.times[i]); err != nil {
			return err
		}
		countColours(counts, picture)
	}
	palette := choosePalette(counts, f.theme)

	var before []byte
	indexes := make([]byte, len(picture.Pix)/4)
	for i, time := range f.times {
		if err := render(time); err != nil {
			return err
		}
		// In hundredths of a second: about six seconds in all, then a rest on the result.
		delay := min(max(600/len(f.times), 10), 70)
		if i == last {
			delay = 250
		}
		head, frame, err := f.encodeFrame(f.changes(picture, before, palette, indexes), delay, picture.Rect)
		if err != nil {
			return err
		}
		if i == 0 {
			frame = slices.Concat(head, []byte(loopForEver), comment(f.Options.Link), frame)
		}
		if _, err := w.Write(frame); err != nil {
			return err
		}
		before = append(before[:0], picture.Pix...)
		f.report(f.running + (1-f.running)*float64(i)/float64(len(f.times)))
	}
	_, err := io.WriteString(w, ";")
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

// encodeFrame cuts a GIF of one frame into its head, with the palette, and the frame itself.
// The library would otherwise need every frame in memory at once.
func (f *figure) encodeFrame(frame *image.Paletted, delay int, whole image.Rectangle) (head, body []byte, err error) {
	const headSize = 13 + 3*256
	file := pacedBuffer{pace: f.pace}
	err = gif.EncodeAll(&file, &gif.GIF{
		Image: []*image.Paletted{frame}, Delay: []int{delay}, Disposal: []byte{gif.DisposalNone},
		Config: image.Config{ColorModel: frame.Palette, Width: whole.Dx(), Height: whole.Dy()},
	})
	if err != nil {
		return nil, nil, err
	}
	return file.Bytes()[:headSize], file.Bytes()[headSize : file.Len()-1], nil
}

// changes gives the rows of a picture that differ from those before, transparent where they agree.
// The frame's pixels lie in indexes, which every frame uses in turn.
func (f *figure) changes(picture *image.RGBA, before []byte, p *palette, indexes []byte) *image.Paletted {
	bounds, stride := picture.Rect, picture.Stride
	same := func(y int) bool {
		return before != nil && bytes.Equal(picture.Pix[y*stride:][:stride], before[y*stride:][:stride])
	}
	for bounds.Dy() > 1 && same(bounds.Min.Y) {
		bounds.Min.Y++
	}
	for bounds.Dy() > 1 && same(bounds.Max.Y-1) {
		bounds.Max.Y--
	}
	width := bounds.Dx()
	frame := &image.Paletted{Pix: indexes[:width*bounds.Dy()], Stride: width, Rect: bounds, Palette: p.colours}
	clear(frame.Pix)
	for row := 0; row < bounds.Dy() && f.pace() == nil; row++ {
		for i := row * width; i < (row+1)*width; i++ {
			at := bounds.Min.Y*stride + 4*i
			if pixel := pixelAt(picture.Pix, at); before == nil || pixel != pixelAt(before, at) {
				frame.Pix[i] = p.nearest(pixel)
			}
		}
	}
	return frame
}

func pixelAt(pix []byte, at int) uint32 { return binary.LittleEndian.Uint32(pix[at:]) }

func colourOf(pixel uint32) color.NRGBA {
	return color.NRGBA{uint8(pixel), uint8(pixel >> 8), uint8(pixel >> 16), 255}
}
